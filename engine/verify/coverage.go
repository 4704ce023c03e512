package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"espalier/tree"
)

// Report is the result of a check that found no error.
type Report struct {
	// Covered counts the tuples of full strength in the tests.
	Covered int
	// Undecided counts uncovered tuples for which the search neither found a valid test nor
	// ruled one out within its budget. For those, only the SAT solver says that none exists.
	Undecided int
}

// Goal is what a suite claims.
type Goal struct {
	Strength int
	// Complete claims that every coverable tuple is covered, those of strength groups included.
	Complete bool
	// Executed has the tests that may be unfinished, since the tree may have grown after they ran.
	Executed map[tree.TestID]bool
}

// Suite checks that all tests are valid and finished, and that they meet the goal.
func (c *Checker) Suite(ctx context.Context, tests []tree.Test, goal Goal) (Report, error) {
	for i, test := range tests {
		validity := c.Judge(test)
		if validity.Violation != "" {
			return Report{}, fmt.Errorf("test %d is invalid: %s", i+1, validity.Violation)
		}
		if validity.Unfinished && !goal.Executed[test.ID] {
			return Report{}, fmt.Errorf("test %d is unfinished", i+1)
		}
	}
	w := newWalk(ctx, c, tests, goal.Complete)
	err := w.over([]*tree.Node{c.index.Root()}, goal.Strength)
	covered := w.covered
	if err == nil && goal.Complete {
		err = w.overGroups(c.groups, goal.Strength)
	}
	return Report{covered, w.search.undecided}, err
}

// overGroups walks the groups whose strength is above that of the suite.
func (w *walk) overGroups(groups []tree.StrengthGroup, suiteStrength int) error {
	for _, group := range groups {
		if group.Strength <= suiteStrength {
			continue
		}
		var scope []*tree.Node
		for _, id := range group.Classifications {
			scope = append(scope, w.search.index.Node(id))
		}
		if err := w.over(scope, group.Strength); err != nil {
			return err
		}
	}
	return nil
}

// testWord is 64 tests of a sparse set of tests.
type testWord struct {
	at   int
	bits uint64
}

// walk goes through all sets of leaves up to a size, keeping the tests that hold each.
// A suite covers its targets exactly when it covers every coverable one of these sets.
type walk struct {
	ctx      context.Context
	search   *search
	complete bool
	holding  [][]uint64 // by leaf id: the tests that hold it
	// all is every test, and clean those without a bad-input class.
	all, clean []testWord

	// Bad-input leaves come first, so the first leaf of a set says which tests count for it.
	leaves  []*tree.Node
	tuple   []*tree.Node
	buffers [][]testWord
	covered int
}

func newWalk(ctx context.Context, c *Checker, tests []tree.Test, complete bool) *walk {
	words := (len(tests) + 63) / 64
	w := &walk{ctx: ctx, search: newSearch(c), complete: complete, holding: make([][]uint64, c.index.IDs())}
	for node := range c.index.Root().All() {
		if node.IsLeaf() {
			w.holding[node.ID] = make([]uint64, words)
		}
	}
	for at := range words {
		w.all = append(w.all, testWord{at: at})
		w.clean = append(w.clean, testWord{at: at})
	}
	// In sorted order, the tests that share their first leaves lie in few words.
	sorted := make([][]tree.NodeID, len(tests))
	for i, test := range tests {
		sorted[i] = test.Classes
	}
	slices.SortFunc(sorted, slices.Compare)
	for i, classes := range sorted {
		at := i / 64
		bit := uint64(1) << (i % 64)
		w.all[at].bits |= bit
		w.clean[at].bits |= bit
		for _, class := range classes {
			if w.holding[class] != nil {
				w.holding[class][at] |= bit
			}
			if c.index.Node(class).Invalid {
				w.clean[at].bits &^= bit
			}
		}
	}
	return w
}

func (w *walk) over(scope []*tree.Node, strength int) error {
	var invalid, valid []*tree.Node
	seen := map[*tree.Node]bool{}
	for _, top := range scope {
		for node := range top.All() {
			switch {
			case seen[node] || !node.IsLeaf():
			case w.search.index.BadInputClass(node.ID) != nil:
				invalid = append(invalid, node)
			default:
				valid = append(valid, node)
			}
			seen[node] = true
		}
	}
	w.leaves = slices.Concat(invalid, valid)
	w.buffers = make([][]testWord, strength)
	if err := w.extend(0, len(invalid), w.all); err != nil {
		return err
	}
	return w.extend(len(invalid), len(w.leaves), w.clean)
}

// extend adds each of leaves[from:to] to the tuple, which the given tests cover.
func (w *walk) extend(from, to int, tests []testWord) error {
	depth := len(w.tuple)
	index := w.search.index
	for depth > 0 && from < to && index.Parent(w.leaves[from].ID) == index.Parent(w.tuple[depth-1].ID) {
		from++ // no test has two classes of one classification
	}
	for i := from; i < to; i++ {
		leaf := w.leaves[i]
		holding := w.holding[leaf.ID]
		first := slices.IndexFunc(tests, func(t testWord) bool { return t.bits&holding[t.at] != 0 })
		switch {
		case first < 0:
			if err := w.checkUncovered(leaf); err != nil {
				return err
			}
		case depth == len(w.buffers)-1:
			w.covered++
		default:
			w.buffers[depth] = intersect(w.buffers[depth][:0], tests[first:], holding)
			w.tuple = append(w.tuple, leaf)
			if err := w.extend(i+1, len(w.leaves), w.buffers[depth]); err != nil {
				return err
			}
			w.tuple = w.tuple[:depth]
		}
	}
	return w.ctx.Err()
}

func intersect(into, tests []testWord, holding []uint64) []testWord {
	for _, t := range tests {
		if both := t.bits & holding[t.at]; both != 0 {
			into = append(into, testWord{t.at, both})
		}
	}
	return into
}

func (w *walk) checkUncovered(leaf *tree.Node) error {
	index := w.search.index
	if !w.complete {
		return nil
	}
	tuple := append(slices.Clip(w.tuple), leaf)
	if !w.search.findsTest(tuple) {
		return w.ctx.Err()
	}
	var names []string
	for _, class := range tuple {
		names = append(names, index.Describe(class.ID))
	}
	return fmt.Errorf("no test covers %s", strings.Join(names, ", "))
}
