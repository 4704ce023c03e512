package editor

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"espalier/format"
	"espalier/internal/safefile"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// neverSaved differs from every revision of a history.
const neverSaved edit.Revision = -1

// file is where the document came from.
type file struct {
	// path is the document's own file, and origin the one that it was read from, in any format.
	path, origin string
	// kind is the format of origin.
	kind  format.Kind
	saved edit.Revision
	// stamp is the file as it was read or written, and noticed as it was when the user was last told of a change.
	stamp, noticed safefile.Stamp
}

// Path returns the document's file, or nothing if it has none yet.
func (e *Editor) Path() string { return e.file.path }

// Origin returns the file that the document was read from, in whatever format, or nothing.
func (e *Editor) Origin() string { return e.file.origin }

// Shows reports whether a file, by any of its names, is the document's own, or was imported and has not changed.
func (e *Editor) Shows(path string) bool {
	origin, originErr := os.Stat(e.file.origin)
	other, otherErr := os.Stat(path)
	if originErr != nil || otherErr != nil || !os.SameFile(origin, other) {
		return false
	}
	return e.file.path != "" || safefile.StampOf(path) == e.file.stamp
}

// CheckOverwrite fails if writing to path would destroy the file that the document was imported from.
func (e *Editor) CheckOverwrite(path string) error {
	if e.file.path != "" {
		return nil
	}
	return e.file.kind.CheckOverwrite(e.file.origin, path)
}

// IsUnsaved reports whether closing the document would lose work.
func (e *Editor) IsUnsaved() bool { return e.history.Revision() != e.file.saved }

// SuggestedName returns a file name for the document, without an ending.
func (e *Editor) SuggestedName() string {
	if e.file.origin != "" {
		name := filepath.Base(e.file.origin)
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, e.Document().Name())
}

func (e *Editor) load(doc *tree.Document, notes []tree.Problem, from file) {
	e.history = edit.NewHistory(doc)
	e.past = nil
	e.file = from
	e.Collapsed = map[tree.NodeID]bool{}
	e.clipboard.cut = nil
	e.weights = tree.NewWeights(e.State().Index)
	e.history.Select(edit.Selection{Nodes: []tree.NodeID{doc.Root.ID}, Suite: e.State().Suite})
	e.adoptTerms()
	e.Insights.forgetTree()
	e.Insights.Notes = notes
	e.keepForRecovery()
	e.changed(everything)
}

// Untitled is the name of a new document.
const Untitled = "Untitled"

// NewDocument replaces the document with a blank one.
func (e *Editor) NewDocument() { e.load(edit.Blank(Untitled), nil, file{}) }

// OpenExample replaces the document with one that has no file, and generates a suite unless it has one.
func (e *Editor) OpenExample(name string, text []byte, done func(Outcome)) {
	e.start("Opening", true, func(ctx context.Context, job workflow.Job) (func() string, error) {
		read, err := format.Read(name, text, format.Options{})
		if err != nil {
			return nil, err
		}
		doc := read.Document
		if doc.LastSuite().Settings == (tree.Settings{}) {
			result, err := job.Generate(ctx, doc, workflow.Request{Settings: tree.Settings{Seed: workflow.DefaultSeed}})
			if err != nil {
				return nil, err
			}
			doc = result.Document
		}
		return func() string {
			e.load(doc, read.Notes, file{})
			return "This is an example. Change whatever you like."
		}, nil
	}, done)
}

// OpenError is why a file could not be opened.
type OpenError struct {
	Path string
	Err  error
	// Options is how the file was read, and Retry reads it again in another way.
	Options format.Options
	Retry   func(format.Options)
}

func (o *OpenError) Error() string { return o.Err.Error() }
func (o *OpenError) Unwrap() error { return o.Err }

// Open replaces the document with a file's. A file in another format is imported, and never written to.
func (e *Editor) Open(path string, options format.Options, done func(Outcome)) {
	from := file{origin: path, stamp: safefile.StampOf(path)}
	if len(options.Renames) > 0 {
		from.saved = neverSaved
	}
	retry := func(options format.Options) { e.Open(path, options, done) }
	e.read(path, options, retry, func(read format.File) string {
		summary := read.Account
		from.kind = read.Kind
		if read.Kind == format.Document {
			from.path = path
			from.noticed = from.stamp
			summary = "Opened " + filepath.Base(path)
		}
		e.load(read.Document, read.Notes, from)
		return summary
	}, done)
}

