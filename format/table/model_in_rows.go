package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"espalier/format/grid"
	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// namesPlace returns the column with the names of a model's classifications.
func (f *frame) namesPlace() int {
	switch {
	case f.corner >= 0:
		return f.corner
	case f.series != nil:
		return f.distinctLabel()
	}
	return f.places[0]
}

// distinctLabel returns the first label column that has another text in each row, and not an ID if there is a choice.
func (f *frame) distinctLabel() int {
	labels := f.labels()
	data := f.placesAfter(labels[len(labels)-1])
	rows := slices.DeleteFunc(slices.Clone(f.sample()[oneIf(f.series != nil):]), func(row grid.Row) bool {
		return isLone(row) || len(withoutVoid(textsOf(row, data))) == 0
	})
	for _, place := range labels[:len(labels)-1] {
		names := columnOf(rows, place)
		isID := f.series != nil && areNumbered(names)
		if repeats(names) == 0 && !slices.Contains(names, "") && !isID {
			return place
		}
	}
	return labels[len(labels)-1]
}

func areNumbered(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		_, number := numberIn(name)
		return number < 0
	})
}

// classColumns returns the columns that may hold the classes of a model.
func (f *frame) classColumns(names int) []int {
	if f.series == nil && f.classPlaces != nil {
		return f.classPlaces
	}
	return f.placesAfter(names)
}

// listsPlace returns the column whose cells list classes, or -1. A description has commas too, but longer parts.
func (f *frame) listsPlace(names int) int {
	rows := slices.DeleteFunc(slices.Clone(f.sample()), isLone)
	after := f.classColumns(names)
	if f.namesFactors() && len(after) == 1 { // even 10,20 is a list here
		return after[0]
	}
	const mostColumns = 4 // the classes, and a few that describe them
	if f.series != nil || len(after) > mostColumns {
		return -1
	}
	best, bestLength := -1, 0
	for _, place := range after {
		cells := columnOf(rows, place)
		lists := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !isList(cell) })
		if len(lists) == 0 || 2*len(lists) <= len(cells)-1 {
			continue
		}
		text := strings.Join(lists, "")
		parts := 0
		for _, cell := range lists {
			parts += len(splitList(cell))
		}
		if length := len(text) / parts; best < 0 || length < bestLength {
			best, bestLength = place, length
		}
	}
	return best
}

func isList(cell string) bool {
	return len(splitList(cell)) > 1 && !isNumber(cell) && !grouped.MatchString(cell)
}

var enclosed = lazyregexp.New(`^(\{[^{}]*,[^{}]*\}|\[[^\[\]]*,[^\[\]]*\])$`)

// splitList splits a cell at the strongest separator in it, but not within brackets.
func splitList(cell string) []string {
	if enclosed.MatchString(cell) {
		cell = cell[1 : len(cell)-1]
	}
	for _, separators := range []string{"\n", ";；|", ",，、"} {
		if parts := splitAt(cell, separators); len(parts) > 1 {
			return parts
		}
	}
	return withoutEmpty(strings.Split(cell, " / "))
}

func splitAt(cell, separators string) []string {
	var parts []string
	isSpaced := strings.Contains(cell, ", ")
	depth, start := 0, 0
	for i, r := range cell {
		end := i + utf8.RuneLen(r)
		isInNumber := r == ',' && isSpaced && end < len(cell) && unicode.IsDigit(rune(cell[end])) // as in 1,000, 2,000
		switch {
		case strings.ContainsRune("([（", r):
			depth++
		case strings.ContainsRune(")]）", r):
			depth = max(0, depth-1)
		case (depth == 0 || r == '\n') && !isInNumber && strings.ContainsRune(separators, r):
			parts = append(parts, cell[start:i])
			start = end
		}
	}
	return withoutEmpty(append(parts, cell[start:]))
}

