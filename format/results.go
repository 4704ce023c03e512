package format

import (
	"io"
	"os"

	"espalier/format/grid"
	"espalier/format/junit"
	"espalier/format/markup"
	"espalier/tree"
)

// OpenResults returns the sheets of a workbook or table, or else a JUnit report, telling them apart by content.
func OpenResults(path string, options Options) ([]grid.Sheet, *junit.Report, error) {
	data, err := load(path)
	if err != nil {
		return nil, nil, err
	}
	if grid.IsWorkbook(data) {
		sheets, err := grid.ReadWorkbook(path, data)
		return sheets, nil, err
	}
	text, err := decode(path, data, options.Encoding)
	if err != nil {
		return nil, nil, err
	}
	if root := markup.RootName(text); junit.IsRoot(root) || isXML(path, text, root) {
		report, err := readReport(path, text, root)
		return nil, report, err
	}
	sheets, err := grid.ReadText(path, text)
	return sheets, nil, err
}

func readReport(path, text, root string) (*junit.Report, error) {
	if root != "" && !junit.IsRoot(root) {
		return nil, tree.Position{File: path, Line: 1, Column: 1}.Problemf("this XML starts with <%s>, and a JUnit "+
			"report with <testsuites> or <testsuite>; have the test runner write JUnit XML", root)
	}
	report, err := junit.Read(path, text)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	report.Written = info.ModTime()
	return report, nil
}

// IsJUnitReport looks only at the start of a file.
func IsJUnitReport(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, inspected)) // what cannot be read is no report
	text, _ := decodeAs(head, "UTF-8")
	return junit.IsRoot(markup.RootName(text))
}
