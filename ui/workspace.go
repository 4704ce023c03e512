package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/board"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/panels"
	"espalier/ui/parts"
)

// workspace is the board and the panels. It arranges them, and leads from one to another.
type workspace struct {
	editor *editor.Editor
	canvas fyne.Canvas
	// onRearranged is called when a panel or the start screen has been shown or hidden.
	onRearranged func()

	start *panels.StartScreen
	// document is all that is shown instead of the start screen.
	document  *fyne.Container
	toolbar   *panels.Toolbar
	viewBar   *panels.ViewBar
	board     *board.Board
	weights   *panels.Weights
	outline   *panels.Outline
	coverage  *panels.Coverage
	side      *kit.Tabs
	inspector *panels.Inspector
	rules     *panels.Rules
	problems  *panels.Problems
	status    *panels.StatusBar
	splits    splits
	// foldedTogether is the panels that were last folded all at once.
	foldedTogether []*optionalPanel
	// followers are updated, in this order, when the editor changes.
	followers []panels.Panel
}

// build makes the board and the panels, and returns the content of the window.
func (v *workspace) build(h host) fyne.CanvasObject {
	const narrowestSide = 262 // fits the titles of the three pages
	e := v.editor
	v.board = board.New(e, h)
	v.toolbar = panels.NewToolbar(e, h)
	v.status = panels.NewStatusBar(e, h)
	v.outline = panels.NewOutline(e, h)
	v.weights = panels.NewWeights(e, h)
	v.viewBar = panels.NewViewBar(e, h)
	v.coverage = panels.NewCoverage(e, h)
	v.rules = panels.NewRules(e, h)
	v.problems = panels.NewProblems(e, h)
	v.start = panels.NewStartScreen(e, h)
	v.inspector = panels.NewInspector(e, h)
	finished := panels.NewFinishedBar(e, h)
	v.followers = []panels.Panel{
		v.board, v.weights, v.outline, v.toolbar, v.viewBar, v.coverage, v.inspector, v.rules, v.problems,
		v.status, finished,
	}
	v.board.OnRearranged = v.onRearranged
	v.board.OnZoom = func() { v.viewBar.ShowZoom(v.board.Zoom()) }
	v.side = kit.NewTabs(
		kit.Page{Title: "Inspector", Content: v.inspector.Content},
		kit.Page{Title: "Rules", Content: v.rules.Content},
		kit.Page{Title: "Problems", Content: v.problems.Content})
	v.side.OnShow = func(int) {
		if !v.hasFocusIn(v.side.Bar) {
			v.FocusView() // or a field that is now hidden would keep the focus
		}
	}

	middle := container.NewBorder(v.viewBar.Content, nil, nil, nil, container.NewStack(v.board, v.weights.Content))
	side := container.NewBorder(container.NewPadded(v.side.Bar), nil, nil, nil, v.side.Pages)
	v.split(middle, kit.AtLeast(narrowestSide, 0, side))
	top := container.NewVBox(v.toolbar.Content, finished.Content, widget.NewSeparator())
	v.document = container.NewBorder(top, nil, nil, nil, v.splits.outline.divider)
	// Refreshing would also paint every panel again.
	finished.OnResize = func() { v.document.Layout.Layout(v.document.Objects, v.document.Size()) }
	return container.NewBorder(nil, v.status.Content, nil, nil, container.NewStack(v.document, v.start.Content))
}

// split puts the panels around the view in the middle.
func (v *workspace) split(middle, side fyne.CanvasObject) {
	s := &v.splits
	s.coverage = optionalPanel{key: "coverage", content: v.coverage.Content}
	s.coverage.divider = container.NewVSplit(middle, v.coverage.Content)
	s.coverage.isEmpty = func() bool { return len(v.editor.State().Doc.Suites) == 0 }
	s.side = optionalPanel{key: "side", content: side}
	s.side.divider = container.NewHSplit(s.coverage.divider, side)
	s.outline = optionalPanel{key: "outline", content: v.outline.Content}
	s.outline.divider = container.NewHSplit(v.outline.Content, s.side.divider)
	s.outline.isEmpty = func() bool { return len(v.editor.State().Doc.Root.Children) == 0 }
}

func (v *workspace) update(change editor.Change) {
	if change.Has(editor.Replaced) {
		for _, panel := range v.splits.panels() {
			panel.wanted = false
		}
	}
	for _, panel := range v.followers {
		panel.Update(change)
	}
	v.arrange()
}

