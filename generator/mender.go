package generator

import (
	"math/rand/v2"
	"slices"

	"espalier/tree/space"
)

// mostMends bounds the cells that give way to one change.
const mostMends = 6

// mender writes values into valid rows, and changes other cells where the rules demand it.
type mender struct {
	space  *space.Space
	oracle *space.Oracle
	random *rand.Rand
	// trial is the last row that was made, and changed lists where it differs from the given one.
	trial   space.Row
	changed []space.Column
}

// mayReplace reports whether a change of one cell leaves the row's invalid class as it is.
func (m *mender) mayReplace(old, v space.Value) bool {
	return m.space.FaultOf(old) == m.space.FaultOf(v)
}

// fit makes trial a valid row that holds the values, by few changes to row and preferably to
// its cells of low cost. It is quick, and may fail although there is a way.
func (m *mender) fit(row space.Row, values []space.Value, costs []int64) bool {
	m.trial, m.changed = append(m.trial[:0], row...), m.changed[:0]
	for _, v := range values {
		if c := m.space.ColumnOf(v); row[c] != v {
			if !m.mayReplace(row[c], v) {
				return false
			}
			m.trial[c], m.changed = v, append(m.changed, c)
		}
	}
	for i, most := 0, len(m.changed)+mostMends; i < len(m.changed); {
		if obstacle := m.oracle.Obstacle(m.trial, m.changed[i]); obstacle == nil {
			i++
		} else if len(m.changed) == most || !m.giveWay(obstacle, values, costs) {
			return false
		}
	}
	return true
}

// giveWay changes one cell of an obstacle: the cheapest for which some value breaks no rule,
// or else any for which one moves the trouble elsewhere.
func (m *mender) giveWay(obstacle []space.Column, wanted []space.Value, costs []int64) bool {
	best, other := space.Free, space.Free
	from := m.random.IntN(len(obstacle))
	for i := range obstacle {
		c := obstacle[(from+i)%len(obstacle)]
		if slices.Contains(m.changed, c) || slices.Contains(wanted, m.trial[c]) || best != space.Free && (costs == nil || costs[c] >= costs[m.space.ColumnOf(best)]) {
			continue
		}
		old, values := m.trial[c], m.space.Values(c)
		start := m.random.IntN(len(values))
		for k := range values {
			v := values[(start+k)%len(values)]
			if m.trial[c] = v; v == old || !m.mayReplace(old, v) {
				continue
			}
			if next := m.oracle.Obstacle(m.trial, c); next == nil {
				best = v
				break
			} else if !slices.Equal(next, obstacle) {
				other = v
			}
		}
		m.trial[c] = old
	}
	if best == space.Free {
		best = other
	}
	if best != space.Free {
		m.space.Put(m.trial, best)
		m.changed = append(m.changed, m.space.ColumnOf(best))
	}
	return best != space.Free
}

// rebuild returns a valid row that covers a target, with as many cells of row as go with it.
// It is slower than fit, and always succeeds.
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
