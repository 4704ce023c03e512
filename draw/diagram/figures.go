package diagram

import (
	"fmt"
	"strconv"

	"espalier/internal/wording"
	"espalier/tree"
)

// Figures is the weight in force for every class, under one model.
type Figures struct {
	index   *tree.Index
	weights *tree.Weights
	model   tree.WeightModel
	highest float64
}

// NewFigures returns the figures of a model, or nil if it has none to show.
func NewFigures(index *tree.Index, weights *tree.Weights, model tree.WeightModel) *Figures {
	if model == tree.Unweighted || weights.Check(model) != nil {
		return nil
	}
	f := &Figures{index: index, weights: weights, model: model}
	for _, classification := range index.Classifications() {
		for _, class := range classification.Children {
			value, _ := f.value(class)
			f.highest = max(f.highest, value)
		}
	}
	return f
}

// value returns the weight of a class, and whether the class sets it itself.
func (f *Figures) value(class *tree.Node) (value float64, own bool) {
	inForce := f.weights.Of(class.ID)
	switch f.model {
	case tree.ByError:
		return inForce.Error.Value, class.Error.Set
	case tree.ByRisk:
		return inForce.Error.Value * inForce.Cost.Value, class.Error.Set && class.Cost.Set
	}
	value = 1
	for above := class; above != nil; above = f.index.ClassAbove(above.ID) {
		value *= f.weights.Of(above.ID).Share
	}
	return value, class.Usage.Set
}

// Of returns a class's weight as text, in brackets if it is derived, and as a share of the highest weight.
func (f *Figures) Of(class *tree.Node) (text string, heat float32) {
	value, own := f.value(class)
	text = Percent(value)
	if f.model == tree.ByRisk {
		text = Number(value)
	}
	if !own {
		text = "(" + text + ")"
	}
	if f.highest > 0 {
		heat = float32(value / f.highest)
	}
	return text, heat
}

// Number writes a weight in a few characters.
func Number(value float64) string {
	switch {
	case value >= 1e6:
		return fmt.Sprintf("%.3gM", value/1e6)
	case value >= 1e4:
		return fmt.Sprintf("%.0fk", value/1e3)
	case value >= 10:
		return strconv.FormatFloat(value, 'f', 0, 64)
	default:
		return strconv.FormatFloat(value, 'g', 2, 64)
	}
}

// Percent writes a probability in a few characters. Below 10% it keeps two significant digits
// without trailing zeros, which a fixed number of decimals cannot do.
func Percent(value float64) string {
	switch {
	case value > 0 && value < 0.0001:
		return "<0.01%"
	case 100*value < 10:
		return Number(100*value) + "%"
	default:
		return wording.Percent(value, 0)
	}
}
