package editor

import (
	"context"
	"slices"

	"espalier/analysis/listing"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/rule"
	"espalier/tree/runs"
	"espalier/workflow"
)

// suiteView is how the suite in view is filtered and sorted. Selected tests are always shown,
// so nothing that acts on the selection can touch a hidden test.
//
// An edit only carries the rows over to the new tests. They are worked out again in the background.
type suiteView struct {
	listing.View
	// rows is empty while the view is zero.
	rows listing.Rows
	// held has the tests that the user has edited or been sent to. They keep their rows until the view is set again.
	held map[tree.TestID]bool
	// isStale says that holding them makes a difference.
	isStale bool
	// index and suite are what the view refers to.
	index *tree.Index
	suite tree.Fingerprint
	task  taskSlot
}

// Shown returns the tests of the suite in view that pass the filter, in the chosen order. It takes no time.
func (e *Editor) Shown() listing.Rows {
	if e.view.IsZero() {
		return listing.Rows{Tests: e.Tests()}
	}
	return e.view.rows
}

// ShownDocument returns the document in view with only the shown tests in its suite, for an export.
func (e *Editor) ShownDocument() *tree.Document {
	return workflow.Excerpt(e.State().Doc, e.State().Suite, e.Shown(), e.view.Filter)
}

// TestRow returns the row of the test that keys act on, or -1.
func (e *Editor) TestRow() int {
	selected := e.State().Tests
	if len(selected) == 0 {
		return -1
	}
	return e.Shown().RowOf(selected[len(selected)-1])
}

// View returns the filter and the order in force.
func (e *Editor) View() listing.View { return e.view.View }

// IsViewStale reports whether some test is shown where it is only because the user has worked on it.
func (e *Editor) IsViewStale() bool { return e.view.isStale }

// SetSort changes the order in which the tests are shown. That of the suite stays.
func (e *Editor) SetSort(sort listing.Sort) {
	e.setView(listing.View{Filter: e.view.Filter, Sort: sort})
}

// SortBy follows a click on the heading of a column.
func (e *Editor) SortBy(column listing.Column) { e.SetSort(e.view.Sort.Next(column)) }

// SetFilter hides the tests that do not pass a filter, and deselects them. If it fails, nothing changes.
func (e *Editor) SetFilter(filter listing.Filter) error {
	err := filter.Check(e.State().Index)
	if err == nil {
		e.setView(listing.View{Filter: filter, Sort: e.view.Sort})
	}
	return err
}

// RefreshView filters and sorts again, including the tests that the user has worked on.
func (e *Editor) RefreshView() { e.setView(e.view.View) }

func (e *Editor) setView(view listing.View) {
	e.BeforeSelect()
	e.view.View = view
	e.listNow()
	selection := e.State().Selection
	selection.Tests = among(e.Shown().IDs(), selection.Tests)
	e.setSelection(selection)
	e.changed(ViewChanged | SelectionChanged)
}

// among returns those of some tests that are in a list.
func among(list, ids []tree.TestID) []tree.TestID {
	if len(ids) == 0 {
		return nil
	}
	has := make(map[tree.TestID]bool, len(list))
	for _, id := range list {
		has[id] = true
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id tree.TestID) bool { return !has[id] })
}

func (e *Editor) listNow() {
	v := &e.view
	v.task.stop()
	v.held = map[tree.TestID]bool{}
	v.isStale = false
	v.rows = listing.Rows{}
	if v.IsZero() {
		return
	}
	record := e.currentRecord()
	if record == nil {
		record = e.State().Record()
	}
	source := listing.Source{Record: record, Purposes: e.purposes.byTest}
	places, _ := v.Places(source) // a condition with an error is never kept
	v.rows = listing.Rows{Tests: e.Tests(), Places: places}
}

// currentRecord returns nil while the record is older than the last edit.
func (e *Editor) currentRecord() *runs.Record {
	record := e.Insights.Record
	state := e.State()
	if record == nil || record.Suite.Fingerprint != state.Suite ||
		!sharesAllButRounds(record.Document, state.Doc) || !edit.IsShared(record.Document.Rounds, state.Doc.Rounds) {
		return nil
	}
	return record
}

// followInView keeps the view valid, and the selected tests in it. It returns ViewChanged if there is more to show.
func (e *Editor) followInView(change Change) Change {
	v := &e.view
	state := e.State()
	isOtherSuite := change.Has(Swapped) || state.Suite != v.suite
	wasZero := v.IsZero()
	if !wasZero {
		v.View = v.adapted(state, change, isOtherSuite)
	}
	v.index = state.Index
	v.suite = state.Suite
	if wasZero {
		return 0
	}
	if isOtherSuite || v.IsZero() {
		e.listNow()
	}
	if v.IsZero() {
		return ViewChanged
	}
	before := v.rows.Len()
	v.follow(state, change.Has(DocumentChanged) && !isOtherSuite)
	if change.Has(DocumentChanged) || v.rows.Len() != before {
		v.task.stop()
		e.listInBackground()
		return ViewChanged
	}
	return 0
}

