package tree

import (
	"fmt"
	"strconv"
	"strings"
)

// Criteria says when testing is done. The zero value asks for nothing.
type Criteria struct {
	// PassedCoverage is the least weight coverage of the passed tests, in percent. Zero asks for none.
	PassedCoverage float64
	// MostFailed is how many tests may have an open failure, if LimitsFailed is set.
	LimitsFailed bool
	MostFailed   int
	// AllRequirements asks that every requirement has a passed test, and no open failure.
	AllRequirements bool
}

// IsEmpty reports whether nothing is asked for.
func (c Criteria) IsEmpty() bool { return c == Criteria{} }

// CoverageText is the passed coverage as it is written, such as "99.5%", or empty.
func (c Criteria) CoverageText() string {
	if c.PassedCoverage == 0 {
		return ""
	}
	return strconv.FormatFloat(c.PassedCoverage, 'f', -1, 64) + "%"
}

// FailedText is the limit of failed tests as it is written, or empty.
func (c Criteria) FailedText() string {
	if !c.LimitsFailed {
		return ""
	}
	return strconv.Itoa(c.MostFailed)
}

// SetCoverage reads the passed coverage. An empty text asks for none.
func (c *Criteria) SetCoverage(text string) (err error) {
	c.PassedCoverage = 0
	text = strings.TrimSpace(text)
	if text == "" {
		return nil
	}
	c.PassedCoverage, err = ParseCoverage(text)
	if err == nil && c.PassedCoverage <= 1 && !strings.HasSuffix(text, "%") { // or 0.9 would let nearly anything pass
		return fmt.Errorf("the coverage %s may be a share or a percentage; write it with a %% sign, as in 90%%", text)
	}
	return err
}

// SetFailed reads the limit of failed tests. An empty text sets none.
func (c *Criteria) SetFailed(text string) error {
	text = strings.TrimSpace(text)
	most, err := strconv.Atoi(text)
	if text != "" && (err != nil || most < 0) {
		return fmt.Errorf("the number of failed tests must be a whole number from 0 up, not %q", text)
	}
	c.LimitsFailed = text != ""
	c.MostFailed = most
	return nil
}
