package ui

import (
	"fyne.io/fyne/v2"

	"espalier/analysis/listing"
	"espalier/tree"
	"espalier/ui/panels"
)

func (t *actionTable) viewMenu() []*action {
	e, v := t.editor, t.view
	compact := t.action("Compact layout", func() {
		v.viewBar.Show(panels.TreeView)
		v.board.SetCompact(!v.board.IsCompact())
	}).key(ctrl(fyne.Key8))
	compact.checked = func() bool { return v.HasDocument() && v.board.IsCompact() }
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
		compact,
		nil,
		t.showBranchAction().key(ctrl(fyne.Key7)),
		t.action("Show the whole tree", func() { v.board.ShowBranch(e.State().Doc.Root) }).key(ctrl(fyne.Key6)).
			when(func() bool { return v.HasDocument() && v.board.Branch() != nil }),
		t.sortByNodeAction(),
	}
}

// showBranchAction is in the context menu too.
func (t *actionTable) showBranchAction() *action {
	e, v := t.editor, t.view
	show := func() {
		if v.showsWeights() {
			v.viewBar.Show(panels.TreeView)
		}
		v.board.ShowBranch(e.Node())
	}
	return t.action("Show this branch alone", show).
		when(func() bool { return v.HasDocument() && v.board.CanShowAlone(e.Node()) })
}

// sortByNodeAction does for the tree what a click on a heading does for the table.
func (t *actionTable) sortByNodeAction() *action {
	e := t.editor
	column := func() listing.Column { return listing.ByClassification(e.Node().ID) }
	canSort := func() bool { return t.view.hasNodes() && e.Node().Kind == tree.Classification && len(e.Tests()) > 0 }
	a := t.action("Sort tests by this classification", func() { e.SortBy(column()) }).when(canSort)
	a.checked = func() bool { return canSort() && e.View().Sort.By == column() }
	return a
}
