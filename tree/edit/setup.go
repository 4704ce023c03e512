package edit

import (
	"errors"

	"espalier/tree"
)

// SetSetup says how long it takes to give an input classification another class. An empty text is no time.
func SetSetup(classification tree.NodeID, text string) Edit {
	return Edit{"set-up time", func(s State) (State, error) {
		if node := s.Index.Node(classification); node == nil || node.Kind != tree.Classification || node.IsOutput {
			return State{}, errors.New("only a classification that is not an output has a set-up time")
		}
		setup, err := optionalDuration(text)
		if err != nil {
			return State{}, err
		}
		return s.withFigures(updated(s.Doc.Root, classification, func(n *tree.Node) { n.Setup = setup }))
	}}
}
