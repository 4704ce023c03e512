package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/internal/wording"
	"espalier/tree"
)

const (
	// searchedRows is how far down the header may be, and sampledRows how many rows are compared with it.
	searchedRows = 30
	sampledRows  = 200
)

func (r *reader) findHeader() error {
	rows := r.Sheet.Rows
	start := r.start()
	if r.options.HeaderRow == NoHeader {
		return start.Problemf("a table with a classification in each column needs a header that names them")
	}
	at, err := r.headerPlace(start)
	if at >= 0 {
		r.Header = rows[at]
		r.HeaderRow = rows[at].Start.Line
		r.headerWidth = rows[at].Filled()
		r.rows = rows[at+1:]
	}
	switch {
	case err != nil:
		return err
	case len(r.rows) == 0 && len(r.Sheet.Uncomputed) > 0:
		return uncomputedError(r.Sheet.Uncomputed[0])
	case len(r.rows) == 0 && r.headerWidth > 1:
		return r.Header.Start.Problemf(
			"this table has no rows below its header; add a row for each test, or the classes of each column")
	case len(r.rows) == 0:
		return start.Problemf("this is neither a model nor a table of tests; " +
			"a table needs a header row, and rows of classes below it")
	}
	hasTextAbove := slices.ContainsFunc(rows[:at], func(row grid.Row) bool { return !isComment(row) })
	if hasTextAbove && r.options.HeaderRow == 0 {
		r.notef(r.Header.Start, "this row is read as the header, and what stands above it is left out")
	}
	r.anyClass = slices.ContainsFunc(rows[:at], func(above grid.Row) bool {
		return strings.Contains(strings.Join(above.Cells, " "), "don't care")
	})
	return nil
}

// headerPlace returns the place of the header among the rows, or -1.
func (r *reader) headerPlace(start tree.Position) (int, error) {
	rows := r.Sheet.Rows
	start.Line = r.options.HeaderRow
	if start.Line > 0 {
		if at := slices.IndexFunc(rows, func(row grid.Row) bool { return row.Start.Line == start.Line }); at >= 0 {
			return at, nil
		}
		return -1, start.Problemf("this row is empty, so it cannot be the header")
	}
	top := rows[:min(len(rows), sampledRows)]
	at := likeliestHeader(top)
	most := 0
	for i, row := range top[:min(len(top), searchedRows)] {
		if named := r.namedClassifications(row); named > most {
			at = i
			most = named
		}
	}
	if at >= 0 && r.namedClassifications(top[at]) == 0 && isLikeThoseBelow(top[at:]) {
		problem := top[at].Start.Problemf("this table seems to have no header, " +
			"as each cell of this row occurs again below it; add a row that names the columns")
		return at, problem.WithRemedy(tree.ConfirmHeader)
	}
	if at > 0 && most == 0 && mayBeFirstTest(top[at-1:]) {
		problem := top[at].Start.Problemf("the header may be this row, or row %d", top[at-1].Start.Line)
		return at, problem.WithRemedy(tree.ConfirmHeader)
	}
	return at, nil
}

// mayBeFirstTest reports whether the second row is like those below, and the first could be the header of all.
func mayBeFirstTest(rows []grid.Row) bool {
	places := filledPlaces(rows[1])
	differs := func(place int) bool {
		text := textOf(rows[1], place)
		isOfItsKind := func(row grid.Row) bool { return strangers([]string{text, textOf(row, place)}) == 0 }
		return !slices.ContainsFunc(rows[2:], isOfItsKind)
	}
	return len(rows) > 2 && !isComment(rows[0]) && !isLabelled(rows[0]) && repeats(rows[0].Cells) == 0 &&
		slices.Equal(filledPlaces(rows[0]), places) && !slices.ContainsFunc(places, differs)
}

func isComment(row grid.Row) bool {
	return strings.HasPrefix(row.Cell(0), "# ") && (row.Filled() == 1 || strings.Contains(row.Cell(0), ":"))
}

// distinctCells lists the different cells of a row. A title that is merged across the table has one.
func distinctCells(row grid.Row) []string {
	cells := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
	if row.Start.Sheet == "" {
		return cells
	}
	return slices.Compact(cells)
}

