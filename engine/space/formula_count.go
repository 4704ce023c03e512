package space

import (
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
func (c *counter) isOneOf(fits func(count rule.Value) bool) z.Lit {
	either := c.circuit.F
	for k := 0; k <= len(c.conditions); k++ {
		least := k
		for k <= len(c.conditions) && fits(rule.WholeNumber(k)) {
			k++
		}
		if k > least {
			either = c.circuit.Or(either, c.between(least, k-1))
		}
	}
	return either
}

// compareCount encodes a comparison that has only constants besides one count, if it is one.
func (e *encoder) compareCount(comparison rule.Compare) (z.Lit, bool) {
	counts, others := varyingParts(rule.Arithmetic{Left: comparison.Left, Right: comparison.Right})
	if len(counts) != 1 || others {
		return z.LitNull, false
	}
	return e.newCounter(counts[0]).isOneOf(func(count rule.Value) bool {
		left, hasLeft := valueWith(comparison.Left, count)
		right, hasRight := valueWith(comparison.Right, count)
		return hasLeft && hasRight && comparison.Holds(left, right)
	}), true
}

// varyingParts lists the counts of a term, and says whether it depends on anything else.
func varyingParts(term rule.Term) (counts []rule.Count, others bool) {
	switch term := term.(type) {
	case rule.Value:
		return nil, false
	case rule.Count:
		return []rule.Count{term}, false
	case rule.Arithmetic:
		left, leftOthers := varyingParts(term.Left)
		right, rightOthers := varyingParts(term.Right)
		return append(left, right...), leftOthers || rightOthers
	}
	return nil, true
}

// valueWith calculates a term of constants and a count.
func valueWith(term rule.Term, count rule.Value) (rule.Value, bool) {
	switch term := term.(type) {
	case rule.Value:
		return term, true
	case rule.Arithmetic:
		left, _ := valueWith(term.Left, count) // without a number, Apply fails
		right, _ := valueWith(term.Right, count)
		return term.Op.Apply(left, right)
	}
	return count, true
}
