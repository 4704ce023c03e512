package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/tree"
)

func cellsAt(row *grid.Row, places []int) []cell {
	cells := make([]cell, len(places))
	for i, place := range places {
		cells[i] = cellAt(row, place)
	}
	return cells
}

// testNamesPlace returns the column that names the rows of a table with a test in each column.
func (f *frame) testNamesPlace() int {
	if len(f.places) == 2 {
		return f.places[0]
	}
	return f.distinctLabel()
}

// headsTests reports whether the first row names the tests, and whether that is certain.
func (f *frame) headsTests(names int, tests []int) (isHeader, isCertain bool) {
	name := textOf(f.rows[0], names)
	switch {
	case f.hasHeader || f.lacksHeader:
		return f.hasHeader, true
	case f.series != nil || name == "" || tree.IsIDHeader(name) || sheet.FieldOf(name) == sheet.Name:
		return true, true
	}
	first := textsOf(f.rows[0], tests)
	return false, repeats(first) > 0 || slices.ContainsFunc(first, isVoid)
}

// block is a run of rows under one label, which is a heading or stands in a column before the names.
type block struct {
	label string
	rows  []list
}

func (f *frame) blocks(t *turned, names int, tests []int) []block {
	rows := f.body(t.hasHeader)
	blocks := []block{{}}
	for i := range rows {
		label := ""
		isHeading := f.isHeading(rows[i], t.hasHeader, tests)
		if isHeading {
			label = textOf(rows[i], firstFilled(rows[i]))
			t.noteHeading(&rows[i])
		} else if first := f.places[0]; first != names && !areNumbered([]string{textOf(rows[i], first)}) {
			label = textOf(rows[i], first)
		}
		if label != "" && label != blocks[len(blocks)-1].label {
			blocks = append(blocks, block{label: label})
		}
		if last := &blocks[len(blocks)-1]; !isHeading {
			last.rows = append(last.rows, list{name: cellAt(&rows[i], names), cells: cellsAt(&rows[i], tests)})
		}
	}
	return blocks
}

// conditionsAndActions splits the rows. The actions start at a label that says so, or are the second
// of two blocks in a table of yes and no. Otherwise they are the last rows, if those look like actions.
func (f *frame) conditionsAndActions(t *turned, names int, tests []int) (conditions, actions []list) {
	blocks := f.blocks(t, names, tests)
	filled := slices.DeleteFunc(slices.Clone(blocks), func(b block) bool { return len(b.rows) == 0 })
	hasTwoHalves := len(filled) == 2 && isYesOrNo(filled[0].rows)
	areActions := false
	for _, b := range blocks {
		areActions = areActions || actionsWord.MatchString(b.label) || hasTwoHalves && len(conditions) > 0
		areActions = areActions && !conditionsWord.MatchString(b.label)
		for _, row := range b.rows {
			if areActions && !isAboutRuns(row.name.text) {
				actions = append(actions, row)
			} else {
				conditions = append(conditions, row)
			}
		}
	}
	headsConditions := conditionsWord.MatchString(textOf(f.rows[0], names))
	isAction := func(l list) bool {
		return !isAboutRuns(l.name.text) && (hasOnlyTicks(l) || headsConditions && actionsWord.MatchString(l.name.text))
	}
	end := len(conditions)
	for end > 0 && (isAction(conditions[end-1]) || isAboutRuns(conditions[end-1].name.text)) {
		end--
	}
	if len(actions) > 0 || end == 0 {
		return conditions, actions
	}
	actions = slices.DeleteFunc(slices.Clone(conditions[end:]), func(l list) bool { return !isAction(l) })
	return append(conditions[:end], slices.DeleteFunc(conditions[end:], isAction)...), actions
}

// isYesOrNo reports whether all rows make do with the same two letters.
func isYesOrNo(rows []list) bool {
	var letters []string
	for _, row := range rows {
		letters = append(letters, withoutVoid(texts(row.cells))...)
	}
	slices.Sort(letters)
	letters = slices.Compact(letters)
	return len(letters) == 2 && utf8.RuneCountInString(letters[0]+letters[1]) == 2
}

