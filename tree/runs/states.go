package runs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
)

// Noted is what a tester has noted for one state of a sequence, or for the whole of it.
type Noted struct {
	// State counts from 1, and is zero for the whole sequence.
	State int
	tree.Result
	// Extra is sorted by header.
	Extra []tree.Cell
}

// SumUp makes one result of all that was noted for a sequence of some states. The worst status decides, but
// the sequence has passed only if it is said of the whole, or of every state. All that the result does not
// show is in its comment, as in "State 3: Too loud".
func SumUp(states int, all []Noted) Noted {
	all = slices.SortedStableFunc(slices.Values(all), func(a, b Noted) int { return a.State - b.State })
	var sum Noted
	sum.Status, sum.FailedState = statusOf(states, all)
	var comment remarks
	var defects []string
	extra := map[string]*remarks{}
	for _, n := range all {
		if !sum.implies(n) {
			comment.add(n.State, n.Status.Title())
		}
		comment.add(n.State, n.Comment)
		comment.addUnlessFirst(&sum.Tester, n.State, n.Tester)
		comment.addUnlessFirst(&sum.Date, n.State, n.Date)
		if n.Defect != "" && !slices.Contains(defects, n.Defect) {
			defects = append(defects, n.Defect)
		}
		for _, cell := range n.Extra {
			extra[cell.Header] = cmp.Or(extra[cell.Header], &remarks{})
			extra[cell.Header].add(n.State, cell.Text)
		}
	}
	sum.Comment = comment.String()
	sum.Defect = strings.Join(defects, ", ")
	for header, texts := range extra {
		sum.Extra = append(sum.Extra, tree.Cell{Header: header, Text: texts.String()})
	}
	slices.SortFunc(sum.Extra, func(a, b tree.Cell) int { return strings.Compare(a.Header, b.Header) })
	return sum
}

// statusOf needs the whole sequence first, and then the states in order.
func statusOf(states int, all []Noted) (status tree.Status, failedState int) {
	hasPassed := map[int]bool{}
	for _, n := range all {
		if severity(n.Status) > severity(status) {
			status = n.Status
		}
		if n.Status == tree.Failed {
			failedState = cmp.Or(failedState, n.State, n.FailedState)
		}
		if n.Status == tree.Passed && n.State <= states {
			hasPassed[n.State] = true
		}
	}
	if status == tree.Passed && !hasPassed[0] && len(hasPassed) < states {
		return tree.NotRun, 0
	}
	return status, failedState
}

// implies reports whether the result of a sequence says that a part of it had its status.
func (sum Noted) implies(n Noted) bool {
	switch {
	case n.Status == tree.NotRun:
		return true
	case n.State == 0 || sum.Status == tree.Passed:
		return n.Status == sum.Status
	case n.Status == tree.Passed:
		return n.State < sum.FailedState
	default:
		return n.Status == tree.Failed && n.State == sum.FailedState
	}
}

// remarks is texts, each with the states that it is about. States that follow each other share a line.
type remarks struct {
	lines []remark
	// latest has the place of each text's last line.
	latest map[string]int
}

type remark struct {
	first, last int
	text        string
}

func (r *remarks) add(state int, text string) {
	if text == "" {
		return
	}
	if r.latest == nil {
		r.latest = map[string]int{}
	}
	key := wording.OneLine(text)
	if at, isKnown := r.latest[key]; isKnown && r.lines[at].first > 0 && state <= r.lines[at].last+1 {
		r.lines[at].last = state
		return
	}
	r.latest[key] = len(r.lines)
	r.lines = append(r.lines, remark{state, state, text})
}

// addUnlessFirst lets the first text fill a field that can hold only one.
func (r *remarks) addUnlessFirst(field *string, state int, text string) {
	*field = cmp.Or(*field, text)
	if text != *field {
		r.add(state, text)
	}
}

func (r *remarks) String() string {
	var lines []string
	for _, line := range r.lines {
		switch line.first {
		case 0:
			lines = append(lines, line.text)
		case line.last:
			lines = append(lines, "State "+strconv.Itoa(line.first)+": "+line.text)
		default:
			lines = append(lines, "States "+strconv.Itoa(line.first)+" to "+strconv.Itoa(line.last)+": "+line.text)
		}
	}
	return strings.Join(lines, "\n")
}
