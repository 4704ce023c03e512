package board

import (
	"slices"

	"espalier/analysis"
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/ui/kit"
)

const (
	emptyTreeNotice = "Press Tab to add a classification, Tab again for its first class, Enter for the next class, " +
		"and Shift+Tab for the next classification. Or paste an outline or spreadsheet columns."
	noTestsNotice = "There are no tests yet. Generate a suite, or add a test and click to set its marks."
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
	if len(b.editor.Tests()) > 0 {
		leafLinesEnd = b.areas.grid.Y
	} else if b.staggeredHeight() > 0 {
		leafLinesEnd = view.Y(b.layout.Size.Y) + b.staggeredHeight()
	}
	view.PaintBranches(p, look, leafLinesEnd)
	view.PaintNodes(p, look)
	b.paintStaggeredNames(p, view)
	b.paintSelection(p, view)
	hovered := b.layout.Box(b.hover.node)
	canCollapse := hovered != nil && len(hovered.Node.Children) > 0 && hovered.Depth > 0
	if canCollapse && b.zoom >= diagram.SmallestLabelledZoom {
		view.PaintHandle(p, look, hovered)
	}
	if len(b.editor.State().Doc.Root.Children) == 0 {
		below := paint.Rect{X: b.areas.top.X, Y: view.Y(b.layout.Size.Y), W: b.areas.top.W, H: 90}
		kit.PaintNotice(p, below, emptyTreeNotice)
	}
}

// paintSelection frames the selected nodes, or underlines the classes of the selected test.
func (b *Board) paintSelection(p paint.Painter, view diagram.View) {
	accent := kit.Palette().Accent
	frame := paint.Shape{Fill: paint.Faded(accent, 0.08), Stroke: accent, Width: 1, Radius: 6}
	if b.focused {
		frame.Width = 2
	}
	inView := func(id tree.NodeID, draw func(paint.Rect)) {
		if box := b.layout.Box(id); box != nil && view.Rect(box).Overlaps(view.Visible) {
			draw(view.Rect(box))
		}
	}
	for _, id := range b.editor.State().Nodes {
		if id != b.naming.node { // the field has a frame of its own
			inView(id, func(r paint.Rect) { p.Box(r.Grown(3), frame) })
		}
	}
	if at := b.editor.TestPlace(); at >= 0 {
		for _, id := range b.editor.Standing(b.editor.Tests()[at]).Classes {
			inView(id, func(r paint.Rect) {
				p.Box(paint.Rect{X: r.X, Y: r.Bottom() - 1, W: r.W, H: 3}, paint.Shape{Fill: accent})
			})
		}
	}
}

// eachRow visits the rows in view, each with its part of an area.
func (b *Board) eachRow(area paint.Rect, visit func(at int, test *runs.Test, r paint.Rect, selected bool)) {
	rows := b.rows()
	selection := b.editor.State().Tests
	first, end := rows.Visible()
	for at := first; at < end; at++ {
		r := paint.Rect{X: area.X, Y: rows.Middle(at) - rows.Height/2, W: area.W, H: rows.Height}
		test := b.editor.Standing(rows.Tests[at])
		visit(at, &test, r, slices.Contains(selection, test.ID))
	}
}

func (b *Board) paintRowBackgrounds(p paint.Painter) {
	b.eachRow(b.areas.grid, func(_ int, test *runs.Test, r paint.Rect, selected bool) {
		switch {
		case selected:
			p.Box(r, paint.Shape{Fill: kit.Tint()})
		case b.violationOf(test) != "":
			p.Box(r, paint.Shape{Fill: paint.Faded(kit.Palette().Danger, 0.08)})
		case flagOf(test) != "":
			p.Box(r, paint.Shape{Fill: paint.Faded(kit.Palette().Heat, 0.14)})
		}
	})
}

func (b *Board) violationOf(test *runs.Test) string {
	if inspection := b.editor.Insights.Inspection; inspection != nil {
		return inspection.Violations[test.ID]
	}
	return ""
}

func (b *Board) paintMarks(p paint.Painter) {
	b.paintRowBackgrounds(p)
	b.view().PaintTable(p, diagram.Look{Palette: kit.Palette()}, b.rowsAsRun())
}

// rowsAsRun returns only the rows in view, each with the classes that it ran with.
func (b *Board) rowsAsRun() diagram.Rows {
	rows := b.rows()
	first, end := rows.Visible()
	var shown []tree.Test
	for at := first; at < end; at++ {
		shown = append(shown, b.editor.Standing(rows.Tests[at]).Test)
	}
	rows.Tests = shown
	rows.Top += float32(first) * rows.Height
	return rows
}

