package treetest

import "espalier/tree"

// Weight returns the weight of a tuple, straight from the definitions.
func (m *Model) Weight(tuple []*tree.Node, model tree.WeightModel) float64 {
	product := 1.0
	switch model {
	case tree.Unweighted:
		return 1
	case tree.ByUsage:
		classes := map[*tree.Node]bool{}
		for _, node := range tuple {
			for ; node != nil; node = m.parents[node] {
				if node.Kind == tree.Class && !classes[node] {
					classes[node] = true
					product *= m.share(node)
				}
			}
		}
		return product
	}
	for _, value := range m.inherited(tuple, tree.Error) {
		product *= value
	}
	if model == tree.ByError {
		return product
	}
	costs := 0.0
	for _, value := range m.inherited(tuple, tree.Cost) {
		costs += value
	}
	return product * costs
}

func (m *Model) share(class *tree.Node) float64 {
	siblings := m.parents[class].Children
	var sum, set float64
	for _, sibling := range siblings {
		if sibling.Usage.Set {
			sum += sibling.Usage.Value
			set++
		}
	}
	usage := func(n *tree.Node) float64 {
		switch {
		case n.Usage.Set:
			return n.Usage.Value
		case sum < 1:
			return (1 - sum) / (float64(len(siblings)) - set)
		default:
			return sum / set
		}
	}
	var total float64
	for _, sibling := range siblings {
		total += usage(sibling)
	}
	if total == 0 {
		return 1 / float64(len(siblings))
	}
	return usage(class) / total
}

// inherited returns a figure for each class that supplies it to the tuple.
func (m *Model) inherited(tuple []*tree.Node, figure tree.Figure) map[*tree.Node]float64 {
	var sum, set float64
	for node := range m.parents {
		if w := node.Weight(figure); w.Set {
			sum += w.Value
			set++
		}
	}
	values := map[*tree.Node]float64{}
	for _, leaf := range tuple {
		source := leaf
		for source != nil && !source.Weight(figure).Set {
			source = m.parents[source]
		}
		if source == nil {
			values[leaf] = sum / set
		} else {
			values[source] = source.Weight(figure).Value
		}
	}
	return values
}

// Models lists the weight models that the tree has figures for.
func (m *Model) Models() []tree.WeightModel {
	var hasError, hasCost bool
	for node := range m.parents {
		hasError = hasError || node.Error.Set
		hasCost = hasCost || node.Cost.Set
	}
	models := []tree.WeightModel{tree.ByUsage, tree.Unweighted}
	if hasError {
		models = append(models, tree.ByError)
	}
	if hasError && hasCost {
		models = append(models, tree.ByRisk)
	}
	return models
}
