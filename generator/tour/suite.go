package tour

import (
	"cmp"
	"slices"

	"espalier/engine/sequence"
	"espalier/internal/bitset"
)

// suite is some sequences in their order, with what they achieve.
type suite struct {
	walks []sequence.Walk
	// gains has the weight that each adds.
	gains  []int64
	gain   int64
	states int
	// delay adds up how many states each unit of weight has to wait.
	delay int64
}

func (s *searcher) isSpent(built suite) bool {
	return built.gain >= min(s.total, s.Enough) || len(built.walks) >= s.MaxTests || built.states >= s.AllStates
}

// measure returns some sequences as a suite, and removes from left what they cover.
func (s *searcher) measure(walks []sequence.Walk, left bitset.Set) suite {
	var measured suite
	for _, walk := range walks {
		s.add(&measured, walk, left)
	}
	return measured
}

// add appends a walk up to the last state that is of use.
func (s *searcher) add(to *suite, walk sequence.Walk, left bitset.Set) {
	var gain int64
	useful := 0
	for _, hit := range s.targets.Hits(walk, left) {
		if hit.State >= useful && to.gain+gain >= s.Enough {
			break
		}
		left.Remove(hit.Target)
		useful = hit.State + 1
		gain += s.targets.Weights[hit.Target]
		to.delay += s.targets.Weights[hit.Target] * int64(to.states+useful)
	}
	if useful > 0 {
		to.walks = append(to.walks, walk[:useful])
		to.gains = append(to.gains, gain)
		to.gain += gain
		to.states += useful
	}
}

// densestFirst sorts the sequences by the weight that they add for each state.
func (s suite) densestFirst() []sequence.Walk {
	order := make([]int, len(s.walks))
	for i := range order {
		order[i] = i
	}
	density := func(i int) int64 { return s.gains[i] / int64(len(s.walks[i])) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(density(b), density(a)) })
	walks := make([]sequence.Walk, len(order))
	for i, at := range order {
		walks[i] = s.walks[at]
	}
	return walks
}

// compareSizes puts the better suite first: more weight, then fewer states, then fewer sequences.
func (s *searcher) compareSizes(a, b suite) int {
	return cmp.Or(
		cmp.Compare(min(b.gain, s.Enough), min(a.gain, s.Enough)),
		cmp.Compare(a.states, b.states),
		cmp.Compare(len(a.walks), len(b.walks)),
	)
}
