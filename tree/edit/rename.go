package edit

import (
	"errors"
	"slices"
	"strings"

	"espalier/tree"
)

// Rename gives a node another name. A class then counts as another class, so its runs become outdated.
func Rename(id tree.NodeID, name string) Edit { return rename(id, name, false) }

// RenameSameClass gives a class another name, and keeps its runs.
func RenameSameClass(id tree.NodeID, name string) Edit { return rename(id, name, true) }

func rename(id tree.NodeID, name string, keepsRuns bool) Edit {
	return Edit{"rename", func(s State) (State, error) {
		return s.renamed(map[tree.NodeID]string{id: name}, keepsRuns)
	}}
}

func (s State) renamed(names map[tree.NodeID]string, keepsRuns bool) (State, error) {
	for _, name := range names {
		if strings.TrimSpace(name) == "" {
			return State{}, errors.New("a name cannot be empty")
		}
	}
	return s.withTree(rebuilt(s.Doc.Root, func(node *tree.Node) *tree.Node {
		name := strings.TrimSpace(names[node.ID])
		if name == "" {
			return node
		}
		node = copyOf(node)
		if node.Kind == tree.Class && node.Name != name {
			node.Number = numberAfterRename(s.Index, node.ID, name)
			node.Was = nil
			if keepsRuns {
				node.Was = s.Index.WasAfterRename(node.ID)
			}
		}
		node.Name = name
		return node
	}))
}

// HasRuns reports whether a node is a class of a test that has a run in a current round.
// The user is then to be asked whether a renamed class is still the same.
func (s State) HasRuns(id tree.NodeID) bool {
	twins := s.Index.Twins(id)
	choices := tree.NewChoices(s.Index)
	has := func(test tree.Test) bool {
		if s.Index.IsOutput(id) {
			test = choices.WithOutputs(test)
		}
		return slices.ContainsFunc(twins, func(twin *tree.Node) bool { return test.Has(twin.ID) })
	}
	for _, suite := range s.Doc.Suites {
		round := s.Doc.CurrentRound(suite.Fingerprint)
		hasRun := func(test tree.Test) bool {
			return len(round.RunsOf(test.ID)) > 0 && slices.ContainsFunc(test.Lines(), has)
		}
		if len(round.Runs) > 0 && slices.ContainsFunc(suite.Tests, hasRun) {
			return true
		}
	}
	return false
}

// keepingKeys returns the index of a changed tree. Classifications that tests use remember there the paths
// that they had, as runs and the sheets that are out know them by those. gone has the paths of deleted ones.
func (s State) keepingKeys(index *tree.Index) (keeping *tree.Index, gone []string) {
	if len(s.Doc.Suites) == 0 {
		return index, nil
	}
	was := map[tree.NodeID][]string{}
	for _, old := range s.Index.Classifications() {
		isGone := !isInput(index, old.ID, tree.Classification)
		if !isGone && index.Path(old.ID) == s.Index.Path(old.ID) || !s.isInTests(old) {
			continue
		}
		if isGone {
			gone = append(gone, s.Index.WasAfterRename(old.ID)...)
		} else {
			was[old.ID] = s.Index.WasAfterRename(old.ID)
		}
	}
	if len(was) == 0 {
		return index, gone
	}
	return tree.NewIndex(rebuilt(index.Root(), func(node *tree.Node) *tree.Node {
		if was[node.ID] != nil {
			node = copyOf(node)
			node.Was = was[node.ID]
		}
		return node
	})), gone
}

func (s State) isInTests(classification *tree.Node) bool {
	for _, suite := range s.Doc.Suites {
		for i := range suite.Tests {
			test := &suite.Tests[i]
			isVisited := func(class *tree.Node) bool { return test.Visits(class.ID) }
			if slices.ContainsFunc(classification.Children, isVisited) {
				return true
			}
		}
	}
	return false
}
