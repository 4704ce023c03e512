package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
	"espalier/tree"
	"espalier/tree/rule"
)

// Range is a range of numbers as the user typed it. Without a step, it is the last digit given.
type Range struct {
	Min, Max, Step string
	// Thresholds lists the numbers inside the range from which on the system behaves differently.
	Thresholds string
	Unit       string
	// Inner adds the neighbours inside each section, Outer those outside the limits, as bad-input classes.
	Inner, Outer bool
}

// BoundaryClasses returns the classes of a boundary-value analysis. The thresholds cut the range into sections.
// Each gives its first and last value, one in the middle, and the neighbours that the range asks for.
// The classes are to stand beside some others, and those that are there already are left out.
func BoundaryClasses(r Range, beside []rule.Class) ([]*tree.Node, error) {
	s, err := r.parse()
	if err != nil {
		return nil, err
	}
	unit := strings.TrimSpace(r.Unit)
	var classes []*tree.Node
	var numbers []string
	all := slices.Clip(beside)
	for _, v := range s.values(r.Inner, r.Outer) {
		number := v.FloatString(s.decimals)
		name := strings.TrimSpace(number + " " + unit)
		if !slices.ContainsFunc(beside, func(class rule.Class) bool { return class.Name == name }) {
			classes = append(classes, &tree.Node{Kind: tree.Class, Name: name, Invalid: !isBetween(v, s.low, s.high)})
			numbers = append(numbers, number)
			all = append(all, rule.Class{Name: name})
		}
	}
	if len(classes) == 0 {
		return nil, errors.New("the classification has all of these classes already")
	}
	for i, read := range rule.NumbersOf(all)[len(beside):] {
		if read.Text != numbers[i] || decimal.MayGroupDigits(numbers[i]) { // the name does not say it for certain
			classes[i].Number = numbers[i]
		}
	}
	return classes, nil
}

// scale is a range that has been read.
type scale struct {
	low, high, step *big.Rat
	thresholds      []*big.Rat // in ascending order
	decimals        int
}

func isBetween(v, low, high *big.Rat) bool { return v.Cmp(low) >= 0 && v.Cmp(high) <= 0 }

func (s scale) moved(from *big.Rat, steps *big.Int) *big.Rat {
	distance := new(big.Rat).Mul(s.step, new(big.Rat).SetInt(steps))
	return distance.Add(distance, from)
}

func (s scale) values(inner, outer bool) []*big.Rat {
	up, down := big.NewInt(1), big.NewInt(-1)
	var values []*big.Rat
	for i, first := range append([]*big.Rat{s.low}, s.thresholds...) {
		last := s.high
		if i < len(s.thresholds) {
			last = s.moved(s.thresholds[i], down)
		}
		span := new(big.Rat).Quo(new(big.Rat).Sub(last, first), s.step)
		stepsToMiddle := new(big.Int).Quo(span.Num(), new(big.Int).Lsh(span.Denom(), 1))
		others := []*big.Rat{s.moved(first, stepsToMiddle), last}
		if inner {
			others = append(others, s.moved(first, up), s.moved(last, down))
		}
		isOutside := func(v *big.Rat) bool { return !isBetween(v, first, last) }
		values = append(append(values, first), slices.DeleteFunc(others, isOutside)...)
	}
	if outer {
		values = append(values, s.moved(s.low, down), s.moved(s.high, up))
	}
	slices.SortFunc(values, (*big.Rat).Cmp)
	return slices.CompactFunc(values, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })
}

// thresholdSeparator leaves a comma between digits alone, as that may start the decimals.
var thresholdSeparator = lazyregexp.New(`;|,(?:\s+|$)`)

func (r Range) parse() (s scale, err error) {
	number := func(what, text string) *big.Rat {
		text = strings.TrimSuffix(strings.TrimSpace(text), strings.TrimSpace(r.Unit))
		text, commaErr := decimal.Normalize(strings.TrimSpace(text))
		value := rule.ValueOf(text).Number
		switch {
		case err != nil:
		case commaErr != nil:
			err = fmt.Errorf("%s %w", what, commaErr)
		case value == nil:
			err = fmt.Errorf("%s must be a number", what)
		default:
			_, fraction, _ := strings.Cut(text, ".")
			needed, _ := value.FloatPrec()
			s.decimals = max(s.decimals, needed, len(fraction))
		}
		return value
	}
	s.low = number("the minimum", r.Min)
	s.high = number("the maximum", r.Max)
	for _, text := range thresholdSeparator.Split(r.Thresholds, -1) {
		if strings.TrimSpace(text) != "" {
			s.thresholds = append(s.thresholds, number("each threshold (put a semicolon between them)", text))
		}
	}
	s.step = number("the step", cmp.Or(strings.TrimSpace(r.Step), fmt.Sprint("1e-", s.decimals)))
	if err != nil {
		return s, err
	}
	slices.SortFunc(s.thresholds, (*big.Rat).Cmp)
	return s, s.check()
}

func (s scale) check() error {
	outside := slices.IndexFunc(s.thresholds, func(v *big.Rat) bool { return !isBetween(v, s.low, s.high) })
	switch {
	case s.low.Cmp(s.high) > 0:
		return errors.New("the minimum is above the maximum")
	case s.step.Sign() <= 0:
		return errors.New("the step must be above 0")
	case outside >= 0:
		return fmt.Errorf("the threshold %s is outside the range", s.thresholds[outside].FloatString(s.decimals))
	default:
		return nil
	}
}
