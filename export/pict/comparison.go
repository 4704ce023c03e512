package pict

import (
	"maps"
	"math/big"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

func (p *parameter) among(classes []tree.NodeID) sides {
	in := make([]bool, len(p.values))
	out := slices.Repeat([]bool{true}, len(p.values))
	for _, class := range classes {
		in[p.places[class]] = true
		out[p.places[class]] = false
	}
	return sides{oneOf(p, in), oneOf(p, out)}
}

// comparison lists the values that are allowed or those that are not, whichever are fewer.
func (p *parameter) comparison(allows []bool, negated bool) string {
	var in, out []string
	for i, v := range p.values {
		if allows[i] != negated {
			in = append(in, v.name)
		} else {
			out = append(out, v.name)
		}
	}
	listed := in
	one, several := " = ", " IN {"
	if len(out) < len(in) {
		listed = out
		one = " <> "
		several = " NOT IN {"
	}
	if bound := p.bound(allows, negated); len(listed) > 2 && bound != "" {
		return rule.Bracket(p.name) + bound
	}
	if !p.isNumeric {
		for i, name := range listed {
			listed[i] = rule.Quote(name)
		}
	}
	if len(listed) == 1 {
		return rule.Bracket(p.name) + one + listed[0]
	}
	return rule.Bracket(p.name) + several + strings.Join(listed, ", ") + "}"
}

// bound writes a comparison as " <= 5" or " >= 5", if the numbers allow that.
func (p *parameter) bound(allows []bool, negated bool) string {
	bound := ""
	for i := 1; i < len(p.ascending); i++ {
		switch lower, upper := p.ascending[i-1], p.ascending[i]; {
		case allows[lower] == allows[upper]:
		case bound != "":
			return ""
		case allows[lower] != negated:
			bound = " <= " + p.values[lower].name
		default:
			bound = " >= " + p.values[upper].name
		}
	}
	return bound
}

// sortNumbers orders the values, if both PICT and Espalier take them all as numbers.
func (p *parameter) sortNumbers() {
	numbers := make([]*big.Rat, len(p.values))
	for i, v := range p.values {
		numbers[i] = rule.ValueOf(v.name).Number
	}
	if p.isNumeric && !slices.Contains(numbers, nil) {
		byNumber := func(a, b int) int { return numbers[a].Cmp(numbers[b]) }
		p.ascending = slices.SortedFunc(maps.Values(p.places), byNumber)
	}
}
