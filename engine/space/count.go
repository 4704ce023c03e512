package space

import (
	"math/rand/v2"
	"slices"
)

// QuickCount returns a lower bound on the ways to fill the columns of one component without a bad
// input. There must be such a way. It walks from solution to solution, and stops when the count
// exceeds enough or it meets few new ones, so the true number may be much higher.
func (o *Oracle) QuickCount(columns []Column, enough float64) float64 {
	const (
		// The walk may make some moves at its start, and more for each solution that it finds.
		spareMoves    = 1000
		movesPerFind  = 20
		movesPerCheck = 1024 // of the context
	)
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
		if move%movesPerCheck == 0 && o.ctx.Err() != nil {
			break
		}
		values := o.space.Values(columns[random.IntN(len(columns))])
		at := random.IntN(len(values))
		if fitter.Fit(row, values[at:at+1], nil) && len(fitter.Changed) > 0 {
			for _, c := range fitter.Changed {
				key ^= keys[row[c]] ^ keys[fitter.Trial[c]]
				row[c] = fitter.Trial[c]
			}
			seen[key] = struct{}{}
		}
	}
	return float64(len(seen))
}
