package table

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
	"espalier/tree"
)

var (
	totalLabel = lazyregexp.New(`(?i)^((grand |sub-?)?totals?|sum|summe|gesamt|count|average|合計|合计|합계)` +
		`( (of )?(tests|test cases|classes|values))?:?$`)
	footer = lazyregexp.New(
		`(?i)^(page \d+( of \d+)?|totals?:? \d.*|\(?\d+ (tests|test cases|rows)( in total)?\)?)$`)
	unitLabel = lazyregexp.New(`(?i)^[(\[]?(units?|einheit(en)?)[)\]]?:?$`)
	bareUnit  = lazyregexp.New(`(?i)^(in )?([mµn]?s|sec|min|h|days|years|[mk]?g|[mck]?m|km/h|m/s|mph|` +
		`m?l|ml/h|°[cf]|[mk]?[vaw]|[kmg]?hz|[kmgt]i?b|bytes|px|pcs|%|[€$£]|eur|usd)$`)
	inBrackets = lazyregexp.New(`^(\[[^\d\]]{1,8}\]|\([^\d)]{1,8}\))$`)
	amount     = lazyregexp.New(`^[-+]?[\d.,: ]*\d ?(%|\pL{1,7})?$`)
)

func isNumber(cell string) bool {
	_, ok := decimal.Parse(cell)
	return ok
}

// leaveOut removes the rows for which kindOf names some other content than classes, unless the user wants them.
func (r *reader) leaveOut(kindOf func(row int) string) {
	kept := make([]grid.Row, 0, len(r.rows))
	for i, row := range r.rows {
		isRead, isChosen := r.options.Rows[row.Start.Line]
		if isChosen && !isRead {
			r.LeftOutRows[row.Start.Line] = "your choice"
		} else if isChosen {
			kept = append(kept, row)
		} else if kind := kindOf(i); kind != "" {
			r.LeftOutRows[row.Start.Line] = kind
			r.noteRemedy(tree.KeepRow, row.Start, "this row is left out, as it holds %s", kind)
		} else {
			kept = append(kept, row)
		}
	}
	if len(kept) < len(r.rows) {
		r.rows = kept
		r.countValues()
	}
}

// otherContent says what a row holds, if it is clearly neither a test nor classes.
func (r *reader) otherContent(i int) string {
	row := r.rows[i]
	switch {
	case isSame(row, r.Header) && row.Filled() > 1:
		return "the header again"
	case isBorder(row) && r.isNotClass(row, firstFilled(row)):
		return "only a line"
	case i == 0 && r.holdsUnits(row):
		return "units"
	case i > 0 && r.holdsTotals(row):
		return "totals"
	case r.holdsComment(i):
		return "a comment"
	}
	return ""
}

func (r *reader) holdsComment(i int) bool {
	const lastRows = 5 // where closing comments are expected
	row := r.rows[i]
	if keyOf(row.Cell(0)) == "#" && keyOf(r.Header.Cell(0)) == "" { // as in Gherkin
		return true
	}
	place, isComment := r.loneText(row)
	above := r.Header
	if i > 0 {
		above = r.rows[i-1]
	}
	closes := i >= len(r.rows)-lastRows && row.Start.Line > above.Start.Line+1
	standsApart := closes || keyOf(above.Cell(place)) == "" || row.Filled() > 1
	return isComment && standsApart || place >= 0 && footer.MatchString(keyOf(row.Cell(place)))
}

// isBorder reports whether a row is part of the frame of a table that was pasted from Markdown or a terminal.
func isBorder(row grid.Row) bool {
	return !slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.Trim(cell, "-=+:` ") != "" }) &&
		slices.ContainsFunc(row.Cells, func(cell string) bool { return len(strings.TrimSpace(cell)) > 2 })
}

// contentWithoutClass says what a row holds, if the roles of the columns show that it is not a test.
func (r *reader) contentWithoutClass(i int) string {
	row := r.rows[i]
	if r.Shape == Model {
		return ""
	}
	if n := r.numbering; n != nil && (n.stateOf(row) > 0 || n.headsStates(r.rows[i:])) {
		return ""
	}
	if i > 0 && r.holdsTotals(row) { // its gap may show only now that the comments are gone
		return "totals"
	}
	if _, isComment := r.loneText(row); isComment && r.headerWidth > 2 {
		return "a comment"
	}
	for _, c := range r.columns {
		if cell := keyOf(row.Cell(c.Place)); cell != "" && (c.Use == Classes || c.field == sheet.ID && r.isExported) {
			return ""
		}
	}
	return "no class"
}

// isNotClass reports whether a cell is not a class, as far as the model or the other rows tell.
func (r *reader) isNotClass(row grid.Row, place int) bool {
	c := r.columnAt(place)
	if c == nil {
		return false
	}
	if r.model == nil {
		return c.count(row.Cell(place)) == 1
	}
	id, err := r.classification(c.Header)
	if err == nil {
		_, err = r.spelledClass(id, row.Cell(place))
	}
	return err != nil
}

func filledPlaces(row grid.Row) (places []int) {
	for place, cell := range row.Cells {
		if strings.TrimSpace(cell) != "" {
			places = append(places, place)
		}
	}
	return places
}

