package space

import "math"

// maxBoundSteps bounds the work of LowerBound, which is still a bound if it stops early.
const maxBoundSteps = 20_000_000

// LowerBound returns a number of tests that no complete suite can do without:
// the most targets in any one set of columns, as a test covers only one of them.
func (t *Targets) LowerBound() int {
	search := boundSearch{targets: t}
	for _, layer := range t.Layers {
		search.layer, search.steps = layer, 0
		search.choose(t.Space.byColumn(layer.Leaves), nil, 1)
	}
	return search.best
}

type boundSearch struct {
	targets     *Targets
	layer       *Layer
	best, steps int
}

// choose extends a set of columns, which has size tuples, by some of the rest.
func (b *boundSearch) choose(rest, chosen [][]Value, size int) {
	missing := b.layer.Strength - len(chosen)
	if missing == 0 {
		b.best = max(b.best, b.count(chosen, b.layer.Start))
		b.steps += size
		return
	}
	for i := 0; i+missing <= len(rest) && b.steps < maxBoundSteps; i++ {
		// Columns come largest first, so no later one can do better than this.
		if float64(size)*math.Pow(float64(len(rest[i])), float64(missing)) > float64(b.best) {
			b.choose(rest[i+1:], append(chosen, rest[i]), size*len(rest[i]))
		}
		b.steps++
	}
}

func (b *boundSearch) count(columns [][]Value, start Tuple) int {
	k := len(columns) - 1
	if k == 0 {
		first := start + b.layer.Offset[0][columns[0][0]]
		return b.targets.Wanted.Count(first, first+len(columns[0]))
	}
	count := 0
	for _, leaf := range columns[k] {
		count += b.count(columns[:k], start+b.layer.Offset[k][leaf])
	}
	return count
}
