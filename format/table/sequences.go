package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// numbering is the columns that make the rows of a table the states of sequences. failedState may be nil.
type numbering struct{ test, state, failedState *column }

func isStateNumber(cell string) bool {
	_, err := tree.ParseStateNumber(cell)
	return err == nil
}

// MayNumber reports whether a column has a header that [Numbering] needs.
func (c Column) MayNumber() bool {
	hasHeader := func(field sheet.Field) bool { return len(field.PlacesIn([]string{c.Header})) > 0 }
	return slices.ContainsFunc([]sheet.Field{sheet.Sequence, sheet.State, sheet.FailedState}, hasHeader)
}

// numbersStates reports whether a row is like the header of a table with sequences.
func numbersStates(row grid.Row) bool {
	return len(sheet.Sequence.PlacesIn(row.Cells)) > 0 && len(sheet.State.PlacesIn(row.Cells)) > 0
}

// columnFor returns the column that has the header of a field, unless the model or the user says otherwise.
func (r *reader) columnFor(field sheet.Field) *column {
	for _, place := range field.PlacesIn(r.Header.Cells) {
		c := r.columnAt(place)
		role, isChosen := r.options.Roles[place]
		isNamed := func(header string) bool { return strings.EqualFold(strings.TrimSpace(header), c.Header) }
		isListed := slices.ContainsFunc(slices.Concat(r.options.Columns, r.options.Extra), isNamed)
		if isChosen && role.Use != Numbering || isListed {
			continue
		}
		if r.model == nil {
			return c
		}
		if _, err := r.classification(c.Header); err != nil {
			return c
		}
	}
	return nil
}

// findNumbering looks for the columns Sequence and State. In our workbooks, the ID stands for the first.
// Without a model they may as well be classifications, so there they must number the states without a fault.
func (r *reader) findNumbering() error {
	n := numbering{r.columnFor(sheet.Sequence), r.columnFor(sheet.State), r.columnFor(sheet.FailedState)}
	hasStates := func(cell string) bool { return sheet.ParseStamp(cell).States > 0 }
	if stamps := r.carried(sheet.Fingerprint); n.test == nil && stamps != nil && stamps.has(hasStates) {
		n.test = r.carried(sheet.ID)
	}
	if n.test == nil || n.state == nil || n.state.filled == 0 || n.state.share(isStateNumber) <= 0.5 {
		return nil
	}
	if problem := n.check(r.rows); problem != nil && r.model != nil {
		return *problem
	} else if problem != nil {
		r.notef(problem.Position, "the rows are not read as sequences: %s", problem.Message)
		return nil
	}
	r.numbering = &n
	for _, c := range []*column{n.test, n.state, n.failedState} {
		if c != nil && c.field != sheet.ID {
			c.Use = Numbering
		}
	}
	return nil
}

func (n numbering) stateOf(row grid.Row) int {
	number, _ := tree.ParseStateNumber(row.Cell(n.state.Place)) // it is zero with an error
	return number
}

// labelOf returns what a row has under Sequence, with each number in one spelling.
func (n numbering) labelOf(row grid.Row) string {
	label := keyOf(row.Cell(n.test.Place))
	if number, err := tree.ParseStateNumber(label); err == nil {
		return strconv.Itoa(number)
	}
	if isVoid(label) {
		return ""
	}
	return label
}

// headsStates reports whether the first of some rows is that of a whole sequence.
func (n numbering) headsStates(rows []grid.Row) bool {
	return len(rows) > 1 && isVoid(keyOf(rows[0].Cell(n.state.Place))) && len(n.blocksOf(rows[:2])) == 1
}

func (n numbering) blocksOf(rows []grid.Row) []sheet.Block {
	labels := make([]sheet.RowLabel, len(rows))
	for i, row := range rows {
		labels[i] = sheet.RowLabel{Test: n.labelOf(row), State: n.stateOf(row)}
	}
	return sheet.Blocks(labels)
}

func (n numbering) check(rows []grid.Row) *tree.Problem {
	for _, row := range rows {
		cell := keyOf(row.Cell(n.state.Place))
		if _, err := tree.ParseStateNumber(cell); !isVoid(cell) && err != nil {
			return new(row.Position(n.state.Place).Problemf("%v", err))
		}
	}
	for _, block := range n.blocksOf(rows) {
		for i, at := range block.States {
			place := rows[at].Position(n.state.Place)
			switch number := n.stateOf(rows[at]); {
			case number == i:
				const text = "this sequence has a state %d in row %d already; give each state its own number"
				return new(place.Problemf(text, number, rows[block.States[i-1]].Start.Line))
			case number != i+1:
				const text = "this sequence has no state %d; number its states from 1, and check the column %q"
				return new(place.Problemf(text, i+1, n.test.Header))
			}
		}
	}
	return nil
}

// isAboutSequences reports whether a column holds no classes, as the row of a whole sequence has a cell in it.
func (r *reader) isAboutSequences(c *column) bool {
	if r.numbering == nil {
		return false
	}
	for i, row := range r.rows {
		if keyOf(row.Cell(c.Place)) != "" && r.numbering.headsStates(r.rows[i:]) {
			return true
		}
	}
	return c.field == sheet.ID || c.field == sheet.Name
}

