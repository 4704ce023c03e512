// Package pict reads the model files of Microsoft's PICT. Package export/pict writes them.
package pict

import (
	"espalier/format/builder"
	"espalier/tree"
	"espalier/tree/rule"
)

// Solver reports whether a test of a tree can meet a condition. It must answer true if it is not sure.
type Solver func(index *tree.Index, condition rule.Expr) bool

type reader struct {
	*builder.Builder
	solver Solver
	// parameters is by folded name, and has the result parameters too.
	parameters map[string]*tree.Node
	// results holds the result parameters, which are no part of the tree.
	results *tree.Node
	orders  []ownOrder
}

// Read parses a model. root arrives with the file's place and its title.
// The solver may be nil. The document then means the same, but result parameters may add
// rules that exclude nothing, and expected results that no test gets.
func Read(root *tree.Node, text string, solver Solver) (*tree.Document, []tree.Problem, error) {
	r := &reader{
		Builder:    builder.New(root),
		solver:     solver,
		parameters: map[string]*tree.Node{},
		results:    &tree.Node{},
	}
	file := split(builder.Piece{Text: text, At: root.Position})
	var parameters, subModels []builder.Line
	for _, l := range file.declarations {
		if isSubModel(l.Text) {
			subModels = append(subModels, l)
		} else {
			parameters = append(parameters, l)
		}
	}
	r.readParameters(parameters)
	if len(file.declarations) > tree.MaxNodes {
		r.Fail(file.declarations[tree.MaxNodes].At,
			"a model may have at most %d lines before its constraints; split it", tree.MaxNodes)
	}
	if len(root.Children) == 0 {
		r.Fail(root.Position, "there are no parameters to combine; write one on each line, as \"Name: first, second\"")
	}
	if r.FinishTree() {
		r.weighUnweighted()
		r.noteSharedAliases()
		for _, l := range subModels {
			r.readSubModel(l)
		}
		r.groupByOrder()
		r.readConstraints(file)
	}
	return r.Result()
}
