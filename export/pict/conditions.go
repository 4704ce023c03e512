package pict

import (
	"context"
	"fmt"
	"slices"

	"espalier/engine/space"
	syntax "espalier/format/pict"
	"espalier/tree"
	"espalier/tree/rule"
)

// refinements says that a classification has a class exactly when the class above it is chosen.
func (w *writer) refinements() (conditions []rule.Expr) {
	for _, p := range w.parameters {
		if above := w.index.ClassAbove(p.id); above != nil {
			applies := rule.Chosen{Classification: p.id, Classes: classIDs(w.index.Node(p.id))}
			refined := rule.Chosen{Classification: w.index.Parent(above.ID).ID, Classes: []tree.NodeID{above.ID}}
			conditions = append(conditions, rule.If{Cond: refined, Then: applies, Else: rule.Not{Expr: applies}})
			w.noteModel(fmt.Sprintf("refinements become parameters with the extra value %s, "+
				"and constraints that say when they have it", notApplicable))
		}
	}
	return conditions
}

// limitBadInputs relies on ~ to allow at most one bad input in a test. Where PICT could not work
// with that, it takes the signs off and returns the limit as a rule. PICT first makes tests of the
// positive values alone, so there must be such tests, and those values alone must be of the same type.
func (w *writer) limitBadInputs() rule.Expr {
	var badInputs []rule.Expr
	changesType := false
	for _, p := range w.parameters {
		chosen := rule.Chosen{Classification: p.id}
		for _, v := range p.values {
			if v.negative {
				chosen.Classes = append(chosen.Classes, v.class)
			}
		}
		if len(chosen.Classes) > 0 {
			badInputs = append(badInputs, chosen)
			positive := p.names(func(v value) bool { return !v.negative })
			changesType = changesType || !p.isNumeric && syntax.AreNumbers(positive) && w.isCompared(p)
		}
	}
	if len(badInputs) == 0 || !changesType && w.canHold(noneOf(badInputs)) {
		return constant(true)
	}
	w.noteModel("bad-input classes are written without ~, which PICT cannot use with this model; " +
		"constraints allow at most one in a test")
	for _, p := range w.parameters {
		for i := range p.values {
			p.values[i].negative = false
		}
	}
	var limit rule.Logic
	for i, first := range badInputs {
		limit.Terms = append(limit.Terms, rule.If{Cond: first, Then: noneOf(badInputs[i+1:]), Else: constant(true)})
	}
	return limit
}

func (w *writer) isCompared(p *parameter) bool {
	all := rule.Logic{Terms: slices.Clip(w.conditions)}
	for _, e := range w.doc.Expectations {
		all.Terms = append(all.Terms, e.When.Expr)
	}
	for _, output := range w.index.Outputs() {
		for _, class := range output.Children {
			all.Terms = append(all.Terms, w.index.Condition(class.ID).Expr)
		}
	}
	return slices.Contains(rule.Classifications(all), p.id)
}

// canHold is false only if no valid test meets e. It tries e alone first, which is quick and often enough.
func (w *writer) canHold(e rule.Expr) bool {
	ctx := context.Background()
	e = w.withoutOutputs(e)
	withRules := rule.Logic{Terms: append([]rule.Expr{e}, w.conditions...)}
	return space.CanHold(ctx, w.index, e) && space.CanHold(ctx, w.index, withRules)
}

func noneOf(terms []rule.Expr) rule.Expr {
	return rule.Not{Expr: rule.Logic{Op: rule.Or, Terms: terms}}
}

func classIDs(classification *tree.Node) []tree.NodeID {
	ids := make([]tree.NodeID, len(classification.Children))
	for i, class := range classification.Children {
		ids[i] = class.ID
	}
	return ids
}

// subModels returns the strength groups that PICT can cover, with all the parameters under their classifications.
// With constraints, PICT often aborts on sub-models that overlap, and on the orders of single parameters.
func (w *writer) subModels() (subModels []tree.StrengthGroup) {
	taken := map[tree.NodeID]bool{}
	strongestFirst := func(a, b tree.StrengthGroup) int { return b.Strength - a.Strength }
	for _, group := range slices.SortedStableFunc(slices.Values(w.doc.Groups), strongestFirst) {
		var members []tree.NodeID
		for _, p := range w.parameters {
			contains := func(top tree.NodeID) bool { return w.index.IsWithin(p.id, top) }
			if slices.ContainsFunc(group.Classifications, contains) {
				members = append(members, p.id)
			}
		}
		group.Classifications = members
		group.Strength = min(group.Strength, len(members))
		switch {
		case group.Strength <= syntax.DefaultOrder:
			w.Note(group.Position,
				"a strength group that asks for no more than pairs is left out, as PICT covers those anyway")
		case slices.ContainsFunc(members, func(id tree.NodeID) bool { return taken[id] }):
			w.Note(group.Position, "a strength group that overlaps another is left out, as PICT may abort on it; "+
				"/o:%d covers it too", group.Strength)
		default:
			for _, id := range members {
				taken[id] = true
			}
			subModels = append(subModels, group)
			w.noteModel("strength groups become sub-models, whose rows PICT combines further, " +
				"so it makes more tests than they ask for")
		}
	}
	return subModels
}