// isLabelled reports whether a row is like "Date: | Monday".
func isLabelled(row grid.Row) bool {
	cells := distinctCells(row)
	endsInColon := func(cell string) bool { return strings.HasSuffix(cell, ":") || strings.HasSuffix(cell, "：") }
	return len(cells) == 2 && endsInColon(cells[0]) && !endsInColon(cells[1])
}

// likeliestHeader skips comments, titles, labelled lines, and headers of groups of columns.
func likeliestHeader(rows []grid.Row) int {
	width := 0
	for _, row := range rows[:min(len(rows), searchedRows)] {
		if !isComment(row) {
			width = max(width, len(distinctCells(row)))
		}
	}
	first := -1
	for i, row := range rows[:min(len(rows), searchedRows)] {
		cells := distinctCells(row)
		switch {
		case isComment(row) || isLabelled(row) || len(cells)*2 <= width:
		case first < 0:
			first = i
		case !isPoorHeader(rows[first:]):
			return first
		case isAboveRepeats(rows[i:]):
			return i
		case isLikeThoseBelow(rows[i:]) || len(distinctCells(rows[first])) == width:
			return first
		}
	}
	return first
}

// isPoorHeader reports whether the first of several rows is a poor header: it stands apart,
// spans columns, or leaves most of one unnamed.
func isPoorHeader(rows []grid.Row) bool {
	header, next := rows[0], rows[1]
	if next.Start.Line > header.Start.Line+1 || len(distinctCells(header)) < header.Filled() {
		return true
	}
	for i := 1; i < len(next.Cells); i++ {
		if strings.TrimSpace(header.Cell(i)) == "" && strings.TrimSpace(rows[len(rows)/2].Cell(i)) != "" {
			return true
		}
	}
	return false
}

// isAboveRepeats reports whether no cell of the first row occurs again below it,
// although in most columns other cells do.
func isAboveRepeats(rows []grid.Row) bool {
	repeating, full := 0, 0
	for i, header := range rows[0].Cells {
		header = keyOf(header)
		if header == "" {
			continue
		}
		counts := map[string]int{}
		filled := 0
		for _, row := range rows[1:] {
			if cell := keyOf(row.Cell(i)); cell != "" {
				counts[cell]++
				filled++
			}
		}
		if counts[header] > 0 || isNumber(header) {
			return false
		}
		repeating += oneIf(len(counts) < filled)
		full += oneIf(2*filled >= len(rows)-1)
	}
	return repeating >= 2 && repeating*2 >= full
}

// isLikeThoseBelow reports whether each cell of the first row occurs again in its column,
// other than in a repeat of that row.
func isLikeThoseBelow(rows []grid.Row) bool {
	others := slices.DeleteFunc(slices.Clone(rows[1:]), func(row grid.Row) bool { return isSame(row, rows[0]) })
	for i, cell := range rows[0].Cells {
		cell = keyOf(cell)
		if cell != "" && !slices.ContainsFunc(others, func(row grid.Row) bool { return keyOf(row.Cell(i)) == cell }) {
			return false
		}
	}
	return rows[0].Filled() > 1
}

func isSame(a, b grid.Row) bool {
	for i := range max(len(a.Cells), len(b.Cells)) {
		if keyOf(a.Cell(i)) != keyOf(b.Cell(i)) {
			return false
		}
	}
	return true
}

func (r *reader) namedClassifications(candidate grid.Row) int {
	if r.index == nil {
		return 0
	}
	named := map[tree.NodeID]bool{}
	for _, cell := range slices.Compact(slices.Sorted(slices.Values(candidate.Cells))) {
		if id, err := r.classification(cell); err == nil {
			named[id] = true
		}
	}
	return len(named)
}

var errOutput = errors.New("an output follows from the inputs, so a table cannot set it")

// classification finds an input. Its name may be wrapped in its cell, or followed by a colon.
func (r *reader) classification(header string) (id tree.NodeID, err error) {
	for _, name := range []string{header, strings.TrimSuffix(wording.OneLine(header), ":"), strings.TrimSpace(header)} {
		id, err = r.index.Classification(name)
		if err == nil && r.index.IsOutput(id) {
			return 0, fmt.Errorf("%q: %w", name, errOutput)
		}
		if err == nil {
			break
		}
	}
	return id, err
}
