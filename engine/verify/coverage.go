package verify

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"

	"espalier/tree"
	"espalier/tree/goal"
)

// Report is the result of a check that found no error.
type Report struct {
	// Covered counts the output classes and the combinations in the tests, but none that has fewer
	// operands than its n-wise term asks for.
	Covered int
	// Undecided counts uncovered tuples for which the search neither found a valid test nor
	// ruled one out within its budget. For those, only the SAT solver says that none exists.
	Undecided int
}

// Confirms reports whether the tests may cover so many targets, by another count.
// withSmaller says that this count may include combinations that Covered leaves out.
func (r Report) Confirms(counted int, withSmaller bool) bool {
	return r.Covered == counted || r.Covered < counted && (withSmaller || r.Undecided > 0)
}

// Goal is what a suite claims.
type Goal struct {
	// Cover is nil if the suite claims only that its tests are valid.
	Cover goal.Expr
	// Complete claims that every coverable combination and every possible output class is covered.
	Complete bool
	// Executed has the tests that may be unfinished, since the tree may have grown after they ran.
	Executed map[tree.TestID]bool
}

// Suite checks that all tests are valid and finished, and that they meet the goal.
func (c *Checker) Suite(ctx context.Context, tests []tree.Test, claim Goal) (Report, error) {
	for i, test := range tests {
		validity := c.Judge(test)
		if validity.Violation != "" {
			return Report{}, fmt.Errorf("test %d is invalid: %s", i+1, validity.Violation)
		}
		if validity.Unfinished && !claim.Executed[test.ID] {
			return Report{}, fmt.Errorf("test %d is unfinished", i+1)
		}
	}
	if claim.Cover == nil {
		return Report{}, nil
	}
	w := newWalk(ctx, c, tests, claim.Complete)
	simple, others := splitGoal(c.index, claim.Cover)
	for _, term := range simple {
		if err := w.over(term); err != nil {
			return Report{}, err
		}
	}
	if err := w.overExpressions(others); err != nil {
		return Report{}, err
	}
	err := w.overOutputs(tests)
	return Report{w.covered, w.search.undecided}, err
}

// testWord is 64 tests of a sparse set of tests.
type testWord struct {
	at   int
	bits uint64
}

// suiteSets is what a walk only reads while it is in one term, so that two walks can share it.
type suiteSets struct {
	complete bool
	holding  [][]uint64 // by leaf id: the tests that hold it
	// all is every test, and clean those without a bad-input class.
	all, clean []testWord
	// leaves has those of the term. Bad-input leaves come first, so the first leaf of a set says which tests count.
	leaves []*tree.Node
	// leavesOf has, for each 64 of the leaves, a word for each test with those that it holds.
	leavesOf [][]uint64
	// walked has the terms whose combinations have been counted.
	walked []anyOf
}

// walk goes through all sets of leaves up to a size, keeping the tests that hold each.
// A suite covers its targets exactly when it covers every coverable one of these sets.
type walk struct {
	suiteSets
	ctx      context.Context
	search   *search
	startsAt func(place int) bool

	tuple        []*tree.Node
	buffers      [][]testWord
	covered      int
	sample       []int
	excluded     exclusions
	excludedHere []places
}

