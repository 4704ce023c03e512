package dialogs

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/paint"
	"espalier/format/grid"
	"espalier/format/table"
	"espalier/tree"
	"espalier/ui/kit"
)

const (
	sheetRowHeight   = 22
	sheetRolesHeight = 34
	sheetGutter      = 74
	sheetPadding     = 7
)

// sheetView shows the cells of a sheet, with the role of each column above it and a check box for each row.
type sheetView struct {
	kit.Painted
	// onColumn is called when a column's role is pressed, and onRow when a row's check box is.
	onColumn func(column table.Column, below fyne.Position)
	onRow    func(row int, isRead bool)

	roleTitle func(table.Role) string
	reading   table.Reading
	errorAt   tree.Position
	// edges has the left edge of each column, and the right one of the last.
	edges        []float32
	across, down kit.Scroller
	grabbed      *kit.Scroller

	// Keys act on the role of the column, or on the check box of the row unless that is onRoles.
	column, row int
}

var _ interface {
	fyne.Focusable
	fyne.Scrollable
	fyne.Draggable
	desktop.Mouseable
} = (*sheetView)(nil)

func newSheetView(roleTitle func(table.Role) string) *sheetView {
	v := &sheetView{roleTitle: roleTitle, across: kit.Scroller{Horizontal: true}, edges: []float32{0}, row: onRoles}
	v.Paint = v.paint
	v.Minimum = fyne.NewSize(300, 120)
	v.ExtendBaseWidget(v)
	return v
}

// show scrolls to the error, if there is one.
func (v *sheetView) show(reading table.Reading, errorAt tree.Position) {
	const measuredRows, narrowest, widest = 30, 122, 200
	if reading.Sheet.Name != v.reading.Sheet.Name {
		v.across.Offset, v.down.Offset = 0, 0
	}
	rows := reading.Sheet.Rows
	if reading.Columns == nil { // without a header there are no roles, but there is something to see
		for _, row := range rows[:min(len(rows), measuredRows)] {
			for place := len(reading.Columns); place < len(row.Cells); place++ {
				column := table.Column{Place: place, Role: table.Role{Use: table.LeftOut}}
				reading.Columns = append(reading.Columns, column)
			}
		}
	}
	v.reading = reading
	v.errorAt = errorAt
	v.edges = v.edges[:1]
	for _, column := range reading.Columns {
		longest := ""
		for _, row := range rows[:min(len(rows), measuredRows)] {
			counts := row.Start.Line >= reading.Header.Start.Line && reading.LeftOutRows[row.Start.Line] == ""
			if cell := row.Cell(column.Place); counts && len(cell) > len(longest) {
				longest = cell
			}
		}
		width := kit.Measure(kit.Measure.Shorten(longest, kit.Body, widest), kit.Body)*1.1 + 2*sheetPadding
		v.edges = append(v.edges, v.edges[len(v.edges)-1]+max(width, narrowest))
	}
	v.fit()
	if at := slices.IndexFunc(rows, func(row grid.Row) bool { return row.Start.Line == errorAt.Line }); at >= 0 {
		v.down.Reveal(float32(at-1)*sheetRowHeight, float32(at+2)*sheetRowHeight)
		hasError := func(c table.Column) bool { return rows[at].Position(c.Place) == errorAt }
		if i := slices.IndexFunc(reading.Columns, hasError); i >= 0 {
			v.across.Reveal(v.edges[i], v.edges[i+1]+kit.ScrollerWidth)
		}
	}
	v.Refresh()
}

func (v *sheetView) fit() {
	area := v.Area()
	area = paint.Rect{X: sheetGutter, Y: sheetRolesHeight, W: area.W - sheetGutter, H: area.H - sheetRolesHeight}
	v.across.Fit(v.edges[len(v.edges)-1]+kit.ScrollerWidth, area)
	v.down.Fit(float32(len(v.reading.Sheet.Rows))*sheetRowHeight+kit.ScrollerWidth, area)
}

