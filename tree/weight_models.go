package tree

// WeightModel says which figures of the classes make a combination important.
type WeightModel string

// The weight models, which docs/methods.md defines.
const (
	ByUsage    WeightModel = "usage"
	ByError    WeightModel = "error"
	ByRisk     WeightModel = "risk"
	Unweighted WeightModel = "none"
)

// WeightModels lists every weight model.
var WeightModels = []WeightModel{ByUsage, ByError, ByRisk, Unweighted}

// Weights holds the figures in force for every class, set or not.
type Weights struct {
	index   *Index
	classes []ClassWeights // by NodeID
	// Whether any class sets the figure.
	hasUsage, hasError, hasCost bool

	// These have the evidence that still holds.
	log     *Log
	logged  map[NodeID]LogPlace
	history map[NodeID]ClassHistory
}

// ClassWeights is the figures in force for one class.
type ClassWeights struct {
	// Share is the class's part of its classification's usage; siblings sum to 1.
	Share       float64
	Error, Cost Inherited
}

// Inherited is a figure with the class that supplies it. Leaves with the same source
// count it once in a combination.
type Inherited struct {
	Value  float64
	Source NodeID
}

// NewWeights calculates the figures in force.
func NewWeights(index *Index) *Weights {
	w := &Weights{index: index, classes: make([]ClassWeights, index.IDs())}
	for _, classification := range index.Classifications() {
		w.shareUsage(classification.Children)
	}
	w.hasError = w.inherit(func(n *Node) (Weight, *Inherited) { return n.Error, &w.classes[n.ID].Error })
	w.hasCost = w.inherit(func(n *Node) (Weight, *Inherited) { return n.Cost, &w.classes[n.ID].Cost })
	w.takeEvidence(index.root.Evidence)
	return w
}

// roundingSlack is how far below 1 usages such as 0.7, 0.2 and 0.1 may sum and still leave nothing.
const roundingSlack = 1e-9

func (w *Weights) shareUsage(siblings []*Node) {
	var sum, set float64
	for _, class := range siblings {
		if class.Usage.Set {
			sum += class.Usage.Value
			set++
			w.hasUsage = true
		}
	}
	unset := float64(len(siblings)) - set
	var each float64 // of the unset ones
	if sum >= 1-roundingSlack {
		each = sum / set
	} else if unset > 0 {
		each = (1 - sum) / unset
	}
	// The conversion forbids a fused multiply-add, whose rounding differs between processors.
	total := sum + float64(each*unset)
	for _, class := range siblings {
		switch {
		case total == 0:
			w.classes[class.ID].Share = 1 / set
		case class.Usage.Set:
			w.classes[class.ID].Share = class.Usage.Value / total
		default:
			w.classes[class.ID].Share = each / total
		}
	}
}

// inherit fills in one figure for every class, and reports whether any class sets it.
func (w *Weights) inherit(figure func(class *Node) (own Weight, inForce *Inherited)) bool {
	var sum, set float64
	for node := range w.index.root.All() {
		if own, _ := figure(node); own.Set {
			sum += own.Value
			set++
		}
	}
	for node := range w.index.root.All() {
		_, inForce := figure(node)
		*inForce = Inherited{sum / max(set, 1), node.ID}
		for class := node; class != nil; class = w.index.ClassAbove(class.ID) {
			if own, _ := figure(class); own.Set {
				*inForce = Inherited{own.Value, class.ID}
				break
			}
		}
	}
	return set > 0
}

// Of returns the figures in force for a class.
func (w *Weights) Of(class NodeID) ClassWeights { return w.classes[class] }

// Has reports whether any class sets a figure.
func (w *Weights) Has(figure Figure) bool {
	return figure == Usage && w.hasUsage || figure == Error && w.hasError || figure == Cost && w.hasCost
}

// Default returns the model that the tree has figures for: usage before risk before error.
func (w *Weights) Default() WeightModel {
	switch {
	case w.hasUsage:
		return ByUsage
	case w.hasError && w.hasCost:
		return ByRisk
	case w.hasError:
		return ByError
	default:
		return Unweighted
	}
}

// Check fails if the tree lacks the figures that a model needs.
func (w *Weights) Check(model WeightModel) error {
	var missing string
	switch {
	case (model == ByError || model == ByRisk) && !w.hasError:
		missing = "an error"
	case model == ByRisk && !w.hasCost:
		missing = "a cost"
	default:
		return nil
	}
	return w.index.root.Position.Problemf(
		"%s weights were asked for, but no class has %s; set one, or choose other weights", model, missing)
}
