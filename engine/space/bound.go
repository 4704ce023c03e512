package space

import (
	"math"
	"slices"
	"sync"

	"espalier/internal/bitset"
	"espalier/tree"
)

// maxBoundSteps bounds the work of LowerBound, which is still a bound if it stops early.
const maxBoundSteps = 20_000_000

// stepsPerColumnSet is what a set of columns counts as, besides its tuples.
const stepsPerColumnSet = 20

// LowerBound returns a number of tests that every complete suite needs: the size of
// the [Targets.Bottleneck], or the most classes of one output.
func (t *Targets) LowerBound() int {
	bound := 0
	for _, part := range t.LowerBounds() {
		bound += part
	}
	return max(bound, t.mostClassesOfAnOutput())
}

// LowerBounds splits the lower bound by the bad-input class of the tests; zero is for those without one.
func (t *Targets) LowerBounds() map[tree.NodeID]int {
	bounds := map[tree.NodeID]int{}
	for _, found := range t.bottlenecks() {
		bounds[found.badInput] = found.count
	}
	return bounds
}

// Bottleneck returns targets of which no test covers two. They are the most in any one set of
// columns, taken by themselves for the valid classes and for each bad-input class, whose tests
// cover nothing of each other's.
func (t *Targets) Bottleneck() []Tuple {
	var numbers []Tuple
	for _, found := range t.bottlenecks() {
		if found.block != nil {
			t.eachInBlock(found.block, func(number Tuple, badInput tree.NodeID) {
				if badInput == found.badInput {
					numbers = append(numbers, number)
				}
			})
			continue
		}
		found.layer.eachRunOf(found.columns, found.layer.Start, func(start, end Tuple) {
			numbers = slices.AppendSeq(numbers, t.Wanted.Range(start, end))
		})
	}
	return numbers
}

// bottleneck is the targets of one bad-input class, or of none, that lie in one set of columns.
type bottleneck struct {
	badInput tree.NodeID
	count    int
	// The columns are those of a block, or else some of a layer.
	block   *Block
	layer   *Layer
	columns [][]Value
}

// knownBottlenecks is shared by all copies of targets that want the same tuples.
type knownBottlenecks struct {
	search sync.Once
	found  []bottleneck
}

func (t *Targets) bottlenecks() []bottleneck {
	t.known.search.Do(func() { t.known.found = t.findBottlenecks() })
	return t.known.found
}

func (t *Targets) findBottlenecks() []bottleneck {
	s := t.Space
	badInputs := []tree.NodeID{0}
	for _, leaf := range s.invalidLeaves {
		badInputs = append(badInputs, s.BadInputOf(leaf))
	}
	slices.Sort(badInputs)
	badInputs = slices.Compact(badInputs)
	inBlocks := t.bottlenecksOfBlocks()
	var all []bottleneck
	for _, badInput := range badInputs {
		isOtherBadInput := func(v Value) bool { return s.IsBadInput(v) && s.BadInputOf(v) != badInput }
		search := boundSearch{wanted: t.Wanted, best: inBlocks[badInput]}
		for _, layer := range t.Layers {
			leaves := slices.DeleteFunc(slices.Clone(layer.Leaves), isOtherBadInput)
			search.layer = layer
			search.steps = maxBoundSteps / len(badInputs)
			search.start(s, leaves, badInput)
		}
		search.best.badInput = badInput
		if search.best.count > 0 {
			all = append(all, search.best)
		}
	}
	return all
}

func (t *Targets) bottlenecksOfBlocks() map[tree.NodeID]bottleneck {
	best := map[tree.NodeID]bottleneck{}
	counts := map[tree.NodeID]int{}
	for _, block := range t.Blocks {
		clear(counts)
		if len(t.Space.invalidLeaves) == 0 {
			counts[0] = t.Wanted.Count(block.Start, block.End)
		} else {
			t.eachInBlock(block, func(_ Tuple, badInput tree.NodeID) { counts[badInput]++ })
		}
		for badInput, count := range counts {
			if count > best[badInput].count {
				best[badInput] = bottleneck{count: count, block: block}
			}
		}
	}
	return best
}

// eachInBlock visits the targets of a block, each with its bad-input class or zero.
func (t *Targets) eachInBlock(block *Block, visit func(number Tuple, badInput tree.NodeID)) {
	var tuple []Value
	for number := range t.Wanted.Range(block.Start, block.End) {
		tuple = block.appendTuple(tuple[:0], number)
		visit(number, t.Space.BadInput(tuple))
	}
}

type boundSearch struct {
	wanted bitset.Set
	layer  *Layer
	best   bottleneck
	steps  int // that are left
}

// start searches the sets of columns. For a bad-input class they have one of its columns, cut down to its leaves.
func (b *boundSearch) start(s *Space, leaves []Value, badInput tree.NodeID) {
	columns := s.byColumn(leaves)
	slices.SortStableFunc(columns, func(a, b []Value) int { return len(b) - len(a) })
	if badInput == 0 {
		b.choose(columns, nil, 1)
	}
	for i, column := range columns {
		own := slices.DeleteFunc(slices.Clone(column), func(v Value) bool { return !s.IsBadInput(v) })
		if len(own) > 0 {
			b.choose(slices.Delete(slices.Clone(columns), i, i+1), [][]Value{own}, len(own))
		}
	}
}

// choose extends a set of columns, which has size tuples, by some of the rest.
func (b *boundSearch) choose(rest, chosen [][]Value, size int) {
	missing := b.layer.Strength - len(chosen)
	if missing == 0 {
		b.measure(chosen)
		b.steps -= size + stepsPerColumnSet
		return
	}
	for i := 0; i+missing <= len(rest) && b.steps > 0; i++ {
		// Columns come largest first, so no later one can do better than this.
		if float64(size)*math.Pow(float64(len(rest[i])), float64(missing)) <= float64(b.best.count) {
			return
		}
		b.choose(rest[i+1:], append(chosen, rest[i]), size*len(rest[i]))
	}
}

func (b *boundSearch) measure(chosen [][]Value) {
	found := bottleneck{layer: b.layer, columns: slices.Clone(chosen)}
	slices.SortFunc(found.columns, func(a, b []Value) int { return int(a[0]) - int(b[0]) })
	b.layer.eachRunOf(found.columns, b.layer.Start, func(start, end Tuple) {
		found.count += b.wanted.Count(start, end)
	})
	if found.count > b.best.count {
		b.best = found
	}
}

// eachRunOf visits the ranges of numbers of the tuples that take one leaf from each list.
func (l *Layer) eachRunOf(columns [][]Value, start Tuple, visit func(start, end Tuple)) {
	k := len(columns) - 1
	leaves := columns[k]
	offset := l.Offset[k]
	if first, last := offset[leaves[0]], offset[leaves[len(leaves)-1]]; k == 0 && last-first == len(leaves)-1 {
		visit(start+first, start+last+1)
		return
	}
	for _, leaf := range leaves {
		if k == 0 {
			visit(start+offset[leaf], start+offset[leaf]+1)
		} else {
			l.eachRunOf(columns[:k], start+offset[leaf], visit)
		}
	}
}
