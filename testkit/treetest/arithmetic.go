package treetest

import (
	"fmt"
	"math/big"
	"slices"

	"pgregory.net/rapid"

	"espalier/tree"
)

// DrawArithmeticCase returns a random case whose rules calculate with many classifications.
func DrawArithmeticCase(t *rapid.T) Case {
	g := drawTree(t, 6)
	g.withCounts = true
	lacksNumbers := func(c *tree.Node) bool { return len(c.Children) == 1 && c.Children[0].Name == "x" }
	a := calculator{g, slices.DeleteFunc(slices.Clone(g.classifications), lacksNumbers), g.AllTests()}
	if len(a.numeric) == 0 {
		t.Skip("no numbers")
	}
	for range rapid.IntRange(1, 3).Draw(t, "rules") {
		text, holds := a.rule()
		g.addRule(tree.Rule{Text: text})
		g.Holds = append(g.Holds, holds)
	}
	return drawCaseOf(t, g.Model)
}

type calculator struct {
	drawer
	numeric []*tree.Node
	tests   []Choices
}

// number is nil for a test in which a calculation has no result.
type number = func(Choices) *big.Rat

func (a calculator) rule() (string, condition) {
	text, holds := a.limit()
	if !a.oneIn(3, "connective") {
		return text, holds
	}
	other, otherHolds := a.atom()
	if a.oneIn(2, "second limit") {
		other, otherHolds = a.limit()
	}
	op := rapid.SampledFrom(connectives).Draw(a.t, "op")
	return fmt.Sprintf("(%s) %s (%s)", other, op.spelling, text), func(t Choices) bool {
		return op.holds(otherHolds(t), holds(t))
	}
}

// limit compares a sum with what it comes to in some test, so that ties are common.
func (a calculator) limit() (string, condition) {
	text, total := a.sum(2)
	bound := new(big.Rat)
	from := rapid.IntRange(0, len(a.tests)-1).Draw(a.t, "test")
	for _, test := range slices.Concat(a.tests[from:], a.tests[:from]) {
		if value := total(test); value != nil && len(value.String()) < 100 {
			bound = value
			break
		}
	}
	signs := map[string][]int{"<": {-1}, "<=": {-1, 0}, "=": {0}, ">=": {0, 1}, ">": {1}}
	relation := rapid.SampledFrom([]string{"<=", ">=", "=", "<", ">"}).Draw(a.t, "relation")
	return fmt.Sprintf("%s %s %s / %s", text, relation, bound.Num(), bound.Denom()), func(t Choices) bool {
		value := total(t)
		return value != nil && slices.Contains(signs[relation], value.Cmp(bound))
	}
}

func (a calculator) sum(depth int) (string, number) {
	text, total := a.product(depth)
	for range rapid.IntRange(0, 2*depth).Draw(a.t, "terms") {
		op := rapid.SampledFrom([]string{"+", "+", "-"}).Draw(a.t, "sign")
		next, value := a.product(depth)
		text, total = text+" "+op+" "+next, calculate(total, op, value)
	}
	return text, total
}

func (a calculator) product(depth int) (string, number) {
	text, value := a.factor(depth)
	other := rapid.SampledFrom([]string{"1", "3", "199", "0.1", "-2", "12345.67", "1e30", "0"}).Draw(a.t, "constant")
	constant, _ := new(big.Rat).SetString(other)
	otherValue := func(Choices) *big.Rat { return constant }
	if a.oneIn(5, "not linear") {
		other, otherValue = a.factor(depth)
	}
	op := rapid.SampledFrom([]string{"*", "*", "*", "*", "*", "/", "%", "//"}).Draw(a.t, "operator")
	if other == "0" {
		op = "*"
	}
	return text + " " + op + " " + other, calculate(value, op, otherValue)
}

func (a calculator) factor(depth int) (string, number) {
	if depth > 1 && a.oneIn(6, "brackets") {
		text, total := a.sum(depth - 1)
		return "(" + text + ")", total
	}
	if a.oneIn(8, "count") {
		text, holds := a.comparison()
		return "COUNT(" + text + ")", func(t Choices) *big.Rat {
			if holds(t) {
				return big.NewRat(1, 1)
			}
			return new(big.Rat)
		}
	}
	classification := rapid.SampledFrom(a.numeric).Draw(a.t, "classification")
	return "[" + classification.Name + "]", func(t Choices) *big.Rat {
		if t[classification] == nil {
			return nil
		}
		value, _ := new(big.Rat).SetString(t[classification].Name)
		return value
	}
}

func calculate(left number, op string, right number) number {
	return func(t Choices) *big.Rat {
		x, y := left(t), right(t)
		switch {
		case x == nil || y == nil:
			return nil
		case op == "+":
			return new(big.Rat).Add(x, y)
		case op == "-":
			return new(big.Rat).Sub(x, y)
		case op == "*":
			return new(big.Rat).Mul(x, y)
		case y.Sign() == 0:
			return nil
		}
		result := new(big.Rat).Quo(x, y)
		if op != "/" {
			result.SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
		}
		if op == "%" {
			result.Sub(x, result.Mul(result, y))
		}
		return result
	}
}
