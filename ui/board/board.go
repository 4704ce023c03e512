// Package board is the widget that shows a tree with its combination table under the leaves.
// One widget draws both, so that they share zoom and horizontal scrolling.
package board

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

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
	Complain(error)
	Advise(hint string)
	// ContextMenu returns what can be done with the selection.
	ContextMenu() *fyne.Menu
	Canvas() fyne.Canvas
}

// Board shows and edits the tree and the tests of an editor.
type Board struct {
	widget.BaseWidget
	// OnZoom is told when the zoom has changed.
	OnZoom func()

	editor *editor.Editor
	host   Host

	typesetter diagram.Typesetter
	laid       *diagram.Tree
	figures    *diagram.Figures
	// plain is the columns of the plain table, while that is shown in place of the tree.
	plain []plainColumn
	// wantsFit says that the zoom is yet to be chosen.
	isPlain, wantsFit bool
	gutter            float32 // its width, while there is a table

	zoom                  float32
	across, levels, tests kit.Scroller
	areas                 areas

	focused bool
	// cursor is the column of the table that keys act on.
	cursor  int
	hover   spot
	gesture gesture
	presses [2]paint.Point // the last but one, and the last
	naming  naming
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
} = (*Board)(nil)

// New returns a board. Its owner passes on the editor's changes to Update.
func New(e *editor.Editor, host Host) *Board {
	b := &Board{editor: e, host: host, zoom: 1, gutter: narrowGutter, typesetter: diagram.Typesetter{Measure: kit.Measure}, OnZoom: func() {}}
	b.across.Horizontal = true
	b.setUpNaming()
	b.ExtendBaseWidget(b)
	b.layOut()
	return b
}

// areas is how the board is divided. The gutter has the tests' IDs, left of the grid of marks.
type areas struct{ whole, corner, top, gutter, grid paint.Rect }

const (
	narrowGutter, wideGutter = 128, 250
	plainHeader              = 28
	// tableShare is how much of the board the tests may claim from a tall tree.
	tableShare = 0.36
)

// gutterWidth makes room for the names of the first tests that have one, and for statuses.
func gutterWidth(tests []tree.Test) float32 {
	const sampled, gap = 50, 10
	width, named := float32(narrowGutter), 0
	for i := 0; i < len(tests) && named < sampled; i++ {
		if name := tests[i].Name; name != "" {
			name = kit.Measure.Shorten(name, kit.Small, wideGutter-narrowGutter)
			width = max(width, narrowGutter+gap+kit.Measure(name, kit.Small))
			named++
		}
	}
	if slices.ContainsFunc(tests, func(test tree.Test) bool { return test.Result.Status != tree.NotRun }) {
		width += statusWidth
	}
	return float32(int(width))
}

func (b *Board) hasTable() bool { return len(b.editor.State().Doc.Suites) > 0 || b.isPlain }

func (b *Board) rowHeight() float32 {
	if b.isPlain {
		return diagram.RowHeight(1)
	}
	return diagram.RowHeight(min(b.zoom, 1.25))
}

// divide works out the areas, and keeps the scroll positions within them.
func (b *Board) divide() {
	// In whole units, or the picture of the marks would be stretched by a pixel.
	whole := paint.Rect{W: float32(int(b.Size().Width)), H: float32(int(b.Size().Height))}
	var gutter float32
	content := paint.Point{X: b.laid.Size.X * b.zoom, Y: b.laid.Size.Y*b.zoom + b.staggeredHeight()}
	top := whole.H
	rows := b.rowHeight() * float32(len(b.editor.Tests()))
	if b.hasTable() {
		gutter = b.gutter
		top = float32(int(min(max(content.Y, plainHeader), whole.H-min(max(rows+kit.ScrollerWidth, 3*b.rowHeight()), tableShare*whole.H))))
	}
	if b.isPlain {
		content = paint.Point{X: b.plainWidth()}
		top = plainHeader
	}
	bottom := whole.H
	if b.hasTable() && content.X > whole.W-gutter {
		bottom -= kit.ScrollerWidth // or the scroll bar would lie over a row of marks
	}
	b.areas = areas{
		whole: whole, corner: paint.Rect{W: gutter, H: top}, top: paint.Rect{X: gutter, W: whole.W - gutter, H: top},
		gutter: paint.Rect{Y: top, W: gutter, H: bottom - top}, grid: paint.Rect{X: gutter, Y: top, W: whole.W - gutter, H: bottom - top},
	}
	b.across.Fit(content.X, paint.Rect{X: gutter, W: whole.W - gutter, H: whole.H})
	b.levels.Fit(content.Y, b.areas.top)
	b.tests.Fit(rows, b.areas.grid)
}

func (b *Board) view() diagram.View {
	area := b.areas.top
	centring := max(0, area.W-b.laid.Size.X*b.zoom) / 2
	if b.hasTable() {
		centring = 0 // the marks stay near their IDs
	}
	origin := paint.Point{X: float32(int(area.X + centring - b.across.Offset)), Y: float32(int(-b.levels.Offset))}
	return diagram.View{Tree: b.laid, Origin: origin, Zoom: b.zoom, Visible: area}
}

func (b *Board) rows() diagram.Rows {
	return diagram.Rows{Tests: b.editor.Tests(), Top: b.areas.grid.Y - float32(int(b.tests.Offset)), Height: b.rowHeight(), Area: b.areas.grid}
}