// isHeading reports whether a row says nothing about any test.
func (f *frame) isHeading(row grid.Row, hasHeader bool, tests []int) bool {
	cells := textsOf(row, tests)
	return isLone(row) && firstFilled(row) < tests[0] || strings.Join(cells, "") == "" ||
		hasHeader && slices.Equal(cells, textsOf(f.rows[0], tests))
}

func (t *turned) noteHeading(row *grid.Row) {
	heading := cellAt(row, firstFilled(*row))
	if !actionsWord.MatchString(heading.text) && !conditionsWord.MatchString(heading.text) {
		t.notef(heading, "this row is left out, as it has nothing for any test")
	}
}

// isAboutRuns reports whether a row has what testers enter, which is neither a condition nor an action.
func isAboutRuns(name string) bool { return slices.Contains(sheet.ResultFields, sheet.FieldOf(name)) }

// hasOnlyTicks reports whether a row has one kind of tick for some tests, and nothing for the others.
func hasOnlyTicks(l list) bool {
	marks := slices.Compact(withoutVoid(texts(l.cells)))
	return len(marks) == 1 && isTick(marks[0])
}

// addTests adds the IDs in front of the conditions, and the actions behind them as expected results.
func (t *turned) addTests(f *frame, tests []int, conditions, actions []list) {
	if t.hasHeader {
		corner := cellAt(&f.rows[0], f.places[0])
		ids := list{name: corner.saying(string(sheet.ID)), cells: cellsAt(&f.rows[0], tests)}
		for i := range ids.cells { // a form may have more columns than tests
			if !slices.ContainsFunc(conditions, func(l list) bool { return l.cells[i].text != "" }) {
				ids.cells[i].text = ""
			}
		}
		if repeats(texts(ids.cells)) == 0 {
			t.lists = append(t.lists, ids)
		}
	}
	t.lists = append(t.lists, conditions...)
	if len(actions) == 0 {
		return
	}
	expected := list{name: actions[0].name.saying(string(sheet.Expected))}
	for i := range tests {
		var parts []string
		for _, action := range actions {
			parts = append(parts, action.expectation(i))
		}
		expected.cells = append(expected.cells, actions[0].cells[i].saying(strings.Join(withoutVoid(parts), "; ")))
	}
	t.lists = append(t.lists, expected)
	t.notef(actions[0].name, "read as expected results, and not as classifications: %s", listed(namesOf(actions)))
}

func namesOf(lists []list) (names []string) {
	for _, l := range lists {
		names = append(names, l.name.text)
	}
	return names
}

// expectation says what the row of an action expects of a test.
func (l list) expectation(test int) string {
	text := l.cells[test].text
	switch {
	case isVoid(text):
		return ""
	case l.name.text == "" || actionsWord.MatchString(l.name.text):
		return text
	case isTick(text) && (!isOneOf(crosses, text) || hasOnlyTicks(l)):
		return l.name.text
	}
	return l.name.text + ": " + text
}

func turnTestsInColumns(f *frame) (turned, error) {
	names := f.testNamesPlace()
	tests := f.placesAfter(names)
	hasHeader, isCertain := f.headsTests(names, tests)
	if !isCertain {
		return turned{}, f.headerError()
	}
	t := turned{hasHeader: hasHeader}
	conditions, actions := f.conditionsAndActions(&t, names, tests)
	isNoted := false
	for _, l := range conditions {
		isTicked := hasOnlyTicks(l)
		hasSigns := slices.Contains(texts(l.cells), "+")
		for i, c := range l.cells {
			switch {
			case isTicked && isVoid(c.text): // no tick is a choice too
				l.cells[i].text = "-"
			case !hasSigns && c.text != "" && isVoid(c.text):
				l.cells[i].text = ""
				if !isNoted {
					t.notef(c, "a dash is read as an open choice, here and in the other cells")
				}
				isNoted = true
			}
		}
	}
	t.addTests(f, tests, conditions, actions)
	return t, nil
}

