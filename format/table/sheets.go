package table

import (
	"cmp"
	"regexp"
	"slices"

	"espalier/format/grid"
	"espalier/internal/spelling"
	"espalier/tree"
)

var sheetNames = map[Shape]*regexp.Regexp{
	Tests: regexp.MustCompile(`(?i)^\s*(tests?|(test ?)?cases|(test ?)?suite)\s*$`),
	Model: regexp.MustCompile(`(?i)^\s*(model|parameters|factors|classes|classifications)\s*$`),
}

func (r *reader) chooseSheet() error {
	var names, others []string
	for _, sheet := range r.Sheets {
		names = append(names, sheet.Name)
	}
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
	var best []int
	for _, sheet := range r.Sheets {
		if score := r.score(sheet); slices.Compare(score, best) > 0 {
			r.Sheet = sheet
			best = score
		}
	}
	for _, sheet := range r.Sheets {
		if sheet.Name != r.Sheet.Name && len(sheet.Rows) > 0 {
			others = append(others, sheet.Name)
		}
	}
	if len(others) > 0 && !r.sample(r.Sheet).isExported {
		r.noteRemedy(tree.ChooseSheet, file, "the sheet %q is read, and not %s", r.Sheet.Name, listed(others))
	}
	return nil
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

// score ranks the sheets. An earlier figure counts more than all later ones.
func (r *reader) score(sheet grid.Sheet) []int {
	if len(r.Sheets) == 1 {
		return []int{0}
	}
	sample := r.sample(sheet)
	wanted := cmp.Or(r.options.Shape, r.options.Expected)
	isTable := len(sample.columns) > 0
	named := sample.namedClassifications(sample.Header)
	return []int{
		oneIf(isTable),
		oneIf(sample.isExported),
		oneIf(r.model != nil && named > 0),
		oneIf(!sheet.Hidden),
		oneIf(sheetNames[cmp.Or(wanted, Tests)].MatchString(sheet.Name)),
		oneIf(sheetNames[Tests].MatchString(sheet.Name)),
		named,
		oneIf(len(sample.columns) > 1),
		oneIf(wanted == Model && sample.looksLikeModel()),
		len(sheet.Rows) * sample.Header.Filled(),
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
