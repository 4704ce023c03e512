package charts

import (
	"strconv"

	"fyne.io/fyne/v2"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// TransitionGrid has a row for each class that a change may come from, and a column for each that it may go to.
// Its first row is the start, for which a transition has no From.
type TransitionGrid struct {
	kit.Painted
	StandingOf func(tree.Transition) diagram.Standing
	// OnPoint is told when the mouse or the cursor is on another cell, and OnPick of a click or a key on one.
	OnPoint, OnPick func(tree.Transition)

	classification *tree.Node
	// body is where the cells are, each of a size.
	body paint.Rect
	size paint.Point
	// isNumbered says that the columns are too narrow for names.
	isNumbered       bool
	scrollX, scrollY kit.Scroller
	grabbed          *kit.Scroller
	// pointed is under the mouse, or else the cursor.
	cursor, pointed cell
}

// NewTransitionGrid returns a grid, which needs a classification from [TransitionGrid.SetClassification].
func NewTransitionGrid() *TransitionGrid {
	g := &TransitionGrid{}
	g.scrollX.Horizontal = true
	g.Paint = g.paint
	g.Minimum = fyne.NewSize(300, 200)
	g.ExtendBaseWidget(g)
	return g
}

// SetClassification shows a classification that has classes. For another one than before, it starts at the top.
func (g *TransitionGrid) SetClassification(classification *tree.Node) {
	if g.classification == nil || g.classification.ID != classification.ID {
		g.cursor = cell{row: 1, column: 1}
		g.pointed = g.cursor
		g.scrollX.Offset, g.scrollY.Offset = 0, 0
	}
	g.classification = classification
	g.cursor, g.pointed = g.within(g.cursor), g.within(g.pointed)
	g.Refresh()
}

// Pointed returns the transition under the mouse, or else that of the cursor.
func (g *TransitionGrid) Pointed() tree.Transition { return g.transitionAt(g.pointed) }

func (g *TransitionGrid) classes() []*tree.Node { return g.classification.Children }

func (g *TransitionGrid) within(c cell) cell {
	count := len(g.classes())
	return cell{row: max(min(c.row, count), 0), column: max(min(c.column, count-1), 0)}
}

func (g *TransitionGrid) transitionAt(c cell) tree.Transition {
	transition := tree.Transition{To: g.classes()[c.column].ID}
	if c.row > 0 {
		transition.From = g.classes()[c.row-1].ID
	}
	return transition
}

const gridPadding, gridHeaderHeight, numberWidth = 8, 46, 24

// layOut makes the cells as wide as the names if they fit, and otherwise as narrow as a click allows.
func (g *TransitionGrid) layOut(area paint.Rect) {
	const narrowest, narrowestNamed, widest, lowest, highest, measured = 26, 52, 96, 24, 34, 100
	count := float32(len(g.classes()))
	longest := kit.Measure("Start", kit.Head)
	for _, class := range g.classes()[:min(len(g.classes()), measured)] {
		longest = max(longest, kit.Measure(class.Name, kit.Small))
	}
	left := min(longest+2*gridPadding+1, 0.3*area.W)
	width := (area.W - left - kit.ScrollerWidth) / count
	g.isNumbered = width < min(longest+gridPadding, narrowestNamed)
	if g.isNumbered {
		left += numberWidth
		width = (area.W - left - kit.ScrollerWidth) / count
	}
	left = float32(int(left))
	g.body = paint.Rect{X: left, Y: gridHeaderHeight, W: area.W - left, H: area.H - gridHeaderHeight}
	g.size = paint.Point{
		X: float32(int(max(narrowest, min(width, widest, max(longest+2*gridPadding, narrowestNamed))))),
		Y: float32(int(max(lowest, min((g.body.H-kit.ScrollerWidth)/(count+1), highest)))),
	}
	g.scrollX.Fit(g.size.X*count+kit.ScrollerWidth, g.body)
	g.scrollY.Fit(g.size.Y*(count+1)+kit.ScrollerWidth, g.body)
}

func (g *TransitionGrid) rectOf(c cell) paint.Rect {
	return paint.Rect{
		X: g.body.X + g.size.X*float32(c.column) - float32(int(g.scrollX.Offset)),
		Y: g.body.Y + g.size.Y*float32(c.row) - float32(int(g.scrollY.Offset)),
		W: g.size.X,
		H: g.size.Y,
	}
}

// nearest returns the cell at a point, or the nearest one.
func (g *TransitionGrid) nearest(p paint.Point) cell {
	first := g.rectOf(cell{})
	return g.within(cell{row: int((p.Y - first.Y) / g.size.Y), column: int((p.X - first.X) / g.size.X)})
}

func (g *TransitionGrid) paint(p paint.Painter, area paint.Rect) {
	palette := kit.Palette()
	p.Box(area, paint.Shape{Fill: palette.Paper})
	if g.classification == nil {
		return
	}
	g.layOut(area)
	first := g.nearest(paint.Point{X: g.body.X, Y: g.body.Y})
	last := g.nearest(paint.Point{X: g.body.Right(), Y: g.body.Bottom()})
	for row := first.row; row <= last.row; row++ {
		for column := first.column; column <= last.column; column++ {
			g.paintCell(p, cell{row, column})
		}
	}
	g.paintRuling(p, first, last)
	if g.HasFocus() {
		p.Box(g.rectOf(g.cursor), paint.Shape{Stroke: palette.Accent, Width: 2, Radius: 3})
	}
	g.paintNames(p, area, first, last)
	g.scrollX.Paint(p)
	g.scrollY.Paint(p)
}

func (g *TransitionGrid) paintRuling(p paint.Painter, first, last cell) {
	palette := kit.Palette()
	start, end := g.rectOf(first), g.rectOf(last)
	for row := first.row; row <= last.row+1; row++ {
		color := palette.Ruling
		if row == 1 { // which sets off the start
			color = palette.Branch
		}
		y := g.rectOf(cell{row: row}).Y
		p.Line(paint.Point{X: start.X, Y: y}, paint.Point{X: end.Right(), Y: y}, 1, color)
	}
	for column := first.column; column <= last.column+1; column++ {
		x := g.rectOf(cell{column: column}).X
		p.Line(paint.Point{X: x, Y: start.Y}, paint.Point{X: x, Y: end.Bottom()}, 1, palette.Ruling)
	}
}

func (g *TransitionGrid) paintCell(p paint.Painter, c cell) {
	palette := kit.Palette()
	r := g.rectOf(c)
	transition := g.transitionAt(c)
	if c.row == g.pointed.row && c.column <= g.pointed.column || c.column == g.pointed.column && c.row < g.pointed.row {
		p.Box(r, paint.Shape{Fill: paint.Faded(palette.Accent, 0.08)}) // which leads the eye to both names
	}
	switch {
	case c.row == 0:
		p.Box(r.Center().Around(7), paint.Shape{Stroke: palette.Branch, Width: 1.5, Radius: 7})
		if g.classification.Changes.Start == g.classes()[c.column].Name {
			p.Box(r.Center().Around(4), paint.Shape{Fill: palette.Ink, Radius: 4})
		}
	case transition.From == transition.To:
		p.Box(r, paint.Shape{Fill: diagram.HeadingColor(palette)})
	default:
		PaintTransition(p, r.Center(), g.StandingOf(transition))
	}
}

// PaintTransition draws the sign of an allowed transition: a dot, a tick once it is covered, or a cross.
func PaintTransition(p paint.Painter, at paint.Point, standing diagram.Standing) {
	palette := kit.Palette()
	if standing == diagram.Forbidden {
		return
	}
	p.Box(at.Around(9), paint.Shape{Fill: paint.Faded(standing.Color(palette), 0.18), Radius: 4})
	switch standing {
	case diagram.Covered:
		parts.PaintStatus(p, tree.Passed, true, at)
	case diagram.Unreachable:
		parts.PaintStatus(p, tree.Failed, true, at)
	default:
		p.Box(at.Around(4), paint.Shape{Fill: palette.Ink, Radius: 4})
	}
}

// paintNames draws the headings, over any cells that are scrolled under them.
func (g *TransitionGrid) paintNames(p paint.Painter, area paint.Rect, first, last cell) {
	paper := paint.Shape{Fill: kit.Palette().Paper}
	p.Box(paint.Rect{W: g.body.X - 1, H: area.H}, paper)
	for row := first.row; row <= last.row; row++ {
		g.paintRowName(p, row)
	}
	p.Box(paint.Rect{W: area.W, H: g.body.Y - 1}, paper)
	nameY := g.body.Y - 12
	for column := first.column; column <= last.column; column++ {
		r := g.rectOf(cell{column: column})
		label := nameLabel(column == g.pointed.column)
		label.Align = paint.Center
		name := g.classes()[column].Name
		if g.isNumbered {
			kit.AddTip(p, paint.Rect{X: r.X, W: r.W, H: g.body.Y}, name)
			name = strconv.Itoa(column + 1)
		}
		kit.FitText(p, name, paint.Point{X: r.Center().X, Y: nameY}, r.W-2, label)
	}
	p.Box(paint.Rect{W: g.body.X - 1, H: g.body.Y - 1}, paper)
	p.Text("From", paint.Point{X: gridPadding, Y: nameY}, kit.Faint(kit.Head))
	p.Text("To", paint.Point{X: g.body.X + gridPadding, Y: 14}, kit.Faint(kit.Head))
}

func (g *TransitionGrid) paintRowName(p paint.Painter, row int) {
	at := paint.Point{X: gridPadding, Y: g.rectOf(cell{row: row}).Center().Y}
	label := nameLabel(row == g.pointed.row)
	if row == 0 {
		label.Italic = true
		p.Text("Start", at, label)
		return
	}
	if g.isNumbered {
		p.Text(strconv.Itoa(row), at, kit.Faint(kit.Small))
		at.X += numberWidth
	}
	kit.FitText(p, g.classes()[row-1].Name, at, g.body.X-at.X-gridPadding/2, label)
}

func nameLabel(isPointed bool) paint.Label {
	if isPointed {
		return kit.Accent(kit.Small)
	}
	return kit.Ink(kit.Small)
}
