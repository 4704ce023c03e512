package results

import (
	"fmt"
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/tree"
)

// columns says what each column of a page stands for.
type columns struct {
	// id is -1 if the page has no such column.
	id       int
	statuses []int
	// state and failedState are -1 too without their columns.
	state, failedState int
	// fields has the columns of the other fields that a merge reads.
	fields  map[sheet.Field]int
	classes []classColumn
	// computed has the columns of outputs and purposes.
	computed []int
	// others has the columns that the suite came with, and those that a tester added.
	others []otherColumn
}

type classColumn struct {
	place int
	key   string
	// classification is nil if the tree no longer has it.
	classification *tree.Node
}

type otherColumn struct {
	place  int
	header string
	// extra is the place of the column's cell in [tree.Test.Extra], or -1 if a tester added it.
	extra int
}

// givenFields are those that tell a tester what to do.
var givenFields = []sheet.Field{
	sheet.Name, sheet.Description, sheet.Steps, sheet.Expected, sheet.Requirements, sheet.Duration,
}

// findColumns gives each column one meaning. A column that is not ours is the tester's, so nothing is dropped.
func (r *reader) findColumns() {
	r.columns = columns{id: -1, fields: map[sheet.Field]int{}}
	width := len(r.header.Cells)
	for _, row := range r.rows {
		width = max(width, len(row.Cells))
	}
	isTaken := make([]bool, width)
	r.findClassColumns(isTaken)
	r.findStateColumns(isTaken)
	free := func(field sheet.Field) []int {
		return slices.DeleteFunc(r.columnsOf(field), func(column int) bool { return isTaken[column] })
	}
	if ids := r.preferring(sheet.ID, free(sheet.ID), r.tests.knows); len(ids) > 0 {
		r.id = ids[0]
		isTaken[r.id] = true
	}
	r.statuses = r.preferring(sheet.Status, free(sheet.Status), hasStatus)
	for _, column := range r.statuses {
		isTaken[column] = true
	}
	for _, column := range free(sheet.Name) {
		if r.holdsTitles(column) {
			r.computed = append(r.computed, column)
			isTaken[column] = true
		}
	}
	for _, field := range slices.Concat(sheet.ResultFields[1:], givenFields) {
		if column, found := r.columnFor(field, free(field)); found {
			r.fields[field] = column
			isTaken[column] = true
		}
	}
	for column, taken := range isTaken {
		switch {
		case taken || r.isWorkedOut(column):
		case r.isComputed(column):
			r.computed = append(r.computed, column)
		default:
			r.addOther(column)
		}
	}
	slices.SortFunc(r.others, func(a, b otherColumn) int { return strings.Compare(a.header, b.header) })
}

func (r *reader) findClassColumns(isTaken []bool) {
	for place := range r.header.Cells {
		column, isClass := r.classColumnAt(place)
		isRepeat := slices.ContainsFunc(r.classes, func(c classColumn) bool { return c.key == column.key })
		if isClass && !isRepeat && !r.isFieldInstead(column) {
			r.classes = append(r.classes, column)
			isTaken[place] = true
		}
	}
}

func (r *reader) classColumnAt(place int) (classColumn, bool) {
	header := r.headerOf(place)
	if header == "" {
		return classColumn{}, false
	}
	if id, err := r.index.Classification(header); err == nil && !r.index.IsOutput(id) {
		return classColumn{place, r.index.Key(id), r.index.Node(id)}, true
	}
	for _, classification := range r.index.Classifications() {
		if slices.Contains(classification.Was, header) {
			return classColumn{place, r.index.Key(classification.ID), classification}, true
		}
	}
	return classColumn{place: place, key: header}, slices.Contains(r.view.FormerColumns, header)
}

// isFieldInstead decides about a header such as Status or Date, which names both a field and a classification.
// Our exports then have a second column for the field. If there is none, the cells decide.
func (r *reader) isFieldInstead(column classColumn) bool {
	field := r.page.fields[column.place]
	if field != sheet.ID && !slices.Contains(sheet.ResultFields, field) || len(r.columnsOf(field)) > 1 {
		return false
	}
	if column.classification == nil {
		return true
	}
	isClass := func(text string) bool { return text != "" && r.classIn(column.classification, text) != 0 }
	classes := r.countCells(column.place, isClass)
	if field != sheet.ID && field != sheet.Status {
		return classes == 0
	}
	isOtherClassification := func(header string) bool {
		id, err := r.index.Classification(strings.TrimSpace(header))
		return err == nil && id != column.classification.ID
	}
	filled := r.countCells(column.place, func(text string) bool { return text != "" })
	return classes < filled || !slices.ContainsFunc(r.header.Cells, isOtherClassification)
}

