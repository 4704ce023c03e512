package table

import (
	"cmp"
	"slices"

	"espalier/format/grid"
)

// classListPlaces returns the column of names, and those from the column of classes on.
func (f *frame) classListPlaces() (names int, after []int) {
	at := max(slices.Index(f.places, f.corner), 0)
	rows := f.sample()[1:]
	continuesBeside := func(at int) bool {
		return slices.ContainsFunc(rows, func(row grid.Row) bool {
			return textOf(row, f.places[at]) == "" && textOf(row, f.places[at+1]) != ""
		})
	}
	if f.corner < 0 && len(f.places) > 2 && continuesBeside(0) && continuesBeside(1) { // the first has groups
		at++
	}
	at = min(at, len(f.places)-2)
	classes := at + 1
	if f.namesFactors() && f.classPlaces != nil {
		classes = slices.Index(f.places, f.classPlaces[0])
	}
	return f.places[at], f.places[classes:]
}

// turnClassList takes the first row for a header if no other row belongs to its name.
func turnClassList(f *frame) (turned, error) {
	names, after := f.classListPlaces()
	rows := f.rows
	goesOn := len(rows) > 1 && slices.Contains([]string{"", textOf(rows[0], names)}, textOf(rows[1], names))
	hasHeader := f.hasHeader || !f.lacksHeader && !goesOn
	if hasHeader {
		rows = f.body(true)
	}
	t := classesByName(rows, names, func(row *grid.Row) []cell {
		return slices.DeleteFunc([]cell{cellAt(row, after[0])}, func(class cell) bool { return class.text == "" })
	})
	t.hasHeader = hasHeader
	return t, nil
}

// fitClassList tells a list of classes from tests that are sorted by their first column.
// There, the same classes come again beside each name.
func fitClassList(f *frame) fit {
	t, _ := turnClassList(f) // it never fails
	names, after := f.classListPlaces()
	rows := slices.DeleteFunc(f.body(t.hasHeader), func(row grid.Row) bool { return textOf(row, after[0]) == "" })
	rows = slices.DeleteFunc(rows, func(row grid.Row) bool { return isLone(row) && row.Filled() > 1 })
	isScattered := len(groupsOf(rows, names)) > len(t.lists)
	if !areClassifications(t.lists) || f.series != nil || len(f.classPlaces) > 1 {
		return unfit
	}
	if f.namesFactors() && f.classPlaces != nil {
		return certain
	}
	if isScattered {
		return unfit
	}
	uses := map[string]int{}
	for _, class := range columnOf(rows, after[0]) {
		uses[class]++
	}
	sharing := count(t.lists, func(l list) bool {
		return slices.ContainsFunc(l.cells, func(class cell) bool { return uses[class.text] > 1 })
	})
	others := append(slices.Clone(f.places[:slices.Index(f.places, names)]), after[1:]...)
	isContinued := slices.Contains(columnOf(rows, names), "")
	if f.namesFactors() {
		return cmp.Or(certainIf(sharing < len(t.lists)), possible)
	}
	if len(others) > 0 {
		return possibleIf(sharing < len(t.lists) && (isContinued || !repeatsDown(rows, others)))
	}
	return cmp.Or(certainIf(sharing == 0), possibleIf(sharing < len(t.lists) || isContinued || !t.hasHeader), twin)
}