func (v *sheetView) rowAt(y float32) int {
	return int((y - sheetRolesHeight + v.down.Offset) / sheetRowHeight)
}

func (v *sheetView) columnAt(x float32) int {
	after, _ := slices.BinarySearch(v.edges, x-sheetGutter+v.across.Offset+0.5)
	return max(after-1, 0)
}

// eachColumn visits the columns in view, with their parts of a row.
func (v *sheetView) eachColumn(row paint.Rect, visit func(table.Column, paint.Rect)) {
	for i := v.columnAt(sheetGutter); i < len(v.reading.Columns) && i <= v.columnAt(row.W); i++ {
		visit(v.reading.Columns[i], v.cell(row, i))
	}
}

// cell returns the part of a row that belongs to a column.
func (v *sheetView) cell(row paint.Rect, column int) paint.Rect {
	row.X = sheetGutter + v.edges[column] - v.across.Offset
	row.W = v.edges[column+1] - v.edges[column]
	return row
}

// paintInGutter writes at the right edge of the gutter.
func paintInGutter(p paint.Painter, text string, y float32) {
	label := kit.Faint(kit.Small)
	label.Align = paint.Right
	p.Text(text, paint.Point{X: sheetGutter - sheetPadding, Y: y}, label)
}

func (v *sheetView) paint(p paint.Painter, area paint.Rect) {
	v.fit()
	palette := kit.Palette()
	rows := v.reading.Sheet.Rows
	p.Box(area, paint.Shape{Fill: palette.Paper})
	for i := v.rowAt(sheetRolesHeight); i < len(rows) && i <= v.rowAt(area.H); i++ {
		top := sheetRolesHeight + float32(i)*sheetRowHeight - v.down.Offset
		v.paintRow(p, rows[i], paint.Rect{Y: top, W: area.W, H: sheetRowHeight})
	}
	roles := paint.Rect{W: area.W, H: sheetRolesHeight}
	p.Box(roles, paint.Shape{Fill: palette.Panel})
	v.eachColumn(roles, func(column table.Column, cell paint.Rect) { v.paintRole(p, column.Role, cell.Grown(-4)) })
	p.Box(paint.Rect{W: sheetGutter, H: sheetRolesHeight}, paint.Shape{Fill: palette.Panel})
	paintInGutter(p, "Row", roles.Center().Y)
	p.Box(area, paint.Shape{Stroke: palette.Ruling, Width: 1})
	if v.HasFocus() {
		v.paintCursor(p)
	}
	v.across.Paint(p)
	v.down.Paint(p)
}

func (v *sheetView) paintRole(p paint.Painter, role table.Role, area paint.Rect) {
	palette := kit.Palette()
	shape := paint.Shape{Fill: palette.Paper, Stroke: palette.Ruling, Width: 1, Radius: 4}
	label := kit.Ink(kit.Small)
	switch role.Use {
	case table.Classes:
		shape.Fill = palette.Accent
		shape.Stroke = palette.Accent
		label.Color = palette.OnAccent
	case table.LeftOut:
		shape.Fill = palette.Panel
		label.Color = palette.Faint
	}
	p.Box(area, shape)
	tip := paint.Point{X: area.Right() - 12, Y: area.Center().Y + 2}
	kit.FitText(p, v.roleTitle(role), paint.Point{X: area.X + sheetPadding, Y: area.Center().Y}, area.W-28, label)
	p.Line(paint.Point{X: tip.X - 4, Y: tip.Y - 4}, tip, 1.5, label.Color)
	p.Line(tip, paint.Point{X: tip.X + 4, Y: tip.Y - 4}, 1.5, label.Color)
}

func (v *sheetView) isRead(row grid.Row) bool {
	return row.Start.Line > v.reading.Header.Start.Line && v.reading.LeftOutRows[row.Start.Line] == ""
}

