package acts

import (
	"slices"
	"strings"

	"espalier/format/builder"
	"espalier/internal/lazyregexp"
	"espalier/internal/spelling"
	"espalier/tree"
)

// section is the name of a part of the text form.
type section string

const (
	system      section = "System"
	parameters  section = "Parameter"
	relations   section = "Relation"
	constraints section = "Constraint"
	testSet     section = "Test Set"
)

var sections = []section{system, parameters, relations, constraints, testSet}

var (
	heading          = lazyregexp.New(`^\[\s*([A-Za-z][A-Za-z ]*?)\s*\][\s,;]*$`)
	parameterHeading = lazyregexp.New(`(?mi)^[ \t]*\[ *(System|Parameters?) *\][ \t,;]*$`)
)

// Resembles reports whether the start of a file looks like the text form, if perhaps a broken one.
func Resembles(text string) bool {
	found := parameterHeading.FindStringIndex(text)
	// In a PICT model, such a line is a part of a constraint, and an operator follows it.
	return found != nil && !continuesConstraint.MatchString(text[found[1]:])
}

var continuesConstraint = lazyregexp.New(`(?i)^\s*([=<>]|(IN|LIKE|NOT|THEN|AND|OR)\s+["{\[])`)

// ReadText parses the text form. root arrives with the file's place and a title to fall back on.
func ReadText(root *tree.Node, text string) (*tree.Document, []tree.Problem, error) {
	m := newModel(root)
	lines := m.splitSections(builder.Piece{Text: text, At: root.Position})
	for _, l := range lines[system] {
		m.readSystem(l)
	}
	for _, l := range lines[parameters] {
		if m.Failed() {
			break
		}
		m.readParameter(l)
	}
	if !m.finishParameters() {
		return m.Result()
	}
	for _, l := range lines[relations] {
		m.readRelation(l)
	}
	for _, l := range lines[constraints] {
		m.addConstraint(l.Text, builder.Comments(l.Comments), l.Locate)
	}
	m.readTests(lines[testSet])
	return m.Result()
}

// splitSections sorts the lines by section.
// Comments that belong to no parameter, relation or constraint go to the root.
func (m *model) splitSections(file builder.Piece) map[section][]builder.Line {
	lines := map[section][]builder.Line{}
	current := section("")
	var pending, general []string
	for piece := range file.Split("\n") {
		comment, isComment := strings.CutPrefix(piece.Text, "--")
		switch found := heading.FindStringSubmatch(piece.Text); {
		case m.Failed():
			return nil
		case isComment:
			pending = append(pending, comment)
		case strings.Trim(piece.Text, ",; \t") == "":
		case found != nil:
			current = m.section(piece.At, found[1])
		case current == "":
			m.Note(piece.At, "this line comes before the first section, and is left out")
		case len(lines[current]) > tree.MaxTests+1:
			m.Fail(piece.At, "a section may have at most %d lines; split the model", tree.MaxTests)
		case current == system || current == testSet:
			lines[current] = append(lines[current], builder.Line{Piece: piece})
			general = append(general, pending...)
			pending = nil
		default:
			lines[current] = append(lines[current], builder.Line{Piece: piece, Comments: pending})
			pending = nil
		}
	}
	m.Doc.Root.Comments = builder.Comments(append(general, pending...))
	return lines
}

func (m *model) section(at tree.Position, name string) section {
	if strings.EqualFold(name, "Auxiliar") {
		m.Fail(at, "[Auxiliar] belongs to CTLog, not to ACTS; write the constraints without auxiliary parameters")
		return ""
	}
	found, err := spelling.Choose("section", strings.TrimSuffix(name, "s"), sections)
	if err != nil {
		m.Fail(at, "%v", err)
	}
	return found
}

var systemName = lazyregexp.New(`(?i)^(?:Name\s*:|[^:]*$)`)

func (m *model) readSystem(l builder.Line) {
	found := systemName.FindString(l.Text)
	if found == "" {
		m.Note(l.At, "this setting is not carried over")
	} else if name := strings.TrimSpace(l.Text[strings.IndexByte(found, ':')+1:]); name != "" {
		m.Doc.Root.Name = name
	}
}

