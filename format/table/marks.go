package table

import (
	"cmp"
	"slices"

	"espalier/format/grid"
	"espalier/internal/lazyregexp"
)

func isTick(cell string) bool { return isOneOf(ticks, cell) }

func isMark(cell string) bool {
	return isVoid(cell) || isTick(cell) || isOneOf(yeses, cell) || isOneOf(noes, cell)
}

// markPlaces returns the columns of labels and those of tests. Without numbered headers,
// the tests start where most rows have only marks left.
func (f *frame) markPlaces() (labels, tests []int) {
	if f.series != nil {
		return f.labels(), f.placesAfter(0)
	}
	rows := f.sample()[1:]
	hasMarks := func(at int) bool {
		cells := columnOf(rows, f.places[at])
		if at == 1 { // yes and no are more likely classes here
			return count(withoutVoid(cells), isTick) == len(withoutVoid(cells))
		}
		return 2*count(cells, isMark) > len(cells)
	}
	at := len(f.places)
	for at > 1 && hasMarks(at-1) {
		at--
	}
	return f.places[:at], f.places[at:]
}

// markedGroup is a name with a list for each of its classes.
type markedGroup struct {
	name     cell
	classes  []list
	isAction bool
}

// nameAndClass matches a label that has both, as "Payment: cash".
var nameAndClass = lazyregexp.New(`^([^:：=<>]+?)\s*[:：=]\s*(.+)$`)

// markLabels returns the columns of the names and of the classes. They are the same if there is only one.
// A column before them has blocks, such as conditions and actions; one after them has descriptions.
func (f *frame) markLabels(labels []int, rows []grid.Row) (names, classes int) {
	last := len(labels) - 1
	for last > 1 && !repeatsOrContinues(columnOf(rows, labels[last-1])) {
		last--
	}
	return labels[max(last-1, 0)], labels[last]
}

func repeatsOrContinues(names []string) bool {
	return 3*len(slices.Compact(withoutVoid(names))) <= 2*len(names)
}

// markedGroups gives each class the name that was last seen.
func (f *frame) markedGroups(hasHeader bool, labels, tests []int) (groups []markedGroup) {
	rows := f.body(hasHeader)
	names, classes := f.markLabels(labels, rows[:min(len(rows), sampledRows)])
	areActions := false
	for i := range rows {
		row := &rows[i]
		name, class, isHeading := labelsOf(row, names, classes, f.isHeading(*row, hasHeader, tests))
		for _, place := range labels[:slices.Index(labels, names)+oneIf(isHeading && names != classes)] {
			label := textOf(*row, place)
			areActions = actionsWord.MatchString(label) || areActions && !conditionsWord.MatchString(label)
		}
		if len(groups) == 0 || name.text != "" && !isAlike(name.text, groups[len(groups)-1].name.text) {
			groups = append(groups, markedGroup{name: name, isAction: areActions})
		}
		if last := &groups[len(groups)-1]; !isHeading {
			last.classes = append(last.classes, list{name: class, cells: cellsAt(row, tests)})
		}
	}
	groups = slices.DeleteFunc(groups, func(g markedGroup) bool {
		return len(g.classes) == 0 || g.hasOneRow() && totalLabel.MatchString(g.name.text)
	})
	findLastActions(groups)
	return groups
}

// labelsOf finds a name beside its class, before it in one cell, or as a heading in a row without marks.
func labelsOf(row *grid.Row, names, classes int, isBare bool) (name, class cell, isHeading bool) {
	name, class = cellAt(row, names), cellAt(row, classes)
	switch match := nameAndClass.FindStringSubmatch(class.text); {
	case names == classes && match != nil:
		return name.saying(match[1]), class.saying(match[2]), false
	case names == classes && !isBare && !isAboutTests(class.text):
		return name.saying(""), class, false
	case name.text == class.text:
		class.text = ""
	}
	return name, class, isBare && class.text == ""
}

// findLastActions finds actions that have no label above them. They come after the classifications.
func findLastActions(groups []markedGroup) {
	for i := len(groups) - 1; i > 0; i-- {
		g := &groups[i]
		g.isAction = g.isAction || g.looksLikeActions()
		if !g.isAction && !g.hasOneRow() {
			return
		}
	}
}

func (g markedGroup) hasOneRow() bool { return len(g.classes) == 1 && g.classes[0].name.text == "" }

// looksLikeActions goes by the name, or by several tests with more than one tick. One such test may be a mistake.
func (g markedGroup) looksLikeActions() bool {
	ticked := slices.DeleteFunc(slices.Clone(g.classes), func(class list) bool { return !hasOnlyTicks(class) })
	crowded := 0
	for i := range g.classes[0].cells {
		isTicked := func(class list) bool { return isTick(class.cells[i].text) }
		crowded += oneIf(count(ticked, isTicked) > 1)
	}
	return crowded > 1 || actionsWord.MatchString(g.name.text)
}

