// Package ui is the window of Espalier: its menus, panels and dialogs.
package ui

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/tree/edit"
	"espalier/ui/board"
	"espalier/ui/editor"
	"espalier/ui/kit"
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

// Window is the main window.
type Window struct {
	app      fyne.App
	window   fyne.Window
	platform Platform
	editor   *editor.Editor
	prefs    preferences
	actions  actions
	modals   []*modal

	start     *startScreen
	workspace fyne.CanvasObject
	toolbar   *toolbar
	viewBar   *viewBar
	board     *board.Board
	weights   *weightsTable
	outline   *outline
	coverage  *coveragePanel
	side      *kit.Tabs
	rules     *rulesPanel
	problems  *problemsPanel
	status    *statusBar
	splits    splits
	// panels is all that follows the editor.
	panels []panel

	options generateOptions
	watcher *time.Timer
}

// panel is a part of the window that follows the editor.
type panel interface{ Update(editor.Change) }

var _ board.Host = (*Window)(nil)

// New builds the window, showing the start screen.
func New(app fyne.App, platform Platform) *Window {
	w := &Window{app: app, platform: platform, prefs: preferences{app.Preferences()}, options: defaultOptions()}
	app.Settings().SetTheme(kit.Theme{Appearance: w.prefs.appearance()})
	w.window = app.NewWindow("Espalier")
	w.editor = editor.New(platform.Post, platform.RecoveryDir)
	w.editor.SetMemoryLimit(w.prefs.memoryLimit())
	w.board = board.New(w.editor, w)
	w.actions = w.newActions()
	w.workspace, w.start = w.newWorkspace(), newStartScreen(w)
	w.editor.OnChange = w.update
	w.editor.OnError = w.jobFailed
	w.editor.OnPreview = w.showPreview

	w.window.SetPadded(false)
	w.window.SetMainMenu(w.actions.mainMenu())
	w.window.SetContent(container.NewBorder(nil, w.status.content, nil, nil, container.NewStack(w.workspace, w.start.content)))
	w.window.Canvas().SetOnTypedKey(w.typedKey)
	w.window.SetOnDropped(w.dropped)
	w.window.SetCloseIntercept(w.quit)
	w.window.Resize(w.prefs.windowSize())
	w.showStart(true)
	w.watchFile()
	return w
}

// CollectGarbageSooner trades a little processor time for a smaller peak of memory with large documents.
func CollectGarbageSooner() { debug.SetGCPercent(10) }

// ShowAndRun shows the window, and returns when it has been closed.
func (w *Window) ShowAndRun() {
	w.window.SetMaster()
	w.window.ShowAndRun()
	w.editor.Rescue()
}

// The pages of the side panel.
const (
	inspectorPage = iota
	rulesPage
	problemsPage
)

func (w *Window) newWorkspace() fyne.CanvasObject {
	w.toolbar, w.status, w.outline, w.weights = newToolbar(w), newStatusBar(w), newOutline(w), newWeightsTable(w)
	w.viewBar, w.coverage, w.rules, w.problems = newViewBar(w), newCoveragePanel(w), newRulesPanel(w), newProblemsPanel(w)
	inspector := newInspector(w)
	w.side = kit.NewTabs(kit.Page{Title: "Inspector", Content: inspector.content},
		kit.Page{Title: "Rules", Content: w.rules.content}, kit.Page{Title: "Problems", Content: w.problems.content})
	w.side.OnShow = func(int) { w.focusView() } // or a field that is now hidden would keep the keys
	w.panels = []panel{w.board, w.weights, w.outline, w.toolbar, w.viewBar, w.coverage, inspector, w.rules, w.problems, w.status}

	drawing := container.NewBorder(w.viewBar.content, nil, nil, nil, container.NewStack(w.board, w.weights.content))
	w.splits.coverage = container.NewVSplit(drawing, w.coverage.content)
	w.splits.side = container.NewHSplit(w.splits.coverage, kit.AtLeast(262, 0, container.NewBorder(container.NewPadded(w.side.Bar), nil, nil, nil, w.side.Pages)))
	w.splits.outline = container.NewHSplit(w.outline.content, w.splits.side)
	w.prefs.restore(w.splits)
	return container.NewBorder(container.NewVBox(w.toolbar.content, widget.NewSeparator()), nil, nil, nil, w.splits.outline)
}

