package pict

import (
	"fmt"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// refinements says that a classification has a class exactly when the class above it is chosen.
func (w *writer) refinements() (demands []rule.Expr) {
	for _, p := range w.parameters {
		if above := w.index.ClassAbove(p.id); above != nil {
			applies := rule.Chosen{Classification: p.id, Classes: classIDs(w.index.Node(p.id))}
			refined := rule.Chosen{Classification: w.index.Parent(above.ID).ID, Classes: []tree.NodeID{above.ID}}
			demands = append(demands, rule.If{Cond: refined, Then: applies, Else: rule.Not{Expr: applies}})
			w.remark(fmt.Sprintf("refinements become parameters with the extra value %s, and constraints that say when they have it", notApplicable))
		}
	}
	return demands
}

// limitOnInvalid leaves it to ~ that a test has at most one invalid class. Where PICT could not work
// with that, it takes the signs off and returns the limit as a rule. PICT first makes tests of the
// positive values alone, so there must be such tests, and those values alone must be of the same type.
func (w *writer) limitOnInvalid() rule.Expr {
	var invalid []rule.Expr
	retyped := false
	for _, p := range w.parameters {
		chosen := rule.Chosen{Classification: p.id}
		for _, v := range p.values {
			if v.negative {
				chosen.Classes = append(chosen.Classes, v.class)
			}
		}
		if len(chosen.Classes) > 0 {
			invalid = append(invalid, chosen)
			retyped = retyped || !p.isNumeric && areNumbers(p.names(func(v value) bool { return !v.negative })) && w.isCompared(p)
		}
	}
	if len(invalid) == 0 || !retyped && w.canHold(rule.Not{Expr: rule.Logic{Op: rule.Or, Terms: invalid}}) != rule.False {
		return constant(true)
	}
	w.remark("invalid classes are written without ~, which PICT cannot use with this model; constraints allow at most one in a test")
	for _, p := range w.parameters {
		for i := range p.values {
			p.values[i].negative = false
		}
	}
	var limit rule.Logic
	for i, first := range invalid {
		limit.Terms = append(limit.Terms, rule.If{Cond: first, Then: rule.Not{Expr: rule.Logic{Op: rule.Or, Terms: invalid[i+1:]}}, Else: constant(true)})
	}
	return limit
}

func (w *writer) isCompared(p *parameter) bool {
	all := rule.Logic{Terms: slices.Clip(w.demands)}
	for _, e := range w.doc.Expectations {
		all.Terms = append(all.Terms, e.When.Expr)
	}
	return slices.Contains(rule.Classifications(all), p.id)
}

// canHold asks of a condition alone first, which is quick and often enough.
func (w *writer) canHold(e rule.Expr) rule.Truth {
	if rule.CanHold(e, choicesOf(w.index)) == rule.False {
		return rule.False
	}
	return rule.CanHold(rule.Logic{Terms: append([]rule.Expr{e}, w.demands...)}, choicesOf(w.index))
}

// subModels returns the strength groups that PICT can cover, with all the parameters under their classifications.
// With constraints, PICT often aborts on sub-models that overlap, and on the orders of single parameters.
func (w *writer) subModels() (subModels []tree.StrengthGroup) {
	taken := map[tree.NodeID]bool{}
	for _, group := range slices.SortedStableFunc(slices.Values(w.doc.Groups), func(a, b tree.StrengthGroup) int { return b.Strength - a.Strength }) {
		var members []tree.NodeID
		for _, p := range w.parameters {
			if slices.ContainsFunc(group.Classifications, func(top tree.NodeID) bool { return w.index.IsWithin(p.id, top) }) {
				members = append(members, p.id)
			}
		}
		group.Classifications = members
		group.Strength = min(group.Strength, len(members))
		switch {
		case group.Strength <= defaultOrder:
			w.Note(group.Position, "a strength group that asks for no more than pairs is left out, as PICT covers those anyway")
		case slices.ContainsFunc(members, func(id tree.NodeID) bool { return taken[id] }):
			w.Note(group.Position, "a strength group that overlaps another is left out, as PICT may abort on it; /o:%d covers it too", group.Strength)
		default:
			for _, id := range members {
				taken[id] = true
			}
			subModels = append(subModels, group)
			w.remark("strength groups become sub-models, whose rows PICT combines further, so it makes more tests than they ask for")
		}
	}
	return subModels
}
