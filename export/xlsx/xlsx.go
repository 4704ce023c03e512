// Package xlsx writes a suite as an Excel workbook: its tests in order, and a chart of their coverage.
package xlsx

import (
	"context"
	"errors"
	"io"

	"github.com/xuri/excelize/v2"

	"espalier/export/chartdata"
	"espalier/tree"
)

const (
	testsSheet    = "Tests"
	coverageSheet = "Coverage"
)

// workbook keeps the first error of its many small steps.
type workbook struct {
	file     *excelize.File
	index    *tree.Index
	suite    tree.Suite
	coverage chartdata.Coverage
	faults   map[tree.TestID]string
	styles   styles
	err      error
}

func (b *workbook) check(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Write writes the workbook of a suite.
func Write(ctx context.Context, w io.Writer, report *chartdata.Report) (err error) {
	b := &workbook{file: excelize.NewFile(), index: report.Index, suite: report.Suite, coverage: report.Coverage, faults: report.Faults}
	defer func() { err = errors.Join(err, b.file.Close()) }()
	b.check(b.file.SetSheetName(b.file.GetSheetName(0), testsSheet))
	_, err = b.file.NewSheet(coverageSheet)
	b.check(err)
	b.check(b.file.SetDocProps(&excelize.DocProperties{Title: b.index.Root().Name, Creator: "Espalier"}))
	b.addStyles()
	table := b.newTestTable()
	// The chart comes first: what is added after a streamed sheet is lost.
	b.writeCoverage(table)
	b.writeTests(ctx, table)
	if b.err != nil {
		return b.err
	}
	return b.file.Write(w)
}

// fitToPageWidth makes a sheet print in landscape on so many pages across.
func (b *workbook) fitToPageWidth(sheet string, pages int) {
	b.check(b.file.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.check(b.file.SetPageLayout(sheet, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: &pages, FitToHeight: new(0)}))
}

// cellName returns a reference such as $C$2. Columns and rows count from 1.
func (b *workbook) cellName(column, row int) string {
	name, err := excelize.CoordinatesToCellName(column, row, true)
	b.check(err)
	return name
}
