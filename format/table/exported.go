package table

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/internal/lazyregexp"
	"espalier/tree"
	"espalier/tree/script"
)

// historyCell matches a cell that lists a test's earlier runs, as "Round 1: Failed (Ann)".
var historyCell = lazyregexp.New(`^.+: (Passed|Failed|Blocked|Skipped|Note)\b`)

func isTestID(cell string) bool {
	_, err := tree.ParseTestID(cell)
	return err == nil
}

func (c *column) holdsStamps() bool {
	isStamp := func(cell string) bool { return sheet.ParseStamp(cell).Round.Suite != "" }
	return c.field == sheet.Fingerprint && c.has(isStamp)
}

func (c *column) holdsFigures() bool { return sheet.IsFigureHeader(c.Header) }

func (c *column) holdsHistory() bool {
	return c.field == sheet.History && c.share(historyCell.MatchString) > 0.5
}

func (r *reader) holdsBadInput(c *column) bool {
	isOther := func(cell string) bool { return !sheet.NamesBadInput(cell, r.Header.Cells) }
	return sheet.IsBadInputHeader(c.Header) && (c.filled > 0 || r.isExported) && !c.has(isOther)
}

// holdsTitles reports whether an export has written the column, and nobody has typed a name of their own into it.
func (r *reader) holdsTitles(c *column) bool {
	if !r.isExported || !sheet.IsTitleHeader(c.Header) {
		return false
	}
	return slices.ContainsFunc(r.columns, func(ids *column) bool {
		isTyped := func(row grid.Row) bool {
			cell := strings.TrimSpace(row.Cell(c.Place))
			return cell != "" && !sheet.IsTitleOf(cell, row.Cell(ids.Place))
		}
		return ids.field == sheet.ID && c.filled > 0 && !slices.ContainsFunc(r.rows, isTyped)
	})
}

// holdsOutput reports whether an export has written the column for an output that the model has.
func (r *reader) holdsOutput(c *column) bool {
	if r.model == nil || !c.namesOutput() {
		return false
	}
	id, err := r.index.Classification(sheet.OutputNamed(c.Header))
	return err == nil && r.index.IsOutput(id)
}

func (c *column) namesOutput() bool { return sheet.OutputNamed(c.Header) != "" }

// bareHeader is without the words that an export puts before a header which is taken.
func (c *column) bareHeader() string { return strings.ReplaceAll(c.Header, "Test ", "") }

// derivedColumns returns those that an export has written, and that every export works out anew.
func (r *reader) derivedColumns() []*column {
	isWorkbook := slices.ContainsFunc(r.columns, (*column).holdsFigures)
	ours := map[string]*column{}
	for _, c := range r.columns {
		bare := c.bareHeader()
		isDerived := c.holdsFigures() || isWorkbook && sheet.IsRankHeader(c.Header) ||
			bare == string(sheet.Invalid) || bare == string(sheet.History) && c.holdsHistory() || r.holdsBadInput(c) ||
			sheet.IsPurposeHeader(c.Header) || r.holdsOutput(c) || r.holdsTitles(c)
		// Where the suite has a column of the same name, ours has the longer one.
		if isDerived && (ours[bare] == nil || len(c.Header) > len(ours[bare].Header)) {
			ours[bare] = c
		}
	}
	return slices.DeleteFunc(slices.Clone(r.columns), func(c *column) bool { return ours[c.bareHeader()] != c })
}

func (r *reader) carried(field sheet.Field) *column {
	for _, c := range r.columns {
		if c.Use == Carried && c.field == field {
			return c
		}
	}
	return nil
}

// readDerived leaves out the columns that only say what the model's script does, as they would become outdated.
// Of the expected results, those that differ from it stay with their tests.
func (r *reader) readDerived(doc *tree.Document, tests []tree.Test) {
	s, err := script.New(doc, r.index)
	if err != nil { // the window shows the error in the script, and the columns stay as they are
		return
	}
	requirements := func(test tree.Test) string { return strings.Join(s.Requirements(test), ", ") }
	derived := map[sheet.Field]func(tree.Test) string{
		sheet.Steps:        s.Steps,
		sheet.Requirements: requirements,
		sheet.Expected:     s.Derived,
	}
	for field, derive := range derived {
		c := r.carried(field)
		if c == nil || c.isChosen {
			continue
		}
		var typed []int
		same := 0
		for i, row := range r.rows {
			cell := strings.TrimSpace(row.Cell(c.Place))
			if cell == "" && tests[i].IsSequence() { // its states have their own cells
				continue
			}
			if cell != strings.TrimSpace(derive(tests[i])) {
				typed = append(typed, i)
			} else if cell != "" {
				same++
			}
		}
		if same > 0 && (len(typed) == 0 || field == sheet.Expected) {
			c.Use = LeftOut
			for _, i := range typed {
				tests[i].Expected = strings.TrimSpace(r.rows[i].Cell(c.Place))
			}
		}
	}
}
