// Package builder builds a document from another tool's file. It has the steps that all such
// readers share, and tells the user of whatever it has to change.
package builder

import (
	"cmp"
	"slices"

	"espalier/tree"
	"espalier/tree/goal"
)

// Builder is a document that is being built: first its tree, then [Builder.FinishTree], then the rest.
type Builder struct {
	Doc *tree.Document
	// Index is nil until the tree is finished.
	Index *tree.Index
	Notes

	nodes      int
	suiteNames *Names
	err        error
}

// New starts a document. root arrives with the file's place and its title.
func New(root *tree.Node) *Builder {
	return &Builder{Doc: &tree.Document{Root: root}, suiteNames: NewNames(nil)}
}

// Fail ends the import. Only the first failure is kept.
func (b *Builder) Fail(at tree.Position, format string, args ...any) {
	b.Check(at.Problemf(format, args...))
}

// Check ends the import if err is not nil.
func (b *Builder) Check(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Failed reports whether the import has ended.
func (b *Builder) Failed() bool { return b.err != nil }

// Result returns the document with its notes in the file's order, or why there is none.
func (b *Builder) Result() (*tree.Document, []tree.Problem, error) {
	if b.err != nil {
		return nil, nil, b.err
	}
	goal.KeepGroups(b.Doc, b.Index)
	slices.SortStableFunc(b.Noted, func(a, b tree.Problem) int {
		return cmp.Or(a.Position.Line-b.Position.Line, a.Position.Column-b.Position.Column)
	})
	return b.Doc, b.Noted, nil
}

// Add gives parent another child. It fails the import when the tree grows past its limit.
func (b *Builder) Add(parent *tree.Node, node tree.Node) *tree.Node {
	b.nodes++
	b.Check(node.CheckLimits(b.nodes, 1))
	parent.Children = append(parent.Children, &node)
	return &node
}

// FinishTree numbers the nodes and gives them names that tell siblings apart.
// It reports whether the import goes on.
func (b *Builder) FinishTree() bool {
	if b.Failed() {
		return false
	}
	id := b.Doc.Root.ID
	for node := range b.Doc.Root.All() {
		node.ID = id
		id++
		b.nameChildren(node)
	}
	b.Check(b.Doc.Root.Validate())
	b.Index = tree.NewIndex(b.Doc.Root)
	return !b.Failed()
}

func (b *Builder) nameChildren(parent *tree.Node) {
	names := NewNames(nil)
	first := map[string]*tree.Node{}
	for _, node := range slices.Backward(parent.Children) {
		first[node.Name] = node
		names.Reserve(node.Name)
	}
	for _, node := range parent.Children {
		old := node.Name
		switch tidy := TidyName(old); {
		case tidy == "":
			node.Name = names.Take("(unnamed)")
			b.Note(node.Position, "a %s of %q has no name, and is called %q", node.Kind, parent.Name, node.Name)
		case tidy != old:
			node.Name = names.Take(tidy)
			b.Note(node.Position, "%q is called %q, on one line and without space around it", old, node.Name)
		case first[old] != node:
			node.Name = names.Take(old)
			b.Note(node.Position, "%q occurs twice in %q, so this one is called %q", old, parent.Name, node.Name)
		}
	}
}

// Classifications returns those that some names stand for, each once. It fails the import on an unknown name.
func (b *Builder) Classifications(names []Piece) []tree.NodeID {
	var ids []tree.NodeID
	seen := map[tree.NodeID]bool{}
	for _, name := range names {
		id, err := b.Index.Classification(name.Text)
		if err != nil {
			b.Fail(name.At, "%v", err)
			break
		}
		if seen[id] {
			b.Note(name.At, "%q occurs twice in this list, and is read once", name.Text)
		} else {
			ids = append(ids, id)
			seen[id] = true
		}
	}
	return ids
}

// AddTest gives a suite another test. It fails the import when the suite grows past its limit.
func (b *Builder) AddTest(suite *tree.Suite, test tree.Test) {
	suite.Tests = append(suite.Tests, test)
	if len(suite.Tests) > tree.MaxTests {
		b.Fail(test.Position, "a suite may have at most %d tests; split it", tree.MaxTests)
	}
}

// AddSuite adds a suite under a free name, and gives its tests their IDs.
func (b *Builder) AddSuite(at tree.Position, suite tree.Suite) {
	if free := b.suiteNames.Take(suite.Name); free != suite.Name {
		b.Note(at, "two suites would be named %q, so this one is called %q", suite.Name, free)
		suite.Name = free
	}
	for _, test := range suite.Tests {
		for _, line := range test.Lines() {
			slices.Sort(line.Classes)
		}
	}
	b.Doc.AddSuite(suite)
}
