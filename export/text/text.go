// Package text writes a suite as tab- or comma-separated text.
package text

import (
	"bufio"
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/sheet"
)

// WriteTSV writes a suite as PICT does: a header, then one line for each test, without quoting.
// Only if a cell has a tab or a line break, or the header starts with a quote, is every cell quoted.
func WriteTSV(w io.Writer, index *tree.Index, suite tree.Suite) error {
	layout := sheet.NewLayout(index, suite)
	quoted := needsQuotes(index, suite, layout.Headers)
	out := bufio.NewWriterSize(w, 1<<16)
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
	writeLine(layout.Headers)
	for _, test := range suite.Tests {
		writeLine(layout.Cells(test))
	}
	return out.Flush()
}

func needsQuotes(index *tree.Index, suite tree.Suite, headers []string) bool {
	breaksLine := func(cell string) bool { return strings.ContainsAny(cell, "\t\r\n") }
	for node := range index.Root().All() {
		if node.Kind == tree.Class && breaksLine(node.Name) {
			return true
		}
	}
	return len(headers) > 0 && strings.HasPrefix(headers[0], `"`) || slices.ContainsFunc(headers, breaksLine) ||
		slices.ContainsFunc(suite.Tests, func(test tree.Test) bool { return slices.ContainsFunc(test.Extra, breaksLine) })
}

// WriteCSV writes a suite with its IDs, for spreadsheets and test management tools.
// Cells that would run as formulas are guarded.
func WriteCSV(w io.Writer, index *tree.Index, suite tree.Suite) error {
	const byteOrderMark = "\uFEFF" // without it, Excel does not read UTF-8
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	layout := sheet.NewLayout(index, suite)
	out, hasOwnIDs := csv.NewWriter(w), layout.HasOwnIDs()
	writeLine := func(id string, cells []string) {
		line := make([]string, 0, len(cells)+1)
		if !hasOwnIDs {
			line = append(line, id)
		}
		for _, cell := range cells {
			line = append(line, sheet.Guard(cell))
		}
		_ = out.Write(line) // Error reports the first error
	}
	writeLine(layout.FreeHeader("ID"), layout.Headers)
	for _, test := range suite.Tests {
		writeLine(test.ID.String(), layout.Cells(test))
	}
	out.Flush()
	return out.Error()
}
