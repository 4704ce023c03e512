package tree

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"golang.org/x/text/unicode/norm"

	"espalier/internal/decimal"
)

// Status is how far a test has been run.
type Status string

// The statuses.
const (
	NotRun  Status = ""
	Passed  Status = "passed"
	Failed  Status = "failed"
	Blocked Status = "blocked"
	Skipped Status = "skipped"
)

// Statuses lists every status, in the order in which testers are offered them.
var Statuses = []Status{NotRun, Passed, Failed, Blocked, Skipped}

// Title is the status as testers see it.
func (s Status) Title() string {
	if s == NotRun {
		return "Not run"
	}
	return capitalized(string(s))
}

// IsExecuted reports whether a test ran to its end. Blocked and skipped tests did not.
func (s Status) IsExecuted() bool { return s == Passed || s == Failed }

// ParseStatus reads a status as testers and their tools write it.
func ParseStatus(text string) (Status, error) {
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(norm.NFKC.String(text)), "_", " "))
	switch strings.TrimSuffix(strings.Join(words, " "), ".") {
	case "", "-", "not run", "notrun", "no run", "not executed", "not tested", "untested", "to do", "todo",
		"未実施", "未执行", "미실행":
		return NotRun, nil
	case "passed", "pass", "ok", "bestanden", "合格", "通过", "通過", "통과", "합격":
		return Passed, nil
	case "failed", "fail", "nok", "not ok", "ng", "nicht bestanden", "fehlgeschlagen",
		"不合格", "失敗", "失败", "不通过", "未通过", "실패", "불합격":
		return Failed, nil
	case "blocked", "blockiert", "阻塞":
		return Blocked, nil
	case "skipped", "skip", "n/a":
		return Skipped, nil
	}
	return NotRun, fmt.Errorf("%q is not a valid status; write Not run, Passed, Failed, Blocked or Skipped", text)
}

// Result is what a tester reports of a test.
type Result struct {
	Status Status
	// Date is text, so that one like 01/02/2027 stays as it was typed and is never guessed at.
	Tester, Date, Defect, Comment string
	// FailedState is the state at which a sequence failed, counted from 1. Zero is not stated.
	FailedState int
}

// ParseStateNumber reads the number of a state, which counts from 1.
func ParseStateNumber(text string) (int, error) {
	number, isNumber := decimal.Parse(strings.TrimSpace(norm.NFKC.String(text))) // a spreadsheet may write 3.0
	if !isNumber || number != math.Trunc(number) || number < 1 || number > MaxStates {
		return 0, fmt.Errorf("%q is not a valid number of a state; write a whole number, such as 3", text)
	}
	return int(number), nil
}

// CheckStateIn fails if the result names a state that a test cannot have failed at.
func (r Result) CheckStateIn(test Test) error {
	switch {
	case r.FailedState == 0:
		return nil
	case r.Status != Failed:
		return errors.New("only a failed run names a state")
	case r.FailedState < 0 || r.FailedState > len(test.States):
		return fmt.Errorf("%s has no state %d", test.ID, r.FailedState)
	default:
		return nil
	}
}
