package generator

import (
	"context"
	"math/rand/v2"

	"espalier/engine/space"
)

// mostMends bounds the cells that give way to one change.
const mostMends = 6

// mender is what a search needs to keep its rows valid.
type mender struct {
	*space.Fitter
	space  *space.Space
	oracle *space.Oracle
	random *rand.Rand
}

func newMender(ctx context.Context, s *space.Space, seed uint64, lane int) mender {
	oracle := s.NewOracle(ctx)
	random := rand.New(rand.NewPCG(seed, uint64(lane)))
	return mender{oracle.NewFitter(mostMends, random), s, oracle, random}
}

// rebuild returns a valid row that covers a target, with as many cells of row as go with it.
// It is slower than Fit, and always succeeds.
func (m *mender) rebuild(row space.Row, target []space.Value) space.Row {
	rebuilt := m.space.NewRow(target...)
	for _, c := range m.random.Perm(len(row)) {
		if rebuilt[c] == space.Free && m.oracle.CanSet(rebuilt, row[c]) {
			rebuilt[c] = row[c]
		}
	}
	m.fill(rebuilt)
	return rebuilt
}

// fill decides the free cells of an allowed row. Random values cover more at higher strengths.
func (m *mender) fill(row space.Row) {
	for c := range row {
		values := m.space.Values(space.Column(c))
		for i, from := 0, -1; i < len(values) && row[c] == space.Free; i++ {
			if from < 0 {
				from = m.random.IntN(len(values))
			}
			if v := values[(from+i)%len(values)]; m.oracle.CanSet(row, v) {
				row[c] = v
			}
		}
	}
}
