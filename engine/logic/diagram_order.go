package logic

import (
	"cmp"
	"slices"
)

// plainOrder has the widest term of a sum first, as it decides most, and otherwise the columns as they are numbered.
// Rows are mostly filled in that order, so a walk meets few free cells before its last given one.
func (g *Group) plainOrder() []level {
	levels := make([]level, len(g.columns))
	for i, column := range g.columns {
		levels[i] = level{column, &g.kinds[i]}
	}
	widths := g.termWidths()
	slices.SortStableFunc(levels, func(a, b level) int { return cmp.Compare(widths[b.column], widths[a.column]) })
	return levels
}

// narrowOrder puts next the column that does most to finish the constraints that are begun.
// A diagram is about as wide as the unfinished constraints have states.
func (g *Group) narrowOrder() []level {
	const whole = 1 << 20
	rest := g.plainOrder()
	placed := map[*Constraint]int{}
	scores := make([]int, len(g.formula.values))
	pull := func(c *Constraint) int {
		if placed[c] == 0 {
			return 0
		}
		return whole / max(len(c.Columns)-placed[c], 1)
	}
	var levels []level
	for len(rest) > 0 {
		best := 0
		for i, l := range rest {
			if scores[l.column] > scores[rest[best].column] {
				best = i
			}
		}
		for _, c := range g.constraintsOn[rest[best].column] {
			before := pull(c)
			placed[c]++
			gain := pull(c) - before
			for _, column := range c.Columns {
				scores[column] += gain
			}
		}
		levels = append(levels, rest[best])
		rest = slices.Delete(rest, best, best+1)
	}
	return levels
}

// termWidths returns for each column the largest share that it has in a sum.
func (g *Group) termWidths() map[Column]float64 {
	widths := map[Column]float64{}
	for _, out := range g.formula.gatesOf(g.required()...) {
		if s := g.formula.gateOf(out).sum; s != nil {
			for _, t := range s.terms {
				if t.amounts != nil {
					widths[t.column] = max(widths[t.column], float64(t.highest())/float64(s.highest))
				}
			}
		}
	}
	return widths
}
