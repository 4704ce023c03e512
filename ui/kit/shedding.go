package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
)

// NewShrinkingRow returns a row of objects that hides the spare ones among them, first to last, when it is too narrow for all.
func NewShrinkingRow(spare []fyne.CanvasObject, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(shedding{layout.NewHBoxLayout(), spare}, objects...)
}

type shedding struct {
	row   fyne.Layout
	spare []fyne.CanvasObject
}

// MinSize implements [fyne.Layout].
func (s shedding) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return s.row.MinSize(slices.DeleteFunc(slices.Clone(objects), func(o fyne.CanvasObject) bool { return slices.Contains(s.spare, o) }))
}

// Layout implements [fyne.Layout].
func (s shedding) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	room := size.Width - s.MinSize(objects).Width
	for _, object := range slices.Backward(s.spare) {
		room -= object.MinSize().Width + theme.Padding()
		ShowIf(object, room >= 0)
	}
	s.row.Layout(objects, size)
}
