package verify

import (
	"fmt"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// head is the leaves of a tuple but the last, or some of them.
type head [tree.MaxStrength - 1]tree.NodeID

// places has a bit for each of the leaves of a walk.
type places []uint64

// exclusions has, for some heads, the places of the last leaves that are proved not to go with them.
// They do not go with any longer head either, unless that adds a bad input.
type exclusions map[head]places

func headOf(leaves []*tree.Node) head {
	var h head
	for i, leaf := range leaves {
		h[i] = leaf.ID
	}
	return h
}

// knownExclusions returns the sets of last leaves that do not go with the tuple. The result is reused.
func (w *walk) knownExclusions() []places {
	w.excludedHere = w.excludedHere[:0]
	first, step := 0, 1
	if len(w.tuple) > 0 && w.isBadInput(w.tuple[0]) {
		first, step = 1, 2 // every part must have that leaf
	}
	for part := first; part < 1<<len(w.tuple)-1; part += step {
		var h head
		size := 0
		for i, leaf := range w.tuple {
			if part>>i&1 != 0 {
				h[size] = leaf.ID
				size++
			}
		}
		if known := w.excluded[h]; known != nil {
			w.excludedHere = append(w.excludedHere, known)
		}
	}
	return w.excludedHere
}

// checkUncoveredLast is checkUncovered for the tuple and the leaf at a place. It notes what that proves.
func (w *walk) checkUncoveredLast(place int) error {
	cause, err := w.causeOfExclusion(w.tuple, w.leaves[place])
	if len(cause) > 0 && len(cause) <= len(w.tuple) {
		h := headOf(cause[:len(cause)-1])
		if w.excluded[h] == nil {
			w.excluded[h] = make(places, len(w.leavesOf))
		}
		w.excluded[h][place/64] |= 1 << (place % 64)
	}
	return err
}

// checkUncovered fails if the suite claims to be complete, and a valid test has some leaves and a last one.
func (w *walk) checkUncovered(leaves []*tree.Node, last *tree.Node) error {
	_, err := w.causeOfExclusion(leaves, last)
	return err
}

// causeOfExclusion also returns as few of the leaves as it can prove impossible, if any.
// Many tuples have the same cause, which the search then decides only once.
func (w *walk) causeOfExclusion(leaves []*tree.Node, last *tree.Node) ([]*tree.Node, error) {
	if !w.complete {
		return nil, nil
	}
	tuple := append(slices.Clip(leaves), last)
	cause := tuple
	for i, leaf := range slices.Backward(leaves) {
		if fewer := slices.Delete(slices.Clone(cause), i, i+1); !w.isBadInput(leaf) && !w.isCovered(fewer) {
			cause = fewer
		}
	}
	if w.search.decide(cause) == rule.False {
		return cause, w.ctx.Err()
	}
	if !w.search.findsTest(tuple) {
		return nil, w.ctx.Err()
	}
	var names []string
	for _, class := range tuple {
		names = append(names, w.search.index.Describe(class.ID))
	}
	return nil, fmt.Errorf("no test covers %s", strings.Join(names, ", "))
}

func (w *walk) isCovered(leaves []*tree.Node) bool {
	tests := w.clean
	if slices.ContainsFunc(leaves, w.isBadInput) {
		tests = w.all
	}
	return slices.ContainsFunc(tests, func(t testWord) bool {
		for _, leaf := range leaves {
			t.bits &= w.holding[leaf.ID][t.at]
		}
		return t.bits != 0
	})
}