func newWalk(ctx context.Context, c *Checker, tests []tree.Test, complete bool) *walk {
	words := (len(tests) + 63) / 64
	w := &walk{ctx: ctx, search: newSearch(c)}
	w.complete, w.holding = complete, make([][]uint64, c.index.IDs())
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

func (w *walk) isBadInput(leaf *tree.Node) bool { return w.search.index.BadInputClass(leaf.ID) != nil }

// isCounted reports whether an earlier term has the combination of some leaves and a last one.
func (w *walk) isCounted(leaves []*tree.Node, last *tree.Node) bool {
	return slices.ContainsFunc(w.walked, func(term anyOf) bool { return term.gives(leaves, last) })
}

func (w *walk) over(term anyOf) error {
	var invalid, valid []*tree.Node
	for _, leaf := range term.leaves {
		if w.isBadInput(leaf) {
			invalid = append(invalid, leaf)
		} else {
			valid = append(valid, leaf)
		}
	}
	w.leaves = slices.Concat(invalid, valid)
	w.listLeavesOfTests()
	defer func() { w.walked = append(w.walked, term) }()
	if term.size <= 2 { // not worth a second search
		return w.overShare(term.size, len(invalid), func(int) bool { return true })
	}
	other := &walk{suiteSets: w.suiteSets, ctx: w.ctx, search: newSearch(w.search.fork())}
	ended := make(chan error)
	go func() {
		ended <- other.overShare(term.size, len(invalid), func(place int) bool { return place%2 == 1 })
	}()
	err := w.overShare(term.size, len(invalid), func(place int) bool { return place%2 == 0 })
	err = cmp.Or(err, <-ended)
	w.covered += other.covered
	w.search.undecided += other.search.undecided
	return err
}

// overShare goes through the sets of a size that start at some places. The first leaves are those of bad input.
func (w *walk) overShare(size, badInputs int, startsAt func(place int) bool) error {
	w.buffers, w.excluded, w.startsAt = make([][]testWord, size), exclusions{}, startsAt
	if err := w.extend(0, badInputs, w.all); err != nil {
		return err
	}
	return w.extend(badInputs, len(w.leaves), w.clean)
}

func (w *walk) listLeavesOfTests() {
	w.leavesOf = nil
	for i, leaf := range w.leaves {
		if i%64 == 0 {
			w.leavesOf = append(w.leavesOf, make([]uint64, 64*len(w.all)))
		}
		for at, tests := range w.holding[leaf.ID] {
			for ; tests != 0; tests &= tests - 1 {
				w.leavesOf[i/64][at*64+bits.TrailingZeros64(tests)] |= 1 << (i % 64)
			}
		}
	}
}

// extend adds each of leaves[from:to] to the tuple, which the given tests cover.
func (w *walk) extend(from, to int, tests []testWord) error {
	depth := len(w.tuple)
	index := w.search.index
	for depth > 0 && from < to && index.Parent(w.leaves[from].ID) == index.Parent(w.tuple[depth-1].ID) {
		from++ // no test has two classes of one classification
	}
	if depth == len(w.buffers)-1 {
		return w.finish(from, to, tests)
	}
	for i := from; i < to; i++ {
		if depth == 0 && !w.startsAt(i) {
			continue
		}
		leaf := w.leaves[i]
		w.buffers[depth] = intersect(w.buffers[depth], tests, w.holding[leaf.ID])
		var err error
		if len(w.buffers[depth]) == 0 {
			err = w.checkUncovered(w.tuple, leaf)
		} else {
			w.tuple = append(w.tuple, leaf)
			err = w.extend(i+1, len(w.leaves), w.buffers[depth])
			w.tuple = w.tuple[:depth]
		}
		if err != nil {
			return err
		}
	}
	return w.ctx.Err()
}

// sampleSize is about how many tests are asked for their leaves. Any other leaf is looked for in all the tests.
const sampleSize = 128

// finish is extend for the last leaf of the tuple. A sample of the tests settles most leaves, 64 at a time.
func (w *walk) finish(from, to int, tests []testWord) error {
	sample := w.sample[:0]
	for i := 0; i < len(tests) && len(sample) < sampleSize; i++ {
		for rest := tests[i].bits; rest != 0; rest &= rest - 1 {
			sample = append(sample, tests[i].at*64+bits.TrailingZeros64(rest))
		}
	}
	w.sample = sample
	var excluded []places
	if len(w.excluded) > 0 {
		excluded = w.knownExclusions()
	}
	for start := from &^ 63; start < to; start += 64 {
		var held uint64
		leavesOf := w.leavesOf[start/64]
		for _, test := range sample {
			held |= leavesOf[test]
		}
		rest := (uint64(1)<<(to-start) - 1) &^ (1<<max(from-start, 0) - 1)
		if len(w.walked) == 0 {
			w.covered += bits.OnesCount64(rest & held)
			rest &^= held
		}
		for _, each := range excluded {
			rest &^= each[start/64]
		}
		for ; rest != 0; rest &= rest - 1 {
			if err := w.checkLast(start+bits.TrailingZeros64(rest), tests); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walk) checkLast(place int, tests []testWord) error {
	leaf := w.leaves[place]
	holding := w.holding[leaf.ID]
	if !slices.ContainsFunc(tests, func(t testWord) bool { return t.bits&holding[t.at] != 0 }) {
		return w.checkUncoveredLast(place)
	}
	if !w.isCounted(w.tuple, leaf) {
		w.covered++
	}
	return nil
}

// intersect returns those of the tests that are in holding, in the room of an earlier result.
func intersect(room, tests []testWord, holding []uint64) []testWord {
	both := slices.Grow(room[:0], len(tests))[:len(tests)]
	count := 0
	for _, t := range tests {
		shared := t.bits & holding[t.at]
		both[count] = testWord{t.at, shared}
		count += int((shared | -shared) >> 63) // 1 unless it is zero; a branch would be hard to predict
	}
	return both[:count]
}
