package editor

import (
	"bytes"
	"context"
	"path/filepath"

	"espalier/export"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// ExportTo writes the suite in view, or some of its tests, in the format of the path's ending.
func (e *Editor) ExportTo(path string, options export.Options, done func(Outcome)) {
	subject := e.subject(options)
	e.start("Exporting", false, func(ctx context.Context, job workflow.Job) (func() string, error) {
		format, _ := export.FormatOf(path) // the job refuses another ending
		if options.IsOnlyShown && options.ShowsTests(format) && len(subject.ShownSuite().Tests) == 0 {
			return nil, workflow.ErrNoTestShown
		}
		err := job.Export(ctx, subject, path)
		return func() string {
			e.noteExport(path, options)
			return "Exported " + filepath.Base(path)
		}, err
	}, done)
}

func (e *Editor) subject(options export.Options) export.Subject {
	return export.Subject{
		Document:   e.DocumentFor(options),
		Whole:      e.Document(),
		Suite:      e.State().Suite,
		Terms:      e.Terms(),
		Options:    options,
		Comparison: e.Insights.Comparison,
	}
}

// DocumentFor returns the document with those tests of the suite in view that an export is to have.
func (e *Editor) DocumentFor(options export.Options) *tree.Document {
	if options.IsOnlyShown {
		return e.ShownDocument()
	}
	if cut, err := edit.CutSuite(options.First).Apply(e.State()); err == nil { // it fails if there is nothing to cut
		return cut.Doc
	}
	return e.State().Doc
}

// RenderAs writes the suite in view in a format, and passes the bytes to use.
func (e *Editor) RenderAs(as export.Format, options export.Options, use func([]byte) error, done func(Outcome)) {
	state := e.State()
	subject := export.Subject{Document: e.DocumentFor(options), Suite: state.Suite, Terms: e.Terms(), Options: options}
	e.start("Drawing", false, func(ctx context.Context, _ workflow.Job) (func() string, error) {
		var data bytes.Buffer
		err := subject.Write(ctx, &data, as)
		return func() string {
			if err := use(data.Bytes()); err != nil {
				e.OnError(err)
				return ""
			}
			return "Copied the picture"
		}, err
	}, done)
}
