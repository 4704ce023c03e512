package table

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"espalier/format/sheet"
	"espalier/tree"
)

// column is a column with the counts of its cells.
type column struct {
	Column
	field sheet.Field
	// isChosen says that the user gave the column its role.
	isChosen bool
	// values are the different cells, trimmed, in the order in which they first occur.
	values []*value
	byText map[string]*value
	// filled counts the cells that are not empty, and end the rows up to the last of them.
	filled, end int
	// classes has the cells that have been looked up. Zero is an open choice.
	classes map[string]tree.NodeID
	// converted has the classes by what a spreadsheet may make of their names, once that is needed.
	converted map[string][]convertedClass
}

type value struct {
	text            string
	count, firstRow int
	// listed is set for a class that the table names apart from the tests.
	listed *cell
}

func keyOf(cell string) string { return norm.NFC.String(strings.TrimSpace(cell)) }

// count returns how often a cell occurs in the column.
func (c *column) count(cell string) int {
	if v := c.byText[keyOf(cell)]; v != nil {
		return v.count
	}
	return 0
}

// share returns the part of the filled cells that are of some kind. It is 1 if there are none.
func (c *column) share(isOfKind func(cell string) bool) float64 {
	others := 0
	for _, v := range c.values {
		if !isOfKind(v.text) {
			others += v.count
		}
	}
	return 1 - float64(others)/float64(max(c.filled, 1))
}

func (c *column) has(isOfKind func(cell string) bool) bool {
	return slices.ContainsFunc(c.values, func(v *value) bool { return isOfKind(v.text) })
}

// isUnique reports whether at least nine of ten cells are different.
func (c *column) isUnique() bool { return len(c.values)*10 >= c.filled*9 }

// countValues counts the cells of each column. It keeps the roles that the columns have.
func (r *reader) countValues() {
	byPlace := map[int]*column{}
	for _, c := range r.columns {
		c.values = nil
		c.byText = map[string]*value{}
		c.filled = 0
		c.end = 0
		byPlace[c.Place] = c
	}
	columnAt := func(place int) *column {
		if byPlace[place] == nil {
			header := strings.TrimSpace(r.Header.Cell(place))
			byPlace[place] = &column{
				Column:  Column{Place: place, Header: header},
				field:   sheet.FieldOf(header),
				byText:  map[string]*value{},
				classes: map[string]tree.NodeID{},
			}
			r.columns = append(r.columns, byPlace[place])
		}
		return byPlace[place]
	}
	for place, header := range r.Header.Cells {
		if strings.TrimSpace(header) != "" {
			columnAt(place)
		}
	}
	for place, classes := range r.listed {
		for i, class := range classes {
			if key := keyOf(class.text); key != "" {
				columnAt(place).valueOf(key, class.text, 0).listed = &classes[i]
			}
		}
	}
	for i, row := range r.rows {
		for place, cell := range row.Cells {
			if key := keyOf(cell); key != "" && (key != "*" || !r.anyClass) {
				columnAt(place).add(key, cell, i)
			}
		}
	}
	isGone := func(c *column) bool { return c.Header == "" && c.filled == 0 && r.Columns == nil }
	r.columns = slices.DeleteFunc(r.columns, isGone)
	slices.SortFunc(r.columns, func(a, b *column) int { return cmp.Compare(a.Place, b.Place) })
}

func (c *column) valueOf(key, cell string, row int) *value {
	v := c.byText[key]
	if v == nil {
		v = &value{text: strings.TrimSpace(cell)}
		c.byText[key] = v
		c.values = append(c.values, v)
	}
	if v.count == 0 {
		v.firstRow = row
	}
	return v
}

func (c *column) add(key, cell string, row int) {
	c.valueOf(key, cell, row).count++
	c.filled++
	c.end = row + 1
}

// columnAt returns nil for a column that has neither a header nor a cell.
func (r *reader) columnAt(place int) *column {
	byPlace := func(c *column, place int) int { return cmp.Compare(c.Place, place) }
	if i, found := slices.BinarySearchFunc(r.columns, place, byPlace); found {
		return r.columns[i]
	}
	return nil
}

func (r *reader) columnsOf(use Use) []*column {
	return slices.DeleteFunc(slices.Clone(r.columns), func(c *column) bool { return c.Use != use })
}

// positionOf is the place where a value first occurs.
func (r *reader) positionOf(c *column, v *value) tree.Position {
	if v.listed != nil {
		return v.listed.position()
	}
	return r.rows[v.firstRow].Position(c.Place)
}