// ImportTests adds a table of tests to the document, as a suite.
func (e *Editor) ImportTests(path, encoding string, done func(Outcome)) {
	e.ShowCurrentRound()
	doc := e.Document()
	retry := func(options format.Options) { e.ImportTests(path, options.Encoding, done) }
	e.read(path, format.Options{Encoding: encoding, Model: doc}, retry, func(read format.File) string {
		e.Insights.Notes = read.Notes
		if err := e.Do(edit.Replace("import tests", read.Document, read.Document.LastSuite().Fingerprint)); err != nil {
			e.OnError(err)
		}
		return read.Account
	}, done)
}

// read passes a file to accept, which returns a summary. A table is passed only after the user has confirmed it.
func (e *Editor) read(
	path string, options format.Options,
	retry func(format.Options), accept func(format.File) string, done func(Outcome),
) {
	e.start("Opening", true, func(ctx context.Context, job workflow.Job) (func() string, error) {
		read, err := job.Open(ctx, path, options)
		preview := &Preview{Path: path, Model: options.Model, editor: e, accept: accept, done: done}
		switch {
		case isTable(read, err):
			preview.show(read, err)
			return func() string {
				e.OnPreview(preview)
				return ""
			}, nil
		case err == nil && options.Model != nil:
			const message = "this %s has its own tree, and is not a table of tests"
			err = tree.Position{File: path}.Problemf(message, read.Kind)
		}
		if err != nil {
			return nil, &OpenError{Path: path, Err: err, Options: options, Retry: retry}
		}
		preview.File = read
		return func() string {
			preview.Accept()
			return ""
		}, nil
	}, nil)
}

// Save writes the document to a file, which becomes its own. The user may go on editing meanwhile.
// It does not wait for a job, which may take minutes, but only for earlier saves.
func (e *Editor) Save(path string, done func(Outcome)) {
	doc := e.Document()
	e.noteSaved(doc)
	history := e.history
	revision := e.history.Revision()
	write := func(ctx context.Context, job workflow.Job) (func() string, error) {
		job.Originals.Remember(path) // another window may save while this one does
		err := job.Save(ctx, doc, path)
		written := safefile.StampOf(path)
		return func() string {
			if e.history == history {
				e.file = file{
					path:    path,
					origin:  path,
					kind:    format.Document,
					saved:   revision,
					stamp:   written,
					noticed: written,
				}
				e.keepForRecovery()
				e.OnChange(FileChanged)
			}
			return "Saved " + filepath.Base(path)
		}, err
	}
	e.saves = append(e.saves, func() { e.startSave(write, done) })
	if len(e.saves) == 1 {
		e.saves[0]()
	}
}

// startSave runs a save as the job, or beside the job if there is one. Then it starts the next save.
func (e *Editor) startSave(write work, done func(Outcome)) {
	var finish func() string
	var err error
	end := func(outcome Outcome) {
		e.saves = slices.Delete(e.saves, 0, 1)
		if len(e.saves) > 0 {
			e.saves[0]()
		}
		e.end(finish, err, outcome, done)
	}
	if e.job == nil {
		e.start("Saving", false, func(ctx context.Context, job workflow.Job) (func() string, error) {
			finish, err = write(ctx, job)
			return noSummary, nil
		}, end)
		return
	}
	job := workflow.Job{Memory: e.memory}
	e.inBackground(func() func() {
		finish, err = write(context.Background(), job)
		return func() { end(Outcome{}) }
	})
}

func (e *Editor) isSaving() bool { return len(e.saves) > 0 }

// WouldOverwrite reports whether another program has changed the file since it was read or saved.
func (e *Editor) WouldOverwrite() bool {
	now := safefile.StampOf(e.file.path)
	return e.file.path != "" && !e.isSaving() && now != safefile.Stamp{} && now != e.file.stamp
}

// WatchFile looks at the file, and calls changed once for each change that another program has made.
func (e *Editor) WatchFile(changed func()) {
	watched := e.file
	if watched.path == "" || e.job != nil {
		return
	}
	e.inBackground(func() func() {
		now := safefile.StampOf(watched.path)
		return func() {
			isQuiet := e.job == nil && !e.isSaving()
			if e.file == watched && isQuiet && now != watched.noticed && now != (safefile.Stamp{}) {
				e.file.noticed = now
				changed()
			}
		}
	})
}
