// Package text writes a suite as tab- or comma-separated text, or as JSON, Gherkin or Markdown.
package text

import (
	"bufio"
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/runs"
)

// WriteTSV writes a suite as PICT does: a header, then one line for each test, without quoting.
// Only if a cell has a tab or a line break, or the header starts with a quote, is every cell quoted.
// If a test is invalid, a further column says why. The outputs come last. A sequence has a line for each state.
func WriteTSV(w io.Writer, record *runs.Record, violations map[tree.TestID]string) error {
	if err := record.Index.CheckOutputs(); err != nil {
		return err
	}
	table := sheet.OwnColumns(record, violations)
	table.AddOutputs()
	table.AddStates(sheet.Sequence, sheet.State)
	quoted := needsQuotes(record, table)
	const bufferSize = 64 << 10 // large enough to make system calls rare
	out := bufio.NewWriterSize(w, bufferSize)
	writeLine := func(cells []string) {
		for i, cell := range cells {
			if i > 0 {
				_ = out.WriteByte('\t') // Flush reports the first error
			}
			if quoted {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			_, _ = out.WriteString(cell)
		}
		_ = out.WriteByte('\n')
	}
	writeLine(table.Headers())
	for i := range record.Tests {
		for _, line := range table.Lines(&record.Tests[i]) {
			if record.Document.MarksBadInput {
				table.MarkBadInput(line)
			}
			writeLine(line.Cells)
		}
	}
	return out.Flush()
}

func needsQuotes(record *runs.Record, table *sheet.Table) bool {
	headers := table.Headers()
	breaksLine := func(cell string) bool { return strings.ContainsAny(cell, "\t\r\n") }
	for node := range record.Index.Root().All() {
		if node.Kind == tree.Class && slices.ContainsFunc(record.Index.NamesOf(node), breaksLine) {
			return true
		}
	}
	return len(headers) > 0 && strings.HasPrefix(headers[0], `"`) || slices.ContainsFunc(headers, breaksLine) ||
		slices.ContainsFunc(record.Tests, func(test runs.Test) bool {
			hasTexts := len(test.Extra) > 0 || table.Place(sheet.Invalid) >= 0
			return hasTexts && slices.ContainsFunc(table.Cells(&test), breaksLine)
		})
}

// WriteCSV writes a suite with its IDs, steps and results, for spreadsheets and test management tools.
// It always has the given fields. Cells that would run as formulas are guarded.
func WriteCSV(w io.Writer, record *runs.Record, violations map[tree.TestID]string, always ...sheet.Field) error {
	table, err := sheet.NewTable(record, violations, always...)
	if err != nil {
		return err
	}
	if table.Place(sheet.Fingerprint) >= 0 { // a user's own table stays as it is
		table.AddTitles()
	}
	table.AddStates(sheet.Sequence, sheet.State)
	const byteOrderMark = "\uFEFF" // without it, Excel does not read UTF-8
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	writeLine := func(cells []string) {
		for i, cell := range cells {
			cells[i] = sheet.Guard(cell)
		}
		_ = out.Write(cells) // Error reports the first error
	}
	writeLine(table.Headers())
	for i := range record.Tests {
		for _, row := range table.Rows(&record.Tests[i]) {
			writeLine(row.Cells)
		}
	}
	out.Flush()
	return out.Error()
}
