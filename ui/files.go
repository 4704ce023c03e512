package ui

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"espalier/assets"
	"espalier/format"
	"espalier/format/native"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/workflow"
)

// leaveDocument runs then, once the user has saved or given up any unsaved work.
func (w *Window) leaveDocument(then func()) {
	w.rules.flush()
	switch {
	case w.editor.Job() != nil:
		w.ask("Work is in progress", "Wait for it to end, or stop it, and then try again.", answer{"Stop it", w.editor.Stop})
	case w.editor.IsUnsaved():
		w.ask("Save your changes?", "“"+w.editor.State().Doc.Name()+"” has changes that are not saved yet.",
			answer{"Don't save", then}, answer{"Save", func() { w.save(func() { w.leaveDocument(then) }) }})
	default:
		then()
	}
}

func (w *Window) closeDocument() {
	w.leaveDocument(func() {
		w.editor.NewDocument()
		w.showStart(true)
	})
}

func (w *Window) quit() {
	w.board.FinishNaming()
	if len(w.modals) > 0 {
		w.modals[len(w.modals)-1].close()
	}
	if field, ok := w.Canvas().Focused().(*kit.Field); ok {
		field.Flush()
	}
	w.leaveDocument(func() {
		w.coverage.makeRoom(curvePage)
		w.prefs.remember(w.Canvas().Size(), w.splits)
		w.stop()
		w.window.Close()
	})
}

// stop ends the window's background work.
func (w *Window) stop() {
	w.watcher.Stop()
	w.editor.Close()
}

// Open opens or imports a file. Files from the command line, the picker and a drop all come through here.
func (w *Window) Open(path string) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	w.leaveDocument(func() { w.editor.Open(path, format.Options{}, w.opened) })
}

func (w *Window) opened(outcome editor.Outcome) {
	if origin := w.editor.Origin(); origin != "" {
		w.prefs.addRecentFile(origin)
	}
	if _, err := w.editor.State().Doc.EnabledRules(); err != nil || len(w.editor.Insights.Notes)+len(w.editor.State().Doc.Warnings()) > 0 {
		w.showSidePage(problemsPage)
	}
	w.report(outcome)
}

func (w *Window) chooseAndOpen() {
	w.pickFile("Open a document, a spreadsheet, or a CTE XL, TESTONA, ACTS or PICT file", "Open", w.Open)
}

func (w *Window) dropped(_ fyne.Position, files []fyne.URI) {
	if len(files) == 0 || len(w.modals) > 0 {
		return
	}
	w.board.FinishNaming()
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path())
	}
	if !isSheet(paths[0]) || !w.isFree() || len(w.editor.State().Index.Classifications()) == 0 {
		w.Open(paths[0])
		return
	}
	text := "Tests for this tree are imported as a suite. Any other table is opened in place of this document."
	answers := []answer{{"Open", func() { w.Open(paths[0]) }}, {"Import tests", func() { w.importTestsFrom(paths[0]) }}}
	if w.canWorkOnSuite() {
		text = "Results that testers have filled in are merged. " + text
		answers = append(answers, answer{"Merge results", func() { w.mergeResults(paths) }})
	}
	w.ask("What is in "+filepath.Base(paths[0])+"?", text, answers...)
}

// OpenExample opens a built-in document, with a suite for it.
func (w *Window) OpenExample(example assets.Example) {
	w.leaveDocument(func() {
		text, err := example.Text()
		if err != nil {
			w.showError("The example cannot be opened", err.Error())
			return
		}
		w.editor.OpenExample(example.Name, text, w.showNewSuite)
	})
}

func (w *Window) importTests() {
	w.pickFile("Import tests from a workbook, or a CSV or TSV table", "Import", w.importTestsFrom)
}

func (w *Window) importTestsFrom(path string) {
	w.editor.ImportTests(path, "", func(outcome editor.Outcome) {
		w.showNewSuite(outcome)
		if len(w.editor.Insights.Notes) > 0 {
			w.showSidePage(problemsPage)
		}
	})
}

type encodingChoice struct{ name, title string }

