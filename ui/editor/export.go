package editor

import (
	"bytes"
	"context"
	"path/filepath"

	"espalier/export"
	"espalier/tree/edit"
	"espalier/workflow"
)

// ExportTo writes the suite in view, or its first tests, in the format of the path's ending.
func (e *Editor) ExportTo(path string, tests int, options export.Options, done func(Outcome)) {
	state := e.State()
	if cut, err := edit.CutSuite(tests).Apply(state); err == nil { // it fails where there is nothing to cut
		state = cut
	}
	if options.IsOnlyShown {
		state.Doc = e.ShownDocument()
	}
	subject := export.Subject{
		Document:   state.Doc,
		Whole:      e.Document(),
		Suite:      state.Suite,
		Terms:      e.Terms(),
		Options:    options,
		Comparison: e.Insights.Comparison,
	}
	e.start("Exporting", false, func(ctx context.Context, job workflow.Job) (func() string, error) {
		if options.IsOnlyShown && len(subject.ShownSuite().Tests) == 0 {
			return nil, workflow.ErrNoTestShown
		}
		err := job.Export(ctx, subject, path)
		return func() string {
			e.noteExport(path, options)
			return "Exported " + filepath.Base(path)
		}, err
	}, done)
}

// RenderAs writes the suite in view in a format, and passes the bytes to use.
func (e *Editor) RenderAs(as export.Format, options export.Options, use func([]byte) error, done func(Outcome)) {
	state := e.State()
	subject := export.Subject{Document: state.Doc, Suite: state.Suite, Terms: e.Terms(), Options: options}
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
