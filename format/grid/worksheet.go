package grid

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"espalier/tree"
)

// maxColumns is the last column of a sheet, XFD.
const maxColumns = 16_384

// worksheet reads one sheet of a workbook.
type worksheet struct {
	*workbook
	sheet *Sheet
	// at is the cell that was read last.
	at tree.Position
	// cells is the row so far.
	cells []string
	width int
}

func (w *worksheet) read(s *scanner) error {
	w.at = tree.Position{File: w.file, Sheet: w.sheet.Name}
	for s.next() {
		var err error
		switch {
		case s.opens("c"):
			err = w.readCell(s)
		case s.opens("row"):
			line, _ := strconv.Atoi(string(s.attributeNamed("r"))) // it may be left out
			w.at.Line = max(line, w.at.Line+1)
			w.at.Column = 0
		case s.closes("row"):
			err = w.endRow()
		case s.opens("mergeCell"):
			err = w.fillMerged(s.attributeNamed("ref"))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *worksheet) countCells(cells int) error {
	w.cellsLeft -= cells
	if w.cellsLeft < 0 {
		return w.tooManyCells(w.at)
	}
	return nil
}

func (w *worksheet) endRow() error {
	row := Row{Cells: w.cells, Start: w.at}
	w.cells = w.cells[:0]
	if row.Filled() > 0 {
		row.Cells = slices.Clone(row.Cells)
		row.Start.Column = 1
		w.width = max(w.width, len(row.Cells))
		w.sheet.Rows = append(w.sheet.Rows, row)
	}
	return w.countCells(len(row.Cells))
}

// cellType is how a cell's value is stored.
type cellType int

const (
	numberCell cellType = iota
	sharedCell
	textCell
	booleanCell
	isoDateCell
)

func cellTypeOf(attribute []byte) cellType {
	switch string(attribute) {
	case "n":
		return numberCell
	case "s":
		return sharedCell
	case "b":
		return booleanCell
	case "d":
		return isoDateCell
	}
	return textCell
}

func (w *worksheet) readCellTag(s *scanner) (kind cellType, format numberFormat) {
	w.at.Column++
	for name, value := s.attribute(); len(name) > 0; name, value = s.attribute() {
		switch string(name) {
		case "r":
			w.at.Column, _ = parseReference(value)
		case "t":
			kind = cellTypeOf(value)
		case "s":
			if style, err := strconv.Atoi(string(value)); err == nil && style >= 0 && style < len(w.styles) {
				format = w.styles[style]
			}
		}
	}
	return kind, format
}

func (w *worksheet) readCell(s *scanner) error {
	kind, format := w.readCellTag(s)
	if w.at.Column < 1 || w.at.Column > maxColumns {
		return fmt.Errorf("a cell in row %d of %q is in no column", w.at.Line, w.sheet.Name)
	}
	var text string
	var isFormula, hasValue bool
	for !s.closes("c") && s.next() {
		switch {
		case s.closes("v"):
			hasValue = kind == textCell || s.isEnd && len(s.before) > 0
			if hasValue && s.isEnd {
				var err error
				text, err = w.value(s, kind, format)
				if err != nil {
					return err
				}
			}
		case s.opens("is"):
			text = s.richText("is")
		case s.opens("f"):
			isFormula = true
		}
	}
	if text != "" {
		w.cells = widened(w.cells, w.at.Column)
		w.cells[w.at.Column-1] = text
	} else if isFormula && !hasValue {
		w.sheet.Uncomputed = append(w.sheet.Uncomputed, w.at)
		const cellsPerPosition = 3 // a position takes as much memory as so many cells
		return w.countCells(cellsPerPosition)
	}
	return nil
}

func widened(cells []string, width int) []string {
	return append(cells, make([]string, max(0, width-len(cells)))...)
}

func (w *worksheet) value(s *scanner, kind cellType, format numberFormat) (string, error) {
	switch kind {
	case sharedCell:
		i, err := strconv.Atoi(string(bytes.TrimSpace(s.before)))
		if err != nil || i < 0 || i >= len(w.strings) {
			return "", fmt.Errorf("the text of %s is missing", w.at)
		}
		return w.strings[i], nil
	case booleanCell:
		isTrue, _ := strconv.ParseBool(s.text())
		return booleanText(isTrue), nil
	case isoDateCell:
		return isoDateText(s.text()), nil
	case numberCell:
		if number, err := strconv.ParseFloat(string(s.before), 64); err == nil {
			return format.text(number, w.is1904), nil
		}
	}
	return strings.ToValidUTF8(unescapeUnits(s.text()), "\uFFFD"), nil
}

// parseReference reads B7. What it cannot read is 0.
func parseReference(reference []byte) (column, line int) {
	i := 0
	for ; i < len(reference) && reference[i] >= 'A' && reference[i] <= 'Z' && column <= maxColumns; i++ {
		column = column*26 + int(reference[i]-'A') + 1
	}
	line, _ = strconv.Atoi(string(reference[i:]))
	return column, line
}

// fillMerged copies the first cell of a range into its empty ones. It adds no rows or columns to the sheet.
func (w *worksheet) fillMerged(reference []byte) error {
	first, last, _ := bytes.Cut(reference, []byte(":"))
	left, top := parseReference(first)
	right, bottom := parseReference(last)
	rows := w.sheet.Rows
	byLine := func(row Row, line int) int { return cmp.Compare(row.Start.Line, line) }
	i, found := slices.BinarySearchFunc(rows, top, byLine)
	if !found || rows[i].Cell(left-1) == "" {
		return nil
	}
	text := rows[i].Cell(left - 1)
	right = min(right, w.width)
	w.at = rows[i].Position(left - 1)
	for ; i < len(rows) && rows[i].Start.Line <= bottom; i++ {
		if err := w.countCells(max(1, right-min(left, len(rows[i].Cells)))); err != nil {
			return err
		}
		rows[i].Cells = widened(rows[i].Cells, right)
		for column := left - 1; column < right; column++ {
			rows[i].Cells[column] = cmp.Or(rows[i].Cells[column], text)
		}
	}
	return nil
}
