package search

import (
	"context"
	"math/rand/v2"

	"espalier/engine/space"
)

// maxRepairs is how many other cells may change to make one change valid. It keeps a move cheap.
const maxRepairs = 6

// Worker is what each of the parallel searches has for itself: random numbers, and the means to
// keep its rows valid.
type Worker struct {
	*space.Fitter
	Space  *space.Space
	Oracle *space.Oracle
	Random *rand.Rand
}

// NewWorker returns a worker whose random numbers depend on the seed and on its index.
func NewWorker(ctx context.Context, s *space.Space, seed uint64, index int) Worker {
	oracle := s.NewOracle(ctx)
	random := rand.New(rand.NewPCG(seed, uint64(index)))
	return Worker{Fitter: oracle.NewFitter(maxRepairs, random), Space: s, Oracle: oracle, Random: random}
}

// Rebuild returns a valid row that covers a target, with as many cells of row as go with it.
// It is slower than Fit, and always succeeds.
func (w *Worker) Rebuild(row space.Row, target []space.Value) space.Row {
	rebuilt := w.Space.NewRow(target...)
	for _, c := range w.Random.Perm(len(row)) {
		if rebuilt[c] == space.Free && w.Oracle.CanSet(rebuilt, row[c]) {
			rebuilt[c] = row[c]
		}
	}
	w.Fill(rebuilt)
	return rebuilt
}

// Fill decides the free cells of an allowed row. Random values cover more at higher strengths.
func (w *Worker) Fill(row space.Row) {
	for c := range row {
		if row[c] != space.Free {
			continue
		}
		values := w.Space.Values(space.Column(c))
		from := w.Random.IntN(len(values))
		for i := range values {
			if v := values[(from+i)%len(values)]; w.Oracle.CanSet(row, v) {
				row[c] = v
				break
			}
		}
	}
}
