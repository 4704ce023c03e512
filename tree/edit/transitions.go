package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"espalier/tree"
)

// mostClassesToList bounds the classifications for which an edit lists every transition.
const mostClassesToList = 300

// changeChanges edits a copy of a classification. change must replace its list of transitions, not modify it.
func changeChanges(label string, classification tree.NodeID, change func(*tree.Node) error) Edit {
	return Edit{label, func(s State) (State, error) {
		if !isInput(s.Index, classification, tree.Classification) {
			return State{}, errors.New("only a classification that is not an output has a start and transitions")
		}
		var err error
		root := updated(s.Doc.Root, classification, func(node *tree.Node) { err = change(node) })
		if err != nil {
			return State{}, err
		}
		return s.withFigures(root)
	}}
}

func nameOfClass(classification *tree.Node, id tree.NodeID) (string, error) {
	at := slices.IndexFunc(classification.Children, func(class *tree.Node) bool { return class.ID == id })
	if at < 0 {
		return "", fmt.Errorf("choose a class of %q", classification.Name)
	}
	return classification.Children[at].Name, nil
}

// SetStart says with which class a classification begins in a sequence. Zero allows any.
func SetStart(classification, class tree.NodeID) Edit {
	return changeChanges("start", classification, func(node *tree.Node) (err error) {
		node.Changes.Start = ""
		if class != 0 {
			node.Changes.Start, err = nameOfClass(node, class)
		}
		return err
	})
}

// AllowTransition adds a transition. A classification that changed freely then has only that one.
func AllowTransition(classification tree.NodeID, t tree.Transition) Edit {
	return changeChanges("allow transition", classification, func(node *tree.Node) error {
		return restrict(node, append(node.Transitions(), t))
	})
}

// ForbidTransition removes a transition. A classification that changed freely then has all the others.
func ForbidTransition(classification tree.NodeID, t tree.Transition) Edit {
	return changeChanges("forbid transition", classification, func(node *tree.Node) error {
		if t.From == t.To {
			return errors.New("a class may always stay")
		}
		if !node.Changes.IsRestricted {
			if err := listAll(node); err != nil {
				return err
			}
		}
		isForbidden := func(other tree.Transition) bool { return other == t }
		return restrict(node, slices.DeleteFunc(node.Transitions(), isForbidden))
	})
}

// AllowAllTransitions gives a classification every transition, so that each is to be covered.
func AllowAllTransitions(classification tree.NodeID) Edit {
	return changeChanges("allow all transitions", classification, listAll)
}

// MakeFree lets a classification change freely, with no transitions to cover. It keeps its start.
func MakeFree(classification tree.NodeID) Edit {
	return changeChanges("change freely", classification, func(node *tree.Node) error {
		node.Changes = tree.Changes{Start: node.Changes.Start}
		return nil
	})
}

func listAll(node *tree.Node) error {
	if len(node.Children) > mostClassesToList {
		return fmt.Errorf("%q has more than %d classes, too many to list every transition; allow them one by one",
			node.Name, mostClassesToList)
	}
	var all []tree.Transition
	for _, from := range node.Children {
		for _, to := range node.Children {
			all = append(all, tree.Transition{From: from.ID, To: to.ID})
		}
	}
	return restrict(node, all)
}

// restrict stores transitions in the order of the classes, each once.
func restrict(node *tree.Node, transitions []tree.Transition) error {
	places := map[tree.NodeID]int{}
	for at, class := range node.Children {
		places[class.ID] = at
	}
	transitions = slices.SortedFunc(slices.Values(transitions), func(a, b tree.Transition) int {
		return cmp.Or(places[a.From]-places[b.From], places[a.To]-places[b.To])
	})
	node.Changes = tree.Changes{Start: node.Changes.Start, IsRestricted: true}
	for _, t := range slices.Compact(transitions) {
		from, hasFrom := places[t.From]
		to, hasTo := places[t.To]
		if !hasFrom || !hasTo {
			return fmt.Errorf("a transition leads from one class of %q to another", node.Name)
		}
		if from != to {
			named := tree.NamedTransition{From: node.Children[from].Name, To: node.Children[to].Name}
			node.Changes.Transitions = append(node.Changes.Transitions, named)
		}
	}
	return nil
}
