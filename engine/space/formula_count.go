package space

import (
	"slices"

	"github.com/go-air/gini/z"

	"espalier/tree/rule"
)

// counter is a sequential counter over some conditions. It has gates only for the numbers
// that it is asked about, so "at most 2 of 50" takes three rows of 50.
type counter struct {
	*encoder
	conditions []z.Lit
	// holding[k][i] says that at least k of the first i conditions hold, and failing the same of those that do not.
	holding, failing [][]z.Lit
}

func (e *encoder) newCounter(count rule.Count) *counter {
	c := &counter{encoder: e}
	for _, condition := range count.Conditions {
		c.conditions = append(c.conditions, e.condition(condition))
	}
	return c
}

// atLeast counts from the nearer end.
func (c *counter) atLeast(k int) z.Lit {
	n := len(c.conditions)
	if k <= n+1-k {
		return c.reaches(&c.holding, k, func(condition z.Lit) z.Lit { return condition })
	}
	return c.reaches(&c.failing, n+1-k, z.Lit.Not).Not()
}

func (c *counter) reaches(rows *[][]z.Lit, k int, counted func(z.Lit) z.Lit) z.Lit {
	for len(*rows) <= k {
		c.combinations += len(c.conditions)
		if c.combinations > maxCombinations {
			return c.circuit.F
		}
		row := make([]z.Lit, len(c.conditions)+1)
		for i := range row {
			switch {
			case len(*rows) == 0:
				row[i] = c.circuit.T
			case i == 0:
				row[i] = c.circuit.F
			default:
				oneFewer := (*rows)[len(*rows)-1][i-1]
				row[i] = c.circuit.Or(row[i-1], c.circuit.And(oneFewer, counted(c.conditions[i-1])))
			}
		}
		*rows = append(*rows, row)
	}
	return (*rows)[k][len(c.conditions)]
}

func (c *counter) between(least, most int) z.Lit {
	return c.circuit.And(c.atLeast(least), c.atLeast(most+1).Not())
}

func (c *counter) outcomes() []outcome {
	var all []outcome
	for k := range len(c.conditions) + 1 {
		all = append(all, outcome{rule.WholeNumber(k), c.between(k, k)})
	}
	return all
}

// isOneOf holds when the count is a number that fits. Neighbours that fit are one range.
func (c *counter) isOneOf(fits []bool) z.Lit {
	firstOwn := z.Var(c.circuit.Len())
	either := c.circuit.F
	for k := 0; k < len(fits); k++ {
		least := k
		for k < len(fits) && fits[k] {
			k++
		}
		if k > least {
			either = c.circuit.Or(either, c.between(least, k-1))
		}
	}
	if either.Var() >= firstOwn {
		c.counts[either.Var()] = &countGate{either, c.conditions, fits}
	}
	return either
}

// countGate is what a counter's gates come to. A [check] counts by itself, which is much quicker than they are.
type countGate struct {
	out        z.Lit
	conditions []z.Lit
	fits       []bool // by the number of conditions that hold
}

// bounds returns how many conditions must hold, and how many may.
func (g *countGate) bounds(possible []bool) (least, most int) {
	for _, condition := range g.conditions {
		if !possible[condition.Not()] {
			least++
		}
		if possible[condition] {
			most++
		}
	}
	return least, most
}

func (g *countGate) evaluate(possible []bool) {
	least, most := g.bounds(possible)
	possible[g.out] = slices.Contains(g.fits[least:most+1], true)
	possible[g.out.Not()] = slices.Contains(g.fits[least:most+1], false)
}

// distance returns by how much a decided count has to change for the gate to change.
func (g *countGate) distance(possible []bool) int {
	count, _ := g.bounds(possible)
	for distance := 1; distance < len(g.fits); distance++ {
		for _, other := range [...]int{count - distance, count + distance} {
			if other >= 0 && other < len(g.fits) && g.fits[other] != g.fits[count] {
				return distance
			}
		}
	}
	return 0
}
