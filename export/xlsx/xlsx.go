// Package xlsx writes a suite as an Excel workbook that testers fill in. docs/workbook.md describes its sheets.
package xlsx

import (
	"context"
	"errors"
	"io"

	"github.com/xuri/excelize/v2"

	"espalier/analysis"
	"espalier/format/sheet"
)

const (
	summarySheet      = sheet.SummarySheet
	testsSheet        = sheet.TestsSheet
	coverageSheet     = sheet.CoverageSheet
	modelSheet        = sheet.ModelSheet
	requirementsSheet = sheet.RequirementsSheet
	printoutSheet     = sheet.PrintoutSheet
)

// workbook keeps the first error of its many small steps.
type workbook struct {
	*analysis.Report
	file   *excelize.File
	styles map[look]styleID
	charts int
	err    error
}

func (b *workbook) check(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Write writes the workbook of a suite.
func Write(ctx context.Context, w io.Writer, report *analysis.Report) (err error) {
	b := &workbook{Report: report, file: excelize.NewFile(), styles: map[look]styleID{}}
	defer func() { err = errors.Join(err, b.file.Close()) }()
	table, err := b.newTestTable()
	if err != nil {
		return err
	}
	b.addSheets()
	b.writeSummary(table)
	b.writeTests(ctx, table)
	b.writeCoverage()
	b.writeModel()
	if len(b.Requirements) > 0 {
		b.writeRequirements(table)
	}
	b.writePrintout(table)
	b.check(ctx.Err())
	if b.err != nil {
		return b.err
	}
	return pack(w, b.file)
}

func (b *workbook) sheets() []string {
	sheets := []string{summarySheet, testsSheet, coverageSheet, modelSheet}
	if len(b.Requirements) > 0 {
		sheets = append(sheets, requirementsSheet)
	}
	return append(sheets, printoutSheet)
}

func (b *workbook) addSheets() {
	b.check(b.file.SetDefaultFont(fontFamily))
	title := b.Document.Name() + ": " + b.Round.Label()
	b.check(b.file.SetDocProps(&excelize.DocProperties{Title: title, Creator: "Espalier"}))
	// With this default of excelize, Excel warns about personal information at each save.
	b.check(b.file.SetWorkbookProps(&excelize.WorkbookPropsOptions{FilterPrivacy: new(false)}))
	b.check(b.file.SetSheetName(b.file.GetSheetName(0), summarySheet))
	for _, name := range b.sheets()[1:] {
		_, err := b.file.NewSheet(name)
		b.check(err)
	}
}

// stream writes the cells of a sheet. What is added to the sheet afterwards is lost.
func (b *workbook) stream(sheet string, last place, writeRows func(*excelize.StreamWriter)) {
	whole := area{place{1, 1}, last}.String()
	b.check(b.file.SetSheetDimension(sheet, whole))
	b.check(b.file.AddIgnoredErrors(sheet, whole, excelize.IgnoredErrorsNumberStoredAsText))
	stream, err := b.file.NewStreamWriter(sheet)
	b.check(err)
	if b.err == nil {
		writeRows(stream)
		b.check(stream.Flush())
	}
}
