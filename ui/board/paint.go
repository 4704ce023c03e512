package board

import (
	"espalier/analysis/listing"
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/kit"
)

const (
	emptyTreeNotice = "Press Tab to add a classification, Tab again for its first class, Enter for the next class, " +
		"and Shift+Tab for the next classification. Or paste an outline or spreadsheet columns."
	noTestsNotice   = "There are no tests yet. Generate a suite, or add a test and click to set its marks."
	outputHint      = "An output follows from the inputs. Change those, or the conditions of its classes."
	allHiddenNotice = "No test passes the filter. Change the filter, or clear it."
)

func (b *Board) look() diagram.Look {
	look := diagram.Look{
		Palette:    kit.Palette(),
		Figures:    b.figures,
		Impossible: b.editor.Insights.Diagnosis.Impossible,
	}
	dimmed := b.editor.CutNodes()
	if b.gesture.kind == movingNodes {
		dimmed = b.editor.State().Nodes
	}
	look.Dimmed = map[tree.NodeID]bool{}
	for _, id := range dimmed {
		for node := range b.editor.State().Index.Node(id).All() {
			look.Dimmed[node.ID] = true
		}
	}
	return look
}

func (b *Board) paintTop(p paint.Painter) {
	if b.isPlain {
		b.paintPlainHeader(p)
		return
	}
	view := b.view()
	look := b.look()
	var leafLinesEnd float32
	if b.editor.Shown().Len() > 0 {
		leafLinesEnd = b.areas.grid.Y
	} else if b.staggeredHeight() > 0 {
		leafLinesEnd = view.Y(b.layout.Size.Y) + b.staggeredHeight()
	}
	view.PaintBranches(p, look, leafLinesEnd)
	view.PaintNodes(p, look)
	b.paintStaggeredNames(p, view)
	b.paintSelection(p, view)
	b.paintSortMark(p, view)
	hovered := b.layout.Box(b.hoveredNode())
	b.paintPointer(p, view, hovered)
	canCollapse := hovered != nil && len(hovered.Node.Children) > 0 && hovered.Depth > 0 && b.hover.part != onCell
	if canCollapse && b.zoom >= diagram.SmallestLabelledZoom {
		view.PaintHandle(p, look, hovered)
	}
	if len(b.editor.State().Doc.Root.Children) == 0 {
		below := paint.Rect{X: b.areas.top.X, Y: view.Y(b.layout.Size.Y), W: b.areas.top.W, H: 90}
		kit.PaintNotice(p, below, emptyTreeNotice)
	}
}

// paintPointer leads the eye from the mark under the mouse to its name, and from a name to its marks.
func (b *Board) paintPointer(p paint.Painter, view diagram.View, box *diagram.Box) {
	if box == nil || b.editor.Shown().Len() == 0 || !box.HasColumn() {
		return
	}
	accent := kit.Palette().Accent
	foot := view.Foot(box)
	p.Line(foot, paint.Point{X: foot.X, Y: b.areas.grid.Y}, 1, accent)
	p.Box(view.Rect(box), paint.Shape{Fill: paint.Faded(accent, 0.18), Radius: 4})
}

// paintSortMark puts an arrow beside the classification that the tests are sorted by.
func (b *Board) paintSortMark(p paint.Painter, view diagram.View) {
	sort := b.editor.View().Sort
	if sort.IsZero() {
		return
	}
	for at := range b.layout.Boxes {
		if box := &b.layout.Boxes[at]; listing.ByClassification(box.Node.ID) == sort.By {
			r := view.Rect(box)
			paintSortArrow(p, paint.Point{X: r.Right() + sortArrowWidth/2 + 2, Y: r.Center().Y}, sort)
		}
	}
}

// paintSelection frames the selected nodes, or underlines the classes of the selected test.
func (b *Board) paintSelection(p paint.Painter, view diagram.View) {
	accent := kit.Palette().Accent
	frame := paint.Shape{Fill: paint.Faded(accent, 0.08), Stroke: accent, Width: 1, Radius: 6}
	if b.focused {
		frame.Width = 2
	}
	margin, underline := float32(3), float32(3)
	if b.IsCompact() { // which has no gaps between its classes
		margin, underline = 1, 2
	}
	inView := func(id tree.NodeID, draw func(paint.Rect)) {
		if box := b.layout.Box(id); box != nil && view.Rect(box).Overlaps(view.Visible) {
			draw(view.Rect(box))
		}
	}
	for _, id := range b.editor.State().Nodes {
		if id != b.naming.node { // the field has a frame of its own
			inView(id, func(r paint.Rect) { p.Box(r.Grown(margin), frame) })
		}
	}
	for _, id := range b.cursorMarks() {
		inView(id, func(r paint.Rect) {
			p.Box(paint.Rect{X: r.X, Y: r.Bottom() - 1, W: r.W, H: underline}, paint.Shape{Fill: accent})
		})
	}
}

