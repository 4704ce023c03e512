// Package table reads a sheet as a list of tests, with or without a model for it, or as a model.
// A sheet with its classifications in rows is first turned, so that they are in columns.
package table

import (
	"espalier/format/grid"
	"espalier/tree"
)

type reader struct {
	Reading
	options Options
	root    *tree.Node
	// model is nil if the table makes its own. index is of the one or the other, once there is one.
	model *tree.Document
	index *tree.Index

	// rows are those below the header that are read.
	rows    []grid.Row
	columns []*column
	// headerWidth counts the cells of the header.
	headerWidth int
	// listed has, by column, classes that the table names although no test may have them.
	listed [][]cell
	// anyClass is set where the file says that * stands for "any class".
	anyClass bool
	// isExported is set for a table that Espalier exported.
	isExported bool
	// numbering is nil unless the table has sequences.
	numbering *numbering
	noted     map[string]int // by format
}

// Read reads one of the sheets. A list of tests becomes the document's last suite. Without a model,
// the columns and their distinct cells become the tree under root, which arrives with the file's place and title.
func Read(root *tree.Node, sheets []grid.Sheet, model *tree.Document, options Options) (Reading, error) {
	r := newReader(root, sheets, model, options)
	err := r.read()
	return r.Reading, err
}

func newReader(root *tree.Node, sheets []grid.Sheet, model *tree.Document, options Options) *reader {
	r := &reader{
		Reading: Reading{Sheets: sheets, LeftOutRows: map[int]string{}},
		options: options,
		root:    root,
		model:   model,
		noted:   map[string]int{},
	}
	if model != nil {
		r.index = tree.NewIndex(model.Root)
	}
	return r
}

func (r *reader) read() error {
	if err := r.chooseSheet(); err != nil {
		return err
	}
	if err := r.arrange(); err != nil {
		return err
	}
	if r.model != nil && r.Turned != nil && !r.Shape.HasTests() {
		problem := r.Header.Start.Problemf("this table has %s, and no tests", r.Shape.Description())
		return problem.WithRemedy(tree.ChooseLayout)
	}
	return r.readRows()
}

// start is the first cell of the sheet.
func (r *reader) start() tree.Position {
	return tree.Position{File: r.root.Position.File, Sheet: r.Sheet.Name, Line: 1, Column: 1}
}

// readRows has the steps that all layouts share.
func (r *reader) readRows() error {
	r.countValues()
	if r.Turned == nil {
		r.leaveOutNextTable()
		r.leaveOut(r.otherContent)
		r.dropAllpairsMarks()
		if err := r.findNumbering(); err != nil {
			return err
		}
		r.Shape = r.shape()
	}
	err := r.assignRoles()
	for _, c := range r.columns {
		r.Columns = append(r.Columns, c.Column)
	}
	if err != nil {
		return err
	}
	if r.Turned == nil {
		r.leaveOut(r.contentWithoutClass)
	}
	if err := r.checkRows(); err != nil {
		return err
	}
	doc := r.model
	if doc == nil {
		doc = &tree.Document{Root: r.root}
		if err := r.makeModel(); err != nil {
			return err
		}
	}
	if r.Shape.HasTests() && !r.options.ClassesOnly {
		doc, err = r.addSuite(doc)
		if err != nil {
			return err
		}
	}
	r.Document = doc
	return nil
}

// notef adds a note, unless there are enough of its kind.
func (r *reader) notef(at tree.Position, format string, args ...any) {
	r.noteRemedy(tree.NoRemedy, at, format, args...)
}

// noteRemedy is notef for a guess that the user can overrule.
func (r *reader) noteRemedy(remedy tree.Remedy, at tree.Position, format string, args ...any) {
	const mostOfAKind = 10 // more would hide the notes of other kinds
	r.noted[format]++
	count := r.noted[format]
	if count > mostOfAKind+1 {
		return
	}
	note := at.Problemf(format, args...).WithRemedy(remedy)
	if count > mostOfAKind {
		note.Message += " (more of this kind follow, and are not listed)"
	}
	r.Notes = append(r.Notes, note)
}

func (r *reader) checkRows() error {
	carried := len(r.headers(Carried))
	switch {
	case len(r.rows) == 0:
		return r.Header.Start.Problemf("no row below this header holds classes")
	case len(r.rows) > tree.MaxTests:
		return r.rows[tree.MaxTests].Start.Problemf("a suite may have at most %d tests; split the table", tree.MaxTests)
	case len(r.rows)*carried > grid.MaxCells:
		return r.Header.Start.Problemf(
			"%d columns are too many to carry along with %d tests; remove some", carried, len(r.rows))
	case r.Turned != nil:
		return nil
	}
	if err := r.checkLastRow(); err != nil {
		return err
	}
	return r.checkUncomputed()
}

func (r *reader) checkUncomputed() error {
	for _, at := range r.Sheet.Uncomputed {
		c := r.columnAt(at.Column - 1)
		if c == nil || c.Use == LeftOut || at.Line <= r.Header.Start.Line || r.LeftOutRows[at.Line] != "" {
			continue
		}
		if c.Use == Classes || c.filled == 0 && c.field == "" {
			return uncomputedError(at)
		}
		r.notef(at, "this cell reads as empty: %s", uncomputedError(at).Message)
	}
	return nil
}

func uncomputedError(at tree.Position) tree.Problem {
	return at.Problemf("this formula was saved without its value; " +
		"open the workbook in a spreadsheet program and save it again")
}
