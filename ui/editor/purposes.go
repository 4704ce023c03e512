package editor

import (
	"context"

	"espalier/analysis"
	"espalier/analysis/listing"
	"espalier/tree"
)

// listedPurposes is how many combinations of each kind are named for a test.
const listedPurposes = 8

// purposes is what the tests of the suite in view are there for. It is worked out only once something shows it.
type purposes struct {
	isColumnShown bool
	byTest        map[tree.TestID]analysis.Purpose
	// basis is the inspection that byTest is of, or is being worked out for.
	basis *analysis.Inspection
	task  taskSlot
}

// ShowsPurposes reports whether the plain table has a column for what each test is there for.
func (e *Editor) ShowsPurposes() bool { return e.purposes.isColumnShown }

// SetShowsPurposes shows or hides that column.
func (e *Editor) SetShowsPurposes(shown bool) {
	e.purposes.isColumnShown = shown
	if !shown && e.view.Sort.By == listing.ByPurpose() {
		e.SetSort(listing.Sort{})
	}
	e.changed(ViewChanged)
}

// PurposeOf returns what a test of the suite in view is there for. After an edit, it is the old one for a moment.
func (e *Editor) PurposeOf(id tree.TestID) analysis.Purpose { return e.purposes.byTest[id] }

// SelectedPurpose returns the purpose of the test that keys act on.
func (e *Editor) SelectedPurpose() analysis.Purpose {
	if selected := e.State().Tests; len(selected) > 0 {
		return e.PurposeOf(selected[len(selected)-1])
	}
	return analysis.Purpose{}
}

func (e *Editor) findPurposes() {
	p := &e.purposes
	inspection := e.Insights.Inspection
	if inspection == nil {
		p.task.stop()
		p.byTest = nil
		p.basis = nil
		return
	}
	if !e.Insights.IsCurrent() {
		p.task.stop()
		return
	}
	if p.basis == inspection {
		return
	}
	if !p.isColumnShown && len(e.State().Tests) == 0 {
		p.byTest = nil
		return
	}
	p.basis = inspection
	runIn(e, &p.task, func(ctx context.Context) (map[tree.TestID]analysis.Purpose, error) {
		return inspection.PurposesByTest(ctx, listedPurposes)
	}, func(byTest map[tree.TestID]analysis.Purpose, err error) {
		p.byTest = byTest
		if err != nil && p.isColumnShown {
			p.isColumnShown = false
			e.OnError(err)
		}
		e.listInBackground()
		e.OnChange(CoverageChanged | ViewChanged)
	})
}