// preferring narrows the columns of a field to those with a wanted cell, and then to those with our own header,
// each time unless none would be left.
func (r *reader) preferring(field sheet.Field, columns []int, isWanted func(text string) bool) []int {
	for _, keeps := range []func(int) bool{
		func(column int) bool { return r.countCells(column, isWanted) > 0 },
		func(column int) bool { return r.hasOurHeader(column, field) },
	} {
		if kept := slices.DeleteFunc(slices.Clone(columns), func(c int) bool { return !keeps(c) }); len(kept) > 0 {
			columns = kept
		}
	}
	return columns
}

func (r *reader) hasOurHeader(column int, field sheet.Field) bool {
	return strings.EqualFold(r.headerOf(column), r.table.HeaderOf(field))
}

// columnFor takes the column with our own header, or else the first with another name for the field.
// Notes and Remarks are not taken for the comment, so that they keep their header.
func (r *reader) columnFor(field sheet.Field, columns []int) (int, bool) {
	if at := slices.IndexFunc(columns, func(column int) bool { return r.hasOurHeader(column, field) }); at >= 0 {
		return columns[at], true
	}
	for _, column := range columns {
		if field != sheet.Comment || strings.Contains(strings.ToLower(r.headerOf(column)), "comment") {
			return column, true
		}
	}
	return 0, false
}

// isWorkedOut reports whether a column is one that every export writes anew.
func (r *reader) isWorkedOut(column int) bool {
	if column >= len(r.header.Cells) {
		return false
	}
	header := r.headerOf(column)
	isOurs := slices.Contains([]sheet.Field{sheet.Former, sheet.History, sheet.Invalid}, r.page.fields[column])
	isStamp := func(text string) bool { return sheet.ParseStamp(text).Round.Suite != "" }
	isText := func(text string) bool { return text != "" }
	namesClass := func(text string) bool { return strings.Contains(text, " = ") }
	if sheet.IsBadInputHeader(header) { // without a class in it, it is a tester's own
		return r.countCells(column, namesClass) > 0 || r.countCells(column, isText) == 0
	}
	return isOurs || sheet.IsFigureHeader(header) || sheet.IsRankHeader(header) ||
		r.page.fields[column] == sheet.Fingerprint && r.countCells(column, isStamp) > 0
}

func (r *reader) addOther(place int) {
	name := r.headerOf(place)
	if name == "" {
		name = "Column " + tree.ColumnLetters(place+1)
	}
	header := name
	for n := 2; slices.ContainsFunc(r.others, func(c otherColumn) bool { return c.header == header }); n++ {
		header = fmt.Sprintf("%s (%d)", name, n)
	}
	r.others = append(r.others, otherColumn{place, header, r.extraPlace(place)})
}

// extraPlace returns the place of a column's cell in [tree.Test.Extra], or -1 if the suite did not come with it.
func (r *reader) extraPlace(column int) int {
	hasHeader := func(c tree.Column) bool { return strings.TrimSpace(c.Extra) == r.headerOf(column) }
	return slices.IndexFunc(tree.ExtraColumns(r.suite.Columns), hasHeader)
}

func (r *reader) isComputed(column int) bool {
	header := r.headerOf(column)
	return (sheet.OutputNamed(header) != "" || sheet.IsPurposeHeader(header)) && r.extraPlace(column) < 0
}

// holdsTitles tells the titles of an export from a column of names that the suite came with, or that a tester added.
func (r *reader) holdsTitles(column int) bool {
	hasTitle := func(row row) bool { return sheet.IsTitleOf(row.text(column), row.text(r.id)) }
	return sheet.IsTitleHeader(r.headerOf(column)) && r.extraPlace(column) < 0 && slices.ContainsFunc(r.rows, hasTitle)
}

func hasStatus(text string) bool {
	status, err := tree.ParseStatus(text)
	return err != nil || status != tree.NotRun
}
