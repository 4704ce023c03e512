package listing

import (
	"slices"

	"espalier/format/sheet"
	"espalier/internal/spelling"
	"espalier/tree"
	"espalier/tree/rule"
)

// fields are those that every suite can be sorted by.
var fields = []sheet.Field{
	sheet.ID, sheet.Name, sheet.Status, sheet.Duration, sheet.Description, sheet.Expected, sheet.Requirements,
	sheet.Tester, sheet.Date, sheet.Defect, sheet.Comment, purpose,
}

// Columns lists what a suite can be sorted by: its extra columns, the classifications, the outputs and the fields.
func Columns(index *tree.Index, suite tree.Suite) []Column {
	var columns []Column
	extras := tree.ExtraColumns(suite.Columns)
	for place := range extras {
		columns = append(columns, ByExtra(place))
	}
	for _, node := range slices.Concat(index.Classifications(), index.Outputs()) {
		columns = append(columns, ByClassification(node.ID))
	}
	own := sheet.FieldsOf(extras)
	for _, field := range fields {
		if !slices.Contains(own, field) {
			columns = append(columns, ByField(field))
		}
	}
	return columns
}

// ColumnNamed finds a column by its heading, in any letter case. Of several, it is the first in [Columns].
// "Test " before the name of a field always means the field, as in exports.
func ColumnNamed(name string, index *tree.Index, suite tree.Suite) (Column, error) {
	var titles []string
	for _, column := range Columns(index, suite) {
		title := column.Title(index, suite)
		if rule.Fold(title) == rule.Fold(name) {
			return column, nil
		}
		titles = append(titles, title)
	}
	if id, err := index.Classification(name); err == nil {
		return ByClassification(id), nil
	}
	field := sheet.FieldOf(name)
	if place := slices.Index(sheet.FieldsOf(tree.ExtraColumns(suite.Columns)), field); field != "" && place >= 0 {
		return ByExtra(place), nil
	}
	if slices.Contains(fields, field) {
		return ByField(field), nil
	}
	return Column{}, &spelling.UnknownError{What: "column", Name: name, Known: func() []string { return titles }}
}
