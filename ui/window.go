// Package ui is the window of Espalier. It connects the editor, the board, the panels and the dialogs.
//
// The workspace arranges the panels. A flow leads the user through one kind of task, with its questions and
// its background work. The action table turns flows into menus, buttons and shortcuts.
package ui

import (
	"context"
	"errors"
	"path/filepath"
	"runtime/debug"
	"slices"

	"fyne.io/fyne/v2"

	"espalier/assets"
	"espalier/engine/space"
	"espalier/tree"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/panels"
	"espalier/ui/parts"
	"espalier/workflow"
)

// Platform is what the window needs from the program around it.
type Platform struct {
	// Post runs a function on the window's goroutine.
	Post func(func())
	// RecoveryDir is where unsaved work is kept.
	RecoveryDir string
	// CopyImage puts a PNG on the clipboard.
	CopyImage func(png []byte) error
}

// CollectGarbageSooner trades a little processor time for a smaller peak of memory with large documents.
func CollectGarbageSooner() {

	const heapGrowthPercent = 10 // Go's default of 100 lets the heap double
	debug.SetGCPercent(heapGrowthPercent)
}

// Window is the main window.
type Window struct {
	shared
	window  fyne.Window
	flows   flows
	actions *actionTable
}

// shared is the parts of the window that every flow uses.
type shared struct {
	app      fyne.App
	platform Platform
	prefs    preferences
	editor   *editor.Editor
	dialogs  *dialogs.Stack
	pickers  dialogs.Files
	view     *workspace
}

// flows is all the tasks that the window leads the user through.
type flows struct {
	*fileFlow
	*editFlow
	*suiteFlow
	*resultFlow
	*roundFlow
	*exportFlow
	*settingsFlow
}

func newFlows(s shared) flows {
	f := flows{editFlow: &editFlow{s}, resultFlow: &resultFlow{s}, settingsFlow: &settingsFlow{s}}
	f.suiteFlow = &suiteFlow{shared: s, effort: tree.Normal}
	f.roundFlow = &roundFlow{s}
	f.fileFlow = &fileFlow{shared: s}
	f.exportFlow = &exportFlow{shared: s, files: f.fileFlow, suites: f.suiteFlow}
	return f
}

// host implements the host interfaces of the board and the panels. Each of them sees only its own few methods.
type host struct {
	*workspace
	*actionTable
	flows
	preferences
}

// New builds the window, showing the start screen.
func New(app fyne.App, platform Platform) *Window {
	w := &Window{shared: shared{app: app, platform: platform, prefs: preferences{app.Preferences()}}}
	app.Settings().SetTheme(kit.Theme{Appearance: w.prefs.appearance()})
	w.window = app.NewWindow("Espalier")
	w.editor = editor.New(platform.Post, platform.RecoveryDir)
	w.editor.SetMemoryLimit(w.prefs.memoryLimit())
	w.dialogs = dialogs.NewStack(w.window.Canvas())
	w.pickers = dialogs.NewFiles(w.dialogs, w.editor, w.prefs)
	w.view = &workspace{editor: w.editor, canvas: w.window.Canvas(), onRearranged: w.updateFrame}
	w.flows = newFlows(w.shared)
	w.actions = newActionTable(w.shared, w.flows, w.quit)
	content := w.view.build(host{w.view, w.actions, w.flows, w.prefs})
	w.prefs.restore(w.view.splits)
	w.editor.OnChange = w.update
	w.editor.BeforeSelect = w.view.flushField
	w.editor.OnError = w.showJobError
	w.editor.OnPreview = func(preview *editor.Preview) { dialogs.ShowPreview(w.dialogs, preview, w.flows.judge) }

	w.window.SetPadded(false)
	w.window.SetMainMenu(w.actions.mainMenu())
	w.window.SetContent(kit.TipLayer(content))
	w.window.Canvas().SetOnTypedKey(w.typedKey)
	w.window.SetOnDropped(w.dropped)
	w.window.SetCloseIntercept(w.quit)
	w.window.Resize(w.prefs.windowSize())
	w.view.showStart(true)
	w.flows.watchFile()
	return w
}

