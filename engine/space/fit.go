package space

import (
	"math/rand/v2"
	"slices"
)

// Fitter writes values into valid rows, and changes other cells where the rules demand it.
type Fitter struct {
	// Trial is the last row that was made, and Changed lists where it differs from the given one.
	Trial   Row
	Changed []Column

	space     *Space
	oracle    *Oracle
	random    *rand.Rand
	mostMends int
}

// NewFitter returns a fitter that lets at most so many cells give way.
func (o *Oracle) NewFitter(mostMends int, random *rand.Rand) *Fitter {
	return &Fitter{space: o.space, oracle: o, random: random, mostMends: mostMends}
}

// MayReplace reports whether a change of one cell leaves the row's invalid class as it is.
func (f *Fitter) MayReplace(old, v Value) bool {
	return f.space.BadInputOf(old) == f.space.BadInputOf(v)
}

// Fit makes Trial a valid row that holds the values, by few changes to row and preferably to
// its cells of low cost. It is quick, and may fail although there is a way.
func (f *Fitter) Fit(row Row, values []Value, costs []int64) bool {
	f.Trial = append(f.Trial[:0], row...)
	f.Changed = f.Changed[:0]
	for _, v := range values {
		if c := f.space.ColumnOf(v); row[c] != v {
			if !f.MayReplace(row[c], v) {
				return false
			}
			f.Trial[c] = v
			f.Changed = append(f.Changed, c)
		}
	}
	for i, most := 0, len(f.Changed)+f.mostMends; i < len(f.Changed); {
		if obstacle := f.oracle.Obstacle(f.Trial, f.Changed[i]); obstacle == nil {
			i++
		} else if len(f.Changed) == most || !f.giveWay(obstacle, values, costs) {
			return false
		}
	}
	return true
}

// giveWay changes one cell of an obstacle: the cheapest for which some value breaks no rule,
// or else any for which one moves the trouble elsewhere.
func (f *Fitter) giveWay(obstacle []Column, wanted []Value, costs []int64) bool {
	best, other := Free, Free
	from := f.random.IntN(len(obstacle))
	for i := range obstacle {
		c := obstacle[(from+i)%len(obstacle)]
		if slices.Contains(f.Changed, c) || slices.Contains(wanted, f.Trial[c]) || best != Free && (costs == nil || costs[c] >= costs[f.space.ColumnOf(best)]) {
			continue
		}
		old, values := f.Trial[c], f.space.Values(c)
		start := f.random.IntN(len(values))
		for k := range values {
			v := values[(start+k)%len(values)]
			f.Trial[c] = v
			if v == old || !f.MayReplace(old, v) {
				continue
			}
			if next := f.oracle.Obstacle(f.Trial, c); next == nil {
				best = v
				break
			} else if !slices.Equal(next, obstacle) {
				other = v
			}
		}
		f.Trial[c] = old
	}
	if best == Free {
		best = other
	}
	if best != Free {
		f.space.Put(f.Trial, best)
		f.Changed = append(f.Changed, f.space.ColumnOf(best))
	}
	return best != Free
}