var (
	declaration = lazyregexp.New(`(?i)^([^:]*?)[\s\pZ]*(?:\(\s*([a-z]+)\s*\))?[\s\pZ]*:`)
	// CCM writes (*,6] or {1,55},{88,99}, and others write [1..5].
	valueRange = lazyregexp.New(`^[(\[{]\s*(\*|-?[\d.]+)\s*(,|\.\.)\s*(\*|-?[\d.]+)\s*[)\]}]`)
)

func (m *model) readParameter(l builder.Line) {
	parts := declaration.FindStringSubmatch(l.Text)
	if parts == nil || parts[1] == "" {
		m.Fail(l.At, "expected a parameter, as in \"Name (enum): first, second\"")
		return
	}
	kind := strings.ToLower(parts[2])
	list := l.Slice(len(parts[0]), len(l.Text))
	if kind != "enum" && valueRange.MatchString(list.Text) {
		m.Fail(list.At, "%q has a range or a group, which ACTS itself does not read; "+
			"list the values to test, as in 0, 1, 6", parts[1])
	}
	parameter := m.addParameter(builder.Piece{Text: parts[1], At: l.At}, kind == "enum")
	parameter.Comments = builder.Comments(l.Comments)
	valid, _, hasInvalid := strings.Cut(list.Text, ";")
	m.readValues(parameter, list.Slice(0, len(valid)), false)
	if hasInvalid {
		m.readValues(parameter, list.Slice(len(valid)+1, len(list.Text)), true)
	}
	m.NoteDoubtfulValues(parameter)
}

func (m *model) readValues(parameter *tree.Node, list builder.Piece, invalid bool) {
	for value := range list.Split(",") {
		if m.Failed() || list.Text == "" {
			return
		}
		if strings.HasPrefix(value.Text, "[") && strings.HasSuffix(value.Text, "]") {
			m.noteBaseChoice(value.At)
			value = value.Slice(1, len(value.Text)-1)
		}
		m.addValue(parameter, value, invalid)
	}
}

func (m *model) readRelation(l builder.Line) {
	open := strings.IndexByte(l.Text, '(')
	if open < 0 || !strings.HasSuffix(l.Text, ")") {
		m.Fail(l.At, "a relation is written as R1: (A, B, C, 3)")
		return
	}
	items := slices.Collect(l.Slice(open+1, len(l.Text)-1).Split(","))
	if name := strings.Trim(l.Text[:open], ": \t"); name != "" {
		l.Comments = append(l.Comments, name)
	}
	m.addRelation(relation{items[:len(items)-1], items[len(items)-1], builder.Comments(l.Comments)})
}

func (m *model) readTests(lines []builder.Line) {
	if len(lines) == 0 {
		return
	}
	at := lines[0].At
	columns := m.Doc.Root.Children
	if header := slices.Collect(lines[0].Split(",")); m.isHeader(header) {
		columns = m.readHeader(header)
		lines = lines[1:]
	}
	suite := tree.Suite{Name: suiteName}
	for _, l := range lines {
		if cells := strings.Count(l.Text, ",") + 1; cells != len(columns) {
			m.Fail(l.At, "this test has %d cells, but there are %d columns; write * for a choice that is open",
				cells, len(columns))
			return
		}
		m.AddTest(&suite, m.test(l.At, columns, slices.Collect(l.Split(","))))
	}
	m.AddSuite(at, suite)
}

// isHeader reports whether a row names a parameter where it cannot be a value.
func (m *model) isHeader(cells []builder.Piece) bool {
	for i, cell := range cells {
		if m.parameter(cell.Text) == nil {
			continue
		}
		if len(cells) != len(m.Doc.Root.Children) {
			return true
		}
		if _, err := m.Index.ClassOf(m.Doc.Root.Children[i].ID, cell.Text); err != nil {
			return true
		}
	}
	return false
}

func (m *model) readHeader(cells []builder.Piece) []*tree.Node {
	columns := make([]*tree.Node, len(cells))
	seen := map[*tree.Node]bool{}
	for i, cell := range cells {
		columns[i] = m.parameter(cell.Text)
		if columns[i] == nil {
			m.Note(cell.At, "the column %q is not a parameter, and is left out", cell.Text)
		} else if seen[columns[i]] {
			m.Fail(cell.At, "the column %q occurs twice; remove one", cell.Text)
		}
		seen[columns[i]] = true
	}
	return columns
}
