package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
)

// NewShrinkingRow returns a row of objects. When it is too narrow for all of them,
// it hides the optional ones, from first to last.
func NewShrinkingRow(optional []fyne.CanvasObject, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(shrinkingRow{layout.NewHBoxLayout(), optional}, objects...)
}

type shrinkingRow struct {
	row      fyne.Layout
	optional []fyne.CanvasObject
}

// MinSize implements [fyne.Layout].
func (s shrinkingRow) MinSize(objects []fyne.CanvasObject) fyne.Size {
	isOptional := func(object fyne.CanvasObject) bool { return slices.Contains(s.optional, object) }
	return s.row.MinSize(slices.DeleteFunc(slices.Clone(objects), isOptional))
}

// Layout implements [fyne.Layout].
func (s shrinkingRow) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	room := size.Width - s.MinSize(objects).Width
	for _, object := range slices.Backward(s.optional) {
		room -= object.MinSize().Width + theme.Padding()
		ShowIf(object, room >= 0)
	}
	s.row.Layout(objects, size)
}
