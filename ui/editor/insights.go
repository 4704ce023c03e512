package editor

import (
	"context"
	"slices"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/tree/runs"
	"espalier/workflow"
)

const (
	// The panel lists only the most important of the uncovered combinations.
	listedGaps = 50

	// headlineLevel is where the budget marker stands until the user moves it.
	headlineLevel = 0.9
)

// Insights is what has been computed about the document, in the background. After an edit,
// each part goes on showing the document before it until the new result arrives.
type Insights struct {
	Diagnosis analysis.Diagnosis
	// Notes has the notes from reading the file.
	Notes []tree.Problem

	// Record is the suite in view with its results, and Unsettled what is open in it. Record is nil until it is known.
	Record    *runs.Record
	Unsettled Unsettled

	// Inspection is of the suite in view. It is nil until it is known, or if InspectionErr says why it cannot be.
	Inspection    *analysis.Inspection
	InspectionErr error
	// InspectionNotes is what measuring had to say, but for the invalid tests.
	InspectionNotes []tree.Problem
	// Verdict is that of Inspection.
	Verdict analysis.Verdict
	// SoFar is after the first Budget tests.
	SoFar *analysis.CoverageSoFar

	Failures Failures
	// Review is empty while it is not in view.
	Review Review

	// Comparison is nil until it is known, or if ComparisonErr says why it cannot be.
	Comparison    []analysis.Series
	ComparisonErr error

	goal                  knownGoal
	brokenGoals           []goal.Broken
	countTask, reviewTask taskSlot

	budget               int // 0 until the user sets one
	comparing, reviewing bool
	// isCurrent says that Inspection is of the present document.
	isCurrent bool
	// comparisonIsCurrent says that the comparison has been started for the present document.
	comparisonIsCurrent bool

	diagnosisTask, recordTask, inspectionTask, standingTask, suspectsTask, comparisonTask taskSlot
}

func (in *Insights) stop() {
	for _, task := range []*taskSlot{
		&in.diagnosisTask, &in.recordTask, &in.inspectionTask, &in.standingTask,
		&in.suspectsTask, &in.comparisonTask, &in.countTask, &in.reviewTask,
	} {
		task.stop()
	}
}

// forgetTree is for a tree in which the IDs mean other nodes and rules.
func (in *Insights) forgetTree() {
	in.forgetSuite()
	in.Diagnosis = analysis.Diagnosis{}
	in.InspectionErr = nil
}

func (in *Insights) forgetSuite() {
	in.Record = nil
	in.Unsettled = Unsettled{}
	in.Inspection = nil
	in.InspectionNotes = nil
	in.Verdict = nil
	in.SoFar = nil
	in.Failures = Failures{}
	in.Review = Review{knownRounds: in.Review.knownRounds}
	in.budget = 0
}

func (e *Editor) refreshInsights(change Change) {
	in := &e.Insights
	change |= e.followGoal()
	state := e.State()
	terms := e.Terms()
	job := workflow.Job{Memory: e.memory}
	if change.Has(TreeChanged | RulesChanged) {
		runIn(e, &in.diagnosisTask, func(ctx context.Context) (analysis.Diagnosis, error) {
			return job.Diagnose(ctx, state.Doc)
		}, func(diagnosis analysis.Diagnosis, _ error) { // it fails only when it is cancelled
			in.Diagnosis = diagnosis
			e.OnChange(ProblemsChanged)
		})
	}
	if change.Has(TreeChanged | RulesChanged | TermsChanged) {
		in.comparisonTask.stop()
		in.Comparison = nil
		in.ComparisonErr = nil
		in.comparisonIsCurrent = false
		e.compare()
	}
	if change.Has(DocumentChanged) {
		in.brokenGoals = goal.BrokenIn(state.Doc, state.Index)
		e.findRecord()
	}
	if change.Has(DocumentChanged | TermsChanged) {
		in.isCurrent = false
		in.standingTask.stop()
		in.suspectsTask.stop()
		in.reviewTask.stop()
		var notes []tree.Problem
		var verdict analysis.Verdict
		noting := job.WithoutNotesOnTests()
		noting.Note = func(note tree.Problem) { notes = append(notes, note) }
		runIn(e, &in.inspectionTask, func(ctx context.Context) (*analysis.Inspection, error) {
			inspection, err := noting.Inspect(ctx, state.Doc, state.CurrentSuite(), terms)
			if err == nil {
				verdict = inspection.Verdict()
			}
			return inspection, err
		}, func(inspection *analysis.Inspection, err error) {
			in.InspectionNotes = notes
			in.Verdict = verdict
			e.inspected(inspection, err)
		})
	}
}

