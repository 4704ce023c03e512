// Package board is the widget that shows a tree with its combination table under the leaves.
// One widget draws both, so that they share zoom and horizontal scrolling.
package board

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis/listing"
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// Host is what the board needs of its window.
type Host interface {
	// Do makes an edit, or tells the user why not. It reports whether it did.
	Do(edit.Edit) bool
	// Restructure makes a delete or a move, asking first if that touches rules or tests.
	Restructure(edit.Edit)
	// AskAboutTyped asks what to do with a typed text that was refused, or that may mean another class.
	AskAboutTyped(typed editor.Typed, refusal error)
	ShowError(error)
	ShowHint(hint string)
	// ContextMenu returns what can be done with the selection.
	ContextMenu() *fyne.Menu
	Canvas() fyne.Canvas
}

// Board shows and edits the tree and the tests of an editor.
type Board struct {
	widget.BaseWidget
	// OnZoom is told when the zoom has changed.
	OnZoom func()
	// OnRearranged is told when another layout or branch may be shown.
	OnRearranged func()

	editor *editor.Editor
	host   Host

	typesetter diagram.Typesetter
	layout     *diagram.Tree
	figures    *diagram.Figures
	// choices works out the outputs of tests, for the tree of choicesIndex. digests is for that tree too.
	choices      *tree.Choices
	choicesIndex *tree.Index
	digests      map[tree.TestID]digest
	form         form
	// branch is zero while the whole tree is shown.
	branch  tree.NodeID
	fitting fitting
	// plain is the columns of the plain table, while that is shown in place of the tree.
	plain          []plainColumn
	isPlain        bool
	plainHasStates bool
	// plainWidths has the widths that the user has set.
	plainWidths map[listing.Column]float32
	gutter      gutter
	// sort and showsPurposes are as they were last shown.
	sort          listing.Sort
	showsPurposes bool

	zoom float32
	// scrollX moves the tree and the table sideways. The other two move one of them up and down.
	scrollX, scrollTree, scrollTests kit.Scroller
	areas                            areas

	focused bool
	// cursor is the column of the table that keys act on.
	cursor  int
	hover   spot
	gesture gesture
	presses [2]paint.Point // where the last two clicks were, the older one first
	naming  naming
	tip     kit.Tooltip
	// surfaces know which of their texts are cut. The topmost is first.
	surfaces []*kit.Surface
}

var _ interface {
	fyne.Focusable
	fyne.Tabbable
	fyne.Draggable
	fyne.Scrollable
	fyne.DoubleTappable
	fyne.SecondaryTappable
	desktop.Mouseable
	desktop.Hoverable
	desktop.Cursorable
} = (*Board)(nil)

// New returns a board. Its owner passes on the editor's changes to Update.
func New(e *editor.Editor, host Host) *Board {
	b := &Board{
		OnZoom:       func() {},
		OnRearranged: func() {},
		editor:       e,
		host:         host,
		typesetter:   diagram.Typesetter{Measure: kit.Measure},
		plainWidths:  map[listing.Column]float32{},
		zoom:         1,
	}
	b.scrollX.Horizontal = true
	b.setUpNaming()
	b.ExtendBaseWidget(b)
	b.layOut()
	return b
}

func (b *Board) options(form form) diagram.Options {
	return diagram.Options{
		Collapsed:     b.editor.Collapsed,
		Captions:      b.figures != nil && !form.hidesFigures,
		IsBranch:      b.branch != 0,
		CompactHeight: form.compactHeight,
	}
}

func (b *Board) layOut() {
	b.figures = diagram.NewFigures(b.editor.State().Index, b.editor.Weights(), b.editor.Terms().Weights)
	b.layout = b.typesetter.LayOut(b.top(), b.options(b.form))
	b.forgetHover()
}

