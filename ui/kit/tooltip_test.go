package kit

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
)

func TestTooltipsShowCutNamesAndTakeNoFocus(t *testing.T) {
	test.NewTempApp(t)
	names := []string{"Short", "A name that is much too long for the narrow list that shows it"}
	count := func() int { return len(names) }
	list := NewRows(LineHeight, count, func(p paint.Painter, row int, area paint.Rect) {
		FitText(p, names[row], paint.Point{Y: area.Center().Y}, 100, Ink(Body))
	})
	entry := widget.NewEntry()
	button := NewIconButton(theme.DeleteIcon(), "Delete", func() {})
	window := test.NewTempWindow(t, TipLayer(container.NewVBox(list, button, entry)))
	window.SetPadded(false)
	window.Resize(fyne.NewSize(400, 300))
	c := window.Canvas()
	c.Focus(entry)
	for _, step := range []struct {
		y    float32
		want string
	}{{LineHeight / 2, ""}, {1.5 * LineHeight, names[1]}, {button.Position().Y + 5, "Delete"}, {290, ""}} {
		test.MoveMouse(c, fyne.NewPos(20, step.y))
		if got := ShownTip(c); got != step.want {
			t.Errorf("at %v the tooltip is %q, not %q", step.y, got, step.want)
		}
		if c.Focused() != entry || c.Overlays().Top() != nil {
			t.Fatal("the tooltip took the focus, or is an overlay")
		}
	}
}

func TestTooltipsStayInTheWindow(t *testing.T) {
	got := tipCorner(fyne.NewPos(390, 295), fyne.NewSize(100, 30), fyne.NewSize(400, 300))
	if got.X+100 > 400 || got.Y+30 > 295 {
		t.Errorf("the bubble at %v leaves the window or covers the pointer", got)
	}
}