func withoutEmpty(parts []string) []string {
	for i, part := range parts {
		part = strings.TrimLeft(strings.TrimSpace(part), "・•")
		parts[i] = strings.TrimSpace(strings.TrimRight(part, ",;、，"))
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// classesByName collects the classes that stand beside each name. Names without any are headings or comments.
func classesByName(rows []grid.Row, names int, classesIn func(*grid.Row) []cell) (t turned) {
	byName := map[string]int{}
	for _, g := range groupsOf(rows, names) {
		var classes []cell
		for _, row := range g.rows {
			if !isLone(*row) || textOf(*row, names) == "" {
				classes = append(classes, classesIn(row)...)
			}
		}
		at, isKnown := byName[simplified(g.name.text)]
		switch {
		case len(classes) == 0:
			t.notef(g.name, "this row is left out, as it holds no class")
		case isKnown:
			t.lists[at].cells = append(t.lists[at].cells, classes...)
		default:
			byName[simplified(g.name.text)] = len(t.lists)
			t.lists = append(t.lists, list{name: g.name, cells: classes})
		}
	}
	return t
}

// classesAcross returns a function for the classes of a row. Dashes after the last one only fill the row.
func (f *frame) classesAcross(names int) func(*grid.Row) []cell {
	lists := f.listsPlace(names)
	places := f.classColumns(names)
	return func(row *grid.Row) (classes []cell) {
		if lists >= 0 {
			for _, class := range splitList(textOf(*row, lists)) {
				classes = append(classes, cell{class, row, lists})
			}
			return classes
		}
		for _, place := range places {
			if class := cellAt(row, place); class.text != "" {
				classes = append(classes, class)
			}
		}
		for len(classes) > 0 && isVoid(classes[len(classes)-1].text) && !slices.Contains(texts(classes), "+") {
			classes = classes[:len(classes)-1]
		}
		return classes
	}
}

// headsRows reports whether the first row is the header of a model in rows, and whether that is certain.
func (f *frame) headsRows(names int) (isHeader, isCertain bool) {
	if f.hasHeader || f.lacksHeader {
		return f.hasHeader, true
	}
	classesIn := f.classesAcross(names)
	first := slices.Compact(texts(classesIn(&f.rows[0])))
	if textOf(f.rows[0], names) == "" || len(first) < 2 {
		return true, true
	}
	isWider := func(row grid.Row) bool { return len(classesIn(&row)) > len(f.series) }
	if f.series == nil || slices.ContainsFunc(f.sample()[1:], isWider) {
		return false, true
	}
	// Items, 1, 2, 3 and Version, v1, v2 may well be classes.
	return true, len(f.stem) > 1 && !strings.EqualFold(f.stem, textOf(f.rows[0], names))
}

func turnModelInRows(f *frame) (turned, error) {
	names := f.namesPlace()
	hasHeader, isCertain := f.headsRows(names)
	if !isCertain {
		return turned{}, f.headerError()
	}
	t := classesByName(f.body(hasHeader), names, f.classesAcross(names))
	t.hasHeader = hasHeader
	return t, nil
}

func fitModelInRows(f *frame) fit {
	names := f.namesPlace()
	hasHeader, isHeaderCertain := f.headsRows(names)
	body := f.body(hasHeader)
	lists := classesByName(body, names, f.classesAcross(names)).lists
	rows := slices.DeleteFunc(body, func(row grid.Row) bool { return isLone(row) && textOf(row, names) != "" })
	isSaid := f.headerSaysModel()
	after := f.placesAfter(names)
	switch at := f.listsPlace(names); {
	case testWord.MatchString(f.stem):
		return unfit
	case !areClassifications(lists):
		mayBeTwoLists := !isHeaderCertain && len(lists) == 1
		return cmp.Or(possibleIf(isSaid), twinIf(mayBeTwoLists))
	case len(rows) > len(lists): // there may be a class in each row instead
		return cmp.Or(certainIf(isSaid && len(f.classColumns(names)) > 1), possibleIf(f.namesFactors()))
	case at >= 0:
		others := slices.DeleteFunc(after, func(place int) bool { return place == at })
		return cmp.Or(certainIf(f.namesFactors() || len(others) == 0), possibleIf(!repeatsDown(rows, others)))
	case isSaid || f.classPlaces != nil:
		return certain
	case f.series != nil:
		corner := textOf(f.rows[0], names)
		return cmp.Or(certainIf(!repeatsDown(rows, after) && (corner == "" || !tree.IsIDHeader(corner))), possible)
	case hasHeader: // it may have one cell for all the classes
		spans := len(slices.Compact(withoutVoid(textsOf(f.rows[0], after)))) < 2
		return cmp.Or(certainIf(spans && f.namesFactors()), possibleIf(spans || f.namesFactors()))
	}
	return f.fitWithoutHeader(lists, rows)
}

// headerSaysModel reports whether the header has words both for the names and for their classes.
func (f *frame) headerSaysModel() bool {
	return f.namesFactors() && (f.classPlaces != nil || f.series != nil)
}

// areClassifications reports whether there are several lists with a name, most with several classes and none twice.
func areClassifications(lists []list) bool {
	isUnfit := func(l list) bool { return !isName(l.name.text) || repeats(texts(l.cells)) > 0 }
	hasSeveral := func(l list) bool { return len(l.cells) > 1 }
	isLevel := func(l list) bool { return classesWord.MatchString(l.name.text) } // beside classes down each column
	return count(lists, isLevel) < len(lists) && len(lists) > 1 &&
		!slices.ContainsFunc(lists, isUnfit) && 2*count(lists, hasSeveral) > len(lists)
}

// repeatsDown reports whether the columns repeat their cells as those of a list of tests do.
func repeatsDown(rows []grid.Row, places []int) bool {
	repeated, filled := 0, 0
	for _, place := range places {
		column := withoutVoid(columnOf(rows, place))
		repeated += repeats(column)
		filled += len(column)
	}
	return 3*repeated > filled
}

// fitWithoutHeader compares the rows with the columns, as either may be the classifications.
func (f *frame) fitWithoutHeader(lists []list, rows []grid.Row) fit {
	if slices.ContainsFunc(lists, func(l list) bool { return endsSentence(l.cells) }) {
		return unfit
	}
	across, down := f.strangersBothWays(lists, rows)
	lacksName, isUneven := f.flawsOfColumns(rows)
	isRagged := lacksName || isUneven && !repeatsDown(rows[1:], f.places)
	last := f.rows[len(f.rows)-1]
	endsColumn := isLone(last) && last.Start.Line == f.rows[len(f.rows)-2].Start.Line+1
	switch {
	case across < down && isRagged && !endsColumn:
		return certain
	case !isRagged && (endsColumn || len(lists[len(lists)-1].cells) < 2):
		return unfit
	}
	// With one cell below the header, a column says nothing about how alike its cells are.
	isTwin := len(rows) == 2 || across == down && !repeatsDown(rows[1:], f.places)
	return cmp.Or(possibleIf(across < down || lacksName || across == down && isRagged), twinIf(isTwin))
}

// strangersBothWays counts the cells that are unlike their neighbours, with the classifications in rows and in columns.
func (f *frame) strangersBothWays(lists []list, rows []grid.Row) (across, down int) {
	across = strangers(columnOf(rows, f.places[0]))
	for _, l := range lists {
		across += strangers(texts(l.cells))
	}
	down = strangers(textsOf(rows[0], f.places))
	for _, place := range f.places {
		down += strangers(columnOf(rows[1:], place))
	}
	return across, down
}

// flawsOfColumns says what speaks against a classification in each column: one without a name,
// or one with a gap or with too few classes.
func (f *frame) flawsOfColumns(rows []grid.Row) (lacksName, isUneven bool) {
	for _, place := range f.places {
		column := columnOf(rows[1:], place)
		filled := len(withoutVoid(column))
		lacksName = lacksName || filled > 0 && isVoid(textOf(rows[0], place))
		isUneven = isUneven || filled < min(2, len(column)) || slices.ContainsFunc(column[:filled], isVoid)
	}
	return lacksName, isUneven
}

// strangers counts the texts that start in another way than most: with a digit, a capital or a small letter.
// The classes of one classification tend to be alike, and so do the names of classifications.
func strangers(texts []string) int {
	var kinds [3]int
	for _, text := range withoutVoid(texts) {
		switch first, _ := utf8.DecodeRuneInString(text); {
		case unicode.IsUpper(first):
			kinds[0]++
		case unicode.IsLetter(first):
			kinds[1]++
		default:
			kinds[2]++
		}
	}
	return kinds[0] + kinds[1] + kinds[2] - slices.Max(kinds[:])
}

func endsSentence(cells []cell) bool { return isSentence(cells[len(cells)-1].text) }
