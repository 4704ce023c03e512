package editor

import (
	"cmp"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/tree"
	"espalier/workflow"
)

// OwnGoal stands in for a strength, to follow the cover expression and the condition of the suite in view.
const OwnGoal = 0

// Strength returns the strength in force, or [OwnGoal].
func (e *Editor) Strength() int {
	if e.State().CurrentSuite().Settings.HasOwnGoal() {
		return e.terms.Strength
	}
	return cmp.Or(e.terms.Strength, workflow.DefaultStrength)
}

// Terms returns the goal and the weight model in force.
func (e *Editor) Terms() analysis.Terms {
	terms := analysis.Terms{Strength: e.Strength()}
	if terms.Strength == OwnGoal {
		terms = analysis.TermsOf(e.State().CurrentSuite().Settings)
		if terms.Cover == "" {
			terms.Strength = cmp.Or(terms.Strength, workflow.DefaultStrength)
		}
	}
	terms.Weights = cmp.Or(e.terms.Weights, e.weights.Default())
	return terms
}

// SetStrength sets the strength for generating and measuring.
func (e *Editor) SetStrength(strength int) {
	if strength != e.Strength() {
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

// adoptTerms takes the goal and weights that the suite in view was made with.
// A suite that was made without weights uses any that are added later.
func (e *Editor) adoptTerms() {
	settings := e.State().CurrentSuite().Settings
	e.terms = analysis.Terms{Strength: strengthOf(settings)}
	if settings.Weights != tree.Unweighted && e.weights.Check(settings.Weights) == nil {
		e.terms.Weights = settings.Weights
	}
}

func strengthOf(settings tree.Settings) int {
	if settings.HasOwnGoal() {
		return OwnGoal
	}
	return settings.Strength
}

// followSuite adopts the terms of a suite that a step of the history has brought into view.
// The user's choice stays for a suite that was made with it, and for a new one without settings.
func (e *Editor) followSuite(before *tree.Document) Change {
	settings := e.State().CurrentSuite().Settings
	isAsChosen := settings.Strength == e.Strength() && settings.Weights == e.Terms().Weights
	isBlank := settings.Strength == 0 && !before.HasSuite(e.State().Suite)
	if !settings.HasOwnGoal() && (isAsChosen || isBlank) {
		return 0
	}
	e.adoptTerms()
	return TermsChanged
}
