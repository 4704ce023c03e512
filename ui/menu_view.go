package ui

import (
	"fyne.io/fyne/v2"

	"espalier/ui/panels"
)

func (t *actionTable) viewMenu() []*action {
	v := t.view
	return []*action{
		t.action("Tree", func() { v.viewBar.Show(panels.TreeView) }).key(ctrl(fyne.Key1)),
		t.action("Table", func() { v.viewBar.Show(panels.TableView) }).key(ctrl(fyne.Key2)),
		t.action("Weights", func() { v.viewBar.Show(panels.WeightsView) }).key(ctrl(fyne.Key3)),
		nil,
		t.action("Zoom in", func() { v.board.ZoomBy(+1) }).key(ctrl(fyne.KeyPlus)).as(panels.ZoomIn).
			alsoOn(ctrl(fyne.KeyEqual), ctrlShift(fyne.KeyEqual)), // where + shares its key with =
		t.action("Zoom out", func() { v.board.ZoomBy(-1) }).key(ctrl(fyne.KeyMinus)).as(panels.ZoomOut),
		t.action("Actual size", func() { v.board.ResetZoom() }).key(ctrl(fyne.Key0)),
		t.action("Fit the tree", func() { v.board.Fit() }).key(ctrl(fyne.Key9)).as(panels.ZoomToFit),
	}
}
