package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"espalier/internal/decimal"
	"espalier/tree"
	"espalier/tree/rule"
)

// Range is a range of numbers as the user typed it. Without a step, it is the last digit given.
type Range struct {
	Min, Max, Step string
	// Inner adds the neighbours inside the limits, Outer those outside, as bad-input classes.
	Inner, Outer bool
}

// BoundaryClasses returns the classes of a boundary-value analysis: both limits, a value in the
// middle, and the neighbours that the range asks for.
func BoundaryClasses(r Range) ([]*tree.Node, error) {
	low, high, step, decimals, err := r.parse()
	if err != nil {
		return nil, err
	}
	moved := func(from *big.Rat, steps *big.Int) *big.Rat {
		distance := new(big.Rat).Mul(step, new(big.Rat).SetInt(steps))
		return distance.Add(distance, from)
	}
	isOutside := func(v *big.Rat) bool { return v.Cmp(low) < 0 || v.Cmp(high) > 0 }
	up, down := big.NewInt(1), big.NewInt(-1)
	span := new(big.Rat).Quo(new(big.Rat).Sub(high, low), step)
	stepsToMiddle := new(big.Int).Quo(span.Num(), new(big.Int).Lsh(span.Denom(), 1))
	values := []*big.Rat{low, moved(low, stepsToMiddle), high}
	if r.Inner {
		values = slices.DeleteFunc(append(values, moved(low, up), moved(high, down)), isOutside)
	}
	if r.Outer {
		values = append(values, moved(low, down), moved(high, up))
	}
	slices.SortFunc(values, (*big.Rat).Cmp)
	var classes []*tree.Node
	for _, v := range slices.CompactFunc(values, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 }) {
		class := &tree.Node{Kind: tree.Class, Name: v.FloatString(decimals), Invalid: isOutside(v)}
		if decimal.MayGroupDigits(class.Name) {
			class.Number = class.Name
		}
		classes = append(classes, class)
	}
	return classes, nil
}

func (r Range) parse() (low, high, step *big.Rat, decimals int, err error) {
	number := func(what, text string) *big.Rat {
		text, commaErr := decimal.Normalize(strings.TrimSpace(text))
		value := rule.ValueOf(text).Number
		switch {
		case err != nil:
		case commaErr != nil:
			err = fmt.Errorf("the %s %w", what, commaErr)
		case value == nil:
			err = fmt.Errorf("the %s must be a number", what)
		default:
			_, fraction, _ := strings.Cut(text, ".")
			needed, _ := value.FloatPrec()
			decimals = max(decimals, needed, len(fraction))
		}
		return value
	}
	low = number("minimum", r.Min)
	high = number("maximum", r.Max)
	step = number("step", cmp.Or(strings.TrimSpace(r.Step), fmt.Sprint("1e-", decimals)))
	switch {
	case err != nil:
	case low.Cmp(high) > 0:
		err = errors.New("the minimum is above the maximum")
	case step.Sign() <= 0:
		err = errors.New("the step must be above 0")
	}
	return low, high, step, decimals, err
}
