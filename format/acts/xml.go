package acts

import (
	"cmp"
	"strconv"
	"strings"

	"espalier/format/builder"
	"espalier/format/markup"
	"espalier/tree"
)

// XMLRoot is the root element of the XML form.
const XMLRoot = "System"

// ReadXML parses the XML form. root arrives with the file's place and a title to fall back on.
func ReadXML(root *tree.Node, text string) (*tree.Document, []tree.Problem, error) {
	m := newModel(root)
	// All else refers to the parameters, wherever in the file they stand.
	if err := markup.Walk(root.Position.File, text, m.Failed, m.readDeclarations); err != nil {
		return nil, nil, err
	}
	if m.finishParameters() {
		m.Check(markup.Walk(root.Position.File, text, m.Failed, m.readUses))
	}
	return m.Result()
}

func (m *model) readDeclarations(file markup.Element) {
	m.Doc.Root.Name = cmp.Or(builder.TidyName(file.Attribute("name")), m.Doc.Root.Name)
	for list := range file.Children() {
		if list.Name == "Parameters" {
			m.readEach(list, "Parameter", m.readParameterElement)
		}
	}
}

func (m *model) readUses(file markup.Element) {
	for list := range file.Children() {
		switch list.Name {
		case "Relations":
			m.readEach(list, "Relation", m.readRelationElement)
		case "Constraints":
			m.readEach(list, "Constraint", func(e markup.Element) {
				m.addConstraint(e.Attribute("text"), nil, func(int) tree.Position { return e.At })
			})
		case "Testset":
			m.readTestset(list)
		case "OutputParameters":
			for e := range list.Children() {
				m.Note(e.At, "the output parameter %q is not carried over", e.Attribute("name"))
			}
		case "Parameters", "Header", "Stat-Data": // the last two only repeat and count what the others say
		default:
			m.noteUnknown(list)
		}
	}
}

// readEach reads the items of a list, and notes anything else in it.
func (m *model) readEach(list markup.Element, item string, read func(markup.Element)) {
	for e := range list.Children() {
		if strings.EqualFold(e.Name, item) {
			read(e)
		} else {
			m.noteUnknown(e)
		}
	}
}

func (m *model) noteUnknown(e markup.Element) {
	m.NoteOnce(e.At, "<%s> elements are not carried over", e.Name)
}

func textOf(e markup.Element) builder.Piece { return builder.Piece{Text: e.Text(), At: e.At} }

func attributeOf(e markup.Element, name string) builder.Piece {
	return builder.Piece{Text: strings.TrimSpace(e.Attribute(name)), At: e.At}
}

func (m *model) readParameterElement(e markup.Element) {
	const enumType = "1"
	parameter := m.addParameter(attributeOf(e, "name"), attributeOf(e, "type").Text == enumType)
	for list := range e.Children() {
		switch list.Name {
		case "values":
			m.readEach(list, "value", func(value markup.Element) { m.addValue(parameter, textOf(value), false) })
		case "invalidValues":
			m.readInvalidValues(parameter, list)
		case "basechoices":
			m.readEach(list, "basechoice", func(choice markup.Element) {
				if choice.Text() != "" {
					m.noteBaseChoice(choice.At)
				}
			})
		default:
			m.noteUnknown(list)
		}
	}
}

// readInvalidValues takes items of any name, and one that is among the values too.
func (m *model) readInvalidValues(parameter *tree.Node, list markup.Element) {
	for e := range list.Children() {
		value := textOf(e)
		if class := m.values[value.Text]; class != nil {
			class.Invalid = true
		} else if value.Text != "" {
			m.addValue(parameter, value, true)
		}
	}
}

func (m *model) readRelationElement(e markup.Element) {
	r := relation{strength: attributeOf(e, "Strength")}
	m.readEach(e, "Parameter", func(member markup.Element) { r.names = append(r.names, attributeOf(member, "name")) })
	isOurDefault := strings.EqualFold(e.Attribute("Default"), "true") && r.strength.Text == "2"
	if !isOurDefault {
		m.addRelation(r)
	}
}

func (m *model) readTestset(list markup.Element) {
	suite := tree.Suite{Name: suiteName}
	columns := m.Doc.Root.Children
	strength, err := strconv.Atoi(list.Attribute("doi"))
	if err == nil && strength >= 1 && strength <= tree.MaxStrength {
		suite.Settings.Strength = strength
	}
	var cells []builder.Piece
	m.readEach(list, "Testcase", func(e markup.Element) {
		cells = cells[:0]
		m.readEach(e, "Value", func(value markup.Element) { cells = append(cells, textOf(value)) })
		values := cells[min(1, len(cells)):] // after the row's number
		if len(values) != len(columns) {
			m.NoteOnce(e.At, "stored tests have %d values for %d parameters; "+
				"they are matched from the left, so check them", len(values), len(columns))
		}
		m.AddTest(&suite, m.test(e.At, columns, values))
	})
	if len(suite.Tests) > 0 {
		m.AddSuite(list.At, suite)
	}
}
