package space

import (
	"math/big"
	"slices"

	"github.com/go-air/gini/z"

	"espalier/tree/rule"
)

// maxRepeats bounds how often a condition is counted to stand for its factor in a sum.
const maxRepeats = 16

// countSum is a constant plus multiples of counts.
type countSum struct {
	constant *big.Rat
	counts   []rule.Count
	factors  []*big.Rat
}

// sumOf is false for a term of any other form.
func sumOf(term rule.Term) (countSum, bool) {
	switch term := term.(type) {
	case rule.Value:
		return countSum{constant: term.Number}, term.Number != nil
	case rule.Count:
		return countSum{new(big.Rat), []rule.Count{term}, []*big.Rat{big.NewRat(1, 1)}}, true
	case rule.Arithmetic:
		left, isLeft := sumOf(term.Left)
		if right, isRight := sumOf(term.Right); isLeft && isRight {
			return left.apply(term.Op, right)
		}
	}
	return countSum{}, false
}

func (a countSum) apply(op rule.Operator, b countSum) (countSum, bool) {
	switch {
	case op == rule.Plus:
		constant := new(big.Rat).Add(a.constant, b.constant)
		return countSum{constant, slices.Concat(a.counts, b.counts), slices.Concat(a.factors, b.factors)}, true
	case op == rule.Minus:
		return a.apply(rule.Plus, b.times(big.NewRat(-1, 1)))
	case op == rule.Times && a.counts == nil && b.counts != nil:
		return b.apply(rule.Times, a)
	case a.counts == nil || b.counts != nil || b.constant.Sign() == 0:
		return countSum{}, false
	case op == rule.Times:
		return a.times(b.constant), true
	case op == rule.Divide:
		return a.times(new(big.Rat).Inv(b.constant)), true
	}
	return countSum{}, false
}

func (a countSum) times(by *big.Rat) countSum {
	product := countSum{constant: new(big.Rat).Mul(a.constant, by), counts: a.counts}
	for _, factor := range a.factors {
		product.factors = append(product.factors, new(big.Rat).Mul(factor, by))
	}
	return product
}

// repeats returns each factor as a small multiple of a common unit, if it is one.
func (a countSum) repeats() (repeats []int, unit *big.Rat) {
	for divisor := int64(1); divisor <= maxRepeats; divisor++ {
		unit = new(big.Rat).Abs(a.factors[0])
		unit.Quo(unit, big.NewRat(divisor, 1))
		repeats = repeats[:0]
		for _, factor := range a.factors {
			multiple := new(big.Rat).Quo(factor, unit)
			if multiple.IsInt() && multiple.Num().CmpAbs(big.NewInt(maxRepeats)) <= 0 {
				repeats = append(repeats, int(multiple.Num().Int64()))
			}
		}
		if len(repeats) == len(a.factors) {
			return repeats, unit
		}
	}
	return nil, nil
}

// compareSum encodes a comparison of counts and constants with a single counter, if it can.
// The solver then sees at once when too many conditions hold, or too few can.
func (e *encoder) compareSum(comparison rule.Compare) (z.Lit, bool) {
	sum, ok := sumOf(rule.Arithmetic{Op: rule.Minus, Left: comparison.Left, Right: comparison.Right})
	if !ok || sum.counts == nil || comparison.Alphabetical {
		return z.LitNull, false
	}
	repeats, unit := sum.repeats()
	if repeats == nil {
		return z.LitNull, false
	}
	c := &counter{encoder: e}
	lowest := 0 // a condition that subtracts is counted where it fails
	for i, count := range sum.counts {
		for _, condition := range count.Conditions {
			holds := e.condition(condition)
			if repeats[i] < 0 {
				holds = holds.Not()
				lowest += repeats[i]
			}
			c.conditions = append(c.conditions, slices.Repeat([]z.Lit{holds}, max(repeats[i], -repeats[i]))...)
		}
	}
	fits := make([]bool, len(c.conditions)+1)
	for k := range fits {
		value := new(big.Rat).Mul(unit, big.NewRat(int64(lowest+k), 1))
		fits[k] = comparison.Holds(rule.Value{Number: value.Add(value, sum.constant)}, rule.WholeNumber(0))
	}
	return c.isOneOf(fits), true
}
