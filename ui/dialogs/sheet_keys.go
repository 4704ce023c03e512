package dialogs

import (
	"fyne.io/fyne/v2"

	"espalier/draw/paint"
	"espalier/ui/kit"
)

// onRoles is the row above the first of a sheet.
const onRoles = -1

// TypedRune implements [fyne.Focusable].
func (*sheetView) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
// Left and Right go along the roles, Up and Down along the rows, and Space presses.
func (v *sheetView) TypedKey(event *fyne.KeyEvent) {
	page := int(v.Size().Height/sheetRowHeight) - 2
	across := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[event.Name]
	down := map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page,
	}[event.Name]
	if kit.PassOn(v, event) || len(v.reading.Columns) == 0 {
		return
	}
	switch {
	case event.Name == fyne.KeySpace && v.row == onRoles:
		v.pressRole(v.column)
	case event.Name == fyne.KeySpace:
		v.pressRow(v.row)
	case across != 0:
		v.column = min(max(v.column+across, 0), len(v.reading.Columns)-1)
		v.row = onRoles
		v.across.Reveal(v.edges[v.column], v.edges[v.column+1]+kit.ScrollerWidth)
	case down != 0:
		v.row = min(max(v.row+down, onRoles), len(v.rows)-1)
		v.down.Reveal(float32(v.row)*sheetRowHeight, float32(v.row+1)*sheetRowHeight+kit.ScrollerWidth)
	}
	v.Refresh()
}

func (v *sheetView) paintCursor(p paint.Painter) {
	ring := paint.Shape{Stroke: kit.Palette().Ink, Width: 1.5, Radius: 5}
	if top := float32(v.row)*sheetRowHeight - v.down.Offset; v.row != onRoles && top >= 0 {
		p.Box(paint.Rect{X: 2, Y: sheetRolesHeight + top, W: sheetGutter - 4, H: sheetRowHeight}, ring)
	} else if v.row == onRoles && v.column < len(v.reading.Columns) && v.edges[v.column] >= v.across.Offset {
		role := v.cell(paint.Rect{H: sheetRolesHeight}, v.column)
		p.Box(role.Grown(-1.5), ring)
	}
}
