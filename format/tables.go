package format

import (
	"espalier/format/grid"
	"espalier/format/table"
)

// OpenGrid returns the cells of an xlsx, CSV or TSV file, telling them apart by content.
func OpenGrid(path string, options Options) ([]grid.Sheet, error) {
	data, err := load(path)
	if err != nil {
		return nil, err
	}
	if grid.IsWorkbook(data) {
		return grid.ReadWorkbook(path, data)
	}
	text, err := decode(path, data, options.Encoding)
	if err != nil {
		return nil, err
	}
	return grid.ReadText(path, text)
}

func readWorkbook(path string, data []byte, options Options) (File, error) {
	sheets, err := grid.ReadWorkbook(path, data)
	if err != nil {
		return File{}, err
	}
	return ReadTable(path, sheets, options)
}

func readTextTable(path, text string, options Options) (File, error) {
	sheets, err := grid.ReadText(path, text)
	if err != nil {
		return File{}, err
	}
	return ReadTable(path, sheets, options)
}

// ReadTable reads one of the sheets of a file, as tests or as a model.
func ReadTable(path string, sheets []grid.Sheet, options Options) (File, error) {
	reading, err := table.Read(rootOf(path), sheets, options.Model, options.Table)
	if err != nil {
		return File{Table: reading}, err
	}
	file := File{Kind: Table, Document: reading.Document, Notes: reading.Notes, Table: reading}
	if !reading.Shape.HasTests() || options.Table.ClassesOnly {
		file.Kind = TableOfClasses
	}
	file.Account = account(path, file, options.Model) + " · " + reading.Used()
	return file, nil
}
