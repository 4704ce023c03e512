package space

import (
	"math/rand/v2"
	"slices"

	"espalier/engine/logic"
)

// Fitter writes values into valid rows, and changes other cells where the rules demand it.
type Fitter struct {
	// Trial is the last row that was made, and Changed lists where it differs from the given one.
	Trial   Row
	Changed []Column

	space      *Space
	oracle     *Oracle
	random     *rand.Rand
	maxRepairs int
}

// NewFitter returns a fitter that changes at most so many other cells.
func (o *Oracle) NewFitter(maxRepairs int, random *rand.Rand) *Fitter {
	return &Fitter{space: o.space, oracle: o, random: random, maxRepairs: maxRepairs}
}

// MayReplace reports whether a change of one cell leaves the row's bad-input class as it is.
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
	maxChanges := len(f.Changed) + f.maxRepairs
	for i := 0; i < len(f.Changed); {
		broken, distance := f.oracle.broken(f.Trial, f.Changed[i])
		if broken == nil {
			i++
			continue
		}
		if len(f.Changed) == maxChanges || !f.repair(broken, distance, values, costs) {
			return false
		}
	}
	return true
}

// repair changes one cell of a broken constraint: the cheapest for which some value breaks no rule
// or brings a count nearer, or else any for which one breaks a different constraint.
func (f *Fitter) repair(broken *logic.Constraint, distance int64, wanted []Value, costs []int64) bool {
	best, other := Free, Free
	from := f.random.IntN(len(broken.Columns))
	for i := range broken.Columns {
		c := broken.Columns[(from+i)%len(broken.Columns)]
		if slices.Contains(f.Changed, c) || slices.Contains(wanted, f.Trial[c]) {
			continue
		}
		if best != Free && (costs == nil || costs[c] >= costs[f.space.ColumnOf(best)]) {
			continue
		}
		old := f.Trial[c]
		values := f.space.Values(c)
		start := f.random.IntN(len(values))
		for k := range values {
			v := values[(start+k)%len(values)]
			f.Trial[c] = v
			if v == old || !f.MayReplace(old, v) {
				continue
			}
			next, nextDistance := f.oracle.broken(f.Trial, c)
			if next == nil || nextDistance < distance && next == broken {
				best = v
				break
			}
			if next != broken {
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
