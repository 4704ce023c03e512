package editor

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"espalier/format"
	"espalier/format/grid"
	"espalier/format/table"
	"espalier/tree"
)

// Preview is a table that waits for the user to confirm how it is read.
type Preview struct {
	Path string
	// Model is the document that the tests are for, or nil if the table is to become a document.
	Model   *tree.Document
	Options table.Options
	// File is what the options lead to, as far as Err lets the reading get.
	File format.File
	Err  error
	// Alternatives are the plausible readings of an ambiguous table. They stay while the user tries them.
	Alternatives []table.Alternative
	// IsCurrent is false while the table is being read again.
	IsCurrent bool
	// OnChange is told of each new reading.
	OnChange func()

	editor  *Editor
	reading taskSlot
	accept  func(format.File) (summary string)
	done    func(Outcome)
}

// isTable reports whether a file has rows and columns to look at, whether or not they could be read.
func isTable(read format.File, err error) bool {
	if problem, _ := errors.AsType[tree.Problem](err); problem.Remedy == tree.ConfirmTable {
		return true
	}
	hasColumns := func(row grid.Row) bool { return row.Filled() > 1 }
	return slices.ContainsFunc(read.Table.Sheets, func(sheet grid.Sheet) bool {
		return err == nil || len(sheet.Rows) > 1 && slices.ContainsFunc(sheet.Rows, hasColumns)
	})
}

// Change reads the table again, with other options.
func (p *Preview) Change(change func(*table.Options)) {
	o := &p.Options
	o.Roles = copyMap(o.Roles)
	o.Rows = copyMap(o.Rows)
	o.Merges = copyMap(o.Merges)
	change(o)
	p.IsCurrent = false
	sheets := p.File.Table.Sheets
	options := format.Options{Model: p.Model, Table: p.Options}
	runIn(p.editor, &p.reading, func(context.Context) (format.File, error) {
		return format.ReadTable(p.Path, sheets, options)
	}, func(file format.File, err error) {
		p.show(file, err)
		p.OnChange()
	})
	p.OnChange()
}

// copyMap copies a map that a task in the background may still read. The copy is never nil.
func copyMap[K comparable, V any](shared map[K]V) map[K]V {
	copied := map[K]V{}
	maps.Copy(copied, shared)
	return copied
}

// show removes the columns from the summary, because the preview has them.
func (p *Preview) show(file format.File, err error) {
	file.Account = strings.TrimSuffix(file.Account, " · "+file.Table.Used())
	if p.Options.Shape == "" {
		p.Alternatives = file.Table.Alternatives
	}
	p.File = file
	p.Err = err
	p.IsCurrent = true
}

// Accept imports the table as it is shown.
func (p *Preview) Accept() {
	if p.Err != nil {
		p.editor.OnError(p.Err)
		return
	}
	summary := p.accept(p.File)
	if p.done != nil {
		p.done(Outcome{Summary: summary})
	}
}
