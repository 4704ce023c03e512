package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"espalier/analysis/listing"
	"espalier/tree"
	"espalier/ui/dialogs"
	"espalier/ui/panels"
)

// shownActions filter and sort the tests in view.
type shownActions struct {
	filter, filterBySelection, sort, keepOrder, unsort, purposes *action
}

func (t *actionTable) newShownActions() shownActions {
	e, v := t.editor, t.view
	isSorted := func() bool { return v.HasDocument() && !e.View().Sort.IsZero() }
	a := shownActions{
		filter: t.action("Filter tests", func() { v.viewBar.ToggleFilter() }).key(ctrlShift(fyne.KeyF)),
		filterBySelection: t.action("Show the tests with these classes", t.filterBySelection).
			when(func() bool { return v.hasSuite() && len(t.selectedClasses()) > 0 }),
		sort:      t.action("Sort by a column…", func() { dialogs.AskSort(t.dialogs, e) }).when(v.hasSuite),
		keepOrder: t.editAction("Keep the sorted order", t.keepShownOrder).when(isSorted),
		unsort:    t.action("Back to the order of the suite", func() { e.SetSort(listing.Sort{}) }).when(isSorted),
		purposes:  t.action("Show what each test is for", t.togglePurposes),
	}
	a.filter.checked = func() bool { return v.viewBar != nil && v.viewBar.ShowsFilter() }
	a.purposes.checked = e.ShowsPurposes
	return a
}

func (t *actionTable) selectedClasses() []tree.NodeID {
	state := t.editor.State()
	isOther := func(id tree.NodeID) bool { return state.Index.Node(id).Kind != tree.Class }
	return slices.DeleteFunc(slices.Clone(state.Nodes), isOther)
}

func (t *actionTable) filterBySelection() {
	filter := t.editor.View().Filter
	filter.Classes = t.selectedClasses()
	if err := t.editor.SetFilter(filter); err != nil {
		t.view.ShowError(err)
	}
}

func (t *actionTable) keepShownOrder() {
	if err := t.editor.KeepShownOrder(); err != nil {
		t.view.ShowError(err)
	}
}

func (t *actionTable) togglePurposes() {
	t.editor.SetShowsPurposes(!t.editor.ShowsPurposes())
	if t.editor.ShowsPurposes() {
		t.view.viewBar.Show(panels.TableView) // which has the column
	}
}

// AskCondition implements [panels.FilterHost].
func (t *actionTable) AskCondition() { dialogs.AskCondition(t.dialogs, t.editor) }

// ShownMenu implements [panels.FilterHost].
func (t *actionTable) ShownMenu() *fyne.Menu {
	hasShown := func() bool { return t.editor.Shown().Len() > 0 }
	selectShown := func() {
		t.editor.SelectShown()
		t.view.FocusView()
	}
	return menuOf(
		t.action("Select these tests", selectShown).when(hasShown),
		t.action("Export these tests…", t.commands[panels.Export].run).
			when(func() bool { return hasShown() && t.view.isFree() }))
}

// Rearranged implements [panels.ViewBarHost].
func (v *workspace) Rearranged() { v.onRearranged() }