// groundOf returns the colour behind a line. It is invisible for an ordinary one.
func (b *Board) groundOf(line *shownLine) paint.Color {
	switch palette := kit.Palette(); {
	case line.isSelected:
		return kit.Tint()
	case b.causeIn(line) != "":
		return paint.Faded(palette.Danger, 0.08)
	case flagOf(&line.standing) != "":
		return paint.Faded(palette.Heat, 0.14)
	case line.IsHeading():
		return diagram.HeadingColor(palette)
	default:
		return paint.Color{}
	}
}

func (b *Board) paintRowBackgrounds(p paint.Painter) {
	b.eachLine(b.areas.grid, func(line *shownLine) {
		if ground := b.groundOf(line); ground.A > 0 {
			p.Box(line.area, paint.Shape{Fill: ground})
		}
	})
}

func (b *Board) paintMarks(p paint.Painter) {
	b.paintRowBackgrounds(p)
	if box := b.layout.Box(b.hoveredNode()); box != nil && box.HasColumn() {
		band := paint.Rect{X: b.view().Foot(box).X - 5*b.zoom, Y: b.areas.grid.Y, W: 10 * b.zoom}
		band.H = b.rows().Middle(b.rows().Count) - b.rowHeight()/2 - band.Y
		p.Box(band, paint.Shape{Fill: paint.Faded(kit.Palette().Accent, 0.18)})
	}
	b.view().PaintTable(p, diagram.Look{Palette: kit.Palette()}, b.rowsInView())
}

// paintGrid draws what lies over the marks, or the plain table in their place.
func (b *Board) paintGrid(p paint.Painter) {
	if len(b.editor.Tests()) == 0 {
		kit.PaintNotice(p, b.areas.grid, noTestsNotice)
		return
	}
	if b.editor.Shown().Len() == 0 {
		kit.PaintNotice(p, b.areas.grid, allHiddenNotice)
		return
	}
	if b.isPlain {
		b.paintRowBackgrounds(p)
		b.paintPlainCells(p)
	} else {
		b.paintOverSequences(p)
		b.paintHoverRing(p)
	}
	at := b.editor.CursorLine()
	if at >= 0 && b.focused && b.cursor < b.columns() && !b.editor.Lines().At(at).IsHeading() {
		p.Box(b.cell(at, b.cursor), paint.Shape{Stroke: kit.Palette().Accent, Width: 2, Radius: 4})
	}
}

func (b *Board) paintHoverRing(p paint.Painter) {
	if b.hover.part == onCell && b.hover.row < b.editor.Lines().Len() && b.takesMarks(b.hoveredNode()) {
		ring := b.cell(b.hover.row, b.hover.column).Center().Around(max(3, 6*b.zoom))
		p.Box(ring, paint.Shape{Stroke: kit.Palette().Accent, Width: 1.5, Radius: ring.W})
	}
}

// takesMarks reports whether the user may set the marks of a node, which is not so for an output.
func (b *Board) takesMarks(id tree.NodeID) bool {
	return id != 0 && !b.editor.State().Index.IsOutput(id)
}

// columns counts the columns of the table.
func (b *Board) columns() int {
	if b.isPlain {
		return len(b.plain)
	}
	return len(b.layout.Columns)
}

func (b *Board) cell(row, column int) paint.Rect {
	rows := b.rows()
	if b.isPlain {
		r := b.plainColumnRect(column)
		r.Y = rows.Middle(row) - rows.Height/2
		r.H = rows.Height
		return r
	}
	const compactWidth = 14
	width := rows.Height
	if b.IsCompact() {
		width = compactWidth * b.zoom
	}
	x := b.view().X(b.layout.Columns[column].X)
	return paint.Rect{X: x - width/2, Y: rows.Middle(row) - rows.Height/2, W: width, H: rows.Height}
}

func (b *Board) paintOverlay(p paint.Painter) {
	if b.hasTable() {
		y := b.areas.grid.Y
		b.paintHeadings(p, b.gutterHeadings())
		b.paintEdge(p, b.areas.gutter.Right(), spot{part: onGutterEdge})
		p.Line(paint.Point{Y: y}, paint.Point{X: b.areas.whole.W, Y: y}, 1, kit.Palette().Ruling)
	}
	b.paintPath(p)
	b.paintMinimap(p)
	b.paintDrop(p)
	b.paintNameTag(p)
	for _, scroller := range b.scrollers() {
		scroller.Paint(p)
	}
}

// scrollers returns those that have a bar.
func (b *Board) scrollers() []*kit.Scroller {
	scrollers := []*kit.Scroller{&b.scrollTree}
	if !b.hasMinimap() {
		scrollers = append(scrollers, &b.scrollX)
	}
	if b.hasTable() {
		scrollers = append(scrollers, &b.scrollTests)
	}
	return scrollers
}
