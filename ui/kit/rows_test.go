package kit

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"espalier/draw/paint"
)

func TestKeysMoveThroughAListAndPressItsRows(t *testing.T) {
	test.NewTempApp(t)
	var pressed []int
	list := NewRows(LineHeight, func() int { return 100 }, func(paint.Painter, int, paint.Rect) {})
	list.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) { pressed = append(pressed, row) }
	list.Keys.Skips = func(row int) bool { return row%3 != 1 }
	test.NewTempWindow(t, list).Resize(fyne.NewSize(200, 200))
	for _, key := range []fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyEnd, fyne.KeyDown, fyne.KeyUp, fyne.KeyHome} {
		list.TypedKey(&fyne.KeyEvent{Name: key})
		list.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		if row := list.RowArea(list.CursorRow()); row.Y < 0 || row.Bottom() > list.Size().Height {
			t.Errorf("after %s the cursor is out of view", key)
		}
	}
	if want := []int{1, 4, 97, 97, 94, 1}; !slices.Equal(pressed, want) {
		t.Errorf("pressed %v, want %v", pressed, want)
	}
}
