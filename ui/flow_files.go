package ui

import (
	"path/filepath"
	"strings"
	"time"

	"espalier/export"
	"espalier/format"
	"espalier/tree/edit"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
	"espalier/ui/panels"
)

// fileFlow saves the document, watches its file, and imports tests.
type fileFlow struct {
	shared
	watcher *time.Timer
}

// leaveDocument runs then, after the user has saved or discarded any unsaved work.
func (f *fileFlow) leaveDocument(then func()) {
	f.view.rules.Flush()
	switch {
	case f.editor.Job() != nil:
		const text = "Wait for it to end, or stop it, and then try again."
		f.dialogs.Confirm("Work is in progress", text, "Stop it", f.editor.Stop)
	case len(f.editor.Typed()) > 0:
		f.confirmDiscardTyped(func() { f.leaveDocument(then) })
	case f.editor.IsUnsaved():
		f.dialogs.Ask("Save your changes?", "“"+f.editor.Document().Name()+"” has changes that are not saved yet.",
			dialogs.Answer{Label: "Don't save", Run: then},
			dialogs.Answer{Label: "Save", Run: func() { f.save(func() { f.leaveDocument(then) }) }})
	default:
		then()
	}
}

func (f *fileFlow) opened(outcome editor.Outcome) {
	if origin := f.editor.Origin(); origin != "" {
		f.addRecentFile(origin)
	}
	doc := f.editor.State().Doc
	if _, err := doc.EnabledRules(); err != nil || len(f.editor.Insights.Notes)+len(doc.Warnings()) > 0 {
		f.view.ShowSidePage(panels.ProblemsPage)
	}
	f.view.report(outcome)
}

func (f *fileFlow) addRecentFile(path string) {
	f.prefs.addRecentFile(path)
	f.program.updateWindows()
}

func (f *fileFlow) importTests() {
	f.pickers.Pick("Import tests from a workbook, or a CSV or TSV table", "Import", f.importTestsFrom)
}

func (f *fileFlow) importTestsFrom(path string) {
	f.editor.ImportTests(path, "", func(outcome editor.Outcome) {
		f.view.ShowNewSuite(outcome)
		if len(f.editor.Insights.Notes) > 0 {
			f.view.ShowSidePage(panels.ProblemsPage)
		}
	})
}

// save saves the document, and then runs then, unless that is nil.
func (f *fileFlow) save(then func()) {
	f.view.rules.Flush()
	switch path := f.editor.Path(); {
	case path == "":
		f.saveAs(then)
	case f.editor.WouldOverwrite():
		text := "Another program has changed " + filepath.Base(path) + " since it was opened. " +
			"Saving would overwrite those changes."
		f.dialogs.Ask("The file has changed on disk", text,
			dialogs.Answer{Label: "Overwrite", Run: func() { f.saveTo(path, then) }},
			dialogs.Answer{Label: "Save as…", Run: func() { f.saveAs(then) }})
	default:
		f.saveTo(path, then)
	}
}

func (f *fileFlow) saveAs(then func()) {
	f.pickers.Pick("Save the document", "Save", func(path string) { f.saveTo(path, then) }, export.Document)
}

func (f *fileFlow) saveTo(path string, then func()) {
	f.view.rules.Flush()
	if root := f.editor.Document().Root; root.Name == editor.Untitled && f.editor.Job() == nil {
		f.view.DoToDocument(edit.Rename(root.ID, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))))
	}
	f.editor.Save(path, func(outcome editor.Outcome) {
		f.addRecentFile(path)
		f.view.ShowHint(outcome.Summary)
		if then != nil {
			then()
		}
	})
}

// watchFile checks every few seconds whether another program has changed the document's file.
func (f *fileFlow) watchFile() {
	const every = 2 * time.Second
	f.watcher = time.AfterFunc(every, func() {
		f.platform.Post(func() {
			if f.watcher == nil {
				return
			}
			if f.dialogs.Top() == nil {
				f.editor.WatchFile(f.offerReload)
			}
			f.watcher.Reset(every)
		})
	})
}

func (f *fileFlow) stopWatching() {
	f.watcher.Stop()
	f.watcher = nil
}

func (f *fileFlow) offerReload() {
	path := f.editor.Path()
	text := "Another program has changed " + filepath.Base(path) + ". Reload it, or cancel to keep what is shown here."
	if f.editor.IsUnsaved() || len(f.editor.Typed()) > 0 {
		text += " Reloading loses your unsaved changes."
	}
	reload := func() { f.editor.Open(path, format.Options{}, f.opened) }
	question := f.dialogs.Confirm("The file has changed on disk", text, "Reload", reload)
	question.IgnoresEnter = true
}