// isAboutTests reports whether a label names something about a test besides its classes.
func isAboutTests(label string) bool { return isAboutRuns(label) || actionsWord.MatchString(label) }

// choices returns the class that each test has. It fails with the first cell that is no mark, or a second one.
func (g markedGroup) choices() (choices list, wrong *cell) {
	// Beside circles, a cross means no.
	crossesChoose := !slices.ContainsFunc(g.classes, func(class list) bool {
		return slices.ContainsFunc(class.cells, func(c cell) bool {
			return isTick(c.text) && !isOneOf(crosses, c.text)
		})
	})
	choices.name = g.name
	for _, c := range g.classes[0].cells {
		choices.cells = append(choices.cells, c.saying(""))
	}
	for _, class := range g.classes {
		for i, c := range class.cells {
			isChosen := isOneOf(yeses, c.text) || isTick(c.text) && (crossesChoose || !isOneOf(crosses, c.text))
			if !isMark(c.text) || isChosen && (choices.cells[i].text != "" || class.name.text == "") {
				return list{}, &c
			}
			if isChosen {
				choices.cells[i] = c.saying(class.name.text)
			}
		}
	}
	return choices, nil
}

func (f *frame) headsMarks(tests []int) bool {
	first := textsOf(f.rows[0], tests)
	return f.hasHeader || !f.lacksHeader && (f.series != nil || count(first, isMark) < len(first))
}

func turnMarks(f *frame) (turned, error) {
	labels, tests := f.markPlaces()
	if len(tests) == 0 {
		return turned{}, f.rows[0].Start.Problemf("this table has no column of marks, such as x or ○")
	}
	t := turned{hasHeader: f.headsMarks(tests)}
	var conditions, actions []list
	for _, g := range f.markedGroups(t.hasHeader, labels, tests) {
		choices, wrong := g.choices()
		own := list{name: g.name, cells: g.classes[0].cells}
		switch {
		case g.hasOneRow() && (isAboutRuns(g.name.text) || !g.isAction && !hasOnlyTicks(own)):
			conditions = append(conditions, own)
		case g.hasOneRow():
			actions = append(actions, own)
		case g.isAction:
			actions = append(actions, g.classes...)
		case wrong != nil:
			return turned{}, markError(g, *wrong)
		default:
			for _, class := range g.classes {
				choices.classes = append(choices.classes, class.name)
			}
			conditions = append(conditions, choices)
		}
	}
	t.addTests(f, tests, conditions, actions)
	return t, nil
}

func markError(g markedGroup, wrong cell) error {
	if !isMark(wrong.text) {
		return wrong.position().Problemf("%.60q is not a mark; write x or ○, or leave the cell empty", wrong.text)
	}
	return wrong.position().Problemf("a test needs one class of %.60q, but this mark is a second one or has no "+
		"class beside it; if these rows are expected results, put the heading Actions above them", g.name.text)
}

// hasRowForEachClass reports whether there are marks, and names that span several rows.
func (f *frame) hasRowForEachClass() bool {
	labels, tests := f.markPlaces()
	if len(labels) < 2 || len(tests) == 0 {
		return false
	}
	rows := f.body(f.headsMarks(tests))
	names, _ := f.markLabels(labels, rows)
	isBlock := func(name string) bool { return name == "" || conditionsWord.MatchString(name) }
	return len(rows) > 0 && !isBlock(textOf(rows[0], names)) && repeatsOrContinues(columnOf(rows, names))
}

// fitMarks looks for groups of rows in which each test has one mark.
func fitMarks(f *frame) fit {
	labels, tests := f.markPlaces()
	if len(tests) < 2 {
		return unfit
	}
	hasHeader := f.headsMarks(tests)
	groups := slices.DeleteFunc(f.markedGroups(hasHeader, labels, tests), func(g markedGroup) bool {
		return g.isAction || len(g.classes) < 2
	})
	sound := count(groups, func(g markedGroup) bool {
		choices, wrong := g.choices()
		isFilled := 2*len(withoutVoid(texts(choices.cells))) >= len(tests) || f.series != nil
		return wrong == nil && isFilled && isName(g.name.text) && !conditionsWord.MatchString(g.name.text)
	})
	if sound == 0 || 2*sound < len(groups) {
		return unfit
	}
	isHeaded := f.series != nil || f.corner >= 0 || !hasHeader || textOf(f.rows[0], labels[0]) == ""
	isFlawless := sound == len(groups) && sound > 1 && len(tests) > 2
	return cmp.Or(certainIf(isHeaded && sound > 1), possibleIf(isHeaded || isFlawless))
}
