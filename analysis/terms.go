package analysis

import (
	"cmp"

	"espalier/tree"
)

// Terms says how a suite is measured. Zero values stand for the defaults.
type Terms struct {
	Strength int
	Weights  tree.WeightModel
}

// Or fills in what t leaves open from the settings of a suite.
func (t Terms) Or(settings tree.Settings) Terms {
	return Terms{cmp.Or(t.Strength, settings.Strength), cmp.Or(t.Weights, settings.Weights)}
}
