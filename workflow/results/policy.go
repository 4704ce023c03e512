package results

import (
	"slices"

	"espalier/tree"
)

// Policy is a way to settle all doubts of one kind.
type Policy string

// The policies.
const (
	// LastWins and WorstWins settle conflicts: for the last sheet, or for the worst status.
	LastWins  Policy = "last"
	WorstWins Policy = "worst"
	// AsItIs and AsRun settle changed tests: the test keeps its classes, or takes those of the sheet.
	AsItIs Policy = "as it is"
	AsRun  Policy = "as run"
)

// Policies lists those for each kind of doubt.
var Policies = map[Kind][]Policy{Conflict: {LastWins, WorstWins}, Changed: {AsItIs, AsRun}}

// Pick returns the option that a policy takes, or nil if it has nothing to say on this doubt.
func (d *Doubt) Pick(policy Policy) *Option {
	if !slices.Contains(Policies[d.Kind], policy) {
		return nil
	}
	at := len(d.Options) - 1
	switch policy {
	case WorstWins:
		fromBest := []tree.Status{tree.Passed, tree.Skipped, tree.Blocked, tree.Failed}
		for i, option := range d.Options {
			if slices.Index(fromBest, option.Status) > slices.Index(fromBest, d.Options[at].Status) {
				at = i
			}
		}
	case AsItIs, AsRun:
		at = slices.IndexFunc(d.Options, func(o Option) bool { return o.AsRun == (policy == AsRun) })
		if at < 0 {
			return nil
		}
	}
	return &d.Options[at]
}