func (v *sheetView) paintRow(p paint.Painter, row grid.Row, area paint.Rect) {
	palette := kit.Palette()
	y := area.Center().Y
	isHeader := row.Start == v.reading.Header.Start
	isTitle := !isHeader && !v.isRead(row) && row.Filled() == 1
	if isHeader {
		p.Box(area, paint.Shape{Fill: kit.Tint()})
	}
	v.eachColumn(area, func(column table.Column, cell paint.Rect) {
		label := kit.Ink(kit.Body)
		label.Bold = isHeader
		if !isHeader && !v.isRead(row) || column.Use == table.LeftOut {
			label.Color = paint.Faded(palette.Faint, 0.8)
			label.Italic = !isHeader
		}
		if isTitle {
			cell.W = area.W
		} else {
			right := cell.Right()
			p.Line(paint.Point{X: right, Y: cell.Y}, paint.Point{X: right, Y: cell.Bottom()}, 1, palette.Ruling)
		}
		if row.Start.Line == v.errorAt.Line && row.Position(column.Place) == v.errorAt {
			p.Box(cell, paint.Shape{Fill: paint.Faded(palette.Danger, 0.12), Stroke: palette.Danger, Width: 1.5})
		}
		at := paint.Point{X: cell.X + sheetPadding, Y: y}
		kit.FitText(p, row.Cell(column.Place), at, cell.W-2*sheetPadding, label)
	})
	bottom := area.Bottom()
	p.Line(paint.Point{Y: bottom}, paint.Point{X: area.W, Y: bottom}, 1, paint.Faded(palette.Ruling, 0.6))
	p.Box(paint.Rect{Y: area.Y, W: sheetGutter, H: area.H}, paint.Shape{Fill: palette.Panel})
	paintInGutter(p, strconv.Itoa(row.Start.Line), y)
	if row.Start.Line > v.reading.Header.Start.Line {
		kit.PaintCheck(p, paint.Point{X: 14, Y: y}, v.isRead(row))
	}
}

// Scrolled implements [fyne.Scrollable].
func (v *sheetView) Scrolled(event *fyne.ScrollEvent) {
	v.across.By(-event.Scrolled.DX * kit.WheelSpeed)
	v.down.By(-event.Scrolled.DY * kit.WheelSpeed)
	v.Refresh()
}

// MouseDown implements [desktop.Mouseable].
func (v *sheetView) MouseDown(event *desktop.MouseEvent) {
	at := kit.PointOf(event.Position)
	v.grabbed = nil
	for _, scroller := range []*kit.Scroller{&v.down, &v.across} {
		if scroller.Grab(at) {
			v.grabbed = scroller
			v.Refresh()
			return
		}
	}
}

// Tapped implements [fyne.Tappable].
func (v *sheetView) Tapped(event *fyne.PointEvent) {
	at := event.Position
	switch row, column := v.rowAt(at.Y), v.columnAt(at.X); {
	case at.Y < sheetRolesHeight:
		if at.X >= sheetGutter {
			v.pressRole(column)
		}
	case at.X < sheetGutter:
		v.pressRow(row)
	}
}

func (v *sheetView) pressRole(column int) {
	if column < len(v.reading.Columns) {
		v.column = column
		v.row = onRoles
		left := max(sheetGutter+v.edges[column]-v.across.Offset, sheetGutter)
		v.onColumn(v.reading.Columns[column], fyne.NewPos(left+4, sheetRolesHeight-3))
	}
}

func (v *sheetView) pressRow(row int) {
	if rows := v.reading.Sheet.Rows; row < len(rows) && rows[row].Start.Line > v.reading.Header.Start.Line {
		v.row = row
		v.onRow(rows[row].Start.Line, !v.isRead(rows[row]))
	}
}

// MouseUp implements [desktop.Mouseable].
func (*sheetView) MouseUp(*desktop.MouseEvent) {}

// Dragged implements [fyne.Draggable].
func (v *sheetView) Dragged(event *fyne.DragEvent) {
	if v.grabbed != nil {
		v.grabbed.Drag(paint.Point{X: event.Dragged.DX, Y: event.Dragged.DY})
		v.Refresh()
	}
}

// DragEnd implements [fyne.Draggable].
func (v *sheetView) DragEnd() { v.grabbed = nil }
