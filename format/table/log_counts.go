package table

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"espalier/format/grid"
	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/rule"
)

// logCounter adds up the rows of a log. All its tallies are of sessions, but for rows.
type logCounter struct {
	*reader
	log *tree.Log
	// logColumns is in the order of the tree, so a refinement comes after its class.
	logColumns []*logColumn
	// counts is the column of the sessions, or nil.
	counts  *column
	placeOf []tree.LogPlace // by class
	rules   []tree.Rule

	rows int
	// broken is by rule. classless is for the rows in which no cell names a class.
	broken    []tally
	classless tally

	// These are of the row that is being read.
	values  []*logValue // by column
	choices *tree.Choices
	chosen  []tree.NodeID
	places  []tree.LogPlace
}

// tally counts the sessions that something is true of, and keeps the line of the first.
type tally struct{ sessions, line int }

func (t *tally) add(row *grid.Row, sessions int) {
	if t.sessions == 0 {
		t.line = row.Start.Line
	}
	t.sessions += sessions
}

func newLogCounter(r *reader, file string, chosen map[LogValue]tree.NodeID) (*logCounter, error) {
	rules, err := r.model.EnabledRules()
	if err != nil {
		return nil, err
	}
	c := &logCounter{
		reader:  r,
		placeOf: make([]tree.LogPlace, r.index.IDs()),
		rules:   rules,
		broken:  make([]tally, len(rules)),
		choices: tree.NewChoices(r.index),
	}
	if counts := r.columnsOf(Sessions); len(counts) > 0 {
		c.counts = counts[0]
	}
	columnOf := map[tree.NodeID]*column{}
	for _, column := range r.columnsOf(Classes) {
		columnOf[column.Classification] = column
	}
	matcher := NewMatcher(r.model, r.index)
	var classes []tree.LoggedClass
	for _, classification := range r.index.Classifications() {
		if columnOf[classification.ID] == nil {
			continue
		}
		c.logColumns = append(c.logColumns, newLogColumn(columnOf[classification.ID], matcher, chosen))
		for _, class := range classification.Children {
			c.placeOf[class.ID] = tree.LogPlace(len(classes))
			classes = append(classes, tree.LoggedClass{Classification: classification.ID, Class: class.ID})
		}
	}
	if len(classes) > tree.MaxLoggedClasses {
		return nil, r.Header.Start.Problemf("these columns have %s, and the limit for a log is %s; leave some out",
			wording.Count(len(classes), "class"), wording.Number(tree.MaxLoggedClasses)).
			WithRemedy(tree.ChooseExtraColumns)
	}
	c.log = tree.NewLog(file, classes)
	return c, nil
}

func (c *logCounter) add(row grid.Row) error {
	c.rows++
	if row.Start.Line <= c.Header.Start.Line || c.LeftOutRows[row.Start.Line] != "" || c.isRepeatedHeader(&row) {
		return nil
	}
	c.values = c.values[:0]
	for _, column := range c.logColumns {
		value, err := column.valueIn(&row)
		if err != nil {
			return err
		}
		c.values = append(c.values, value)
	}
	sessions, err := c.sessionsOf(&row)
	if !slices.ContainsFunc(c.values, func(value *logValue) bool { return value.class != 0 }) {
		c.addClassless(&row, sessions) // a note or a row of units needs no count
		return nil
	}
	if err != nil {
		return err
	}
	return c.addSessions(&row, sessions)
}

func (c *logCounter) addClassless(row *grid.Row, sessions int) {
	const cellsOfTotal = 2 // a word and a number
	if c.counts != nil && sessions == c.log.Sessions && row.Filled() <= cellsOfTotal {
		return
	}
	c.classless.add(row, sessions)
	for _, value := range c.values {
		if !value.isEmpty {
			value.add(row, sessions)
		}
	}
}

func (c *logCounter) addSessions(row *grid.Row, sessions int) error {
	c.choices.Forget(c.chosen)
	c.chosen = c.chosen[:0]
	for i, column := range c.logColumns {
		c.addCell(column, c.values[i], row, sessions)
	}
	c.log.Sessions += sessions
	if float64(c.log.Sessions) > tree.MaxWeight {
		return row.Start.Problemf("the sessions add up to more than the limit of %g; scale the counts down",
			tree.MaxWeight)
	}
	c.countPairs(sessions)
	for i := range c.rules {
		if c.choices.Eval(c.rules[i].Expr) == rule.False {
			c.broken[i].add(row, sessions)
		}
	}
	return nil
}

// isRepeatedHeader finds the headers in logs that were joined.
func (c *logCounter) isRepeatedHeader(row *grid.Row) bool {
	first := c.logColumns[0].Place
	return strings.HasSuffix(row.Cell(first), c.Header.Cell(first)) && !slices.ContainsFunc(c.logColumns,
		func(column *logColumn) bool { return strings.Trim(row.Cell(column.Place), " \uFEFF") != column.Header })
}

var (
	thousands    = lazyregexp.New(`^[1-9]\d{0,2}[.,]\d{3}$`)
	withoutMarks = strings.NewReplacer(",", "", ".", "")
)

func (c *logCounter) sessionsOf(row *grid.Row) (int, error) {
	if c.counts == nil {
		return 1, nil
	}
	cell := strings.TrimSpace(row.Cell(c.counts.Place))
	if sessions, err := strconv.ParseUint(cell, 10, 31); err == nil {
		return int(sessions), nil
	}
	digits := cell
	if row.Start.Sheet == "" && thousands.MatchString(cell) { // a count has no decimals
		digits = withoutMarks.Replace(cell)
	}
	digits, _ = decimal.Normalize(digits) // it is empty after an error
	number, isNumber := decimal.Parse(digits)
	if isNumber && number >= 0 && number <= tree.MaxWeight && number == math.Trunc(number) {
		return int(number), nil
	}
	return 0, row.Position(c.counts.Place).Problemf(
		"%q must be a whole number of sessions, from 0 to %g, not %.60q", c.counts.Header, tree.MaxWeight, cell)
}

func (c *logCounter) addCell(column *logColumn, value *logValue, row *grid.Row, sessions int) {
	switch {
	case value.class != 0 && !c.choose(value.class):
		column.misplaced.add(row, sessions)
	case value.isEmpty && !c.choices.Has(c.index.ClassAbove(column.Classification)): // it does not apply
	case value.isEmpty:
		column.empty.add(row, sessions)
	default:
		value.add(row, sessions)
	}
}

// choose chooses a class and those above it. It chooses none, and reports false, if the row has a rival of one.
func (c *logCounter) choose(class tree.NodeID) bool {
	classification := c.index.Parent(class).ID
	if chosen := c.choices.Of(classification); chosen != 0 {
		return chosen == class
	}
	if above := c.index.ClassAbove(class); above != nil && !c.choose(above.ID) {
		return false
	}
	c.choices.Set(classification, class)
	c.chosen = append(c.chosen, class)
	return true
}

func (c *logCounter) countPairs(sessions int) {
	c.places = c.places[:0]
	for _, column := range c.logColumns {
		class := c.choices.Of(column.Classification)
		if class == 0 {
			continue
		}
		c.places = append(c.places, c.placeOf[class])
		counts := c.log.CountsOf(c.placeOf[class])
		for _, place := range c.places {
			counts[place] += sessions
		}
	}
}