func (v *workspace) showStart(shown bool) {
	if shown {
		v.start.Fill()
	}
	kit.ShowIf(v.start.Content, shown)
	kit.ShowIf(v.document, !shown)
	if shown {
		v.canvas.Unfocus()
	} else {
		v.viewBar.Show(panels.TreeView)
	}
	v.onRearranged()
	v.status.Update(editor.JobChanged)
}

func (v *workspace) ShowSidePage(page int) {
	v.showPanel(&v.splits.side, true)
	v.side.Show(page)
}

func (v *workspace) SetSideTitle(page int, title string) { v.side.SetTitle(page, title) }

func (v *workspace) ShowRule(id tree.RuleID) { v.rules.Show(id) }

func (v *workspace) ShowFindings(kind analysis.FindingKind) { v.problems.ShowFindings(kind) }

func (v *workspace) CoverageDivider() *container.Split { return v.splits.coverage.divider }

func (v *workspace) showResults() {
	v.showPanel(&v.splits.coverage, true)
	v.coverage.ShowResults()
}

func (v *workspace) startRun() {
	v.ShowSidePage(panels.InspectorPage)
	v.inspector.StartRun()
}

func (v *workspace) showSearch() {
	v.showPanel(&v.splits.outline, true)
	v.outline.Find()
}

// ShowNewSuite brings a suite into view that a job has just made or reordered.
func (v *workspace) ShowNewSuite(outcome editor.Outcome) {
	v.revealSuite()
	v.report(outcome)
}

func (v *workspace) revealSuite() {
	if v.showsWeights() {
		v.viewBar.Show(panels.TreeView)
	}
	v.FocusView()
	v.board.ShowNewSuite()
}

// showBoard brings the board into view, with the tree unless a test is selected.
func (v *workspace) showBoard() {
	if v.showsWeights() || !v.hasTests() {
		v.viewBar.Show(panels.TreeView)
	}
}

func (v *workspace) showsWeights() bool { return v.viewBar.Current() == panels.WeightsView }

func (v *workspace) ViewChanged(view panels.View) {
	v.board.SetPlain(view == panels.TableView)
	kit.ShowIf(v.board, view != panels.WeightsView)
	kit.ShowIf(v.weights.Content, view == panels.WeightsView)
	v.weights.Update(editor.SelectionChanged)
	v.FocusView()
}

// viewWidget returns the widget of the current view, which gets the keys that nothing else wants.
func (v *workspace) viewWidget() fyne.Focusable {
	if v.showsWeights() {
		return v.weights
	}
	return v.board
}

func (v *workspace) FocusView() { v.canvas.Focus(v.viewWidget()) }

func (v *workspace) typedKey(event *fyne.KeyEvent) {
	if !v.HasDocument() {
		v.start.TypedKey(event.Name)
		return
	}
	if v.canvas.Focused() == nil {
		v.FocusView()
		v.viewWidget().TypedKey(event)
	} else if event.Name == fyne.KeyEscape {
		v.FocusView()
	}
}

func (v *workspace) Canvas() fyne.Canvas { return v.canvas }

func (v *workspace) FinishNaming() bool { return v.board.FinishNaming() }

// flushField commits what is being typed in the field that has the focus.
func (v *workspace) flushField() {
	if field, isTyping := v.canvas.Focused().(*kit.Field); isTyping {
		field.Flush()
	}
}

// finishTyping commits what is being typed anywhere. It reports whether that removed a new node without a name.
func (v *workspace) finishTyping() (dropped bool) {
	v.flushField()
	return v.FinishNaming()
}

// Do makes an edit, or tells the user why not. It reports whether it did.
func (v *workspace) Do(change edit.Edit) bool { return v.doWith(v.editor.Do, change) }

// DoToDocument is like Do, but works while a finished round is in view too.
func (v *workspace) DoToDocument(change edit.Edit) bool {
	return v.doWith(v.editor.DoToDocument, change)
}

func (v *workspace) doWith(do func(edit.Edit) error, change edit.Edit) bool {
	v.FinishNaming() // or this edit would come between a new node and its name
	err := do(change)
	if err != nil {
		v.ShowError(err)
	}
	return err == nil
}

func (v *workspace) ShowError(err error) { v.status.Show(parts.Sentence(err.Error()), true) }

func (v *workspace) ShowHint(hint string) { v.status.Show(hint, false) }

// report tells the user how a job has ended.
func (v *workspace) report(outcome editor.Outcome) {
	v.problems.SetRunNotes(outcome.Notes)
	if len(outcome.Notes) > 0 {
		outcome.Summary += " · see " + wording.Count(len(outcome.Notes), "note") + " under Problems"
	}
	v.ShowHint(outcome.Summary)
}
