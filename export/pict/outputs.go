package pict

import (
	"fmt"
	"slices"

	"espalier/format/builder"
	syntax "espalier/format/pict"
	"espalier/tree"
	"espalier/tree/rule"
)

// taken says for each class of an output that the output takes it.
type taken map[tree.NodeID]sides

// convertOutputs puts the classes of each output in terms of the inputs, as PICT's constraints may name
// only one result parameter.
func (w *writer) convertOutputs() error {
	w.outputs = map[tree.NodeID]taken{}
	for _, output := range w.index.Outputs() {
		open := sides{always, never}
		if above := w.index.ClassAbove(output.ID); above != nil {
			open = w.byID[w.index.Parent(above.ID).ID].among([]tree.NodeID{above.ID})
		}
		classes := taken{}
		for _, class := range output.Children {
			condition, err := w.convert(w.index.Condition(class.ID).Expr)
			if err != nil {
				return class.Position.Problemf("the condition of %s cannot be exported: %v",
					w.index.Describe(class.ID), err)
			}
			classes[class.ID] = open.and(condition)
			open = open.and(condition.not())
		}
		w.outputs[output.ID] = classes
	}
	return nil
}

func (t taken) among(classes []tree.NodeID) sides {
	none := sides{always, never}
	for _, class := range classes {
		none = none.and(t[class].not())
	}
	return none.not()
}

// outputParameters returns a result parameter for each output that PICT can hold, beside some others.
func (w *writer) outputParameters(others []result, hasSubModels bool) []result {
	names := builder.NewNames(syntax.TextKey)
	for _, other := range others {
		names.Reserve(other.name)
	}
	var results []result
	for _, output := range w.index.Outputs() {
		r := w.outputParameter(output)
		isTooLarge := func(f *formula) bool { return f.writtenSize(0) > maxComparisons }
		switch {
		case hasSubModels:
			w.noteModel("the outputs are left out, because PICT gets them wrong in a model with sub-models")
		case slices.ContainsFunc(r.formulas, isTooLarge):
			w.Note(output.Position, "the output %q is left out, as it would take too many comparisons", output.Name)
		default:
			r.name = names.Take(r.name)
			results = append(results, r)
			w.noteModel(fmt.Sprintf("outputs become result parameters, whose names start with %s", syntax.ResultPrefix))
		}
	}
	return results
}

func (w *writer) outputParameter(output *tree.Node) result {
	r := result{parameter: w.newParameter(output)}
	r.name = syntax.ResultPrefix + nameCleaner.Replace(builder.Printable(w.index.Path(output.ID)))
	if !r.isReadable() {
		r.name = syntax.ResultPrefix + notPlain.ReplaceAllString(output.Name, "_")
	}
	classes := w.outputs[output.ID]
	for _, v := range r.values {
		if v.class == 0 {
			r.formulas = append(r.formulas, classes.among(classIDs(output)).holds)
		} else {
			r.formulas = append(r.formulas, classes[v.class].fails)
		}
	}
	return r
}

// withoutOutputs puts a condition in terms of the inputs, which is all that the solver knows, unless that is too long.
func (w *writer) withoutOutputs(e rule.Expr) rule.Expr {
	if w.index.CheckNoOutputs(e) == nil {
		return e
	}
	converted, err := w.convert(e)
	if err != nil || converted.holds.size > maxComparisons {
		return e
	}
	return converted.holds.expr()
}

func (f *formula) expr() rule.Expr {
	if f.parameter == nil {
		junction := rule.Logic{Op: rule.Or}
		if f.isAnd {
			junction.Op = rule.And
		}
		for _, term := range f.terms {
			junction.Terms = append(junction.Terms, term.expr())
		}
		return junction
	}
	// The value that is no class can only be named by leaving out the others.
	last := len(f.allows) - 1
	isNegated := f.parameter.values[last].class == 0 && f.allows[last]
	chosen := rule.Chosen{Classification: f.parameter.id}
	for i, v := range f.parameter.values {
		if f.allows[i] != isNegated {
			chosen.Classes = append(chosen.Classes, v.class)
		}
	}
	if isNegated {
		return rule.Not{Expr: chosen}
	}
	return chosen
}
