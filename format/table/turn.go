package table

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/internal/wording"
	"espalier/tree"
)

// The limits for a table that is turned. Its width is that of a sheet.
const (
	maxTurnedWidth = 16_384
	maxTurnedCells = 5_000_000
)

// cell is a text with the place in the sheet that it comes from.
type cell struct {
	text  string
	row   *grid.Row
	place int
}

func cellAt(row *grid.Row, place int) cell { return cell{textOf(*row, place), row, place} }

func (c cell) position() tree.Position { return c.row.Position(c.place) }

func (c cell) saying(text string) cell { return cell{text, c.row, c.place} }

func texts(cells []cell) []string {
	all := make([]string, len(cells))
	for i, c := range cells {
		all[i] = c.text
	}
	return all
}

// list is a name with its classes, or with its cell for each test. It becomes a column.
type list struct {
	name  cell
	cells []cell
	// classes is set where the table lists them apart from the tests.
	classes []cell
}

// turned is a table that was laid out in rows.
type turned struct {
	lists     []list
	hasHeader bool
	notes     []tree.Problem
}

func (t *turned) notef(at cell, format string, args ...any) {
	t.notes = append(t.notes, at.position().Problemf(format, args...))
}

// noteUnused names the columns that nothing was taken from.
func (t *turned) noteUnused(f *frame) {
	isUsed := map[int]bool{}
	for _, l := range t.lists {
		for _, c := range slices.Concat([]cell{l.name}, l.cells, l.classes) {
			isUsed[c.place] = true
		}
	}
	var headers []string
	for _, place := range f.places {
		hasCells := func(row grid.Row) bool { return !isVoid(textOf(row, place)) && !isLone(row) }
		header := textOf(f.rows[0], place)
		if t.hasHeader && header != "" && !isUsed[place] && slices.ContainsFunc(f.rows[1:], hasCells) {
			headers = append(headers, header)
		}
	}
	if len(headers) > 0 {
		t.notef(cellAt(&f.rows[0], 0), "these columns are left out: %s", listed(headers))
	}
}

// group is a name with the rows that repeat it, or that leave its cell empty.
type group struct {
	name cell
	rows []*grid.Row
}

func groupsOf(rows []grid.Row, place int) (groups []group) {
	for i := range rows {
		name := cellAt(&rows[i], place)
		if len(groups) == 0 || name.text != "" && !isAlike(name.text, groups[len(groups)-1].name.text) {
			groups = append(groups, group{name: name})
		}
		last := &groups[len(groups)-1]
		last.rows = append(last.rows, &rows[i])
	}
	return groups
}

// turn makes the reader's header and rows of a table in another layout, so that all later steps are the same.
func (r *reader) turn(f frame) error {
	if len(f.rows) == 0 || len(f.places) < 2 {
		return r.start().Problemf("this is not a table with %s; that takes two columns or more", r.Shape.Description())
	}
	if len(f.places) > maxTurnedWidth || len(f.places)*len(f.rows) > maxTurnedCells {
		return f.rows[0].Start.Problemf("a table with %s may have at most %s columns and %s cells; split it",
			r.Shape.Description(), wording.Number(maxTurnedWidth), wording.Number(maxTurnedCells))
	}
	isInTable := func(at tree.Position) bool { return at.Line >= f.rows[0].Start.Line }
	if at := slices.IndexFunc(r.Sheet.Uncomputed, isInTable); at >= 0 {
		return uncomputedError(r.Sheet.Uncomputed[at])
	}
	t, err := layouts[r.Shape].turn(&f)
	if err != nil {
		return err
	}
	r.HeaderRow = NoHeader
	if t.hasHeader {
		r.HeaderRow = f.rows[0].Start.Line
	}
	t.noteUnused(&f)
	for _, note := range t.notes {
		r.noteRemedy(note.Remedy, note.Position, "%s", note.Message)
	}
	r.Turned, err = rowsOf(t.lists, f.rows[0].Start)
	if err != nil {
		return err
	}
	for _, l := range t.lists {
		r.listed = append(r.listed, l.classes)
	}
	r.Header = r.Turned[0]
	r.rows = r.Turned[1:]
	return nil
}

// rowsOf makes a column of each list. The cells keep their places in the sheet.
func rowsOf(lists []list, start tree.Position) ([]grid.Row, error) {
	var names []cell
	longest := 0
	for _, l := range lists {
		if l.name.text == "" {
			return nil, l.name.position().Problemf("this row has no name; write the name of its classification here")
		}
		names = append(names, l.name.saying(strings.TrimRight(l.name.text, ":：")))
		longest = max(longest, len(l.cells))
	}
	switch {
	case longest == 0:
		return nil, start.Problemf("no row of this table holds classes")
	case len(lists)*longest > maxTurnedCells:
		return nil, start.Problemf("the table has more than %s classes", wording.Number(tree.MaxNodes))
	}
	rows := []grid.Row{rowOf(names, names[0])}
	for i := range longest {
		cells := slices.Clone(names)
		for n, l := range lists {
			cells[n].text = ""
			if i < len(l.cells) {
				cells[n] = l.cells[i]
			}
		}
		if first := slices.IndexFunc(cells, func(c cell) bool { return c.text != "" }); first >= 0 {
			rows = append(rows, rowOf(cells, cells[first]))
		}
	}
	return rows, nil
}

func rowOf(cells []cell, first cell) grid.Row {
	locate := func(i int) tree.Position { return cells[min(max(i, 0), len(cells)-1)].position() }
	return grid.Row{Cells: texts(cells), Start: first.position(), Locate: locate}
}