// fitTestsInColumns looks for classes that repeat along the rows, and not down the columns.
// Where all have the same ones, such as Y and N, it looks at which side the tests are numbered.
func fitTestsInColumns(f *frame) fit {
	names := f.testNamesPlace()
	tests := f.placesAfter(names)
	if len(tests) < 2 {
		return unfit
	}
	hasHeader, isCertain := f.headsTests(names, tests)
	mayNameColumns := !isCertain || f.hasHeader && f.corner < 0 && f.series == nil
	if mayNameColumns {
		tests = f.withoutAlike(tests)
	}
	conditions, _ := f.conditionsAndActions(&turned{hasHeader: hasHeader || !isCertain}, names, tests)
	labels := namesOf(conditions)
	if len(conditions) < 2 || repeats(labels) > 0 || 3*count(labels, isName) < 2*len(labels) {
		return unfit
	}
	switch {
	case count(conditions, hasOnlyTicks) == len(conditions): // they may be classes that lack their classifications
		return possibleIf(f.series != nil || f.corner >= 0)
	case testWord.MatchString(f.stem):
		return certain
	case f.corner >= 0 || f.series != nil:
		return f.fitUnderHeader(conditions)
	case mayNameColumns:
		return fitAgainstColumns(conditions, hasHeader)
	}
	return fitByRepeats(conditions, hasHeader)
}

// fitAgainstColumns is for a table whose first row may as well name classifications, so it is never certain.
func fitAgainstColumns(conditions []list, hasHeader bool) fit {
	across, down := confined(conditions)
	isLikely := across > down || down == 0 && !hasHeader && !areNumbered(namesOf(conditions))
	return possibleIf(isLikely && mostRepeat(conditions) && len(conditions[0].cells) > 2)
}

func hasRepeats(l list) bool { return repeats(texts(l.cells)) > 0 }

func mostRepeat(lists []list) bool { return 2*count(lists, hasRepeats) >= len(lists) }

// fitUnderHeader is for a header that a model in rows may have too. Such a model repeats nothing in a row.
func (f *frame) fitUnderHeader(conditions []list) fit {
	across, down := confined(conditions)
	isClear := down <= across && (f.corner >= 0 || across > 0 || !areNumbered(namesOf(conditions)))
	return cmp.Or(certainIf(isClear && slices.ContainsFunc(conditions, hasRepeats)), possibleIf(mostRepeat(conditions)))
}

// fitByRepeats is for a table whose first row has the IDs of tests, or is no header at all.
func fitByRepeats(conditions []list, hasHeader bool) fit {
	across, down := confined(conditions)
	hasSeveral := len(conditions[0].cells) > 2
	if across > down && mostRepeat(conditions) {
		return cmp.Or(certainIf(down == 0 && hasSeveral), possibleIf(hasSeveral || !hasHeader))
	}
	return possibleIf(!hasHeader && hasRepeats(conditions[0]) && down <= across)
}

// withoutAlike leaves out the columns that start as an earlier one does. Classifications
// often have the same classes, such as yes and no, which would look like repeats along the rows.
func (f *frame) withoutAlike(places []int) []int {
	top := f.rows[1:min(len(f.rows), 3)]
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(places), func(place int) bool {
		start := strings.Join(columnOf(top, place), "\n")
		isSeen := seen[start]
		seen[start] = true
		return isSeen
	})
}

// confined counts the cells whose text repeats in one list only, and those whose text repeats for one test only.
func confined(lists []list) (across, down int) {
	type spread struct {
		list, test, cells    int
		inOneList, inOneTest bool
	}
	spreads := map[string]*spread{}
	for n, l := range lists {
		for i, c := range l.cells {
			s := spreads[c.text]
			if s == nil {
				s = &spread{list: n, test: i, inOneList: true, inOneTest: true}
				spreads[c.text] = s
			}
			s.cells++
			s.inOneList = s.inOneList && s.list == n
			s.inOneTest = s.inOneTest && s.test == i
		}
	}
	for text, s := range spreads {
		if s.cells > 1 && !isVoid(text) {
			across += s.cells * oneIf(s.inOneList)
			down += s.cells * oneIf(s.inOneTest)
		}
	}
	return across, down
}
