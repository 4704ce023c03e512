package editor

import (
	"cmp"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/tree"
	"espalier/workflow"
)

// Terms returns the strength and the weight model in force.
func (e *Editor) Terms() analysis.Terms {
	return analysis.Terms{
		Strength: cmp.Or(e.terms.Strength, workflow.DefaultStrength),
		Weights:  cmp.Or(e.terms.Weights, e.weights.Default()),
	}
}

// SetStrength sets the strength for generating and measuring.
func (e *Editor) SetStrength(strength int) {
	if strength != e.Terms().Strength {
		e.terms.Strength = strength
		e.changed(TermsChanged)
	}
}

// SetWeights sets the weight model. Until then it follows the weights that the tree has.
func (e *Editor) SetWeights(model tree.WeightModel) {
	if model != e.Terms().Weights {
		e.terms.Weights = model
		e.changed(TermsChanged)
	}
}

// SetMemoryLimit sets the bytes that a piece of work may need, and tries again what was refused.
func (e *Editor) SetMemoryLimit(bytes uint64) {
	if bytes != cmp.Or(e.memory, space.DefaultMemory) {
		e.memory = bytes
		e.changed(TermsChanged)
	}
}

// adoptTerms takes the strength and weights that the suite in view was made with.
// A suite that was made without weights uses any that are added later.
func (e *Editor) adoptTerms() {
	settings := e.State().CurrentSuite().Settings
	e.terms = analysis.Terms{Strength: settings.Strength}
	if settings.Weights != tree.Unweighted && e.weights.Check(settings.Weights) == nil {
		e.terms.Weights = settings.Weights
	}
}

// followSuite adopts the terms of a suite that a step of the history has brought into view.
// The user's choice stays for a suite that was made with it, and for a new one without settings.
func (e *Editor) followSuite(before *tree.Document) Change {
	settings := e.State().CurrentSuite().Settings
	own := analysis.Terms{Strength: settings.Strength, Weights: settings.Weights}
	if own == e.Terms() || own.Strength == 0 && !before.HasSuite(e.State().Suite) {
		return 0
	}
	e.adoptTerms()
	return TermsChanged
}
