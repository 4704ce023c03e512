package dialogs

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/charts"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// transitionsDialog edits how the class of a classification may change. Each click is an edit of the document.
type transitionsDialog struct {
	editor *editor.Editor
	modal  *Modal
	// classification is in the document as it was last shown, and allowed has its transitions.
	classification *tree.Node
	allowed        map[tree.Transition]bool
	// facts is worked out in the background for doc. Until that is done, it is of the document before.
	facts    analysis.TransitionMap
	factsErr error
	doc      *tree.Document
	// edits counts those that the dialog can undo.
	edits int

	grid            *charts.TransitionGrid
	diagram, legend *kit.Painted
	message         *widget.Label
	undo, free      *kit.Button
}

// ShowTransitions shows the transitions of the selected classification, or else of the first that has some.
func ShowTransitions(s *Stack, e *editor.Editor) {
	classifications := slices.DeleteFunc(slices.Clone(e.State().Index.Classifications()),
		func(classification *tree.Node) bool { return !e.CanHaveTransitions(classification) })
	d := &transitionsDialog{editor: e, classification: firstToShow(e, classifications)}
	d.grid = charts.NewTransitionGrid()
	d.grid.StandingOf = d.standingOf
	d.grid.OnPick = d.pick
	d.grid.OnPoint = func(tree.Transition) { d.describePointed() }
	d.diagram = kit.NewPainted(fyne.Size{}, d.paintDiagram)
	d.legend = kit.NewPainted(fyne.NewSize(0, kit.LineHeight+4), d.paintLegend)
	d.message = &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	body := container.NewBorder(d.newBar(classifications), container.NewVBox(d.legend, d.message), nil, nil,
		container.NewGridWithColumns(2, d.grid, d.diagram))
	d.update()
	size := transitionsSize(s.largeSize(), classifications)
	d.modal = s.show("Start and transitions", size.Width, kit.AtLeast(0, size.Height, body))
	d.modal.undo = d.undo
	d.modal.onChange = d.update
	d.modal.onCancel = e.StopCounting
	s.canvas.Focus(d.grid)
	if nodes := e.State().Nodes; len(nodes) > 0 {
		d.grid.MoveTo(tree.Transition{From: nodes[0], To: nodes[len(nodes)-1]})
	}
}

func firstToShow(e *editor.Editor, classifications []*tree.Node) *tree.Node {
	selected := e.NodeOrRoot()
	if selected.Kind == tree.Class {
		selected = e.State().Index.Parent(selected.ID)
	}
	if slices.Contains(classifications, selected) {
		return selected
	}
	at := slices.IndexFunc(classifications, func(node *tree.Node) bool { return node.Changes.IsRestricted })
	return classifications[max(at, 0)]
}

// transitionsSize leaves the board in view if all classifications are small.
func transitionsSize(large fyne.Size, classifications []*tree.Node) fyne.Size {
	const fewClasses = 6
	if slices.ContainsFunc(classifications, func(node *tree.Node) bool { return len(node.Children) > fewClasses }) {
		return large
	}
	return large.Min(fyne.NewSize(920, 440))
}

func (d *transitionsDialog) newBar(classifications []*tree.Node) fyne.CanvasObject {
	const widestName = 240
	index := d.editor.State().Index
	choice := kit.NewSelect()
	for _, classification := range classifications {
		choice.Options = append(choice.Options, wording.OneLine(index.Path(classification.ID)))
	}
	choice.SetSelectedIndex(slices.Index(classifications, d.classification))
	choice.OnChanged = func(string) {
		d.classification = classifications[choice.SelectedIndex()]
		d.allowed = nil
		d.update()
	}
	all := kit.NewButton("Allow all", func() { d.do(edit.AllowAllTransitions(d.classification.ID)) })
	all.Tip = "Every change is allowed, and is to be covered"
	d.free = kit.NewButton("Change freely", func() { d.do(edit.MakeFree(d.classification.ID)) })
	d.free.Tip = "Remove the transitions: every change is allowed, and none is to be covered"
	d.undo = kit.NewIconButton(theme.ContentUndoIcon(), "Take back the last change in this dialog", func() {
		d.edits--
		d.editor.Undo()
	})
	d.undo.Text = "Undo"
	return container.NewHBox(widget.NewLabel("Classification"), kit.AtLeast(widestName, 0, choice),
		layout.NewSpacer(), all, d.free, d.undo)
}

func (d *transitionsDialog) update() {
	now := d.editor.State().Index.Node(d.classification.ID)
	if now == nil || now.Kind != tree.Classification || len(now.Children) == 0 { // the file was loaded again
		d.modal.cancelNow()
		return
	}
	if now != d.classification || d.allowed == nil {
		d.classification = now
		d.allowed = map[tree.Transition]bool{}
		for _, transition := range now.Transitions() {
			d.allowed[transition] = true
		}
	}
	if doc := d.editor.State().Doc; doc != d.doc {
		d.doc = doc
		d.editor.MapTransitions(func(facts analysis.TransitionMap, err error) {
			d.facts, d.factsErr = facts, err
			d.update()
		})
	}
	d.grid.SetClassification(now)
	d.legend.Refresh()
	kit.EnableIf(d.undo, d.edits > 0 && d.editor.CanEdit())
	kit.EnableIf(d.free, now.Changes.IsRestricted)
	d.describePointed()
}

