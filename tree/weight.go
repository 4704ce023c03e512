package tree

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
)

// Weight is a usage, an error probability or a cost, which may be unset.
type Weight struct {
	Value float64
	Set   bool
}

// Figure names one of a class's three weights.
type Figure string

// The figures of a class.
const (
	Usage Figure = "usage"
	Error Figure = "error"
	Cost  Figure = "cost"
)

// Figures lists every figure.
var Figures = []Figure{Usage, Error, Cost}

// Weight returns the field of a class that holds a figure.
func (n *Node) Weight(f Figure) *Weight {
	switch f {
	case Usage:
		return &n.Usage
	case Error:
		return &n.Error
	default:
		return &n.Cost
	}
}

// MaxWeight is the largest usage or cost. It keeps their sums finite.
const MaxWeight = 1e15

var weightSyntax = lazyregexp.New(`^([+-]?[\d.,][\d.,'’\pZ]*?)(?:([eE][+-]?\d+)|[\s\pZ]*(%))?$`)

// Parse reads a weight as people write it: 0.7, 0,7 or 70%.
func (f Figure) Parse(text string) (Weight, error) {
	text = strings.TrimSpace(text)
	errNoNumber := fmt.Errorf("%s must be a number such as 0.7 or 70%%, not %q", f, text)
	parts := weightSyntax.FindStringSubmatch(text)
	if parts == nil {
		return Weight{}, errNoNumber
	}
	digits, err := decimal.Normalize(parts[1])
	if err != nil {
		return Weight{}, fmt.Errorf("%s %w", f, err)
	}
	exponent := parts[2]
	if parts[3] != "" {
		exponent = "e-2"
	}
	value, err := strconv.ParseFloat(digits+exponent, 64) // out of range is infinite, and refused below
	if errors.Is(err, strconv.ErrSyntax) {
		return Weight{}, errNoNumber
	}
	switch {
	case value < 0:
		return Weight{}, fmt.Errorf("%s must not be negative, but is %s", f, text)
	case f == Error && value > 1:
		return Weight{}, fmt.Errorf("error is a probability and must lie between 0 and 1, but is %s", text)
	case value > MaxWeight:
		return Weight{}, fmt.Errorf("%s must be at most %g, but is %s", f, MaxWeight, text)
	}
	return Weight{Value: max(value, 0), Set: true}, nil
}

// String returns the shortest text that [Figure.Parse] reads as w, and nothing for an unset weight.
func (w Weight) String() string {
	const smallestWithoutExponent = 1e-6 // more leading zeros are hard to count
	switch {
	case !w.Set:
		return ""
	case w.Value != 0 && w.Value < smallestWithoutExponent:
		return strconv.FormatFloat(w.Value, 'g', -1, 64)
	default:
		return strconv.FormatFloat(w.Value, 'f', -1, 64)
	}
}
