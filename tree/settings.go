package tree

import (
	"fmt"
	"strings"
	"time"

	"espalier/internal/decimal"
)

// Settings records how a suite was made. Zero values are unknown or not used.
type Settings struct {
	Method   Method
	Order    Order
	Strength int
	// Cover is a cover expression, which takes the place of the strength. Beside a strength, it is that strength
	// with the groups that the document had. Where is a rule for this suite alone. Package goal reads both.
	Cover, Where string
	Weights      WeightModel
	Seed         uint64
	Effort       Effort
	// TimeLimit ends the search before its effort is spent, so the suite may not be repeatable.
	TimeLimit time.Duration
	// MaxTests, MaxDuration and Coverage (in percent) are the budgets at which the suite was cut.
	MaxTests    int
	MaxDuration time.Duration
	Coverage    float64
	// EachClass asks for every class at least once, before a budget ends the suite.
	EachClass bool
	// Sequences is set for a suite of sequences, none of which has more than MaxStates states.
	Sequences SequenceTargets
	MaxStates int
}

// HasBudget reports whether the suite may stop short of covering everything.
func (s Settings) HasBudget() bool { return s.MaxTests > 0 || s.MaxDuration > 0 || s.Coverage > 0 }

// HasExpression reports whether a cover expression was asked for, and not a strength.
func (s Settings) HasExpression() bool { return s.Cover != "" && s.Strength == 0 }

// HasOwnGoal reports whether the suite was asked for something else than a strength over all valid tests.
func (s Settings) HasOwnGoal() bool { return s.HasExpression() || s.Where != "" || s.Sequences != "" }

// OfItsKind returns the settings without those that do not apply to sequences, or else to single tests.
func (s Settings) OfItsKind() Settings {
	if s.Sequences == "" {
		s.MaxStates = 0
	} else {
		s.Method, s.Strength, s.Cover, s.EachClass = "", 0, "", false
	}
	return s
}

// ParseCoverage reads a coverage budget in percent, such as 95 or 99.5%.
func ParseCoverage(text string) (float64, error) {
	number, err := decimal.Normalize(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "%")))
	if err != nil {
		return 0, fmt.Errorf("the coverage %w", err)
	}
	percent, ok := decimal.Parse(number)
	if ok && percent > 0 && percent <= 100 {
		return percent, nil
	}
	return 0, fmt.Errorf("coverage must be a percentage above 0 and up to 100, not %q", text)
}

// Method is a way to generate tests.
type Method string

// The methods, which docs/methods.md defines.
const (
	Early      Method = "early"
	PPC        Method = "ppc"
	PPS        Method = "pps"
	Smallest   Method = "smallest"
	Complete   Method = "complete"
	BaseChoice Method = "base-choice"
)

// Methods lists every method.
var Methods = []Method{Early, PPC, PPS, Smallest, Complete, BaseChoice}

// Effort is how long a method searches for a better suite.
type Effort string

// The efforts. Each is a number of steps, so it gives the same suite on every machine.
const (
	Quick    Effort = "quick"
	Normal   Effort = "normal"
	Thorough Effort = "thorough"
)

// Efforts lists every effort, from the least.
var Efforts = []Effort{Quick, Normal, Thorough}

// Title is the effort's name as it is written in prose.
func (e Effort) Title() string { return capitalized(string(e)) }

// Order is a way to reorder tests.
type Order string

// The orders, which docs/methods.md defines.
const (
	OrderIICBP    Order = "iicbp"
	OrderICBP     Order = "icbp"
	OrderPPS      Order = "pps"
	OrderWeighted Order = "weighted"
	OrderRandom   Order = "random"
	OrderNone     Order = "none"
)

// Orders lists every order that moves tests.
var Orders = []Order{OrderIICBP, OrderICBP, OrderPPS, OrderWeighted, OrderRandom}

// Title is the method's name as it is written in prose.
func (m Method) Title() string {
	if m == PPC || m == PPS {
		return strings.ToUpper(string(m))
	}
	return capitalized(strings.ReplaceAll(string(m), "-", " "))
}

// Title is the order's name as it is written in prose.
func (o Order) Title() string {
	if o == OrderWeighted || o == OrderRandom || o == OrderNone {
		return capitalized(string(o))
	}
	return strings.ToUpper(string(o))
}

func capitalized(word string) string {
	first := min(1, len(word))
	return strings.ToUpper(word[:first]) + word[first:]
}
