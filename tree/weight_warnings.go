package tree

import (
	"fmt"
	"slices"

	"espalier/internal/wording"
)

// evenUsages warns of classifications in which the classes without a usage get the very one that the others have.
func evenUsages(root *Node) []Warning {
	var warnings []Warning
	for node := range root.All() {
		set := withFigure(node.Children, Usage)
		if len(set) == len(node.Children) || !haveOneValue(set, Usage) ||
			set[0].Usage.Value*float64(len(set)) < 1-roundingSlack {
			continue
		}
		warnings = append(warnings, warningAt(set[0], "all classes of %q weigh the same: %s, which leaves no share "+
			"for the others, so they take the same; give them a usage too", node.Name, onlyValue(set, Usage)))
	}
	return warnings
}

// evenFigure warns of an error or a cost that has one value in the whole tree, which all other classes then take.
func evenFigure(root *Node, figure Figure) []Warning {
	set := withFigure(slices.Collect(root.All()), figure)
	if !haveOneValue(set, figure) || !hasLeafWithout(root, figure) {
		return nil
	}
	return []Warning{warningAt(set[0], "all classes weigh the same by %[1]s: %[2]s, and a class without one takes "+
		"the mean of those that are set; give other classes their own %[1]s", figure, onlyValue(set, figure))}
}

func withFigure(nodes []*Node, figure Figure) (set []*Node) {
	for _, node := range nodes {
		if node.Weight(figure).Set {
			set = append(set, node)
		}
	}
	return set
}

func haveOneValue(classes []*Node, figure Figure) bool {
	differs := func(class *Node) bool { return *class.Weight(figure) != *classes[0].Weight(figure) }
	return len(classes) > 0 && !slices.ContainsFunc(classes, differs)
}

// hasLeafWithout reports whether some leaf under a node neither sets a figure nor inherits it.
func hasLeafWithout(node *Node, figure Figure) bool {
	lacks := func(child *Node) bool { return hasLeafWithout(child, figure) }
	return !node.IsOutput && !node.Weight(figure).Set && (node.IsLeaf() || slices.ContainsFunc(node.Children, lacks))
}

func onlyValue(classes []*Node, figure Figure) string {
	const named = 3
	names := wording.List(classes, named, func(class *Node) string { return fmt.Sprintf("%q", class.Name) })
	return fmt.Sprintf("the only %s is %s, on %s", figure, classes[0].Weight(figure), names)
}

// logWarnings points at the classifications that have changed since a log was counted.
func logWarnings(root *Node) []Warning {
	const named = 3
	if root.Evidence.Log == nil {
		return nil
	}
	index := NewIndex(root)
	weights := NewWeights(index)
	var warnings []Warning
	for _, classification := range index.Classifications() {
		isLogged := func(class *Node) bool { return weights.PlaceInLog(class.ID) != NotLogged }
		others := slices.DeleteFunc(slices.Clone(classification.Children), isLogged)
		if len(others) > 0 && len(others) < len(classification.Children) {
			shares := wording.List(others, named, func(class *Node) string {
				return fmt.Sprintf("%q (%s)", class.Name, wording.Percent(weights.Of(class.ID).Share, 1))
			})
			warnings = append(warnings, warningAt(others[0], "the usages of %q are sessions in a log, but for %s, "+
				"whose pairs are only estimated; take usage from the log again", classification.Name, shares))
		}
		above := index.ClassAbove(classification.ID)
		if above != nil && weights.isLoggedWithout(classification, above) {
			warnings = append(warnings, warningAt(classification, "%q was counted in the log before it refined %q, "+
				"so it has too many sessions; take usage from the log again", classification.Name, above.Name))
		}
	}
	return warnings
}

// isLoggedWithout reports whether the log has sessions with a class of a classification, but without another class.
func (w *Weights) isLoggedWithout(classification, other *Node) bool {
	otherPlace := w.PlaceInLog(other.ID)
	return otherPlace != NotLogged && slices.ContainsFunc(classification.Children, func(class *Node) bool {
		place := w.PlaceInLog(class.ID)
		return place != NotLogged && w.log.Together(place, otherPlace) < w.log.Count(place)
	})
}