func firstFilled(row grid.Row) int {
	return slices.IndexFunc(row.Cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// loneText returns the place of a row's only text if that is not a class, and else -1.
// It also reports whether it reads like a sentence: it has a space, and most cells of its column are much shorter.
func (r *reader) loneText(row grid.Row) (int, bool) {
	place := firstFilled(row)
	differs := func(cell string) bool {
		return strings.TrimSpace(cell) != "" && (row.Start.Sheet == "" || cell != row.Cells[place])
	}
	if r.headerWidth < 2 || slices.ContainsFunc(row.Cells[place+1:], differs) || !r.isNotClass(row, place) {
		return -1, false
	}
	const compared = 50 // cells; enough to tell their usual length
	text := keyOf(row.Cells[place])
	values := r.columnAt(place).values
	shorter := 0
	for _, v := range values[:min(len(values), compared)] {
		shorter += oneIf(3*len(v.text) < 2*len(text))
	}
	return place, strings.Contains(text, " ") && 3*shorter >= 2*min(len(values)-1, compared)
}

func (r *reader) holdsUnits(row grid.Row) bool {
	places := filledPlaces(row)
	units := 0
	for _, place := range places {
		cell := keyOf(row.Cells[place])
		c := r.columnAt(place)
		switch {
		case cell == "-" || c == nil:
		case !r.isNotClass(row, place):
			return false
		case place == places[0] && unitLabel.MatchString(cell):
			return true
		case c.isUnit(cell, len(places) > 1):
			units++
		default:
			return false
		}
	}
	return units > 0
}

// isUnit reports whether a cell names the unit of its column. hasNeighbours says that its row has other cells.
func (c *column) isUnit(cell string, hasNeighbours bool) bool {
	const numericShare = 0.8 // a column of numbers may have a few words too
	isNumberOrUnit := func(other string) bool { return other == cell || isNumber(other) }
	if bareUnit.MatchString(cell) && c.filled > 1 && c.share(isNumberOrUnit) > numericShare {
		return true
	}
	if !inBrackets.MatchString(cell) {
		return false
	}
	return bareUnit.MatchString(cell[1:len(cell)-1]) || hasNeighbours || c.has(isNumber)
}

// holdsTotals looks for a label followed by amounts. A test of a calculator may start with Sum too,
// so such a row must also differ from a test in some way.
func (r *reader) holdsTotals(row grid.Row) bool {
	if !r.isLabelledTotal(row) {
		return false
	}
	first := firstFilled(row)
	saysTotal := strings.Contains(strings.ToLower(row.Cells[first]), "total")
	return saysTotal || r.model != nil || r.columnAt(first).field == sheet.ID || r.hasGap(row)
}

func (r *reader) isLabelledTotal(row grid.Row) bool {
	first := firstFilled(row)
	label := keyOf(row.Cells[first])
	if !totalLabel.MatchString(label) {
		return false
	}
	isOther := func(cell string) bool {
		return keyOf(cell) != "" && keyOf(cell) != label && !amount.MatchString(keyOf(cell))
	}
	isSubtotal := strings.HasPrefix(strings.ToLower(label), "sub")
	return (isSubtotal || r.isNotClass(row, first)) && !slices.ContainsFunc(row.Cells, isOther)
}

// hasGap reports whether a row is the only one without a cell in some column.
func (r *reader) hasGap(row grid.Row) bool {
	return slices.ContainsFunc(r.columns, func(c *column) bool {
		return c.filled == len(r.rows)-1 && keyOf(row.Cell(c.Place)) == ""
	})
}

// checkLastRow asks about a last row that may as well hold totals as a test.
func (r *reader) checkLastRow() error {
	row := r.rows[len(r.rows)-1]
	if r.Shape != Tests || r.model != nil || r.isExported || len(r.rows) < 3 || r.options.Rows[row.Start.Line] {
		return nil
	}
	isClass := func(place int) bool { return !isNumber(keyOf(row.Cells[place])) || !r.isNotClass(row, place) }
	hasOnlyAmounts := r.options.Shape == "" && r.hasGap(row) && !slices.ContainsFunc(filledPlaces(row), isClass)
	if r.isLabelledTotal(row) || hasOnlyAmounts {
		return row.Start.Problemf("this row may be a test, or hold totals").WithRemedy(tree.DecideRow)
	}
	return nil
}

// leaveOutNextTable ends the table where another one starts: after an empty line and a title,
// at a row whose cells are all new to their columns.
func (r *reader) leaveOutNextTable() {
	standsApart := false
	for i := 1; i < len(r.rows)-1; i++ {
		row, above := r.rows[i], r.rows[i-1]
		followsTitle := standsApart && isLone(above)
		standsApart = followsTitle || row.Start.Line > above.Start.Line+1
		if !followsTitle || isLone(row) || isSame(row, r.Header) || r.options.Rows[row.Start.Line] {
			continue
		}
		isClass := func(place int) bool { return isNumber(textOf(row, place)) || !r.isNew(row, place) }
		if slices.ContainsFunc(filledPlaces(row), isClass) {
			continue
		}
		for isLone(r.rows[i-1]) && i > 1 {
			i--
		}
		r.noteRemedy(tree.ChooseHeader, row.Start, "another table starts here, and is left out")
		for _, other := range r.rows[i:] {
			r.LeftOutRows[other.Start.Line] = "another table"
		}
		r.rows = r.rows[:i]
		r.columns = nil
		r.countValues()
		return
	}
}

// isNew reports whether no other row has the same cell in a column.
func (r *reader) isNew(row grid.Row, place int) bool {
	c := r.columnAt(place)
	return c != nil && c.count(row.Cell(place)) == 1
}

// dropAllpairsMarks removes the ~ that the tool Allpairs puts before a class where any other would do as well.
func (r *reader) dropAllpairsMarks() {
	if len(r.columns) == 0 || r.columns[0].Header != "case" || r.columns[len(r.columns)-1].Header != "pairings" {
		return
	}
	r.rows = slices.Clone(r.rows)
	for i, row := range r.rows {
		r.rows[i].Cells = slices.Clone(row.Cells)
		for place, cell := range row.Cells {
			r.rows[i].Cells[place] = strings.TrimPrefix(cell, "~")
		}
	}
	r.countValues()
}