func (w *Window) showStart(shown bool) {
	if shown {
		w.start.fill()
	}
	kit.ShowIf(w.start.content, shown)
	kit.ShowIf(w.workspace, !shown)
	if shown {
		w.Canvas().Unfocus()
	} else {
		w.viewBar.show(treeView)
	}
	w.updateFrame()
	w.status.Update(editor.JobChanged)
}

func (w *Window) hasDocument() bool { return !w.start.content.Visible() }

func (w *Window) update(change editor.Change) {
	for _, p := range w.panels {
		p.Update(change)
	}
	for _, m := range w.modals {
		if m.onChange != nil {
			m.onChange()
		}
	}
	if change.Has(editor.Replaced) {
		w.showStart(false)
	}
	w.updateFrame()
}

// updateFrame brings the title and the actions up to date.
func (w *Window) updateFrame() {
	title := "Espalier"
	if w.hasDocument() {
		mark := ""
		if w.editor.IsUnsaved() {
			mark = "*"
		}
		title = mark + kit.Measure.Shorten(w.editor.State().Doc.Name(), kit.Body, 900) + " - " + title
	}
	if title != w.window.Title() {
		w.window.SetTitle(title)
	}
	w.actions.update()
}

// Canvas implements [board.Host].
func (w *Window) Canvas() fyne.Canvas { return w.window.Canvas() }

// Do implements [board.Host].
func (w *Window) Do(change edit.Edit) bool {
	w.board.FinishNaming() // or this edit would come between a new node and its name
	err := w.editor.Do(change)
	if err != nil {
		w.Complain(err)
	}
	return err == nil
}

// Complain implements [board.Host].
func (w *Window) Complain(err error) { w.status.say(sentence(err.Error()), true) }

// Advise implements [board.Host].
func (w *Window) Advise(hint string) { w.status.say(hint, false) }

// report tells the user how a job has ended.
func (w *Window) report(outcome editor.Outcome) {
	w.problems.setRunNotes(outcome.Notes)
	if len(outcome.Notes) > 0 {
		outcome.Summary += " · see " + wording.Count(len(outcome.Notes), "note") + " under Problems"
	}
	w.status.say(outcome.Summary, false)
}

func (w *Window) jobFailed(err error) {
	switch failure, cannotOpen := errors.AsType[*editor.OpenError](err); {
	case errors.Is(err, context.Canceled) && !errors.As(err, new(workflow.TimeLimitError)):
		w.status.say("Stopped; nothing was changed.", false)
	case cannotOpen:
		w.showOpenError(failure)
	case errors.As(err, new(*space.ContradictionError)):
		w.showSidePage(problemsPage)
		w.showError("No test is valid", explain(err))
	case errors.As(err, new(*space.MemoryError)):
		w.ask("That is too much work", explain(err), answer{"Memory limit…", w.askMemoryLimit})
	default:
		w.showError("That did not work", explain(err))
	}
}

// typedKey gets the keys that no widget wants.
func (w *Window) typedKey(event *fyne.KeyEvent) {
	switch {
	case len(w.modals) > 0:
		w.modals[len(w.modals)-1].typedKey(event.Name)
	case w.hasDocument() && w.Canvas().Focused() == nil:
		w.focusView()
		w.viewBar.focusable().TypedKey(event)
	case w.hasDocument() && event.Name == fyne.KeyEscape:
		w.focusView()
	}
}

func (w *Window) focusView() { w.Canvas().Focus(w.viewBar.focusable()) }
