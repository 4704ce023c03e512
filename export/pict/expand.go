package pict

import (
	"fmt"
	"maps"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// expand tries each value of the comparison's first parameter. Values that leave the same
// condition share one clause, and known has what is left of it once for each partial result.
func (c *converter) expand(e rule.Compare, known map[string]sides) sides {
	open := rule.Classifications(e)
	c.calculated++
	if c.calculated > maxCalculated || e.Left == nil || e.Right == nil {
		return sides{never, always}
	}
	if len(open) == 0 {
		return c.convert(constant(rule.Eval(e, nil) == rule.True))
	}
	key := termKey(e.Left) + " " + termKey(e.Right)
	if done, ok := known[key]; ok {
		return done
	}
	if output, isOutput := c.outputs[open[0]]; isOutput {
		known[key] = c.expandOutput(e, open[0], output, known)
		return known[key]
	}
	p := c.parameters[open[0]]
	if p == nil {
		return sides{never, always}
	}
	var rests []sides
	classes := map[sides][]tree.NodeID{}
	first := map[string]sides{}
	for _, value := range p.values {
		next := e
		next.Left = withClass(e.Left, p.id, value.class)
		next.Right = withClass(e.Right, p.id, value.class)
		rest := c.expand(next, known)
		if rest.holds.parameter != nil { // equal sets are worth finding, as most conditions are sets
			same := fmt.Sprint(rest.holds.parameter.id, rest.holds.allows)
			if first[same] == (sides{}) {
				first[same] = rest
			}
			rest = first[same]
		}
		if classes[rest] == nil {
			rests = append(rests, rest)
		}
		classes[rest] = append(classes[rest], value.class)
	}
	if len(rests) == 1 {
		known[key] = rests[0]
		return rests[0]
	}
	known[key] = sides{
		holds: clauses(p, rests, classes, func(s sides) *formula { return s.holds }),
		fails: clauses(p, rests, classes, func(s sides) *formula { return s.fails }),
	}
	return known[key]
}

func (c *converter) expandOutput(e rule.Compare, id tree.NodeID, output taken, known map[string]sides) sides {
	expanded := sides{never, always}
	for _, class := range slices.Sorted(maps.Keys(output)) {
		next := e
		next.Left = withClass(e.Left, id, class)
		next.Right = withClass(e.Right, id, class)
		expanded = choose(output[class], c.expand(next, known), expanded)
	}
	return expanded
}

// clauses requires one side of each rest where one of its classes is chosen.
// If all other classes are ruled out, that needs no condition.
func clauses(p *parameter, rests []sides, classes map[sides][]tree.NodeID, side func(sides) *formula) *formula {
	var ruledOut []tree.NodeID
	for _, rest := range rests {
		if side(rest) == never {
			ruledOut = append(ruledOut, classes[rest]...)
		}
	}
	all := []*formula{p.among(ruledOut).fails}
	for _, rest := range rests {
		if side(rest) == never {
			continue
		}
		unless := p.among(classes[rest]).fails
		if len(classes[rest])+len(ruledOut) == len(p.values) {
			unless = never
		}
		all = append(all, or(unless, side(rest)))
	}
	return and(all...)
}

func constant(holds bool) rule.Expr {
	if holds {
		return rule.Logic{Op: rule.And}
	}
	return rule.Logic{Op: rule.Or}
}

// withClass puts a class in place of its classification, and calculates what it can.
// It is nil if the term then has no value.
func withClass(t rule.Term, classification, class tree.NodeID) rule.Term {
	switch t := t.(type) {
	case rule.Choice:
		if t.Classification != classification {
			return t
		}
		if value, applies := t.Values[class]; applies {
			return value
		}
		return nil
	case rule.Arithmetic:
		t.Left = withClass(t.Left, classification, class)
		t.Right = withClass(t.Right, classification, class)
		left, hasLeft := t.Left.(rule.Value)
		right, hasRight := t.Right.(rule.Value)
		if t.Left == nil || t.Right == nil {
			return nil
		}
		if !hasLeft || !hasRight {
			return t
		}
		if value, ok := t.Op.Apply(left, right); ok {
			return value
		}
		return nil
	}
	return t
}

func termKey(t rule.Term) string {
	switch t := t.(type) {
	case rule.Value:
		return fmt.Sprintf("%q%q", t.Key(), t.Text)
	case rule.Choice:
		return fmt.Sprint("[", t.Classification, "]")
	case rule.Arithmetic:
		return "(" + termKey(t.Left) + string(t.Op) + termKey(t.Right) + ")"
	}
	return ""
}
