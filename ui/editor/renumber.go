package editor

import (
	"espalier/export"
	"espalier/tree"
	"espalier/tree/edit"
)

// noteSaved is told of each document that is read from a file, or about to be written to one.
func (e *Editor) noteSaved(doc *tree.Document) { e.lastSaved = doc.LastTest }

// noteCopied is told when tests go to the clipboard. Like a saved file, that may lead to a sheet unseen.
func (e *Editor) noteCopied() { e.noteSaved(e.Document()) }

// noteExport is told of each file that has been exported. If that shows tests, their IDs are final.
func (e *Editor) noteExport(path string, options export.Options) {
	format, _ := export.FormatOf(path) // it has just been written
	if !options.ShowsTests(format) {
		return
	}
	e.history.NoteExport()
	e.keepForRecovery()
	e.OnChange(FileChanged)
}

// Renumbering returns what Renumber would do, and whether it would give out IDs again that are in a saved file.
func (e *Editor) Renumbering() (plan edit.Renumbering, reusesSaved bool) {
	plan = edit.NewRenumbering(e.Document(), e.lastSaved)
	return plan, plan.Fixed < e.lastSaved
}

// Renumber gives the tests that were never exported or run the lowest free IDs.
func (e *Editor) Renumber() error {
	err := e.Do(edit.Renumber(e.lastSaved))
	if err == nil {
		e.RefreshView()
	}
	return err
}
