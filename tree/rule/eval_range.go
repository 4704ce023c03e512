package rule

import (
	"math/big"
	"slices"
)

// WholeNumber returns the value of a count.
func WholeNumber(n int) Value { return Value{Number: big.NewRat(int64(n), 1)} }

// bounds returns how many conditions hold already, and how many may hold in the end.
func (c Count) bounds(test Test) (least, most int) {
	for _, condition := range c.Conditions {
		truth := Eval(condition, test)
		if truth == True {
			least++
		}
		if truth != False {
			most++
		}
	}
	return least, most
}

// numberRange has every number that a term may still reach.
type numberRange struct{ least, most Value }

// evalByRanges decides a comparison of counts that are still open, if it comes out the same however they end.
func evalByRanges(e Compare, test Test) Truth {
	left, isKnown := rangeOf(e.Left, test)
	if !isKnown {
		return Undecided
	}
	right, isKnown := rangeOf(e.Right, test)
	switch {
	case !isKnown:
		return Undecided
	case e.Op == Equal:
		if e.Order(left.most, right.least) < 0 || e.Order(right.most, left.least) < 0 {
			return False
		}
	case e.Holds(left.most, right.least):
		return True
	case !e.Holds(left.least, right.most):
		return False
	}
	return Undecided
}

// rangeOf is false for a term that may yet come to have no number.
func rangeOf(t Term, test Test) (numberRange, bool) {
	switch t := t.(type) {
	case Count:
		least, most := t.bounds(test)
		return numberRange{WholeNumber(least), WholeNumber(most)}, true
	case Arithmetic:
		left, hasLeft := rangeOf(t.Left, test)
		right, hasRight := rangeOf(t.Right, test)
		if !hasLeft || !hasRight {
			return numberRange{}, false
		}
		return t.Op.applyToRanges(left, right)
	}
	value, has := evalTerm(t, test)
	return numberRange{value, value}, has == True && value.Number != nil
}

// applyToRanges tries the ends of both ranges, which is enough for an operator that only rises or falls between them.
func (op Operator) applyToRanges(left, right numberRange) (numberRange, bool) {
	mayBeZero := right.least.Number.Sign() <= 0 && right.most.Number.Sign() >= 0
	if op == Remainder || (op == Divide || op == Quotient) && mayBeZero {
		return numberRange{}, false
	}
	var ends []Value
	for _, a := range []Value{left.least, left.most} {
		for _, b := range []Value{right.least, right.most} {
			end, _ := op.Apply(a, b)
			ends = append(ends, end)
		}
	}
	return numberRange{slices.MinFunc(ends, Compare{}.Order), slices.MaxFunc(ends, Compare{}.Order)}, true
}