// joinStates makes the tests of the rows into sequences, and leaves the reader with one row for each test.
// It also returns, for each test, the results in the rows of its states.
func (r *reader) joinStates(doc *tree.Document, lines []tree.Test) ([]tree.Test, [][]runs.Noted, error) {
	texts, _ := script.New(doc, r.index) // it works without the parts that have errors
	j := joiner{reader: r, lines: lines, script: texts, fields: r.fieldColumns()}
	var rows []grid.Row
	var tests []tree.Test
	var noted [][]runs.Noted
	for _, block := range r.numbering.blocksOf(r.rows) {
		own := j.ownRow(block)
		test, inStates, err := j.testOf(block, own)
		if err != nil {
			return nil, nil, err
		}
		rows = append(rows, own)
		tests = append(tests, test)
		noted = append(noted, inStates)
	}
	r.rows = rows
	for _, c := range j.fields {
		isUsed := func(row grid.Row) bool { return keyOf(row.Cell(c.Place)) != "" }
		if c.isOfStates() && !slices.ContainsFunc(rows, isUsed) { // the states have taken all of it
			c.Use = LeftOut
		}
	}
	return tests, noted, nil
}

// isOfStates reports whether each state has a cell of its own in a column.
func (c fieldColumn) isOfStates() bool {
	return slices.Contains([]sheet.Field{sheet.Steps, sheet.Expected, sheet.Description, sheet.Duration}, c.field) ||
		c.unit != 0 || c.namesOutput()
}

type joiner struct {
	*reader
	// lines has a test for each row.
	lines  []tree.Test
	script *script.Script
	fields []fieldColumn
}

// ownRow returns the row of a test. For a sequence without one, it is what its first row says of the whole.
func (j joiner) ownRow(block sheet.Block) grid.Row {
	if block.Own >= 0 {
		return j.rows[block.Own]
	}
	own := j.rows[block.States[0]]
	own.Cells = slices.Clone(own.Cells)
	for _, c := range j.fields {
		isFilled := func(at int) bool { return keyOf(j.rows[at].Cell(c.Place)) != "" }
		isOfState := c.isOfStates() || c.isResult() && slices.ContainsFunc(block.States[1:], isFilled)
		if isOfState && own.Cell(c.Place) != "" {
			own.Cells[c.Place] = ""
		}
	}
	return own
}

func (c fieldColumn) isResult() bool {
	return slices.Contains(sheet.ResultFields, c.field) || actualHeader.MatchString(c.Header)
}

func (j joiner) testOf(block sheet.Block, own grid.Row) (sequence tree.Test, noted []runs.Noted, err error) {
	if len(block.States) == 0 {
		return j.lines[block.Own], nil, nil
	}
	if block.Own >= 0 && len(j.lines[block.Own].Classes) > 0 {
		return sequence, nil, own.Position(j.numbering.state.Place).Problemf(
			"this row of a sequence has classes, but no number of a state; give it one")
	}
	sequence.Position = own.Start
	if label := j.numbering.labelOf(own); !isNumber(label) && j.numbering.test.field != sheet.ID {
		sequence.Name = label
	}
	var shown []script.Shown
	for _, at := range block.States {
		state, err := j.stateIn(at, own)
		if err != nil {
			return sequence, nil, err
		}
		state.noted.State = len(sequence.States) + 1
		sequence.TakeNamesOf(j.lines[at])
		sequence.States = append(sequence.States, tree.State{
			Classes: j.lines[at].Classes, Time: state.time, Position: j.lines[at].Position,
		})
		shown = append(shown, state.Shown)
		noted = append(noted, state.noted)
	}
	return j.script.WithShown(sequence, shown), noted, nil
}

// stateRow is what the row of a state has besides its classes.
type stateRow struct {
	script.Shown
	time  time.Duration
	noted runs.Noted
}

// stateIn reads a row. As a state has no extra cells, any that its sequence lacks become its instructions.
func (j joiner) stateIn(at int, own grid.Row) (state stateRow, err error) {
	row := j.rows[at]
	var read runs.Test
	var steps, outputs []string
	for _, c := range j.fields {
		switch cell := strings.TrimSpace(row.Cell(c.Place)); {
		case cell == "" || c.field == sheet.Fingerprint:
		case cell == strings.TrimSpace(own.Cell(c.Place)) && !c.isOfStates():
		case c.field == sheet.Steps || c.field == sheet.Description:
			steps = append(steps, cell)
		case c.namesOutput():
			outputs = append(outputs, sheet.OutputNamed(c.Header)+": "+cell)
		case actualHeader.MatchString(c.Header):
			state.noted.Extra = append(state.noted.Extra, tree.Cell{Header: c.Header, Text: cell})
		case c.isOfStates() || c.isResult():
			if err := c.read(cell, &read); err != nil {
				return state, row.Position(c.Place).Problemf("%v", err)
			}
		default:
			steps = append(steps, c.Header+": "+cell)
		}
	}
	state.Steps = strings.Join(steps, "\n")
	state.Expected = cmp.Or(read.Expected, strings.Join(outputs, "\n"))
	state.time = read.Duration
	state.noted.Result = read.Result
	return state, nil
}

// sumUp completes the result of each sequence with its failed state, and with what its states have.
func (r *reader) sumUp(tests []tree.Test, results []tree.Result, actual map[int][]tree.Cell, noted [][]runs.Noted) {
	for i, inStates := range noted {
		own := runs.Noted{Result: results[i], Extra: actual[i]}
		if c := r.numbering.failedState; c != nil && keyOf(r.rows[i].Cell(c.Place)) != "" {
			cell := keyOf(r.rows[i].Cell(c.Place))
			own.FailedState, _ = tree.ParseStateNumber(cell)
			if own.FailedState == 0 || own.CheckStateIn(tests[i]) != nil {
				own.FailedState = 0
				own.Extra = append(own.Extra, tree.Cell{Header: c.Header + sheet.TypedSuffix, Text: cell})
			}
		}
		sum := runs.SumUp(len(inStates), append(inStates, own))
		results[i], actual[i] = sum.Result, sum.Extra
	}
}