// adapted returns the view without what the tree or the suite no longer has.
func (v *suiteView) adapted(state edit.State, change Change, isOtherSuite bool) listing.View {
	if change.Has(Replaced) {
		return listing.View{}
	}
	view := v.View
	if isOtherSuite || !view.Sort.By.IsIn(state.Index, state.CurrentSuite()) {
		view.Sort = listing.Sort{}
	}
	if state.Index == v.index {
		return view
	}
	filter := &view.Filter
	filter.Classes = nil
	for _, id := range v.Filter.Classes {
		if change.Has(Swapped) {
			_, id, _ = state.Index.Class(v.index.Path(id)) // zero if this tree lacks it
		}
		if class := state.Index.Node(id); class != nil && class.Kind == tree.Class {
			filter.Classes = append(filter.Classes, id)
		}
	}
	if !change.Has(Swapped) {
		filter.Condition = rule.Respell(filter.Condition, v.index, state.Index)
	}
	if filter.Check(state.Index) != nil {
		filter.Condition = ""
	}
	return view
}

// follow carries the rows over to the present tests, and adds rows for the selected ones that have none.
func (v *suiteView) follow(state edit.State, isEdited bool) {
	v.carryOver(state.CurrentSuite().Tests)
	if len(state.Tests) == 0 {
		return
	}
	isHidden := make(map[tree.TestID]bool, len(state.Tests))
	for _, id := range state.Tests {
		isHidden[id] = true
		if isEdited {
			v.held[id] = true
		}
	}
	for row := range v.rows.Len() {
		delete(isHidden, v.rows.At(row).ID)
	}
	if len(isHidden) > 0 {
		v.reveal(isHidden)
	}
}

func (v *suiteView) carryOver(tests []tree.Test) {
	old := v.rows
	v.rows.Tests = tests
	if haveSameIDs(old.Tests, tests) {
		return
	}
	placeOf := make(map[tree.TestID]int, len(tests))
	for at := range tests {
		placeOf[tests[at].ID] = at
	}
	places := make([]int, 0, old.Len())
	for row := range old.Len() {
		if at, exists := placeOf[old.At(row).ID]; exists {
			places = append(places, at)
		}
	}
	if v.Sort.IsZero() {
		slices.Sort(places)
	}
	v.rows.Places = places
}

func haveSameIDs(a, b []tree.Test) bool {
	if len(a) != len(b) || edit.IsShared(a, b) {
		return len(a) == len(b)
	}
	for i := range a {
		if a[i].ID != b[i].ID {
			return false
		}
	}
	return true
}

// reveal holds some hidden tests. Each gets a row below the shown test that comes before it in the suite.
func (v *suiteView) reveal(ids map[tree.TestID]bool) {
	const top = -1
	isShown := make([]bool, len(v.rows.Tests))
	for _, at := range v.rows.Places {
		isShown[at] = true
	}
	below := map[int][]int{}
	above := top
	for at := range v.rows.Tests {
		if id := v.rows.Tests[at].ID; ids[id] {
			below[above] = append(below[above], at)
			v.held[id] = true
		} else if isShown[at] {
			above = at
		}
	}
	places := append([]int{}, below[top]...)
	for _, at := range v.rows.Places {
		places = append(append(places, at), below[at]...)
	}
	v.rows.Places = places
}

// listInBackground works out the rows again, if the record is that of the present document.
func (e *Editor) listInBackground() {
	view := e.view.View
	record := e.currentRecord()
	if view.IsZero() || record == nil {
		return
	}
	source := listing.Source{Record: record, Purposes: e.purposes.byTest}
	runIn(e, &e.view.task, func(context.Context) ([]int, error) {
		return view.Places(source)
	}, func(places []int, _ error) { // a condition with an error is never kept
		for _, id := range e.State().Tests {
			e.view.held[id] = true
		}
		e.view.rows.Places = e.view.withHeld(places)
		e.view.isStale = !slices.Equal(e.view.rows.Places, places)
		e.OnChange(ViewChanged)
	})
}

// withHeld returns fresh places, but with the held tests in the rows that they have now.
func (v *suiteView) withHeld(fresh []int) []int {
	isHeld := func(at int) bool { return v.held[v.rows.Tests[at].ID] }
	others := slices.DeleteFunc(slices.Clone(fresh), isHeld)
	places := make([]int, 0, len(fresh))
	for row, at := range v.rows.Places {
		if isHeld(at) {
			above := min(row-len(places), len(others))
			places = append(append(places, others[:above]...), at)
			others = others[above:]
		}
	}
	places = append(places, others...)
	if v.Sort.IsZero() {
		slices.Sort(places)
	}
	return places
}
