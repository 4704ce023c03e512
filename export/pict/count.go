package pict

import (
	"strconv"

	"espalier/tree/rule"
)

// expandCount decides a comparison with a COUNT, one of its conditions at a time. What is left after some
// conditions depends only on how many of them hold, so it is converted once for each such number.
func (c *converter) expandCount(e rule.Compare, count rule.Count) sides {
	rests := make([]sides, len(count.Conditions)+1) // by the number of conditions that hold so far
	for holding := range rests {
		next := e
		next.Left, next.Right = withFirstCount(e.Left, e.Right, holding)
		rests[holding] = c.convert(next)
	}
	for i := len(count.Conditions) - 1; i >= 0 && c.calculated <= maxCalculated; i-- {
		condition := c.convert(count.Conditions[i])
		for holding := range i + 1 {
			c.calculated++
			if rests[holding] != rests[holding+1] {
				rests[holding] = choose(condition, rests[holding+1], rests[holding])
			}
		}
	}
	return rests[0]
}

// firstCount returns the leftmost COUNT of some terms.
func firstCount(terms ...rule.Term) (count rule.Count, found bool) {
	for _, term := range terms {
		switch term := term.(type) {
		case rule.Count:
			return term, true
		case rule.Arithmetic:
			if count, found := firstCount(term.Left, term.Right); found {
				return count, true
			}
		}
	}
	return rule.Count{}, false
}

// withFirstCount puts a number in place of the leftmost COUNT of two terms.
func withFirstCount(left, right rule.Term, number int) (newLeft, newRight rule.Term) {
	if _, isLeft := firstCount(left); isLeft {
		return withCount(left, number), right
	}
	return left, withCount(right, number)
}

func withCount(t rule.Term, number int) rule.Term {
	if sum, isArithmetic := t.(rule.Arithmetic); isArithmetic {
		sum.Left, sum.Right = withFirstCount(sum.Left, sum.Right, number)
		return sum
	}
	return rule.ValueOf(strconv.Itoa(number))
}