var encodings = []encodingChoice{
	{"windows-1252", "Western European (Windows-1252)"}, {"windows-1250", "Central European (Windows-1250)"},
	{"windows-1251", "Cyrillic (Windows-1251)"}, {"gbk", "Simplified Chinese (GBK)"}, {"big5", "Traditional Chinese (Big5)"},
	{"shift_jis", "Japanese (Shift JIS)"}, {"euc-kr", "Korean (EUC-KR)"}, {"utf-16le", "UTF-16 without a mark"},
}

func (w *Window) showOpenError(failure *editor.OpenError) {
	if stale, ok := errors.AsType[*native.MissingError](failure); ok {
		w.askAboutMissing(failure, stale.Missing)
		return
	}
	title := filepath.Base(failure.Path) + " cannot be opened"
	undecodable, ok := errors.AsType[format.EncodingError](failure)
	if !ok {
		w.showError(title, strings.ReplaceAll(failure.Error(), failure.Path+":", filepath.Base(failure.Path)+":"))
		return
	}
	encoding := encodings[0]
	choice := kit.NewChoice(encodings, func(e encodingChoice) string { return e.title }, func(e encodingChoice) { encoding = e })
	choice.Set(encoding)
	text := kit.Paragraph(fmt.Sprintf("Line %d has bytes that cannot be read as text. In which encoding was the file saved?", undecodable.Position.Line))
	w.askWith(title, container.NewVBox(text, choice.Select), answer{"Open", func() { failure.Retry(format.Options{Encoding: encoding.name}) }})
}

// save saves the document, and then runs then, unless that is nil.
func (w *Window) save(then func()) {
	w.rules.flush()
	switch path := w.editor.Path(); {
	case path == "":
		w.saveAs(then)
	case w.editor.WouldOverwrite():
		w.ask("The file has changed on disk", "Another program has changed "+filepath.Base(path)+" since it was opened. Saving would overwrite those changes.",
			answer{"Overwrite", func() { w.saveTo(path, then) }}, answer{"Save as…", func() { w.saveAs(then) }})
	default:
		w.saveTo(path, then)
	}
}

func (w *Window) saveAs(then func()) {
	w.pickFile("Save the document", "Save", func(path string) { w.saveTo(path, then) }, workflow.Document)
}

func (w *Window) saveTo(path string, then func()) {
	w.rules.flush()
	if root := w.editor.State().Doc.Root; root.Name == editor.Untitled {
		w.Do(edit.Rename(root.ID, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))))
	}
	w.editor.Save(path, func(outcome editor.Outcome) {
		w.prefs.addRecentFile(path)
		w.status.say(outcome.Summary, false)
		if then != nil {
			then()
		}
	})
}

// watchFile looks every few seconds whether another program has changed the document's file.
func (w *Window) watchFile() {
	const every = 2 * time.Second
	w.watcher = time.AfterFunc(every, func() {
		w.platform.Post(func() {
			if len(w.modals) == 0 {
				w.editor.WatchFile(w.offerReload)
			}
			w.watcher.Reset(every)
		})
	})
}

func (w *Window) offerReload() {
	path := w.editor.Path()
	text := "Another program has changed " + filepath.Base(path) + ". Reload it, or cancel to keep what is shown here."
	if w.editor.IsUnsaved() {
		text += " Reloading loses your unsaved changes."
	}
	w.ask("The file has changed on disk", text, answer{"Reload", func() { w.editor.Open(path, format.Options{}, w.opened) }})
	w.modals[len(w.modals)-1].ignoresEnter = true
}

// OfferRecovery asks whether to take up unsaved work that a crash has left, if the start screen is not there to offer it.
func (w *Window) OfferRecovery() {
	if drafts := w.editor.Drafts(); len(drafts) > 0 {
		w.ask("Recover unsaved work?", describeDraft(drafts[0])+" If you cancel, the start screen goes on offering it.",
			answer{"Recover", func() { w.recoverDraft(drafts[0]) }})
	}
}

func describeDraft(draft editor.Draft) string {
	return "“" + draft.Name + "” had unsaved changes when Espalier ended on " + draft.Time.Format("2 January at 15:04") + "."
}

func (w *Window) recoverDraft(draft editor.Draft) {
	w.leaveDocument(func() { w.editor.Recover(draft, w.report) })
}
