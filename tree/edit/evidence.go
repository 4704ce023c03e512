package edit

import (
	"espalier/tree"
)

// TakeUsage gives each class of a log its count as its usage. Usages from an earlier log are removed.
func TakeUsage(log *tree.Log) Edit {
	return Edit{"usage from a log", func(s State) (State, error) {
		usages := map[tree.NodeID]float64{}
		for place, logged := range log.Classes {
			usages[logged.Class] = float64(log.Count(tree.LogPlace(place)))
		}
		evidence := s.Doc.Root.Evidence
		evidence.Log = log
		return s.withEvidence(evidence, tree.Usage, usages), nil
	}}
}

// TakeErrors gives classes the errors that their runs show. Errors from an earlier history are removed.
func TakeErrors(history []tree.ClassHistory) Edit {
	return Edit{"errors from the runs", func(s State) (State, error) {
		rates := map[tree.NodeID]float64{}
		for _, class := range history {
			rates[class.Class] = class.Error
		}
		evidence := s.Doc.Root.Evidence
		evidence.History = history
		return s.withEvidence(evidence, tree.Error, rates), nil
	}}
}

// withEvidence sets one figure of some classes. Evidence is about one use of a part,
// so a use in which a figure changes gets weights of its own, and nothing is mirrored.
func (s State) withEvidence(evidence tree.Evidence, figure tree.Figure, values map[tree.NodeID]float64) State {
	before := tree.NewWeights(s.Index)
	root := copyOf(rebuilt(s.Doc.Root, func(node *tree.Node) *tree.Node {
		value, isSet := values[node.ID]
		source := before.Source(node.ID, figure).Kind
		switch {
		case isSet || source == tree.FromLog || source == tree.FromHistory:
			node = copyOf(node)
			*node.Weight(figure) = tree.Weight{Value: value, Set: isSet}
		case node.IsUse() && s.Index.UseAbove(node.ID) == nil && node != s.Index.Node(node.ID):
			node = copyOf(node)
			node.HasOwnWeights = true
		}
		return node
	}))
	root.Evidence = evidence
	s.Index = tree.NewIndex(root)
	return s.changing(func(doc *tree.Document) { doc.Root = root })
}