// Open opens or imports a file.
func (w *Window) Open(path string) { w.flows.Open(path) }

// OpenExample opens a built-in document, with a suite for it.
func (w *Window) OpenExample(example assets.Example) { w.flows.OpenExample(example) }

// OfferRecovery asks whether to recover unsaved work after a crash. Call it if the start screen is not shown.
func (w *Window) OfferRecovery() { w.flows.offerRecovery() }

// ShowAndRun shows the window, and returns when it has been closed.
func (w *Window) ShowAndRun() {
	w.window.SetMaster()
	w.window.ShowAndRun()
	w.editor.WriteDraftNow()
}

func (w *Window) update(change editor.Change) {
	w.view.update(change)
	w.dialogs.Update()
	if change.Has(editor.Replaced) {
		w.view.showStart(false)
	}
	w.updateFrame()
}

// updateFrame brings the title and the actions up to date.
func (w *Window) updateFrame() {
	const widestName = 900 // fits the title bar of a small screen
	title := "Espalier"
	if w.view.HasDocument() {
		title = kit.Measure.Shorten(w.editor.Document().Name(), kit.Body, widestName) + " - " + title
		if w.editor.IsUnsaved() {
			title = "*" + title
		}
	}
	if title != w.window.Title() {
		w.window.SetTitle(title)
	}
	w.actions.update()
}

func (w *Window) showJobError(err error) {
	switch failure, cannotOpen := errors.AsType[*editor.OpenError](err); {
	case errors.Is(err, context.Canceled) && !errors.As(err, new(workflow.TimeLimitError)):
		w.view.ShowHint("Stopped; nothing was changed.")
	case cannotOpen:
		dialogs.ShowOpenError(w.dialogs, failure)
	case errors.As(err, new(*space.ContradictionError)):
		w.view.ShowSidePage(panels.ProblemsPage)
		w.dialogs.ShowError("No test is valid", parts.Explain(err))
	case errors.As(err, new(*space.MemoryError)):
		w.dialogs.Confirm("Not enough memory", parts.Explain(err), "Memory limit…", w.flows.askMemoryLimit)
	default:
		w.dialogs.ShowError("That did not work", parts.Explain(err))
	}
}

// typedKey gets the keys that no widget wants.
func (w *Window) typedKey(event *fyne.KeyEvent) {
	if dialog := w.dialogs.Top(); dialog != nil {
		dialog.TypedKey(event.Name)
		return
	}
	w.view.typedKey(event)
}

// dropped opens a dropped file. For a table, it asks what the table holds.
func (w *Window) dropped(_ fyne.Position, files []fyne.URI) {
	w.view.finishTyping()
	if len(files) == 0 || w.dialogs.Top() != nil {
		return
	}
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path())
	}
	first := paths[0]
	if !isSheet(first) || !w.view.isFree() || len(w.editor.State().Index.Classifications()) == 0 {
		w.Open(first)
		return
	}
	const text = "Results that testers have filled in are merged. Tests for this tree are imported as a suite. " +
		"Any other table is opened instead of this document."
	answers := []dialogs.Answer{
		{Label: "Open", Run: func() { w.Open(first) }},
		{Label: "Import tests", Run: func() { w.flows.importTestsFrom(first) }},
	}
	merge := dialogs.Answer{Label: "Merge results", Run: func() { w.flows.mergeResults(paths) }}
	if len(w.editor.Tests()) > 0 { // the last answer is the likeliest
		answers = append(answers, merge)
	} else {
		answers = slices.Insert(answers, 1, merge)
	}
	w.dialogs.Ask("What is in "+filepath.Base(first)+"?", text, answers...)
}

func (w *Window) quit() {
	w.dialogs.CancelAll()
	w.view.finishTyping()
	if w.dialogs.Top() != nil { // it asks about something that was typed
		return
	}
	w.flows.leaveDocument(func() {
		w.view.coverage.RestoreDivider()
		w.prefs.remember(w.view.canvas.Size(), w.view.splits)
		w.stop()
		w.window.Close()
	})
}

// stop ends the window's background work.
func (w *Window) stop() {
	w.flows.watcher.Stop()
	w.editor.Close()
}
