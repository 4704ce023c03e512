package board

import (
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/analysis/listing"
	"espalier/draw/paint"
	"espalier/format/sheet"
	"espalier/ui/kit"
)

// headingHeight is the height of the line of headings above the tests.
const headingHeight = 28

// heading stands above a column of the gutter or of the plain table. A click sorts the tests by it.
type heading struct {
	title string
	label paint.Label
	// sortsBy is zero for the order of the suite.
	sortsBy listing.Column
	// area has the whole heading, and textArea its title.
	area, textArea paint.Rect
}

// gutterHeadings returns the headings of the gutter, from the left.
func (b *Board) gutterHeadings() []heading {
	corner := b.areas.corner
	if corner.W == 0 {
		return nil
	}
	var headings []heading
	add := func(title string, by listing.Column, left, right, padding float32) {
		area := paint.Rect{X: left, Y: corner.Bottom() - headingHeight, W: right - left, H: headingHeight}
		text := paint.Rect{X: left + padding, Y: area.Y, W: area.W - padding, H: area.H}
		headings = append(headings, heading{title, kit.Faint(kit.Head), by, area, text})
	}
	const padding, narrowestName = 4, 50
	columns := b.gutterColumns()
	nameLeft := b.gutter.nameLeft()
	add("Test", listing.ByField(sheet.ID), 0, nameLeft-padding, b.gutter.idLeft())
	if columns.status-nameLeft >= narrowestName {
		add("Name", listing.ByField(sheet.Name), nameLeft-padding, columns.status, padding)
	}
	if columns.status < columns.coverage {
		add("", listing.ByField(sheet.Status), columns.status, columns.coverage, 0)
	}
	add("Covered", listing.Column{}, columns.coverage, corner.Right(), coverageWidth-kit.Measure("Covered", kit.Head)-3)
	return headings
}

// plainHeadings returns those headings of the plain table that are in view.
func (b *Board) plainHeadings() []heading {
	var headings []heading
	b.eachPlainColumn(func(c plainColumn, r paint.Rect) {
		area := paint.Rect{X: r.X, Y: b.areas.top.Y, W: r.W, H: headingHeight}
		text := paint.Rect{X: r.X + plainPadding, Y: area.Y, W: r.W - 2*plainPadding, H: area.H}
		headings = append(headings, heading{c.title, c.styled(kit.Faint(kit.Head)), c.sortsBy, area, text})
	})
	return headings
}

// headingSpotAt returns the heading at a point, or the edge at which a column can be resized.
func (b *Board) headingSpotAt(p paint.Point) spot {
	const reach = 4
	isNear := func(x float32) bool { return p.X >= x-reach && p.X <= x+reach }
	if !b.hasTable() || p.Y < b.areas.grid.Y-headingHeight || p.Y >= b.areas.grid.Y {
		return spot{}
	}
	if isNear(b.areas.gutter.Right()) {
		return spot{part: onGutterEdge}
	}
	headings := b.gutterHeadings()
	if p.X > b.areas.gutter.Right() {
		headings = b.plainHeadings()
		if at := b.plainColumnAt(p.X - reach); at < len(b.plain) && isNear(b.plainColumnRect(at).Right()) {
			return spot{part: onColumnEdge, column: at}
		}
	}
	for _, h := range headings {
		if h.area.Contains(p) {
			return spot{part: onHeading, sortsBy: h.sortsBy}
		}
	}
	return spot{}
}

func (b *Board) sortBy(column listing.Column) {
	if column == (listing.Column{}) {
		b.editor.SetSort(listing.Sort{})
	} else {
		b.editor.SortBy(column)
	}
}

func (b *Board) paintHeadings(p paint.Painter, headings []heading) {
	sort := b.editor.View().Sort
	for _, h := range headings {
		if b.hover == (spot{part: onHeading, sortsBy: h.sortsBy}) {
			p.Box(h.area.Grown(-1), paint.Shape{Fill: kit.Tint(), Radius: 4})
		}
		label := h.label
		text := h.textArea
		y := text.Center().Y
		switch isSorted := !sort.IsZero() && sort.By == h.sortsBy; {
		case isSorted && h.title == "":
			paintSortArrow(p, text.Center(), sort)
		case isSorted:
			label.Color = kit.Palette().Accent
			text.W = h.area.Right() - text.X - sortArrowWidth - 2
			end := text.X + min(kit.Measure(h.title, label.Font), text.W)
			paintSortArrow(p, paint.Point{X: end + sortArrowWidth/2 + 2, Y: y}, sort)
		case h.title == "":
			p.Box(text.Center().Around(4.5), paint.Shape{Stroke: label.Color, Width: 1.5, Radius: 5})
		}
		kit.AddTip(p, h.area, headingTips[h.sortsBy])
		kit.FitText(p, h.title, paint.Point{X: text.X, Y: y}, text.W, label)
	}
}

var headingTips = map[listing.Column]string{
	listing.ByField(sheet.Status): "Status",
	{}:                            "What the suite covers up to each test.\nClick for the order of the suite.",
}

const sortArrowWidth = 10

// paintSortArrow points up for an ascending order, and down for a descending one.
func paintSortArrow(p paint.Painter, at paint.Point, sort listing.Sort) {
	const lines = 4
	for i := range lines {
		half := float32(i) + 0.5
		if sort.Descending {
			half = lines - half
		}
		y := at.Y - lines/2 + float32(i)
		p.Box(paint.Rect{X: at.X - half, Y: y, W: 2 * half, H: 1}, paint.Shape{Fill: kit.Palette().Accent})
	}
}

// paintEdge shows where a column ends, and that it can be dragged there.
func (b *Board) paintEdge(p paint.Painter, x float32, edge spot) {
	color := kit.Palette().Ruling
	if b.hover == edge || b.gesture.kind == resizing && b.gesture.spot == edge {
		color = kit.Palette().Accent
	}
	bottom := b.areas.grid.Y
	p.Line(paint.Point{X: x, Y: bottom - headingHeight + 6}, paint.Point{X: x, Y: bottom - 5}, 1, color)
}

// resize drags the edge of a column to an x.
func (b *Board) resize(edge spot, x float32) {
	const narrowest = 30
	if edge.part == onGutterEdge {
		b.gutter.chosen = float32(int(max(x, 1)))
	} else if edge.column < len(b.plain) { // a key may have hidden it meanwhile
		b.plainWidths[b.plain[edge.column].sortsBy] = max(x-b.plainColumnRect(edge.column).X, narrowest)
		b.placePlainColumns()
	}
}

// fitColumn makes the column at an edge as wide as its longest text.
func (b *Board) fitColumn(edge spot) {
	if edge.part == onGutterEdge {
		b.gutter.chosen = b.fittingGutter()
	} else {
		column := b.plain[edge.column]
		width := b.textWidth(column, b.editor.Shown(), b.areas.grid.W-4*plainPadding)
		b.plainWidths[column.sortsBy] = width
		b.placePlainColumns()
	}
	b.Refresh()
}

// Cursor implements [desktop.Cursorable].
func (b *Board) Cursor() desktop.Cursor {
	switch {
	case b.gesture.kind == resizing || b.hover.isEdge():
		return desktop.HResizeCursor
	case b.hover.part == onPath:
		return desktop.PointerCursor
	default:
		return desktop.DefaultCursor
	}
}
