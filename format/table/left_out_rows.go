package table

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/internal/decimal"
	"espalier/tree"
)

var (
	totalLabel = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|sum|summe|gesamt|count|average)` +
		`( (of )?(tests|test cases|classes|values))?:?$`)
	footer = regexp.MustCompile(
		`(?i)^(page \d+( of \d+)?|totals?:? \d.*|\(?\d+ (tests|test cases|rows)( in total)?\)?)$`)
	unitLabel = regexp.MustCompile(`(?i)^[(\[]?(units?|einheit(en)?)[)\]]?:?$`)
	bareUnit  = regexp.MustCompile(`(?i)^(in )?([mµn]?s|sec|min|h|days|years|[mk]?g|[mck]?m|km/h|m/s|mph|` +
		`m?l|ml/h|°[cf]|[mk]?[vaw]|[kmg]?hz|[kmgt]i?b|bytes|px|pcs|%|[€$£]|eur|usd)$`)
	inBrackets = regexp.MustCompile(`^(\[[^\d\]]{1,8}\]|\([^\d)]{1,8}\))$`)
	amount     = regexp.MustCompile(`^[-+]?[\d.,: ]*\d ?(%|\pL{1,7})?$`)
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
	const lastRows = 5 // where totals and closing comments are expected
	row := r.rows[i]
	isNearEnd := i >= len(r.rows)-lastRows
	switch {
	case isSame(row, r.Header) && row.Filled() > 1:
		return "the header again"
	case isBorder(row) && r.isNotClass(row, firstFilled(row)):
		return "only a line"
	case i == 0 && r.holdsUnits(row):
		return "units"
	case i > 0 && r.holdsTotals(row, isNearEnd):
		return "totals"
	}
	place, isSentence := r.loneText(row)
	above := r.Header
	if i > 0 {
		above = r.rows[i-1]
	}
	followsGap := row.Start.Line > above.Start.Line+1
	standsApart := followsGap && isNearEnd || keyOf(above.Cell(place)) == "" || row.Filled() > 1
	if isSentence && standsApart || place >= 0 && footer.MatchString(keyOf(row.Cell(place))) {
		return "a comment"
	}
	return ""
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
	if _, isSentence := r.loneText(row); isSentence && r.headerWidth > 2 {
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

// holdsTotals looks for a label followed by amounts. That may also be a test of a calculator,
// so without a model the amounts must add up, or the row must have a gap.
func (r *reader) holdsTotals(row grid.Row, isNearEnd bool) bool {
	first := firstFilled(row)
	label := keyOf(row.Cells[first])
	if !isNearEnd && !strings.Contains(strings.ToLower(label), "total") {
		return false
	}
	places := filledPlaces(row)
	addsUp := func(place int) bool { return r.addsUp(row, place) }
	hasGap := slices.ContainsFunc(r.columns, func(c *column) bool {
		return c.filled == len(r.rows)-1 && keyOf(row.Cell(c.Place)) == ""
	})
	if !totalLabel.MatchString(label) {
		isNotTotal := func(place int) bool { return !addsUp(place) || !r.isNotClass(row, place) }
		return isNearEnd && hasGap && !slices.ContainsFunc(places, isNotTotal)
	}
	amounts := slices.DeleteFunc(places, func(place int) bool { return keyOf(row.Cells[place]) == label })
	isSubtotal := strings.HasPrefix(strings.ToLower(label), "sub")
	isNotAmount := func(place int) bool { return !amount.MatchString(keyOf(row.Cells[place])) }
	if !isSubtotal && !r.isNotClass(row, first) || slices.ContainsFunc(amounts, isNotAmount) {
		return false
	}
	cannotBeTest := r.model != nil || r.columnAt(first).field == sheet.ID
	if cannotBeTest || len(amounts) > 0 && (hasGap || isSubtotal) || slices.ContainsFunc(amounts, addsUp) {
		return true
	}
	r.noteRemedy(tree.SkipRow, row.Start, "this row is read like the others, although it may hold totals")
	return false
}

// addsUp reports whether a cell is the sum or the count of the others in its column.
func (r *reader) addsUp(row grid.Row, place int) bool {
	total, ok := decimal.Parse(row.Cells[place])
	c := r.columnAt(place)
	if !ok || c.filled < 3 {
		return false
	}
	sum := -total // the loop adds the total itself too
	for _, v := range c.values {
		number, _ := decimal.Parse(v.text)
		sum += number * float64(v.count)
	}
	isOtherNumber := func(cell string) bool { return isNumber(cell) && cell != keyOf(row.Cells[place]) }
	isCount := total == float64(c.filled-1) && !c.has(isOtherNumber)
	const roundingError = 1e-9
	return isCount || math.Abs(sum-total) <= roundingError*math.Abs(total)
}
