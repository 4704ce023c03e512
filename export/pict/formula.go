package pict

import (
	"errors"
	"slices"
	"strings"
)

// formula is a condition in the form that PICT can read: AND and OR over sets of values.
// Formulas share their parts, so one may be far smaller than its text.
type formula struct {
	// parameter and allows are set for a comparison. allows has one entry for each value.
	parameter *parameter
	allows    []bool

	isAnd bool
	terms []*formula
	// size counts the comparisons of the text, up to just past the limit, and depth its brackets.
	size, depth int
}

var always, never = &formula{isAnd: true}, &formula{}

// The limits on writing one rule. They keep its text to a few megabytes, and the work to seconds.
const (
	maxComparisons = 200_000
	maxCalculated  = 1_000_000
)

var errTooLarge = errors.New(
	"PICT has no arithmetic, COUNT or XOR, and this would need too many comparisons; split it, or turn it off")

func oneOf(p *parameter, allows []bool) *formula {
	switch {
	case !slices.Contains(allows, true):
		return never
	case !slices.Contains(allows, false):
		return always
	default:
		return &formula{parameter: p, allows: allows, size: 1}
	}
}

func and(terms ...*formula) *formula { return junction(true, terms) }
func or(terms ...*formula) *formula  { return junction(false, terms) }

// junction works out constants, and merges the comparisons of each parameter into one.
func junction(isAnd bool, terms []*formula) *formula {
	neutral, decisive := always, never
	if !isAnd {
		neutral, decisive = never, always
	}
	whole := &formula{isAnd: isAnd}
	places := map[*parameter]int{}
	for _, term := range terms {
		parts := []*formula{term}
		if term.parameter == nil && term.isAnd == isAnd {
			parts = term.terms
		}
		for _, part := range parts {
			if at, seen := places[part.parameter]; seen && part.parameter != nil {
				part = merged(isAnd, whole.terms[at], part)
				whole.terms[at] = part
			} else {
				places[part.parameter] = len(whole.terms)
				whole.terms = append(whole.terms, part)
			}
			if part == decisive {
				return decisive
			}
		}
	}
	for _, term := range whole.terms {
		whole.size = min(whole.size+term.size, maxComparisons+1)
		whole.depth = max(whole.depth, term.depth+1)
	}
	switch {
	case len(whole.terms) == 0:
		return neutral
	case len(whole.terms) == 1:
		return whole.terms[0]
	case whole.size > maxComparisons: // it will not be written, so it need not grow
		whole.terms = []*formula{{isAnd: !isAnd, size: whole.size}}
	}
	return whole
}

func merged(isAnd bool, a, b *formula) *formula {
	allows := slices.Clone(a.allows)
	for i := range allows {
		if b.allows[i] != isAnd {
			allows[i] = !isAnd
		}
	}
	return oneOf(a.parameter, allows)
}

// text writes a formula, or its opposite.
func (f *formula) text(negated bool) string {
	if f.parameter != nil {
		return f.parameter.comparison(f.allows, negated)
	}
	parts := make([]string, len(f.terms))
	for i, term := range f.terms {
		parts[i] = term.text(negated)
		if term.parameter == nil {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	if f.isAnd != negated {
		return strings.Join(parts, " AND ")
	}
	return strings.Join(parts, " OR ")
}

// splitDepth is the depth from which a formula is split into several constraints, so that people can read it.
const splitDepth = 2

// constraints writes that a formula holds, unless one of the exceptions does.
func (f *formula) constraints(lines []string, exceptions []*formula) []string {
	switch last := len(f.terms) - 1; {
	case f.parameter == nil && !f.isAnd:
		return f.terms[last].constraints(lines, slices.Concat(exceptions, f.terms[:last]))
	case f.parameter == nil && (len(exceptions) == 0 || f.depth >= splitDepth):
		for _, term := range f.terms {
			lines = term.constraints(lines, exceptions)
		}
		return lines
	case len(exceptions) == 0:
		return append(lines, f.text(false)+";")
	}
	if unless := or(exceptions...); unless != always {
		lines = append(lines, "IF "+unless.text(true)+" THEN "+f.text(false)+";")
	}
	return lines
}

// writtenSize counts the comparisons of [formula.constraints], given those of the exceptions,
// up to just past the limit.
func (f *formula) writtenSize(exceptions int) int {
	if f.size > maxComparisons || f.depth < splitDepth {
		return f.size + exceptions
	}
	if last := f.terms[len(f.terms)-1]; !f.isAnd {
		return last.writtenSize(exceptions + f.size - last.size)
	}
	size := 0
	for _, term := range f.terms {
		size += term.writtenSize(exceptions)
	}
	return size
}
