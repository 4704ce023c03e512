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
	// rows are those of the sheet, or those that were made of it if it is turned.
	rows []grid.Row
	// hasRoles is false while the layout or the header is not known.
	hasRoles bool
	errorAt  tree.Position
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
	if reading.Sheet.Name != v.reading.Sheet.Name || reading.Shape != v.reading.Shape {
		v.across.Offset, v.down.Offset = 0, 0
	}
	rows := reading.Sheet.Rows
	if reading.Turned != nil {
		rows = reading.Turned
	}
	v.rows = rows
	v.hasRoles = reading.Columns != nil
	if !v.hasRoles { // without a header there are no roles, but there is something to see
		for _, row := range rows[:min(len(rows), measuredRows)] {
			for place := len(reading.Columns); place < len(row.Cells); place++ {
				reading.Columns = append(reading.Columns, table.Column{Place: place})
			}
		}
	}
	v.reading = reading
	v.errorAt = errorAt
	v.edges = v.edges[:1]
	for _, column := range reading.Columns {
		longest := ""
		for i, row := range rows[:min(len(rows), measuredRows)] {
			counts := v.isHeader(i) || v.isRead(i) && (v.hasRoles || row.Filled() > 1)
			if cell := row.Cell(column.Place); counts && len(cell) > len(longest) {
				longest = cell
			}
		}
		width := kit.Measure(kit.Measure.Shorten(longest, kit.Body, widest), kit.Body)*1.1 + 2*sheetPadding
		v.edges = append(v.edges, v.edges[len(v.edges)-1]+max(width, narrowest))
	}
	v.fit()
	if errorAt.Line > 0 {
		v.revealError()
	}
	v.Refresh()
}

func (v *sheetView) revealError() {
	for at, row := range v.rows {
		isInRow := v.reading.Turned == nil && row.Start.Line == v.errorAt.Line
		column := slices.IndexFunc(v.reading.Columns, func(c table.Column) bool { return v.hasError(row, c) })
		if column >= 0 {
			v.across.Reveal(v.edges[column], v.edges[column+1]+kit.ScrollerWidth)
		}
		if column >= 0 || isInRow {
			v.down.Reveal(float32(at-1)*sheetRowHeight, float32(at+2)*sheetRowHeight)
			return
		}
	}
}

func (v *sheetView) hasError(row grid.Row, column table.Column) bool {
	mayHave := row.Start.Line == v.errorAt.Line || v.reading.Turned != nil && row.Cell(column.Place) != ""
	return v.errorAt.Line > 0 && mayHave && row.Position(column.Place) == v.errorAt
}

func (v *sheetView) fit() {
	area := v.Area()
	area = paint.Rect{X: sheetGutter, Y: sheetRolesHeight, W: area.W - sheetGutter, H: area.H - sheetRolesHeight}
	v.across.Fit(v.edges[len(v.edges)-1]+kit.ScrollerWidth, area)
	v.down.Fit(float32(len(v.rows))*sheetRowHeight+kit.ScrollerWidth, area)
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
	p.Box(area, paint.Shape{Fill: palette.Paper})
	for i := v.rowAt(sheetRolesHeight); i < len(v.rows) && i <= v.rowAt(area.H); i++ {
		top := sheetRolesHeight + float32(i)*sheetRowHeight - v.down.Offset
		v.paintRow(p, i, paint.Rect{Y: top, W: area.W, H: sheetRowHeight})
	}
	roles := paint.Rect{W: area.W, H: sheetRolesHeight}
	p.Box(roles, paint.Shape{Fill: palette.Panel})
	v.eachColumn(roles, func(column table.Column, cell paint.Rect) {
		if v.hasRoles {
			v.paintRole(p, column.Role, cell.Grown(-4))
		} else {
			letters := tree.ColumnLetters(column.Place + 1)
			p.Text(letters, paint.Point{X: cell.X + sheetPadding, Y: cell.Center().Y}, kit.Faint(kit.Small))
		}
	})
	p.Box(paint.Rect{W: sheetGutter, H: sheetRolesHeight}, paint.Shape{Fill: palette.Panel})
	if v.reading.Turned == nil {
		paintInGutter(p, "Row", roles.Center().Y)
	}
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

func (v *sheetView) isHeader(row int) bool {
	if v.reading.Turned != nil {
		return row == 0
	}
	return v.rows[row].Start == v.reading.Header.Start
}

// hasBox reports whether the user can leave out a row. One that is turned is a column of the sheet.
func (v *sheetView) hasBox(row int) bool {
	return v.reading.Turned == nil && v.rows[row].Start.Line > v.reading.Header.Start.Line
}

func (v *sheetView) isRead(row int) bool {
	return v.reading.Turned != nil || v.hasBox(row) && v.reading.LeftOutRows[v.rows[row].Start.Line] == ""
}

func (v *sheetView) paintRow(p paint.Painter, i int, area paint.Rect) {
	palette := kit.Palette()
	row := v.rows[i]
	y := area.Center().Y
	isHeader := v.isHeader(i)
	isTitle := !isHeader && !v.isRead(i) && row.Filled() == 1
	if isHeader {
		p.Box(area, paint.Shape{Fill: kit.Tint()})
	}
	v.eachColumn(area, func(column table.Column, cell paint.Rect) {
		label := kit.Ink(kit.Body)
		label.Bold = isHeader
		if !isHeader && !v.isRead(i) || column.Use == table.LeftOut {
			label.Color = paint.Faded(palette.Faint, 0.8)
			label.Italic = !isHeader
		}
		if isTitle {
			cell.W = area.W
		} else {
			right := cell.Right()
			p.Line(paint.Point{X: right, Y: cell.Y}, paint.Point{X: right, Y: cell.Bottom()}, 1, palette.Ruling)
		}
		if v.hasError(row, column) {
			p.Box(cell, paint.Shape{Fill: paint.Faded(palette.Danger, 0.12), Stroke: palette.Danger, Width: 1.5})
		}
		at := paint.Point{X: cell.X + sheetPadding, Y: y}
		kit.FitText(p, row.Cell(column.Place), at, cell.W-2*sheetPadding, label)
	})
	bottom := area.Bottom()
	p.Line(paint.Point{Y: bottom}, paint.Point{X: area.W, Y: bottom}, 1, paint.Faded(palette.Ruling, 0.6))
	p.Box(paint.Rect{Y: area.Y, W: sheetGutter, H: area.H}, paint.Shape{Fill: palette.Panel})
	if v.reading.Turned == nil {
		paintInGutter(p, strconv.Itoa(row.Start.Line), y)
	} else if i > 0 {
		paintInGutter(p, strconv.Itoa(i), y)
	}
	if v.hasBox(i) {
		kit.PaintCheck(p, paint.Point{X: 14, Y: y}, v.isRead(i))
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
	if v.hasRoles && column < len(v.reading.Columns) {
		v.column = column
		v.row = onRoles
		left := max(sheetGutter+v.edges[column]-v.across.Offset, sheetGutter)
		v.onColumn(v.reading.Columns[column], fyne.NewPos(left+4, sheetRolesHeight-3))
	}
}

func (v *sheetView) pressRow(row int) {
	if row < len(v.rows) && v.hasBox(row) {
		v.row = row
		v.onRow(v.rows[row].Start.Line, !v.isRead(row))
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
