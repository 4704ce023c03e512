package table

import (
	"slices"

	"espalier/format/grid"
	"espalier/internal/spelling"
	"espalier/tree"
)

func (r *reader) chooseSheet() error {
	names := namesOfSheets(r.Sheets)
	file := tree.Position{File: r.root.Position.File}
	switch wanted := r.options.Sheet; {
	case len(r.Sheets) == 0:
		return file.Problemf("this workbook has no sheet with cells")
	case wanted != "" && names[0] == "":
		return file.Problemf("this is a text file, which has no sheets").WithRemedy(tree.ChooseNoSheet)
	case wanted != "":
		name, err := spelling.Choose("sheet", wanted, names)
		if err != nil {
			return file.Problemf("%v", err)
		}
		r.Sheet = r.Sheets[slices.Index(names, name)]
		return nil
	}
	filled := narrowed(r.Sheets, func(sheet grid.Sheet) bool { return len(sheet.Rows) > 0 })
	tables := r.tablesAmong(filled)
	if len(tables) > 1 {
		problem := file.Problemf("this workbook has several tables, in the sheets %s", listed(namesOfSheets(tables)))
		return problem.WithRemedy(tree.DecideSheet)
	}
	r.Sheet = tables[0]
	others := slices.DeleteFunc(namesOfSheets(filled), func(name string) bool { return name == r.Sheet.Name })
	if len(others) > 0 && !r.sample(r.Sheet).isExported {
		r.noteRemedy(tree.ChooseSheet, file, "the sheet %q is read, and not %s", r.Sheet.Name, listed(others))
	}
	return nil
}

// tablesAmong leaves out the sheets that cannot be meant.
func (r *reader) tablesAmong(sheets []grid.Sheet) []grid.Sheet {
	sheets = narrowed(sheets, func(sheet grid.Sheet) bool { return r.sample(sheet).isExported })
	sheets = narrowed(sheets, func(sheet grid.Sheet) bool {
		inRow, inColumn := r.namesInSheet(sheet)
		return inRow+inColumn > 0
	})
	sheets = narrowed(sheets, func(sheet grid.Sheet) bool {
		return count(sheet.Rows, func(row grid.Row) bool { return !isLone(row) && !isLabelled(row) }) > 1
	})
	return narrowed(sheets, func(sheet grid.Sheet) bool { return !sheet.Hidden })
}

// narrowed returns the sheets of some kind, or all of them if there is none.
func narrowed(sheets []grid.Sheet, isOfKind func(grid.Sheet) bool) []grid.Sheet {
	if len(sheets) == 1 {
		return sheets
	}
	kept := slices.DeleteFunc(slices.Clone(sheets), func(sheet grid.Sheet) bool { return !isOfKind(sheet) })
	if len(kept) == 0 {
		return sheets
	}
	return kept
}

func namesOfSheets(sheets []grid.Sheet) (names []string) {
	for _, sheet := range sheets {
		names = append(names, sheet.Name)
	}
	return names
}

// sample returns a reader that has counted the values at the top of a sheet.
// Without a header there, it has no columns.
func (r *reader) sample(sheet grid.Sheet) *reader {
	sample := &reader{root: r.root, model: r.model, index: r.index, noted: map[string]int{}}
	sample.Sheet = sheet
	sample.Sheet.Rows = sheet.Rows[:min(len(sheet.Rows), sampledRows)]
	if sample.findHeader() == nil {
		sample.countValues()
		sample.isExported = len(sample.derivedColumns()) > 0
	}
	return sample
}
