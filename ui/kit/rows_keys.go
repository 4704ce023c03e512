package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/paint"
)

// RowKeys says how a list follows the keyboard. All its fields are optional. Without them the arrow keys
// move a cursor, and Space presses its row as a click would. So does Enter, except in a dialog.
type RowKeys struct {
	// Selected and Select are for a list that shows a selection, which then takes the place of the cursor.
	// Selected returns -1 for none. Select must leave the focus where it is.
	Selected func() int
	Select   func(row int)
	// Skips tells the rows on which the cursor does not stop.
	Skips func(row int) bool
	// OnKey sees each key first, with the row of the cursor, and reports whether it has dealt with it.
	OnKey func(row int, key fyne.KeyName) bool
}

var _ interface {
	fyne.Focusable
	fyne.Disableable
} = (*Rows)(nil)

// Disable takes the list out of the reach of Tab, for when another widget handles its keys.
func (r *Rows) Disable() { r.mouseOnly = true }

// Enable implements [fyne.Disableable].
func (r *Rows) Enable() { r.mouseOnly = false }

// Disabled implements [fyne.Disableable].
func (r *Rows) Disabled() bool { return r.mouseOnly }

// CursorRow returns the row that keys act on, or -1 if there is none.
func (r *Rows) CursorRow() int {
	if r.Keys.Selected != nil {
		return r.Keys.Selected()
	}
	return r.stopNear(r.cursor, +1)
}

// GoToTop moves the cursor to the first row, and repaints. It is for a list that has new rows.
func (r *Rows) GoToTop() {
	r.cursor = 0
	r.Reveal(0)
}

// stopNear returns the first row from a given one on which the cursor can stop, or else the nearest behind it.
func (r *Rows) stopNear(from, direction int) int {
	count := r.Count()
	from = max(min(from, count-1), 0)
	for _, step := range []int{direction, -direction} {
		for row := from; row >= 0 && row < count; row += step {
			if r.Keys.Skips == nil || !r.Keys.Skips(row) {
				return row
			}
		}
	}
	return -1
}

// FocusLost implements [fyne.Focusable].
func (r *Rows) FocusLost() {
	r.wasClicked = false
	r.Painted.FocusLost()
}

// TypedRune implements [fyne.Focusable].
func (*Rows) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (r *Rows) TypedKey(event *fyne.KeyEvent) {
	r.wasClicked = false
	row := r.CursorRow()
	if row >= 0 && r.Keys.OnKey != nil && r.Keys.OnKey(row, event.Name) {
		return
	}
	page := max(int(r.Size().Height/r.RowHeight)-1, 1)
	switch key := event.Name; {
	case key == fyne.KeyDown:
		r.moveTo(row+1, +1)
	case key == fyne.KeyUp:
		r.moveTo(row-1, -1)
	case key == fyne.KeyPageDown:
		r.moveTo(row+page, +1)
	case key == fyne.KeyPageUp:
		r.moveTo(row-page, -1)
	case key == fyne.KeyHome:
		r.moveTo(0, +1)
	case key == fyne.KeyEnd:
		r.moveTo(r.Count()-1, -1)
	case key == fyne.KeySpace || IsEnter(key) && !isInDialog(r.self):
		r.pressByKey(row)
	default:
		PassOn(r.self, event)
	}
}

func (r *Rows) moveTo(row, direction int) {
	row = r.stopNear(row, direction)
	if row < 0 {
		return
	}
	r.cursor = row
	if r.Keys.Select != nil && row != r.CursorRow() {
		r.Keys.Select(row)
	}
	r.revealStop(row)
}

// revealStop scrolls to a row, with the skipped rows around it, which the cursor cannot bring into view.
func (r *Rows) revealStop(row int) {
	if r.Keys.Skips != nil {
		first, last := row, row
		for first > 0 && r.Keys.Skips(first-1) {
			first--
		}
		for last+1 < r.Count() && r.Keys.Skips(last+1) {
			last++
		}
		r.Reveal(first)
		r.Reveal(last)
	}
	r.Reveal(row)
}

func (r *Rows) pressByKey(row int) {
	if row >= 0 && r.OnPress != nil {
		r.OnPress(row, r.RowArea(row).Center(), &desktop.MouseEvent{Button: desktop.MouseButtonPrimary})
	}
}

func (r *Rows) paintCursor(p paint.Painter, area paint.Rect) {
	if row := r.CursorRow(); row >= 0 {
		area = r.RowArea(row)
	}
	p.Box(area, paint.Shape{Stroke: Palette().Accent, Width: 1, Radius: 3})
}

func isInDialog(object fyne.CanvasObject) bool {
	c := fyne.CurrentApp().Driver().CanvasForObject(object)
	return c != nil && c.Overlays().Top() != nil
}
