package analysis

import (
	"context"
	"strings"

	"espalier/engine/measure"
	"espalier/engine/space"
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
	inNoTest := openAfter(ctx, singles, in.Traces)
	inNoRun := openAfter(ctx, singles, in.executedTraces())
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

// TestsForEveryClass returns how many of some tests it takes to test every class, or zero if they never do.
func (g Goal) TestsForEveryClass(ctx context.Context, traces []measure.Trace) (int, error) {
	singles, err := g.Targets.Space.PlainTargets(ctx, 1)
	if err != nil {
		return 0, err
	}
	counter := measure.OfCombinations(singles).NewCounter()
	for i, trace := range traces {
		counter.Add(trace)
		if counter.Done() {
			return i + 1, nil
		}
	}
	return 0, nil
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
