// Package acts reads the models of NIST's ACTS, as text and as XML.
package acts

import (
	"strconv"
	"strings"

	"espalier/format/builder"
	"espalier/tree"
)

// model is what the two forms of a file share.
type model struct {
	*builder.Builder
	parameters map[string]*tree.Node
	// enums has the parameters whose values are text.
	enums       map[string]*tree.Node
	listedPairs int
	// values has the classes of the latest parameter, by name.
	values map[string]*tree.Node
}

func newModel(root *tree.Node) *model {
	return &model{Builder: builder.New(root), parameters: map[string]*tree.Node{}, enums: map[string]*tree.Node{}}
}

func (m *model) addParameter(name builder.Piece, isEnum bool) *tree.Node {
	if m.parameters[name.Text] != nil {
		m.Fail(name.At, "the parameter %q occurs twice; rename or remove one", name.Text)
	}
	parameter := m.Add(m.Doc.Root, tree.Node{Kind: tree.Classification, Name: name.Text, Position: name.At})
	m.parameters[name.Text] = parameter
	if isEnum {
		m.enums[name.Text] = parameter
	}
	m.values = map[string]*tree.Node{}
	return parameter
}

func (m *model) addValue(parameter *tree.Node, value builder.Piece, invalid bool) {
	switch {
	case value.Text == "":
		m.Note(value.At,
			"an empty value of %q is left out; give it a name, such as (empty), to test it", parameter.Name)
	case m.values[value.Text] != nil:
		m.Note(value.At, "%q occurs twice in %q, and is read once", value.Text, parameter.Name)
	default:
		class := tree.Node{Kind: tree.Class, Name: value.Text, Invalid: invalid, Position: value.At}
		m.values[value.Text] = m.Add(parameter, class)
	}
}

func (m *model) noteBaseChoice(at tree.Position) {
	m.NoteOnce(at, "base choices become ordinary classes; give them a higher usage to have them tested first")
}

// finishParameters reports whether the import goes on.
func (m *model) finishParameters() bool {
	if root := m.Doc.Root; len(root.Children) == 0 {
		m.Fail(root.Position, "there are no parameters; an ACTS model needs at least one")
	}
	return m.FinishTree()
}

// relation is some parameters, with the strength that they are to be covered at.
type relation struct {
	names    []builder.Piece
	strength builder.Piece
	comments tree.Comments
}

func (m *model) addRelation(r relation) {
	group := tree.StrengthGroup{
		Classifications: m.Classifications(r.names),
		Position:        r.strength.At,
		Comments:        r.comments,
	}
	strength, err := strconv.Atoi(r.strength.Text)
	group.Strength = min(strength, len(group.Classifications))
	if err != nil || group.Strength < 1 || group.Strength > tree.MaxStrength {
		m.Fail(r.strength.At,
			"a relation needs parameters and a strength from 1 to %d, as in R1: (A, B, C, 3)", tree.MaxStrength)
	} else if group.Strength < strength {
		m.Note(r.strength.At,
			"this relation has too few parameters for strength %d, and gets strength %d", strength, group.Strength)
	}
	m.Doc.Groups = append(m.Doc.Groups, group)
}

// suiteName is what the stored tests are called, as they have no name of their own.
const suiteName = "Test set"

// test returns a stored test. columns has the parameter of each cell, or nil for a cell that is left out.
func (m *model) test(at tree.Position, columns []*tree.Node, cells []builder.Piece) tree.Test {
	test := tree.Test{Position: at, Classes: make([]tree.NodeID, 0, len(columns))}
	for i, cell := range cells[:min(len(cells), len(columns))] {
		if columns[i] == nil || cell.Text == "" {
			continue
		}
		if class, err := m.Index.ClassOf(columns[i].ID, cell.Text); err == nil {
			test.Classes = append(test.Classes, class)
		} else if cell.Text != "*" {
			m.NoteOnce(cell.At, "%q has no class %q, so the stored tests with it leave that choice open",
				columns[i].Name, cell.Text)
		}
	}
	return test
}

// parameter finds a parameter by its name, or else in any letter case. It is nil if there is none.
func (m *model) parameter(name string) *tree.Node {
	if id, err := m.Index.Classification(name); err == nil && !strings.Contains(name, "/") {
		return m.Index.Node(id)
	}
	return m.parameters[name]
}
