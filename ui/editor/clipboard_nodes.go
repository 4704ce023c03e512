package editor

import (
	"errors"
	"fmt"
	"strings"

	"espalier/format/native"
	"espalier/tree"
	"espalier/tree/edit"
)

// The names of the documents that carry nodes. As classes cannot stand alone in a document,
// they travel in a classification, which is not pasted.
const (
	copiedNodes   = "Copied nodes"
	copiedClasses = "Copied classes"
)

// textOfBranches returns an outline if that gives the same branches in another window.
// Otherwise it returns a document that has only them, with all that belongs to them.
func textOfBranches(branches edit.Branches) string {
	if len(branches.Nodes) == 0 {
		return ""
	}
	outline := edit.Outline(branches.Nodes)
	carrier, place := carrierFor(branches)
	document, err := textAfter(edit.PasteBranches(place, branches), carrier)
	if err != nil { // classes together with other nodes, which have no place in common
		return outline
	}
	fromOutline, err := textAfter(edit.PasteDocument(place.Parent, outline), carrier)
	if err == nil && fromOutline == document {
		return outline
	}
	return document
}

// carrierFor returns an empty document, and the place in it that can hold the branches.
func carrierFor(branches edit.Branches) (edit.State, edit.Place) {
	doc := edit.Blank(copiedNodes)
	parent := doc.Root
	if first := branches.Nodes[0]; first.Kind == tree.Class {
		own := branches.From.Index.Parent(first.ID)
		parent = &tree.Node{ID: doc.Root.ID + 1, Kind: tree.Classification, Name: own.Name, IsOutput: own.IsOutput}
		doc.Root.Name = copiedClasses
		doc.Root.Children = []*tree.Node{parent}
	}
	return edit.NewState(doc), edit.Inside(parent)
}

func textAfter(change edit.Edit, state edit.State) (string, error) {
	state, err := change.Apply(state)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = native.WriteUnchecked(&text, state.Doc)
	return text.String(), err
}

// isDocument tells the first line of a document from a line such as "espalier: apple, pear".
func isDocument(text string) bool {
	var version int
	_, err := fmt.Sscanf(text, "espalier: %d\n", &version)
	return err == nil
}

// branchesOf reads the document that [textOfBranches] has written, or the tree of any other.
func branchesOf(text string) (edit.Branches, error) {
	root := edit.Blank(copiedNodes).Root
	root.Position.File = "clipboard"
	doc, _, err := native.Read(root, text, nil)
	if err != nil {
		return edit.Branches{}, err
	}
	nodes := doc.Root.Children
	if doc.Name() == copiedClasses && len(nodes) == 1 {
		nodes = nodes[0].Children
	}
	if len(nodes) == 0 {
		return edit.Branches{}, errors.New("the clipboard has no nodes to paste")
	}
	return edit.Branches{From: edit.NewState(doc), Nodes: nodes}, nil
}
