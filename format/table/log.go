package table

import (
	"path/filepath"
	"slices"

	"espalier/format/grid"
	"espalier/internal/wording"
	"espalier/tree"
)

// LogOptions are the user's choices for a log. Columns need name only those whose headers do not say what they hold.
type LogOptions struct {
	Options
	// Count is the header of the column that says how many sessions a row stands for.
	Count string
	// Classes has the class that the user chose for a value.
	Classes map[LogValue]tree.NodeID
}

// LogValue is a cell, without the spaces around it, in the column of a classification.
type LogValue struct {
	Classification tree.NodeID
	Text           string
}

// UnmatchedValue is a value that names no class.
type UnmatchedValue struct {
	LogValue
	Header   string
	Sessions int
	// Chosen is the class that the user chose for it, or zero.
	Chosen tree.NodeID
}

// LogReading is how a log was read. Its sheets have only their first rows, and its notes say what was left out.
type LogReading struct {
	Reading
	// Log is nil after an error.
	Log *tree.Log
	// Unmatched has the most frequent values first.
	Unmatched []UnmatchedValue
	// LikelyCount is the header of a column that seems to count sessions, and was not read.
	LikelyCount string
}

// ReadLog counts the classes of a model, and their pairs, in a table that has a session in each row.
// progress is called often with the share that is done, and ends the reading if it fails.
func ReadLog(path string, stream grid.Stream, model *tree.Document, options LogOptions,
	progress func(done float64) error,
) (LogReading, error) {
	options.SkipUnknown = true // a log has many columns that are not in the tree
	r := newReader(&tree.Node{Position: tree.Position{File: path}}, stream.Top, model, options.Options)
	if err := r.arrangeLog(options.Count); err != nil {
		return LogReading{Reading: r.Reading}, err
	}
	counter, err := newLogCounter(r, filepath.Base(path), options.Classes)
	if err != nil {
		return LogReading{Reading: r.Reading}, err
	}
	err = stream.EachRow(r.Sheet.Name, func(row grid.Row, done float64) error {
		const rowsPerReport = 1 << 13
		if err := counter.add(row); err != nil || counter.rows%rowsPerReport != 0 {
			return err
		}
		return progress(done)
	})
	if err != nil {
		return LogReading{Reading: r.Reading}, err
	}
	return counter.finish()
}

// arrangeLog finds the sheet, the header and the role of each column.
func (r *reader) arrangeLog(countHeader string) error {
	if err := r.chooseSheet(); err != nil {
		return err
	}
	r.Shape = Tests
	if len(r.Sheet.Rows) < 2 || r.options.HeaderRow == NoHeader {
		return r.start().Problemf("a log needs a header that names its columns, and a row for each session below it")
	}
	if err := r.findHeader(); err != nil {
		return err
	}
	if at := slices.IndexFunc(r.Header.Cells, isUndecoded); at >= 0 {
		return undecodedError(r.Header.Position(at))
	}
	for line, isRead := range r.options.Rows {
		if !isRead {
			r.LeftOutRows[line] = "you left it out"
		}
	}
	r.countValues()
	err := r.assignLogRoles(countHeader)
	for _, c := range r.columns {
		if c.Use == Carried {
			c.Use = LeftOut
		}
		r.Columns = append(r.Columns, c.Column)
	}
	return err
}

func (r *reader) assignLogRoles(countHeader string) error {
	if _, err := r.followOptions(nil); err != nil {
		return err
	}
	if countHeader != "" {
		c, err := r.columnNamed(countHeader)
		if err != nil {
			return r.Header.Start.Problemf("%v", err)
		}
		c.Role = Role{Use: Sessions}
		c.isChosen = true
	}
	if counts := r.columnsOf(Sessions); len(counts) > 1 {
		return r.Header.Position(counts[1].Place).Problemf("only one column can count the sessions")
	}
	chosen := r.columnsOf(Classes)
	isSettled := func(c *column) bool {
		id, _ := r.classification(c.Header) // zero if it names none
		return c.isChosen || slices.ContainsFunc(chosen, func(other *column) bool { return other.Classification == id })
	}
	notes := r.Notes
	err := r.matchModel(slices.DeleteFunc(slices.Clone(r.columns), isSettled))
	r.Notes = notes // those are about tests
	if len(r.columnsOf(Classes)) == 0 && !slices.ContainsFunc(r.columns, r.isAmbiguous) {
		pathOf := func(node *tree.Node) string { return r.index.Path(node.ID) }
		return r.Header.Start.Problemf("no column has the name of a classification, such as %s",
			wording.List(r.index.Classifications(), listedValues, pathOf)).WithRemedy(tree.ChooseClassColumns)
	}
	return err
}

// isAmbiguous reports whether several classifications have a column's header as their name.
func (r *reader) isAmbiguous(c *column) bool {
	isNamed := func(node *tree.Node) bool { return isAlike(node.Name, c.Header) }
	return !c.isChosen && count(r.index.Classifications(), isNamed) > 1
}
