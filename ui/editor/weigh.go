package editor

import (
	"context"
	"errors"

	"espalier/format"
	"espalier/format/grid"
	"espalier/format/table"
	"espalier/tree"
	"espalier/workflow"
)

// LogPreview is a log that waits for the user to confirm how it is matched with the tree.
type LogPreview struct {
	Path    string
	Index   *tree.Index
	Options LogOptions
	// Weighing is what the options lead to, as far as Err lets the reading get.
	Weighing workflow.LogWeighing
	Err      error
	// IsCurrent is false while the log is being counted.
	IsCurrent bool
	// OnChange is told of each new reading.
	OnChange func()

	editor  *Editor
	doc     *tree.Document
	reading taskSlot
	// log is the file as it was last opened, if that worked.
	log *openedLog
}

// LogOptions is all that the user can choose for a log.
type LogOptions struct {
	table.LogOptions
	Encoding string
}

type openedLog struct {
	grid.Stream
	encoding string
}

// PreviewLog returns a preview that has not counted anything yet. [LogPreview.Change] starts that.
func (e *Editor) PreviewLog(path string) *LogPreview {
	return &LogPreview{Path: path, Index: e.State().Index, editor: e, doc: e.State().Doc}
}

// Change counts the log again, with other options.
func (p *LogPreview) Change(change func(*LogOptions)) {
	o := &p.Options
	o.Roles = copyMap(o.Roles)
	o.Rows = copyMap(o.Rows)
	o.Classes = copyMap(o.Classes)
	change(o)
	p.IsCurrent = false
	options, log := p.Options, p.log
	runIn(p.editor, &p.reading, func(ctx context.Context) (workflow.LogWeighing, error) {
		if log == nil || log.encoding != options.Encoding {
			stream, err := format.OpenLog(p.Path, options.Encoding)
			if err != nil {
				return workflow.LogWeighing{}, err
			}
			log = &openedLog{stream, options.Encoding}
		}
		return workflow.Job{}.WeighByLog(ctx, p.doc, p.Path, log.Stream, options.LogOptions)
	}, func(weighing workflow.LogWeighing, err error) {
		p.log = log
		p.Weighing = weighing
		p.Err = err
		p.IsCurrent = true
		p.OnChange()
	})
	p.OnChange()
}

// Close stops the counting.
func (p *LogPreview) Close() { p.reading.stop() }

// Accept gives the classes the usages that the preview shows.
func (p *LogPreview) Accept() error {
	if p.editor.State().Doc.Root != p.doc.Root {
		return errors.New("the tree has changed while the log was read; choose the log again")
	}
	return p.editor.Do(p.Weighing.Edit)
}
