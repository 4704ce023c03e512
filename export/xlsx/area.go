package xlsx

import (
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// place is a cell. Columns and rows count from 1.
type place struct{ column, row int }

func columnName(column int) string {
	name, _ := excelize.ColumnNumberToName(column) // a table that is too wide is refused beforehand
	return name
}

func (p place) String() string { return columnName(p.column) + strconv.Itoa(p.row) }

func (p place) absolute() string { return "$" + columnName(p.column) + "$" + strconv.Itoa(p.row) }

// on returns the reference by which other sheets and charts know the cell.
func (p place) on(sheet string) string { return sheet + "!" + p.absolute() }

// area is a rectangle of cells.
type area struct{ first, last place }

func columnArea(column, firstRow, lastRow int) area {
	return area{place{column, firstRow}, place{column, lastRow}}
}

func (a area) String() string { return a.first.String() + ":" + a.last.String() }

func (a area) on(sheet string) string { return a.first.on(sheet) + ":" + a.last.absolute() }

// quoted writes a text as part of a formula.
func quoted(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }
