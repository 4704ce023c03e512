package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"espalier/format/grid"
	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
	"espalier/internal/wording"
	"espalier/tree"
)

// MaxLogValues is how many different cells a log may have in the column of a classification.
const MaxLogValues = 20_000

// logColumn is a column of a log that holds classes.
type logColumn struct {
	Column
	matcher *Matcher
	classes []*tree.Node
	chosen  map[LogValue]tree.NodeID
	// spelled has the classes by each simplified name, alias and concrete value. ranges is in the order of classes.
	spelled map[string][]tree.NodeID
	ranges  []numberRange

	// values is in the order in which they first occur. Cells that differ only in spaces share one.
	values []*logValue
	byCell map[string]*logValue
	// misplaced is for the classes of a refinement in sessions to which that does not apply.
	empty, misplaced tally
}

type logValue struct {
	text  string
	class tree.NodeID
	// isGuess says that the text is not a name of the class, but one of its values or a number in its range.
	isEmpty, isGuess, isChosen bool
	tally
}

func newLogColumn(c *column, matcher *Matcher, chosen map[LogValue]tree.NodeID) *logColumn {
	l := &logColumn{
		Column:  c.Column,
		matcher: matcher,
		classes: matcher.reader.index.Node(c.Classification).Children,
		chosen:  chosen,
		spelled: map[string][]tree.NodeID{},
		byCell:  map[string]*logValue{},
	}
	for _, class := range l.classes {
		l.ranges = append(l.ranges, rangeNamed(class.Name))
		for _, name := range slices.Concat([]string{class.Name}, class.Aliases, class.Values) {
			if key := simplified(name); !slices.Contains(l.spelled[key], class.ID) {
				l.spelled[key] = append(l.spelled[key], class.ID)
			}
		}
	}
	return l
}

func (c *logColumn) valueIn(row *grid.Row) (*logValue, error) {
	cell := row.Cell(c.Place)
	if value := c.byCell[cell]; value != nil {
		return value, nil
	}
	if len(c.byCell) >= MaxLogValues {
		problem := row.Position(c.Place).Problemf("the column %q has more than the limit of %s different values; "+
			"replace them with their classes, or leave it out", c.Header, wording.Number(MaxLogValues))
		return nil, problem.WithRemedy(tree.ChooseExtraColumns)
	}
	cell = strings.Clone(cell) // or it would keep its whole row
	text := keyOf(cell)
	if c.byCell[text] == nil {
		value := c.match(text)
		if value.class == 0 && isUndecoded(text) {
			return nil, undecodedError(row.Position(c.Place))
		}
		c.byCell[text] = value
		c.values = append(c.values, value)
	}
	c.byCell[cell] = c.byCell[text]
	return c.byCell[cell], nil
}

// isUndecoded is asked only of the cells that matter, as the other columns of a log often have stray bytes.
func isUndecoded(cell string) bool { return strings.ContainsRune(cell, utf8.RuneError) }

func undecodedError(at tree.Position) error {
	problem := at.Problemf("this cell cannot be read as text; save the file as UTF-8, or name its encoding")
	return problem.WithRemedy(tree.ChooseEncoding)
}

// nothing is what databases and scripts write for an empty cell.
var nothing = slices.Concat(notApplicable, []string{"", "*", "null", `\N`, "nan", "(not set)"})

func (c *logColumn) match(text string) *logValue {
	value := &logValue{text: text}
	value.class, value.isChosen = c.chosen[LogValue{c.Classification, text}]
	if value.isChosen {
		return value
	}
	value.class = c.matcher.ClassOf(c.Classification, text)
	if value.class != 0 {
		return value
	}
	found := c.spelled[simplified(text)]
	if len(found) == 0 {
		found = c.classesAround(text)
	}
	if len(found) == 1 {
		value.class = found[0]
		value.isGuess = !isAlike(text, c.matcher.reader.index.Node(value.class).Name)
	}
	value.isEmpty = value.class == 0 && isOneOf(nothing, text)
	return value
}

// classesAround returns the classes whose names are ranges that a number lies in.
func (c *logColumn) classesAround(text string) (found []tree.NodeID) {
	number, isCertain := certainNumber(text)
	for i, contains := range c.ranges {
		if isCertain && contains != nil && contains(number) {
			found = append(found, c.classes[i].ID)
		}
	}
	return found
}

// certainNumber reads a number, but not one such as 1,200 or 1.200, which has two readings.
func certainNumber(text string) (number float64, isCertain bool) {
	digits, _ := decimal.Normalize(text) // it is empty after an error
	number, isNumber := decimal.Parse(digits)
	return number, isNumber && !decimal.MayGroupDigits(text)
}

// numberRange reports whether a number lies in it.
type numberRange func(number float64) bool

const rangeEnd = `\s*(-?\d+(?:[.,]\d+)?)\s*`

var (
	closedRange = lazyregexp.New(`^` + rangeEnd + `(?:-|–|\.\.\.?|…|to)` + rangeEnd + `$`)
	openRange   = lazyregexp.New(`^(<=|>=|[<>≤≥])?` + rangeEnd + `(\+)?$`)
)

// rangeNamed reads names such as 2-6, 7..30, > 30 and 65+. It returns nil for any other.
func rangeNamed(name string) numberRange {
	if parts := closedRange.FindStringSubmatch(name); parts != nil {
		low, hasLow := certainNumber(parts[1])
		high, hasHigh := certainNumber(parts[2])
		return func(number float64) bool { return hasLow && hasHigh && low <= number && number <= high }
	}
	parts := openRange.FindStringSubmatch(name)
	if parts == nil {
		return nil
	}
	end, isCertain := certainNumber(parts[2])
	sign := parts[1] + parts[3]
	return func(number float64) bool {
		signs := []string{"<=", "≤", ">=", "≥", "+"}
		if number < end {
			signs = []string{"<", "<=", "≤"}
		} else if number > end {
			signs = []string{">", ">=", "≥", "+"}
		}
		return isCertain && slices.Contains(signs, sign)
	}
}