// Update follows a change of the editor.
func (b *Board) Update(change editor.Change) {
	b.forget(change)
	b.leaveBranchIfNeeded()
	if change.Has(editor.TreeChanged | editor.FoldingChanged | editor.TermsChanged) {
		if change.Has(editor.TreeChanged) && b.layout != nil && len(b.layout.Boxes) == 1 {
			b.fitting.startOver() // a tree that is pasted into an empty document is as new as an opened one
		}
		b.layOut()
		b.growIfTooWide()
	}
	if change.Has(editor.TestsChanged | editor.RunsChanged | editor.ViewChanged) {
		b.measureGutter()
	}
	if change.Has(editor.DocumentChanged | editor.RecordChanged | editor.ViewChanged) {
		b.layOutPlain()
		b.revealPurposes()
	}
	if change.Has(editor.SelectionChanged) && !change.Has(editor.Replaced) && b.gesture.kind == idle {
		if change.Has(editor.TreeChanged) {
			b.revealBranch()
		}
		b.revealSelection()
	}
	if change&^(editor.JobChanged|editor.FileChanged) != 0 {
		b.Refresh()
	}
}

// forget drops what a change has made out of date.
func (b *Board) forget(change editor.Change) {
	if change.Has(editor.DocumentChanged) || change.Has(editor.ViewChanged) && b.hasPressedRowMoved() {
		b.gesture = gesture{} // the dragged node or test may be gone
	}
	if change.Has(editor.TreeChanged) && !change.Has(editor.Swapped) {
		b.fitting.followsSize = false // the tree must not move while the user works on it
		b.fitting.isLayoutInUse = true
	}
	if view := b.editor.View(); !view.Sort.IsZero() && view.Sort != b.sort {
		b.scrollTests.Offset = 0
	}
	b.sort = b.editor.View().Sort
	if change.Has(editor.Swapped) {
		for _, typed := range b.Typed() {
			b.editor.Later(func() { b.host.AskAboutTyped(typed, editor.ErrTargetGone) })
		}
		b.endNaming()
		clear(b.plainWidths)
		if b.branch != 0 {
			b.setBranch(0)
		}
	}
	if change.Has(editor.Replaced) {
		b.scrollTests.Offset = 0
		b.gutter = gutter{}
		b.fitting = fitting{}
		b.form = form{}
		b.setBranch(0)
	}
}

// ShowNewSuite scrolls to the first test, and makes room for the table.
func (b *Board) ShowNewSuite() {
	b.scrollTests.Offset = 0
	b.fitting.isDue = b.fitting.isDue || b.zoom >= smallestFirstZoom && b.zoom <= 1
	b.Refresh()
}

// SetPlain switches between the tree with its marks, and a plain table of names.
func (b *Board) SetPlain(plain bool) {
	if plain != b.isPlain {
		b.FinishNaming()
		b.isPlain = plain
		b.gesture = gesture{}
		b.cursor = 0
		b.scrollX.Offset = 0
		b.layOutPlain()
		b.forgetHover()
		b.Refresh()
	}
}

// revealBranch shows all that was added or moved, if it fits.
func (b *Board) revealBranch() {
	b.divide()
	if box := b.layout.Box(b.nodeOrTop().ID); box != nil && !b.isPlain {
		if start, end := b.view().Span(box); end-start < b.areas.top.W-2*diagram.Margin {
			b.scrollX.Reveal(start-diagram.Margin, end+diagram.Margin)
		}
	}
}

func (b *Board) revealSelection() {
	const margin = 2 * diagram.Margin
	b.divide()
	if at := b.editor.CursorLine(); at >= 0 {
		b.scrollTests.Reveal(float32(at)*b.rowHeight(), float32(at+1)*b.rowHeight()+kit.ScrollerWidth)
		return
	}
	node := b.editor.Node()
	if node == nil || b.isPlain || b.layout.Box(node.ID) == nil {
		return
	}
	view := b.view()
	box := view.Rect(b.layout.Box(node.ID))
	r := box.Grown(margin)
	if box.X < b.areas.top.X || box.Right() > b.areas.top.Right() {
		b.scrollX.Reveal(r.X-view.Origin.X, r.Right()-view.Origin.X)
	}
	if box.Y < b.areas.top.Y || box.Bottom() > b.areas.top.Bottom() {
		b.scrollTree.Reveal(r.Y-view.Origin.Y, r.Bottom()-view.Origin.Y)
	}
}