func (e *Editor) inspected(inspection *analysis.Inspection, err error) {
	in := &e.Insights
	in.Inspection = inspection
	in.InspectionErr = err
	in.isCurrent = err == nil
	if err != nil {
		in.Inspection = nil
		in.SoFar = nil
	}
	e.findStanding()
	e.findPurposes()
	e.findSuspects()
	e.review()
	e.OnChange(CoverageChanged)
}

// IsCurrent reports whether Inspection is of the present document, and no earlier one.
func (in *Insights) IsCurrent() bool { return in.isCurrent }

// Budget returns how many tests the marker on the coverage curve stands at.
func (in *Insights) Budget() int {
	if in.Inspection == nil {
		return 0
	}
	coverage := in.Inspection.Coverage
	if in.budget > 0 {
		return min(in.budget, coverage.Tests())
	}
	tests, _ := coverage.TestsToReach(headlineLevel)
	return min(tests, coverage.Tests())
}

// SetBudget moves the marker.
func (e *Editor) SetBudget(tests int) {
	tests = max(tests, 1)
	if tests != e.Insights.Budget() {
		e.Insights.budget = tests
		e.findStanding()
		e.OnChange(CoverageChanged)
	}
}

func (e *Editor) findStanding() {
	in := &e.Insights
	inspection := in.Inspection
	if !in.isCurrent || inspection == nil {
		return
	}
	tests := in.Budget()
	runIn(e, &in.standingTask, func(ctx context.Context) (*analysis.CoverageSoFar, error) {
		return inspection.After(ctx, tests, listedGaps)
	}, func(standing *analysis.CoverageSoFar, _ error) { // without one, the panel stays empty
		in.SoFar = standing
		e.OnChange(CoverageChanged)
	})
}

// SetComparing says whether the comparison of methods is in view. It is computed only while it is.
func (e *Editor) SetComparing(comparing bool) {
	in := &e.Insights
	in.comparing = comparing
	if !comparing && in.Comparison == nil {
		in.comparisonTask.stop()
		in.comparisonIsCurrent = false
	}
	e.compare()
}

func (e *Editor) compare() {
	in := &e.Insights
	doc := e.State().Doc
	terms := e.Terms().Or(e.State().CurrentSuite().Settings)
	job := workflow.Job{Memory: e.memory}
	if !in.comparing || in.comparisonIsCurrent {
		return
	}
	in.comparisonIsCurrent = true
	runIn(e, &in.comparisonTask, func(ctx context.Context) ([]analysis.Series, error) {
		return job.Compare(ctx, doc, terms)
	}, func(curves []analysis.Series, err error) {
		in.Comparison = curves
		in.ComparisonErr = err
		e.OnChange(CoverageChanged)
	})
}

// ClearNotes removes the notes from reading the file.
func (e *Editor) ClearNotes() {
	e.Insights.Notes = nil
	e.OnChange(ProblemsChanged)
}

// NeedsUpdate reports whether the suite in view was generated or has a goal, and an update would now change it.
func (e *Editor) NeedsUpdate() bool {
	inspection := e.Insights.Inspection
	suite := e.State().CurrentSuite()
	if inspection == nil || e.IsReadOnly() {
		return false
	}
	hasOwnGoal := suite.Settings.HasOwnGoal()
	if hasOwnGoal && e.Strength() != OwnGoal { // an update would replace the goal
		return false
	}
	if !hasOwnGoal && (suite.Settings.Method == "" || len(suite.Tests) == 0) {
		return false
	}
	if !inspection.Coverage.IsComplete() && !suite.Settings.HasBudget() {
		return true
	}
	return slices.ContainsFunc(inspection.Tests, func(test runs.Test) bool {
		if inspection.Violations[test.ID] != "" {
			return test.IsReplaceable()
		}
		return inspection.Unfinished[test.ID] && !test.Result.Status.IsExecuted()
	})
}
