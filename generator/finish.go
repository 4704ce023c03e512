package generator

import (
	"cmp"
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
	"espalier/generator/tabu"
	"espalier/tree"
)

const (
	// finishSteps is shared among all the tests.
	finishSteps = 100_000_000
	// maxStarts is how many ways of choosing leaves under a test's refined classes are compared.
	maxStarts = 64
)

// Finish returns a row for each test, which must be valid or have a valid completion.
// An unfinished test gets the classes that cover most of what the others leave, unless it is among the executed.
func Finish(
	ctx context.Context, targets *space.Targets, tests []tree.Test, executed map[tree.TestID]bool, seed uint64,
) ([]space.Row, error) {
	if len(tests) == 0 {
		return nil, ctx.Err()
	}
	s := targets.Space
	counter := cover.NewCounter(targets)
	rows := make([]space.Row, len(tests))
	for i, test := range tests {
		if ctx.Err() != nil {
			return rows, ctx.Err()
		}
		rows[i] = s.RowOf(test)
		counter.Add(rows[i])
	}
	oracle := s.NewOracle(ctx)
	finder := tabu.New(counter, oracle, cover.Scoring{}, search.NewRandom(seed))
	for i, test := range tests {
		if ctx.Err() != nil {
			break
		}
		if !slices.Contains(rows[i], space.Free) || executed[test.ID] {
			continue
		}
		if row := bestCompletion(oracle, finder, test, finishSteps/len(tests)); row != nil {
			rows[i] = row
		}
		counter.Add(rows[i])
	}
	return rows, ctx.Err()
}

// bestCompletion returns the row with the highest score that it finds for a test, or nil if there is none.
func bestCompletion(oracle *space.Oracle, finder *tabu.Search, test tree.Test, steps int) space.Row {
	var best space.Row
	var bestScore int64
	tries := 0
	for start := range oracle.Starts(test) {
		given := slices.DeleteFunc(slices.Clone(start), func(v space.Value) bool { return v == space.Free })
		row, score := finder.BestRow(given, given, steps, len(start)-len(given)-1)
		if best == nil || score > bestScore {
			best, bestScore = row, score
		}
		tries++
		if tries == maxStarts {
			break
		}
	}
	return best
}

// WithUsualClasses gives tests the most usual class that the rules allow in each open classification.
// It adds no bad-input class. Among classes of equal usage, the first in the tree wins.
func WithUsualClasses(ctx context.Context, s *space.Space, tests []tree.Test) []tree.Test {
	oracle := s.NewOracle(ctx)
	classes := usualFirst(s)
	tests = slices.Clone(tests)
	for i, test := range tests {
		if ctx.Err() == nil && slices.Contains(s.RowOf(test), space.Free) {
			tests[i] = withFirstAllowed(oracle, s.Index(), test, classes)
		}
	}
	return tests
}

// usualFirst lists the classes that are not bad input, by falling usage. Those of deeper refinements come first,
// so that a chosen class is refined at once: many open refinements would make the oracle slow.
func usualFirst(s *space.Space) []*tree.Node {
	var classes []*tree.Node
	depth := map[*tree.Node]int{}
	for _, classification := range s.Index().Classifications() {
		for _, class := range classification.Children {
			for above := class; above != nil; above = s.Index().ClassAbove(above.ID) {
				depth[class]++
			}
			if !class.Invalid {
				classes = append(classes, class)
			}
		}
	}
	share := func(class *tree.Node) float64 { return s.Weights().Of(class.ID).Share }
	slices.SortStableFunc(classes, func(a, b *tree.Node) int {
		return cmp.Or(depth[b]-depth[a], cmp.Compare(share(b), share(a)))
	})
	return classes
}

// withFirstAllowed keeps adding to a test the first of the classes that it can take.
func withFirstAllowed(oracle *space.Oracle, index *tree.Index, test tree.Test, classes []*tree.Node) tree.Test {
	chosen := map[*tree.Node]*tree.Node{} // by classification
	for _, id := range test.Classes {
		chosen[index.Parent(id)] = index.Node(id)
	}
	isOpen := func(class *tree.Node) bool {
		above := index.ClassAbove(class.ID)
		applies := above == nil || chosen[index.Parent(above.ID)] == above
		return applies && chosen[index.Parent(class.ID)] == nil
	}
	untried := slices.Clone(classes)
	for at := slices.IndexFunc(untried, isOpen); at >= 0; at = slices.IndexFunc(untried, isOpen) {
		class := untried[at]
		untried = slices.Delete(untried, at, at+1)
		fuller := append(slices.Clone(test.Classes), class.ID)
		slices.Sort(fuller)
		if oracle.CanFinish(tree.Test{Classes: fuller}) {
			test.Classes = fuller
			chosen[index.Parent(class.ID)] = class
		}
	}
	return test
}
