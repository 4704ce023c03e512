package format

import "espalier/tree/format/grid"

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
