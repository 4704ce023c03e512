package space

import (
	"math/rand/v2"
	"slices"
)

// QuickCount returns a number of ways, without an invalid class, that there are at least to fill
// the columns of one component, which has some. It walks from solution to solution, and stops once the count passes
// enough or it meets few new ones, so it may fall far short.
func (o *Oracle) QuickCount(columns []Column, enough float64) float64 {
	const movesPerFind, spareMoves = 20, 1000
	var row Row
	for solution := range o.Completions(o.space.NewRow(), columns) {
		row = slices.Clone(solution)
		break
	}
	random := rand.New(rand.NewPCG(0, 0))
	fitter := o.NewFitter(1, random)
	keys := make([]uint64, len(o.space.cells))
	for v := range keys {
		keys[v] = random.Uint64()
	}
	var key uint64 // rows with the same key count once, which can only lower the count
	seen := map[uint64]struct{}{key: {}}
	for move := 0; float64(len(seen)) <= enough && move < spareMoves+movesPerFind*len(seen) && row != nil; move++ {
		if move%1024 == 0 && o.ctx.Err() != nil {
			break
		}
		values := o.space.Values(columns[random.IntN(len(columns))])
		if at := random.IntN(len(values)); fitter.Fit(row, values[at:at+1], nil) && len(fitter.Changed) > 0 {
			for _, c := range fitter.Changed {
				key, row[c] = key^keys[row[c]]^keys[fitter.Trial[c]], fitter.Trial[c]
			}
			seen[key] = struct{}{}
		}
	}
	return float64(len(seen))
}
