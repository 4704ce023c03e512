package rule

import (
	"slices"
)

// Truth is what a rule says of a test that may be unfinished.
type Truth int8

// The truths, ordered so that AND is the minimum, OR the maximum and NOT the negative.
const (
	False Truth = iota - 1
	Undecided
	True
)

func truthOf(holds bool) Truth {
	if holds {
		return True
	}
	return False
}

// Test tells which class is chosen in a classification. The class is zero where the
// classification does not apply; decided is false where the choice is still open.
type Test func(classification ID) (class ID, decided bool)

// Eval decides e for a test. The answer is never Undecided for a finished test.
func Eval(e Expr, test Test) Truth {
	switch e := e.(type) {
	case Chosen:
		class, decided := test(e.Classification)
		if !decided {
			return Undecided
		}
		return truthOf(slices.Contains(e.Classes, class))
	case Not:
		return -Eval(e.Expr, test)
	case Logic:
		return evalLogic(e, test)
	case If:
		return evalIf(e, test)
	case Compare:
		return evalCompare(e, test)
	}
	return Undecided
}

func evalCompare(e Compare, test Test) Truth {
	left, hasLeft := evalTerm(e.Left, test)
	right, hasRight := evalTerm(e.Right, test)
	switch min(hasLeft, hasRight) {
	case True:
		return truthOf(e.Holds(left, right))
	case False:
		return False
	}
	return evalByRanges(e, test)
}

func evalLogic(e Logic, test Test) Truth {
	result := truthOf(e.Op == And)
	for _, term := range e.Terms {
		truth := Eval(term, test)
		switch {
		case e.Op == Xor:
			result = -result * truth
		case truth == truthOf(e.Op == Or):
			return truth
		case truth == Undecided:
			result = Undecided
		}
	}
	return result
}

func evalIf(e If, test Test) Truth {
	switch Eval(e.Cond, test) {
	case True:
		return Eval(e.Then, test)
	case False:
		return Eval(e.Else, test)
	default:
		if then := Eval(e.Then, test); then == Eval(e.Else, test) {
			return then
		}
		return Undecided
	}
}

// evalTerm returns the value of t, and whether it has one.
func evalTerm(t Term, test Test) (Value, Truth) {
	switch t := t.(type) {
	case Value:
		return t, True
	case Choice:
		class, decided := test(t.Classification)
		if !decided {
			return Value{}, Undecided
		}
		value, applies := t.Values[class]
		return value, truthOf(applies)
	case Arithmetic:
		left, hasLeft := evalTerm(t.Left, test)
		right, hasRight := evalTerm(t.Right, test)
		if both := min(hasLeft, hasRight); both != True {
			return Value{}, both
		}
		value, ok := t.Op.Apply(left, right)
		return value, truthOf(ok)
	case Count:
		least, most := t.bounds(test)
		if least < most {
			return Value{}, Undecided
		}
		return WholeNumber(least), True
	}
	return Value{}, False
}
