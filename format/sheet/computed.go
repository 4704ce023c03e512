package sheet

import (
	"regexp"
	"slices"
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// A computed column shows an output, or the purpose of each test. Its header alone tells it from any other,
// so it is still recognised after its output was renamed or deleted.
const (
	outputPrefix  = "Expected output: "
	purposeHeader = "Purpose (combinations)"
)

var (
	outputHeaders  = lazyregexp.New(`(?i)^(?:Test )*` + outputPrefix + `(.+)$`)
	purposeHeaders = lazyregexp.New(`(?i)^(?:Test )*` + regexp.QuoteMeta(purposeHeader) + `$`)
)

// OutputNamed returns the path of the output whose column has a header, or nothing.
func OutputNamed(header string) string {
	if parts := outputHeaders.FindStringSubmatch(header); parts != nil {
		return parts[1]
	}
	return ""
}

// IsPurposeHeader reports whether a header is that of the column which says what each test is there for.
func IsPurposeHeader(header string) bool { return purposeHeaders.MatchString(header) }

// IsComputed reports whether the column shows an output, the purposes or the titles.
func (c Column) IsComputed() bool { return c.Output != 0 || c.IsPurpose || c.IsTitle }

// AddOutputs adds a column for each output.
func (t *Table) AddOutputs() {
	index := t.record.Index
	t.choices = tree.NewChoices(index)
	for _, output := range index.Outputs() {
		header := t.FreeHeader(outputPrefix + index.Path(output.ID))
		t.Columns = append(t.Columns, Column{Header: header, Output: output.ID, own: -1})
	}
}

// AddPurposes adds a column that says which combinations each test is there for.
func (t *Table) AddPurposes(purposeOf func(tree.TestID) string) {
	t.purposeOf = purposeOf
	t.Columns = append(t.Columns, Column{Header: t.FreeHeader(purposeHeader), IsPurpose: true, own: -1})
}

func (t *Table) fillComputed(test tree.Test, cells []string) {
	if t.purposeOf != nil {
		cells[slices.IndexFunc(t.Columns, func(c Column) bool { return c.IsPurpose })] = t.purposeOf(test.ID)
	}
	if t.titler != nil {
		cells[slices.IndexFunc(t.Columns, func(c Column) bool { return c.IsTitle })] = t.titler.Title(test)
	}
	t.fillOutputs(test, cells)
}

func (t *Table) fillOutputs(test tree.Test, cells []string) {
	if t.choices == nil || test.IsSequence() {
		return
	}
	index := t.record.Index
	for _, class := range t.choices.Outputs(test) {
		output := index.Parent(class).ID
		cells[slices.IndexFunc(t.Columns, func(c Column) bool { return c.Output == output })] = index.Node(class).Name
	}
}

func checkOfComputed(cell tree.Cell) string {
	cell.Header = strings.ToLower(cell.Header)
	return checkOfCells([]tree.Cell{cell})
}

// IsTypedInComputed is [Stamp.IsTyped] for a cell of a computed column.
func (s Stamp) IsTypedInComputed(cell tree.Cell) bool {
	computed := s.checks[min(len(s.checks), len(checkedFields)+1):]
	return cell.Text != "" && !slices.Contains(computed, checkOfComputed(cell))
}
