package sheet

import (
	"slices"
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// BadInputMark is what PICT prints before a bad-input class.
const BadInputMark = "~"

// A user's table may well have a column of this name, so the header alone does not make it a field.
var badInputHeader = lazyregexp.New(`^(Test )*` + string(BadInput) + `$`)

// IsBadInputHeader reports whether a column may be the one in which exports name a test's bad input.
func IsBadInputHeader(header string) bool { return badInputHeader.MatchString(header) }

// NamesBadInput reports whether a cell reads as that column's do, in a table with these headers.
func NamesBadInput(cell string, headers []string) bool {
	for _, header := range headers {
		if strings.HasPrefix(cell, header+" = ") {
			return true
		}
	}
	return false
}

// BadInputsOf lists the bad-input classes of a test, without the classes that refine them.
func BadInputsOf(index *tree.Index, test tree.Test) []*tree.Node {
	var classes []*tree.Node
	for _, id := range test.Visited() {
		if class := index.BadInputClass(id); class != nil && class.ID == id {
			classes = append(classes, class)
		}
	}
	return classes
}

func badInputText(index *tree.Index, test tree.Test) string {
	var texts []string
	for _, class := range BadInputsOf(index, test) {
		texts = append(texts, index.Path(index.Parent(class.ID).ID)+" = "+index.NameIn(test, class))
	}
	return strings.Join(texts, ", ")
}

// MarkBadInput puts [BadInputMark] before each bad-input class in a row of marks,
// unless that would give the name of another class.
func (t *Table) MarkBadInput(row Row) {
	cells := row.Cells
	index := t.record.Index
	for _, class := range BadInputsOf(index, row.Line) {
		classification := index.Parent(class.ID).ID
		at := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Classification == classification })
		if _, err := index.ClassOf(classification, BadInputMark+cells[at]); err != nil {
			cells[at] = BadInputMark + cells[at]
		}
	}
}
