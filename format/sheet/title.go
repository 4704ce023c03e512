package sheet

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"espalier/internal/lazyregexp"
	"espalier/internal/wording"
	"espalier/tree"
)

const (
	titleHeader = "Title"
	// longestTitle leaves room for an ID within the 250 characters that test management tools allow.
	longestTitle = 160
)

var (
	titleHeaders = lazyregexp.New(`(?i)^(?:Test )*` + titleHeader + `$`)
	vagueName    = lazyregexp.New(
		`(?i)^(.|yes|no|on|off|true|false|none|all|any|other|default|low|medium|high|valid|invalid)$`)
)

// Titler gives each test of a suite a line by which people can tell it from the others.
type Titler struct {
	index *tree.Index
	ids   tree.OwnIDs
	// uses counts the classes that have each name.
	uses map[string]int
}

// NewTitler returns the titler of a suite.
func NewTitler(index *tree.Index, suite tree.Suite) *Titler {
	t := &Titler{index, tree.OwnIDsOf(suite), map[string]int{}}
	for _, classification := range index.Classifications() {
		for _, class := range classification.Children {
			t.uses[class.Name]++
		}
	}
	return t
}

// ID is the one that testers know a test by.
func (t *Titler) ID(test tree.Test) string { return t.ids.Of(test.ID) }

// Title is a test's ID with its name, or else with its classes, as "T3: Guest, Card, Express = Yes".
// A sequence has its changes in their place, as "T4: 3 states: Standby > Active, Brake".
func (t *Titler) Title(test tree.Test) string {
	text := wording.WithoutControls(test.Name)
	if text == "" && test.IsSequence() {
		text = t.changesOf(test)
	} else if text == "" {
		text = t.names(test, test.Classes)
	}
	title := t.ID(test) + ": " + wording.Clip(text, longestTitle)
	return wording.WithoutControls(title)
}

func (t *Titler) changesOf(test tree.Test) string {
	text := wording.Count(len(test.States), "state")
	separator := ": "
	for at := 1; at < len(test.States) && utf8.RuneCountInString(text) <= longestTitle; at++ {
		line := test.Line(at)
		if changed := slices.DeleteFunc(slices.Clone(line.Classes), test.Line(at-1).Has); len(changed) > 0 {
			text += separator + t.names(line, changed)
			separator = " > "
		}
	}
	return text
}

// names has the classification too where the name of a class says little by itself.
func (t *Titler) names(test tree.Test, classes []tree.NodeID) string {
	var names []string
	length := 0
	for _, id := range t.index.InTreeOrder(classes) {
		class := t.index.Node(id)
		name := t.index.NameIn(test, class)
		if t.uses[class.Name] > 1 || vagueName.MatchString(name) || !strings.ContainsFunc(name, unicode.IsLetter) {
			name = t.index.Path(t.index.Parent(id).ID) + " = " + name
		}
		names = append(names, name)
		length += len([]rune(name))
		if length > longestTitle {
			break
		}
	}
	return strings.Join(names, ", ")
}

// IsTitleHeader reports whether a column may be that of [Table.AddTitles]. Users' tables have such columns too.
func IsTitleHeader(header string) bool { return titleHeaders.MatchString(header) }

// IsTitleOf reports whether a cell reads like the title of the test with an ID.
func IsTitleOf(cell, id string) bool {
	return strings.HasPrefix(strings.TrimLeft(cell, "' "), wording.WithoutControls(strings.TrimLeft(id, "'"))+":")
}

// AddTitles adds a last column with the title of each test.
func (t *Table) AddTitles() {
	header := t.FreeHeader(titleHeader)
	for _, column := range t.Columns {
		if column.IsTesters && strings.EqualFold(column.Header, header) {
			header = t.FreeHeader("Test " + header)
		}
	}
	t.titler = NewTitler(t.record.Index, t.record.Suite)
	t.Columns = append(t.Columns, Column{Header: header, IsTitle: true, own: -1})
}
