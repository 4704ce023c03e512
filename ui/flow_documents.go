package ui

import (
	"fmt"
	"path/filepath"

	"espalier/assets"
	"espalier/format"
	"espalier/ui/editor"
	"espalier/ui/parts"
)

// documentFlow finds a window for each document that is opened, so that none replaces work in progress.
type documentFlow struct {
	shared
	own *Window
}

// freeWindow returns this window if nothing in it would be lost, or else a new one.
func (f *documentFlow) freeWindow() *Window {
	if f.own.isUnused() {
		return f.own
	}
	w := f.addWindow()
	w.isTentative = true
	return w
}

// addWindow opens a window that is arranged like this one.
func (f *documentFlow) addWindow() *Window {
	f.own.rememberLayout()
	return f.program.addWindow()
}

func (f *documentFlow) newDocument() { f.freeWindow().editor.NewDocument() }

// showStartScreen brings forward a window with the examples and the recent files.
func (f *documentFlow) showStartScreen() {
	if w := f.program.find(func(w *Window) bool { return !w.view.HasDocument() && w.isUnused() }); w != nil {
		f.program.bringForward(w)
	} else {
		f.addWindow()
	}
}

// closeDocument closes the window. The last one stays, and shows the start screen.
func (f *documentFlow) closeDocument() {
	if len(f.program.windows) > 1 {
		f.own.close(nil)
		return
	}
	f.own.flows.leaveDocument(func() {
		f.editor.NewDocument()
		f.view.showStart(true)
	})
}

func (f *documentFlow) canClose() bool { return f.view.HasDocument() || len(f.program.windows) > 1 }

// Open opens or imports a file. Files from the command line, the picker and a drop all come through here.
func (f *documentFlow) Open(path string) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if w := f.program.windowWith(path); w != nil {
		f.program.bringForward(w)
		w.view.ShowHint(filepath.Base(path) + " is already open in this window.")
		return
	}
	w := f.freeWindow()
	w.opening = path
	w.editor.Open(path, format.Options{}, w.flows.opened)
}

func (f *documentFlow) chooseAndOpen() {
	f.pickers.Pick("Open a document, a spreadsheet, a mind map, an outline or a model", "Open", f.Open)
}

// OpenExample opens a built-in document, with a suite for it.
func (f *documentFlow) OpenExample(example assets.Example) {
	text, err := example.Text()
	if err != nil {
		f.dialogs.ShowError("The example cannot be opened", err.Error())
		return
	}
	w := f.freeWindow()
	w.editor.OpenExample(example.Name, text, w.view.ShowNewSuite)
}

func (f *documentFlow) offerRecovery() {
	drafts := f.editor.Drafts()
	if len(drafts) == 0 {
		return
	}
	text := parts.DescribeDraft(drafts[0])
	if len(drafts) > 1 {
		text = fmt.Sprintf("%d documents had changes that were not saved. Each opens in its own window.", len(drafts))
	}
	text += " If you cancel, you can still recover the work from the start screen."
	f.dialogs.Confirm("Recover unsaved work?", text, "Recover", func() {
		for _, draft := range drafts {
			f.RecoverDraft(draft)
		}
	})
}

// RecoverDraft opens a draft. It takes the place of its own file, if that is open.
func (f *documentFlow) RecoverDraft(draft editor.Draft) {
	w := f.program.windowWith(draft.Path)
	if w == nil {
		w = f.freeWindow()
	}
	f.program.bringForward(w)
	w.flows.leaveDocument(func() {
		w.editor.Recover(draft, func(outcome editor.Outcome) {
			w.view.report(outcome)
			f.program.updateWindows() // a start screen still lists the draft
		})
	})
}

func (f *documentFlow) DiscardDraft(draft editor.Draft) {
	text := parts.DescribeDraft(draft) + " You cannot get them back after this."
	f.dialogs.Confirm("Discard the unsaved work?", text, "Discard", func() {
		draft.Discard()
		f.program.updateWindows()
	})
}
