package space

import (
	"cmp"
	"math/bits"
	"slices"

	"espalier/engine/logic"
)

// circuitGates lets an encoder build in a circuit, whose solver knows no sums.
type circuitGates struct{ circuit *Circuit }

// Both kinds of literal have their sign in the lowest bit, so they differ only by where they start.
func (g circuitGates) literal(c logic.Condition) Literal { return g.circuit.gates.T + Literal(c) }
func (g circuitGates) condition(l Literal) logic.Condition {
	return logic.Condition(l - g.circuit.gates.T)
}

func (g circuitGates) And(conditions ...logic.Condition) logic.Condition {
	all := g.circuit.gates.T
	for _, c := range conditions {
		all = g.circuit.gates.And(all, g.literal(c))
	}
	return g.condition(all)
}

func (g circuitGates) Or(conditions ...logic.Condition) logic.Condition {
	either := logic.False
	for _, c := range conditions {
		either = g.And(either.Not(), c.Not()).Not()
	}
	return either
}

// mostCountedTotals bounds the gates of a sum that is counted through. A larger one is added up in binary.
const mostCountedTotals = 20_000

func (g circuitGates) Between(terms []logic.Term, least, most int64) logic.Condition {
	var highest int64
	var fromZero []logic.Term
	for _, term := range terms {
		term = slices.Clone(term)
		slices.SortFunc(term, func(a, b logic.Addend) int { return cmp.Compare(a.Amount, b.Amount) })
		lowest := term[0].Amount
		for i := range term {
			term[i].Amount -= lowest
		}
		least, most, highest = least-lowest, most-lowest, highest+term[len(term)-1].Amount
		fromZero = append(fromZero, term)
	}
	exceeds := g.inBinary
	if highest <= mostCountedTotals/int64(len(terms)) {
		exceeds = g.byCounting
	}
	return g.And(exceeds(fromZero, highest, least-1), exceeds(fromZero, highest, most).Not())
}

// byCounting holds when the total of terms, which is at most highest, exceeds a limit.
func (g circuitGates) byCounting(terms []logic.Term, highest, limit int64) logic.Condition {
	known := map[[2]int64]logic.Condition{}
	var exceeds func(terms []logic.Term, highest, limit int64) logic.Condition
	exceeds = func(terms []logic.Term, highest, limit int64) logic.Condition {
		if limit < 0 {
			return logic.True
		}
		key := [2]int64{int64(len(terms)), limit}
		either, isKnown := known[key]
		if isKnown {
			return either
		}
		either = logic.False
		for i := 0; limit < highest && i < len(terms[0]); i++ {
			addend := terms[0][i]
			rest := exceeds(terms[1:], highest-terms[0][len(terms[0])-1].Amount, limit-addend.Amount)
			if addend.Amount > 0 {
				rest = g.And(addend.When, rest)
			}
			either = g.Or(either, rest)
		}
		known[key] = either
		return either
	}
	return exceeds(terms, highest, limit)
}

// inBinary is byCounting for large amounts.
func (g circuitGates) inBinary(terms []logic.Term, highest, limit int64) logic.Condition {
	if limit < 0 || limit >= highest {
		return g.byCounting(terms, highest, limit)
	}
	c := g.circuit.gates
	total := slices.Repeat([]Literal{c.F}, bits.Len64(uint64(highest)))
	for _, term := range terms {
		carry := c.F
		for bit, old := range total {
			added := c.F
			for _, addend := range term {
				if addend.Amount>>bit&1 != 0 {
					added = c.Or(added, g.literal(addend.When))
				}
			}
			total[bit] = c.Xor(c.Xor(old, added), carry)
			carry = c.Or(c.And(old, added), c.And(carry, c.Or(old, added)))
		}
	}
	exceeds := c.F
	for bit, digit := range total {
		if limit>>bit&1 != 0 {
			exceeds = c.And(digit, exceeds)
		} else {
			exceeds = c.Or(digit, exceeds)
		}
	}
	return g.condition(exceeds)
}
