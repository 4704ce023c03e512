// Package ui is the window of Espalier. It connects the editor, the board, the panels and the dialogs.
//
// The program has a window for each document, whose workspace arranges the panels. A flow leads the user through
// one kind of task, with its questions and its background work. The action table turns flows into menus, buttons
// and shortcuts.
package ui

import (
	"context"
	"errors"
	"path/filepath"
	"runtime/debug"
	"slices"

	"fyne.io/fyne/v2"

	"espalier/engine/space"
	"espalier/internal/filedialog"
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
	// FileDialog is the system's, or nil if it has none.
	FileDialog filedialog.Show
	// ScreenSize, if set, returns the pixels of the screen that are free for windows.
	ScreenSize func() fyne.Size
}

// CollectGarbageSooner trades a little processor time for a smaller peak of memory with large documents.
func CollectGarbageSooner() {
	const heapGrowthPercent = 50 // Go's default of 100 lets the heap double, and much less makes edits wait
	debug.SetGCPercent(heapGrowthPercent)
}

// Window is the window of one document.
type Window struct {
	shared
	window  fyne.Window
	flows   flows
	actions *actionTable

	// givenSize is the size at which the window opened.
	givenSize fyne.Size
	// opening is the file that is being opened, until that has worked or the user has given up.
	opening string
	// isTentative says that the window was made for a document that is not open yet. It closes if none comes.
	isTentative bool
	isClosed    bool
}

// shared is the parts of the window that every flow uses.
type shared struct {
	program  *Program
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
	*documentFlow
	*fileFlow
	*editFlow
	*suiteFlow
	*resultFlow
	*roundFlow
	*exportFlow
	*settingsFlow
}

func newFlows(w *Window) flows {
	s := w.shared
	f := flows{editFlow: &editFlow{s}, resultFlow: &resultFlow{s}, settingsFlow: &settingsFlow{s}}
	f.suiteFlow = &suiteFlow{shared: s, effort: tree.Normal}
	f.roundFlow = &roundFlow{s}
	f.documentFlow = &documentFlow{s, w}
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

// newWindow builds a window with the start screen.
func newWindow(p *Program) *Window {
	w := &Window{shared: shared{program: p, app: p.app, platform: p.platform, prefs: p.prefs}}
	w.window = p.app.NewWindow("Espalier")
	w.editor = editor.New(p.platform.Post, p.platform.RecoveryDir)
	w.editor.SetMemoryLimit(w.prefs.memoryLimit())
	w.dialogs = dialogs.NewStack(w.window.Canvas())
	w.dialogs.OnClosed = w.checkOpening
	w.pickers = dialogs.NewFiles(w.dialogs, w.editor, pickerHost{w})
	w.view = &workspace{editor: w.editor, canvas: w.window.Canvas(), onRearranged: w.updateFrame}
	w.flows = newFlows(w)
	w.actions = newActionTable(w.shared, w.flows)
	content := w.view.build(host{w.view, w.actions, w.flows, w.prefs})
	w.editor.OnChange = w.update
	w.editor.BeforeSelect = w.view.flushField
	w.editor.OnError = w.showJobError
	w.editor.OnInterim = w.view.revealSuite
	w.editor.OnPreview = func(preview *editor.Preview) { dialogs.ShowPreview(w.dialogs, preview, w.flows.judge) }

	w.window.SetPadded(false)
	w.window.SetMainMenu(w.actions.mainMenu())
	w.window.SetContent(kit.TipLayer(content))
	w.window.Canvas().SetOnTypedKey(w.typedKey)
	w.window.SetOnDropped(w.dropped)
	w.window.SetCloseIntercept(func() { w.close(nil) })
	w.view.showStart(true)
	w.flows.watchFile()
	return w
}

func (w *Window) update(change editor.Change) {
	w.view.update(change)
	w.dialogs.Update()
	if change.Has(editor.Replaced) {
		w.isTentative = false
		w.view.showStart(false)
	}
	if change.Has(editor.JobChanged) {
		w.checkOpening()
	}
	w.updateFrame()
}

// isBusy reports whether the window works, or waits for an answer.
func (w *Window) isBusy() bool { return w.editor.Job() != nil || w.dialogs.Top() != nil }

// isUnused reports whether the window shows the start screen, or a new document that nobody has touched.
func (w *Window) isUnused() bool {
	e := w.editor
	isBlank := e.Origin() == "" && len(e.Document().Root.Children) == 0
	return isBlank && !w.isBusy() && !e.IsUnsaved() && len(e.Typed()) == 0
}

// checkOpening notices when the opening of a document has ended. One job or dialog may lead to the next,
// so it waits for the end of the present event.
func (w *Window) checkOpening() {
	if w.opening == "" && !w.isTentative {
		return
	}
	w.editor.Later(func() {
		if w.isBusy() || w.isClosed {
			return
		}
		w.opening = ""
		if w.isTentative && len(w.program.windows) > 1 {
			w.closeNow()
		}
		w.isTentative = false
	})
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
	w.view.status.ShowPanels(w.view.problems.Count())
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
	if w.flows.mergeIfReports(paths) {
		return
	}
	first := paths[0]
	if !isSheet(first) || !w.view.isFree() || len(w.editor.State().Index.Classifications()) == 0 {
		for _, path := range paths {
			w.flows.Open(path)
		}
		return
	}
	const text = "Results that testers have filled in are merged. Tests for this tree are imported as a suite. " +
		"Any other table is opened in a window of its own."
	answers := []dialogs.Answer{
		{Label: "Open", Run: func() { w.flows.Open(first) }},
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

// close closes the window once the user has saved or discarded its work. Then it runs then, unless that is nil.
func (w *Window) close(then func()) {
	w.dialogs.CancelAll()
	w.view.finishTyping()
	if w.dialogs.Top() != nil { // it asks about something that was typed
		return
	}
	w.flows.leaveDocument(func() {
		w.rememberLayout()
		w.closeNow()
		if then != nil {
			then()
		}
	})
}

// closeNow ends the window's background work, and closes it.
func (w *Window) closeNow() {
	if w.isClosed {
		return
	}
	w.isClosed = true
	w.flows.stopWatching()
	w.editor.Close()
	w.editor.OnChange = func(editor.Change) {} // tasks may still end
	w.program.remove(w)
	w.window.Close()
	w.program.updateWindows()
}