// paintGrid draws what lies over the marks, or the plain table in their place.
func (b *Board) paintGrid(p paint.Painter) {
	if len(b.editor.Tests()) == 0 {
		kit.PaintNotice(p, b.areas.grid, noTestsNotice)
		return
	}
	if b.isPlain {
		b.paintRowBackgrounds(p)
		b.paintPlainCells(p)
	} else if b.hover.part == onCell && b.hover.row < len(b.editor.Tests()) && b.hover.column < b.columns() {
		ring := b.cell(b.hover.row, b.hover.column).Center().Around(max(3, 6*b.zoom))
		p.Box(ring, paint.Shape{Stroke: kit.Palette().Accent, Width: 1.5, Radius: ring.W})
	}
	if at := b.editor.TestPlace(); at >= 0 && b.focused && b.cursor < b.columns() {
		p.Box(b.cell(at, b.cursor), paint.Shape{Stroke: kit.Palette().Accent, Width: 2, Radius: 4})
	}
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
	return paint.Point{X: b.view().X(b.layout.Columns[column].X), Y: rows.Middle(row)}.Around(rows.Height / 2)
}

// The gutter's columns, from the left: a pin, the ID, any name, and coverage or a flag.
const (
	idLeft, nameLeft = 19, 62
	coverageWidth    = 60
)

func (b *Board) paintGutter(p paint.Painter) {
	palette := kit.Palette()
	b.eachRow(b.areas.gutter, func(at int, test *runs.Test, r paint.Rect, selected bool) {
		if selected {
			kit.PaintSelected(p, r)
		}
		y := r.Center().Y
		if test.Pinned {
			p.Line(paint.Point{X: 11, Y: y}, paint.Point{X: 11, Y: y + 6}, 1, palette.Ink)
			p.Box(paint.Point{X: 11.5, Y: y - 2}.Around(3.5), paint.Shape{Fill: palette.Accent, Radius: 4})
		}
		p.Text(test.ID.String(), paint.Point{X: idLeft, Y: y}, paint.Label{Font: kit.Small, Color: palette.Ink})
		room := r.W - nameLeft - coverageWidth - 8
		if test.HasStatus() {
			room -= statusWidth
			paintStanding(p, test, paint.Point{X: r.Right() - coverageWidth - 6 - statusWidth/2, Y: y})
		}
		name := kit.Measure.Shorten(test.Name, kit.Small, room)
		p.Text(name, paint.Point{X: nameLeft, Y: y}, paint.Label{Font: kit.Small, Color: palette.Ink})
		bar := paint.Rect{X: r.Right() - coverageWidth - 4, Y: r.Y + 2, W: coverageWidth, H: r.H - 4}
		if flag := flagOf(test); flag != "" {
			paintFlag(p, flag, bar)
		} else {
			b.paintCoverage(p, at, test, bar)
		}
	})
}

// paintCoverage shows what a test and those before it cover, or why it does not count in full.
func (b *Board) paintCoverage(p paint.Painter, at int, test *runs.Test, r paint.Rect) {
	inspection := b.editor.Insights.Inspection
	palette := kit.Palette()
	if inspection == nil || at >= inspection.Coverage.Tests() {
		return
	}
	end := paint.Point{X: r.Right() - 4, Y: r.Center().Y}
	label := paint.Label{Font: kit.Small, Color: palette.Ink, Align: paint.Right}
	if b.violationOf(test) != "" {
		label.Font = kit.Head
		label.Color = palette.Danger
		p.Text("invalid", end, label)
		return
	}
	share := inspection.Coverage.WeightCoverage(at + 1)
	covered := paint.Rect{X: r.X, Y: r.Y, W: r.W * float32(share), H: r.H}
	p.Box(covered, paint.Shape{Fill: paint.Faded(palette.Accent, 0.2)})
	p.Text(analysis.Percent(share, 1), end, label)
	if inspection.Unfinished[test.ID] {
		p.Text("?", paint.Point{X: r.X + 4, Y: end.Y}, paint.Label{Font: kit.Head, Color: palette.Ink})
	}
}

func (b *Board) paintOverlay(p paint.Painter) {
	palette := kit.Palette()
	if corner := b.areas.corner; corner.W > 0 {
		heading := paint.Label{Font: kit.Head, Color: palette.Faint}
		y := corner.Bottom() - plainHeader/2
		p.Text("Test", paint.Point{X: idLeft, Y: y}, heading)
		heading.Align = paint.Right
		p.Text("Covered", paint.Point{X: corner.Right() - 8, Y: y}, heading)
		p.Line(paint.Point{Y: corner.Bottom()}, paint.Point{X: b.areas.whole.W, Y: corner.Bottom()}, 1, palette.Ruling)
	}
	b.paintDrop(p)
	b.paintNameTag(p)
	for _, scroller := range b.scrollers() {
		scroller.Paint(p)
	}
}

func (b *Board) scrollers() []*kit.Scroller {
	if b.hasTable() {
		return []*kit.Scroller{&b.scrollX, &b.scrollTree, &b.scrollTests}
	}
	return []*kit.Scroller{&b.scrollX, &b.scrollTree}
}
