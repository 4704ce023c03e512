package parts

import (
	"fmt"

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
	modelTitle := func(model tree.WeightModel) string { return Sentence(string(model)) }
	return TermChoices{
		Strength: kit.NewChoice(StrengthsFrom(1), StrengthTitle, e.SetStrength),
		Weights:  kit.NewChoice(tree.WeightModels, modelTitle, e.SetWeights),
		editor:   e,
	}
}

// Update shows the editor's current terms.
func (c TermChoices) Update() {
	c.Strength.Set(c.editor.Terms().Strength)
	c.Weights.Set(c.editor.Terms().Weights)
}

// StrengthTitle names a strength.
func StrengthTitle(strength int) string {
	if names := []string{"Each class", "Pairwise"}; strength <= len(names) {
		return names[strength-1]
	}
	return fmt.Sprintf("%d-wise", strength)
}

// StrengthsFrom lists the strengths from the lowest one up.
func StrengthsFrom(lowest int) (strengths []int) {
	for strength := lowest; strength <= tree.MaxStrength; strength++ {
		strengths = append(strengths, strength)
	}
	return strengths
}
