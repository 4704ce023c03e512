package rule

import (
	"math/big"
	"strings"

	"golang.org/x/text/unicode/norm"

	"espalier/internal/lazyregexp"
)

// Value is a name or a computed number.
type Value struct {
	// Text is the folded name; a computed number has none.
	Text string
	// Number is nil when the name is not a number.
	Number *big.Rat
}

// The bounds on digits keep a name like 1e999999999 from being expanded.
var numberSyntax = lazyregexp.New(`^[+-]?(\d{1,100}(\.\d{0,100})?|\.\d{1,100})([eE][+-]?\d{1,3})?$`)

// Fold returns what is left of a name without its letter case, and however its accents are encoded.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// ValueOf reads a text by itself. Decimal numbers are exact. For a class, see [NumbersOf].
func ValueOf(name string) Value {
	v := Value{Text: Fold(name)}
	if numberSyntax.MatchString(name) {
		v.Number, _ = new(big.Rat).SetString(name)
	}
	return v
}

// Key is the same for two values exactly when they are equal.
func (v Value) Key() string {
	if v.Number != nil {
		return "#" + v.Number.RatString()
	}
	return "'" + v.Text
}

// Orders reports whether v has a place in the order that c compares by.
func (c Compare) Orders(v Value) bool {
	return c.Alphabetical || v.Number != nil
}

// Order compares two values that c [Compare.Orders].
func (c Compare) Order(a, b Value) int {
	if c.Alphabetical {
		return strings.Compare(a.Text, b.Text)
	}
	return a.Number.Cmp(b.Number)
}

// Holds reports whether a stands in c's relation to b.
func (c Compare) Holds(a, b Value) bool {
	switch {
	case c.Op == Equal:
		return a.Key() == b.Key()
	case !c.Orders(a) || !c.Orders(b):
		return false
	case c.Op == Less:
		return c.Order(a, b) < 0
	default:
		return c.Order(a, b) <= 0
	}
}

// Operator is an arithmetic operator, spelt as in a rule.
type Operator string

// The operators. A quotient is rounded towards zero, so a remainder has the sign of the dividend.
const (
	Plus      Operator = "+"
	Minus     Operator = "-"
	Times     Operator = "*"
	Divide    Operator = "/"
	Quotient  Operator = "//"
	Remainder Operator = "%"
)

// Apply computes a op b. It fails when either is not a number, and on division by zero.
func (op Operator) Apply(a, b Value) (Value, bool) {
	x, y := a.Number, b.Number
	if x == nil || y == nil || (op == Divide || op == Quotient || op == Remainder) && y.Sign() == 0 {
		return Value{}, false
	}
	result := new(big.Rat)
	switch op {
	case Plus:
		result.Add(x, y)
	case Minus:
		result.Sub(x, y)
	case Times:
		result.Mul(x, y)
	case Divide:
		result.Quo(x, y)
	case Quotient, Remainder:
		result.Quo(x, y)
		result.SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
		if op == Remainder {
			result.Sub(x, result.Mul(result, y))
		}
	}
	return Value{Number: result}, true
}
