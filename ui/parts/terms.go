package parts

import (
	"espalier/analysis"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// TermChoices is the drop-down lists for the strength and the weight model.
type TermChoices struct {
	Strength *kit.Choice[int]
	Weights  *kit.Choice[tree.WeightModel]

	editor *editor.Editor
}

// NewTermChoices returns lists that set the terms of an editor.
func NewTermChoices(e *editor.Editor) TermChoices {
	return TermChoices{
		Strength: kit.NewChoice(append(Strengths(), editor.OwnGoal), StrengthTitle, e.SetStrength),
		Weights:  NewWeightChoice(e),
		editor:   e,
	}
}

// NewWeightChoice returns a list that sets the weight model of an editor.
func NewWeightChoice(e *editor.Editor) *kit.Choice[tree.WeightModel] {
	modelTitle := func(model tree.WeightModel) string { return Sentence(string(model)) }
	return kit.NewChoice(tree.WeightModels, modelTitle, e.SetWeights)
}

// Update shows the editor's current terms. The goal of the suite is offered only if that has one of its own.
func (c TermChoices) Update() {
	c.Strength.Options = c.Strength.Options[:tree.MaxStrength]
	if settings := c.editor.State().CurrentSuite().Settings; settings.Sequences != "" {
		c.Strength.Options = append(c.Strength.Options, "Sequences")
	} else if settings.HasOwnGoal() {
		c.Strength.Options = append(c.Strength.Options, OwnGoalTitle)
	}
	c.Strength.Set(c.editor.Strength())
	c.Weights.Set(c.editor.Terms().Weights)
}

// OwnGoalTitle stands in for a strength where a suite has an expression or a condition.
const OwnGoalTitle = "Own goal"

// StrengthTitle names a strength, or [editor.OwnGoal].
func StrengthTitle(strength int) string {
	if strength == editor.OwnGoal {
		return OwnGoalTitle
	}
	return analysis.StrengthTitle(strength)
}

// Strengths lists the strengths from the lowest one up.
func Strengths() (strengths []int) {
	for strength := 1; strength <= tree.MaxStrength; strength++ {
		strengths = append(strengths, strength)
	}
	return strengths
}