func (d *transitionsDialog) do(change edit.Edit) {
	if err := d.editor.Do(change); err != nil {
		kit.SetMessage(d.message, parts.Sentence(err.Error())+".", true)
		return
	}
	d.edits++
	d.update()
}

func (d *transitionsDialog) pick(t tree.Transition) {
	id := d.classification.ID
	switch start := d.classification.Start(); {
	case t.From == t.To:
	case t.From == 0 && start != nil && start.ID == t.To:
		d.do(edit.SetStart(id, 0))
	case t.From == 0:
		d.do(edit.SetStart(id, t.To))
	case d.allowed[t]:
		d.do(edit.ForbidTransition(id, t))
	default:
		d.do(edit.AllowTransition(id, t))
	}
}

func (d *transitionsDialog) standingOf(t tree.Transition) diagram.Standing {
	switch {
	case !d.allowed[t]:
		return diagram.Forbidden
	case d.facts.FirstIn[t] != 0:
		return diagram.Covered
	case d.facts.Unreachable[t]:
		return diagram.Unreachable
	default:
		return diagram.Uncovered
	}
}

func (d *transitionsDialog) describePointed() {
	kit.SetMessage(d.message, wording.OneLine(d.describe(d.grid.Pointed())), false)
	d.diagram.Refresh()
}

func (d *transitionsDialog) describe(t tree.Transition) string {
	index := d.editor.State().Index
	to := index.Node(t.To)
	switch {
	case t.From == 0 && d.classification.Start() == to:
		return "Every sequence starts with " + to.Name + ". Click or press Space to let it start with any class."
	case t.From == 0:
		return "Click or press Space to make every sequence start with " + to.Name + "."
	case t.From == t.To && d.facts.UnreachableClasses[t.To]:
		return "No sequence can reach " + to.Name + ". Problems says why."
	case t.From == t.To:
		return "A class may always stay."
	}
	change := "The change from " + index.Node(t.From).Name + " to " + to.Name
	switch d.standingOf(t) {
	case diagram.Covered:
		return change + " is covered by " + d.facts.FirstIn[t].String() + "."
	case diagram.Unreachable:
		if d.facts.UnreachableClasses[t.From] {
			return change + " cannot be reached, as no sequence gets to " + index.Node(t.From).Name + "."
		}
		return change + " cannot be reached. Problems says why."
	case diagram.Uncovered:
		return change + " is allowed, and not covered by the suite in view."
	}
	if !d.classification.Changes.IsRestricted {
		return "Click or press Space to allow the change from " + index.Node(t.From).Name + " to " + to.Name +
			". Only the marked changes are then allowed."
	}
	return change + " is not allowed. Click or press Space to allow it."
}

func (d *transitionsDialog) paintDiagram(p paint.Painter, area paint.Rect) {
	const margin = 12
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	focus := d.grid.Pointed()
	if focus.From == 0 {
		focus.From = focus.To
	}
	diagram.StateDiagram{
		Classification: d.classification,
		StandingOf:     d.standingOf,
		IsUnreachable:  func(id tree.NodeID) bool { return d.facts.UnreachableClasses[id] },
		Focus:          focus,
		Palette:        kit.Palette(),
		Measure:        kit.Measure,
	}.Paint(p, area.Grown(-margin))
}

// paintLegend explains the signs, and counts the transitions that have each.
func (d *transitionsDialog) paintLegend(p paint.Painter, area paint.Rect) {
	const signWidth, gap = 26, 18
	at := paint.Point{X: 6, Y: area.Center().Y + 2}
	if !d.classification.Changes.IsRestricted {
		text := d.classification.Name + " changes freely: every change is allowed, and none is to be covered."
		kit.FitText(p, text, at, area.W-at.X, kit.Faint(kit.Body))
		return
	}
	if d.factsErr != nil {
		text := "What is covered cannot be worked out. " + parts.Explain(d.factsErr)
		kit.FitText(p, text, at, area.W-at.X, paint.Label{Font: kit.Body, Color: kit.Palette().Danger})
		return
	}
	counts := map[diagram.Standing]int{}
	for transition := range d.allowed {
		counts[d.standingOf(transition)]++
	}
	for _, key := range []struct {
		standing diagram.Standing
		title    string
	}{{diagram.Covered, "covered"}, {diagram.Uncovered, "not covered"}, {diagram.Unreachable, "cannot be reached"}} {
		text := fmt.Sprintf("%s %s", wording.Number(counts[key.standing]), key.title)
		charts.PaintTransition(p, paint.Point{X: at.X + 9, Y: at.Y}, key.standing)
		p.Text(text, paint.Point{X: at.X + signWidth, Y: at.Y}, kit.Ink(kit.Body))
		at.X += signWidth + kit.Measure(text, kit.Body) + gap
	}
}
