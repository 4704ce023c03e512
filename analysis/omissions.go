package analysis

import (
	"context"
	"slices"
	"strings"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/internal/bitset"
	"espalier/internal/wording"
	"espalier/tree"
)

// Omissions is the classes and requirements that some tests leave out. A rare class weighs so little
// that no percentage shows its absence.
type Omissions struct {
	// Classes has leaves that a valid test could have, as "Promo = Expired, bad input".
	Classes, Requirements []string
}

// IsEmpty reports whether nothing is left out.
func (o Omissions) IsEmpty() bool { return len(o.Classes)+len(o.Requirements) == 0 }

// String names the first few of each kind, as "2 classes (Nights = 31; Promo = Expired) and 1 requirement (BOOK-9)".
func (o Omissions) String() string {
	const named = 6
	var parts []string
	add := func(names []string, noun, separator string) {
		if len(names) == 0 {
			return
		}
		list := wording.OneLine(strings.Join(names[:min(len(names), named)], separator))
		if len(names) > named {
			list += separator + "…"
		}
		parts = append(parts, wording.Count(len(names), noun)+" ("+list+")")
	}
	add(o.Classes, "class", "; ")
	add(o.Requirements, "requirement", ", ")
	return strings.Join(parts, " and ")
}

// Omissions returns what is in no valid test of the suite, and what else is in no executed test.
// The latter is empty while no test has been executed. A test with bad input counts only for that input.
func (in *Inspection) Omissions(ctx context.Context) (unplanned, unexecuted Omissions, err error) {
	singles, err := in.Targets.Space.PlainTargets(ctx, 1)
	if err != nil {
		return unplanned, unexecuted, err
	}
	inNoTest, _ := coverClasses(singles, in.validTests(tree.Statuses...))
	inNoRun, _ := coverClasses(singles, in.validTests(tree.Passed, tree.Failed))
	hasRuns := in.Progress.Counts.Executed() > 0
	unplanned.Classes = classNames(singles, inNoTest.Has)
	if hasRuns {
		unexecuted.Classes = classNames(singles, func(n space.Tuple) bool { return inNoRun.Has(n) && !inNoTest.Has(n) })
	}
	for _, requirement := range in.requirements() {
		if len(requirement.Tests) == 0 {
			unplanned.Requirements = append(unplanned.Requirements, requirement.Tag)
		} else if hasRuns && requirement.Counts.Executed() == 0 {
			unexecuted.Requirements = append(unexecuted.Requirements, requirement.Tag)
		}
	}
	return unplanned, unexecuted, ctx.Err()
}

// validTests has an empty test in the place of each one that is invalid, or has another status.
func (s CheckedSuite) validTests(statuses ...tree.Status) []tree.Test {
	tests := make([]tree.Test, len(s.Tests))
	for i := range s.Tests {
		if test := &s.Tests[i]; !s.IsInvalid(test.ID) && slices.Contains(statuses, test.Result.Status) {
			tests[i] = test.Test
		}
	}
	return tests
}

// TestsForEveryClass returns how many of some valid tests it takes to test every class, or zero if they never do.
func (g Goal) TestsForEveryClass(ctx context.Context, tests []tree.Test) (int, error) {
	singles, err := g.Targets.Space.PlainTargets(ctx, 1)
	if err != nil {
		return 0, err
	}
	_, needed := coverClasses(singles, tests)
	return needed, nil
}

// coverClasses returns the single classes that no test covers. If there are none, it says how many tests that took.
func coverClasses(singles *space.Targets, tests []tree.Test) (open bitset.Set, needed int) {
	counter := cover.NewCounter(singles)
	for i, test := range tests {
		for _, line := range test.Lines() {
			counter.Add(singles.Space.RowOf(line))
		}
		if counter.Done() {
			return counter.Open, i + 1
		}
	}
	return counter.Open, 0
}

func classNames(singles *space.Targets, isListed func(space.Tuple) bool) []string {
	s := singles.Space
	var classes []tree.NodeID
	isBadInput := map[tree.NodeID]bool{}
	for number := range singles.Wanted.Range(0, singles.Size()) {
		if isListed(number) {
			leaf := singles.Tuple(number)[0]
			classes = append(classes, s.Class(leaf))
			isBadInput[s.Class(leaf)] = s.IsBadInput(leaf)
		}
	}
	var names []string
	for _, class := range s.Index().InTreeOrder(classes) {
		name := s.Index().Describe(class)
		if isBadInput[class] {
			name += ", bad input"
		}
		names = append(names, name)
	}
	return names
}