func (b *Board) layOut() {
	state := b.editor.State()
	b.figures = diagram.NewFigures(state.Index, b.editor.Weights(), b.editor.Terms().Weights)
	b.laid = b.typesetter.LayOut(state.Doc.Root, diagram.Options{Collapsed: b.editor.Collapsed, Captions: b.figures != nil})
}

// Update follows a change of the editor.
func (b *Board) Update(change editor.Change) {
	if change.Has(editor.Replaced) {
		b.endNaming()
		b.across.Offset = 0
		b.levels.Offset = 0
		b.tests.Offset = 0
		b.wantsFit = true
	}
	if change.Has(editor.TreeChanged | editor.FoldingChanged | editor.TermsChanged) {
		b.layOut()
		b.hover = spot{}
	}
	if change.Has(editor.DocumentChanged) {
		b.gesture = gesture{} // what it was about may be gone
	}
	if change.Has(editor.TestsChanged) {
		b.gutter = gutterWidth(b.editor.Tests())
	}
	if change.Has(editor.TreeChanged|editor.TestsChanged) && b.isPlain {
		b.layOutPlain()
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

// ShowNewSuite scrolls to the first test, and makes room for the table.
func (b *Board) ShowNewSuite() {
	b.tests.Offset = 0
	b.wantsFit = b.wantsFit || b.zoom >= smallestFirstZoom && b.zoom <= 1
	b.Refresh()
}

// SetPlain switches between the tree with its marks, and a plain table of names.
func (b *Board) SetPlain(plain bool) {
	if plain != b.isPlain {
		b.FinishNaming()
		b.isPlain, b.cursor, b.across.Offset = plain, 0, 0
		b.layOutPlain()
		b.Refresh()
	}
}

// revealBranch shows all that was added or moved, if it fits.
func (b *Board) revealBranch() {
	b.divide()
	if box := b.laid.Box(b.editor.NodeOrRoot().ID); box != nil && !b.isPlain {
		if start, end := b.view().Span(box); end-start < b.areas.top.W-2*diagram.Margin {
			b.across.Reveal(start-diagram.Margin, end+diagram.Margin)
		}
	}
}

func (b *Board) revealSelection() {
	b.divide()
	if at := b.editor.TestPlace(); at >= 0 {
		b.tests.Reveal(float32(at)*b.rowHeight(), float32(at+1)*b.rowHeight()+kit.ScrollerWidth)
	} else if node := b.editor.Node(); node != nil && !b.isPlain && b.laid.Box(node.ID) != nil {
		const margin = 2 * diagram.Margin
		view := b.view()
		box := view.Rect(b.laid.Box(node.ID))
		r := box.Grown(margin)
		if box.X < b.areas.top.X || box.Right() > b.areas.top.Right() {
			b.across.Reveal(r.X-view.Origin.X, r.Right()-view.Origin.X)
		}
		if box.Y < b.areas.top.Y || box.Bottom() > b.areas.top.Bottom() {
			b.levels.Reveal(r.Y-view.Origin.Y, r.Bottom()-view.Origin.Y)
		}
	}
}

// CreateRenderer implements [fyne.Widget].
func (b *Board) CreateRenderer() fyne.WidgetRenderer {
	paper := &canvas.Rectangle{}
	top := kit.NewSurface()
	gutter := kit.NewSurface()
	grid := kit.NewSurface()
	overlay := kit.NewSurface()
	marks := b.newMarks()
	parts := []fyne.CanvasObject{paper, marks, top.Object, grid.Object, gutter.Object, overlay.Object, b.naming.field}
	return &kit.Drawn{Parts: parts, Minimum: fyne.NewSize(280, 140), Draw: func() {
		b.divide()
		if b.wantsFit && b.areas.whole.H > 0 && b.Visible() {
			b.chooseFirstZoom()
		}
		paper.FillColor = kit.Palette().Paper
		kit.Place(paper, b.areas.whole)
		kit.Place(marks, b.areas.grid)
		kit.ShowIf(marks, !b.isPlain && len(b.editor.Tests()) > 0)
		marks.Refresh()
		top.Draw(b.areas.top, b.paintTop)
		grid.Draw(b.areas.grid, b.paintGrid)
		gutter.Draw(b.areas.gutter, b.paintGutter)
		overlay.Draw(b.areas.whole, b.paintOverlay)
		b.placeField()
	}}
}

// newMarks returns the grid of marks as one picture, since thousands of dots are slow as objects.
func (b *Board) newMarks() *canvas.Raster {
	picture := &image.RGBA{}
	marks := canvas.NewRaster(func(width, height int) image.Image {
		// The picture's bounds start where the grid does, so that the board's coordinates hold in it.
		scale := float32(width) / max(b.areas.grid.W, 1)
		bounds := image.Rect(0, 0, width, height)
		picture.Pix = slices.Grow(picture.Pix[:0], 4*width*height)[:4*width*height]
		picture.Stride = 4 * width
		picture.Rect = bounds.Add(image.Pt(int(b.areas.grid.X*scale), int(b.areas.grid.Y*scale)))
		raster := paint.Raster{Image: picture, Scale: scale}
		raster.Clear(kit.Palette().Paper)
		b.paintMarks(raster)
		picture.Rect = bounds
		return picture
	})
	marks.ScaleMode = canvas.ImageScalePixels
	return marks
}
