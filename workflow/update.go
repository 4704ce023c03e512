package workflow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/tree"
)

// ChangeKind is what an update does with a test.
type ChangeKind string

// The kinds.
const (
	Kept ChangeKind = "kept"
	// Completed tests get classes where they had none.
	Completed ChangeKind = "completed"
	// Invalidated tests break a rule now.
	// One that has a result or is pinned stays in the suite; the others are removed.
	Invalidated ChangeKind = "now invalid"
	Added       ChangeKind = "new"
)

// ChangeKinds lists every kind.
var ChangeKinds = []ChangeKind{Kept, Completed, Invalidated, Added}

// TestChange is what happens to one test, with anything more to say about it.
type TestChange struct {
	Test   tree.TestID
	Kind   ChangeKind
	Detail string
}

// Update is a suite brought up to date with its tree. It is a preview until its Document is taken.
type Update struct {
	Result
	// Changes has every test of the old suite in its order, and then the new ones.
	Changes []TestChange
	// HeldBack says that the suite's budget leaves combinations uncovered.
	HeldBack bool
	// Untested has the classes that the budget leaves without a test.
	Untested analysis.Omissions
}

// Count returns how many tests have a kind of change.
func (u Update) Count(kind ChangeKind) int {
	count := 0
	for _, change := range u.Changes {
		if change.Kind == kind {
			count++
		}
	}
	return count
}

// Tally is one line such as "9 kept, 2 completed, 1 now invalid, 3 new".
func (u Update) Tally() string {
	var counts []string
	for _, kind := range ChangeKinds {
		counts = append(counts, fmt.Sprintf("%d %s", u.Count(kind), kind))
	}
	return strings.Join(counts, ", ")
}

// Shortfall says which classes the budget leaves without a test. It is false if there are none.
func (u Update) Shortfall() (tree.Problem, bool) {
	problem := tree.Position{}.Problemf("the suite has used up its budget, and has no test for %s", u.Untested)
	return problem.WithRemedy(tree.Replan), !u.Untested.IsEmpty()
}

// Update generates what a suite lacks after its tree or rules have changed, in the way that the
// suite was made. Executed tests stay exactly as they are. With whole, the suite's budget is lifted.
func (j Job) Update(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, terms analysis.Terms, whole bool,
) (Update, error) {
	suite := doc.Suite(id)
	before, err := j.WithoutNotesOnTests().checkSuite(ctx, doc, suite, terms)
	if err != nil {
		return Update{}, err
	}
	if whole {
		suite.Settings.MaxTests = 0
		suite.Settings.MaxDuration = 0
		suite.Settings.Coverage = 0
	}
	if before.Sequences != nil { // the goal may be new, and these are only for single tests
		suite.Settings.Method = ""
		suite.Settings.EachClass = false
	}
	request := requestOn(before.Terms, suite.Settings)
	model := *doc
	request.executed = before.Executed()
	request.Keep = slices.DeleteFunc(before.AsRun(), func(test tree.Test) bool { return before.IsInvalid(test.ID) })
	request.Keep = completedAsElsewhere(doc, before.NewChecker(ctx), request.Keep, request.executed)
	model.Suites = nil // the pinned tests of other suites are not this one's
	generated, err := j.Generate(ctx, &model, request)
	if err != nil {
		return Update{}, err
	}
	if suite.Settings.Method != "" && len(suite.BlankExtras()) == 0 {
		suite.Columns = nil // a classification that was added by hand takes its place in the tree's order
	}
	suite.Settings = settingsAfterUpdate(suite, generated.Document.Suites[0].Settings)
	made := generated.Document.Suites[0].Tests
	u := Update{HeldBack: !generated.Coverage.IsComplete()}
	if u.HeldBack && before.Sequences == nil {
		if u.Untested, err = untested(ctx, before.Goal, before.TracesOf(made)); err != nil {
			return Update{}, err
		}
	}
	suite.Tests = u.carryOver(before, made[:generated.Kept])
	for _, test := range made[generated.Kept:] {
		test.Extra = suite.BlankExtras()
		suite.Tests = append(suite.Tests, test)
		detail := describeClasses(before.Index, test.Classes)
		if test.IsSequence() {
			detail = "a sequence of " + wording.Count(len(test.States), "state")
		}
		u.Changes = append(u.Changes, TestChange{test.ID, Added, detail})
	}
	model.Suites = doc.Suites
	model.LastTest = generated.Document.LastTest
	u.Result, err = j.measureAgain(ctx, model.WithSuite(suite), id, generated.Coverage.Terms())
	return u, err
}

// settingsAfterUpdate stores the terms of an update, unless the suite was made by hand and has no goal of its own.
func settingsAfterUpdate(suite tree.Suite, used tree.Settings) tree.Settings {
	old := suite.Settings
	switch {
	case old.Method == "" && !old.HasOwnGoal() && !used.HasOwnGoal():
		return old
	case len(suite.Tests) == 0:
		return used
	}
	return analysis.TermsOf(used).Into(old)
}

// carryOver returns the old tests that stay, in their old order, with the classes that they have in kept.
func (u *Update) carryOver(before analysis.CheckedSuite, kept []tree.Test) []tree.Test {
	finished := map[tree.TestID]tree.Test{}
	for _, test := range kept {
		finished[test.ID] = test
	}
	var tests []tree.Test
	for i, test := range before.Tests {
		stored := before.Suite.Tests[i]
		change := TestChange{Test: test.ID, Kind: Kept}
		stays := true
		switch violation := before.Violations[test.ID]; {
		case violation != "" && test.IsSequence() && !test.IsGenerated && len(test.Runs) == 0:
			change.Kind = Invalidated
			change.Detail = "stays until you fix or delete it, but covers nothing, since " + violation
		case violation != "":
			stays = !test.IsReplaceable()
			change.Kind = Invalidated
			change.Detail = "removed, since " + violation
			if stays {
				change.Detail = "stays on record, but covers nothing, since " + violation
			}
		case before.Unfinished[test.ID] && test.Result.Status.IsExecuted():
			change.Detail = "stays as it ran, and earns nothing where it has no class"
		case before.Unfinished[test.ID]:
			change.Kind, change.Detail = completion(before.Index, test.Test, finished[test.ID])
			stored.Classes, stored.States = finished[test.ID].Classes, finished[test.ID].States
		}
		if change.Detail == "" && len(test.Outdated) > 0 {
			change.Detail = "has to be run again, since " + string(test.Change)
		}
		u.Changes = append(u.Changes, change)
		if stays {
			tests = append(tests, stored)
		}
	}
	return tests
}

// completion says what an unfinished test has gained.
func completion(index *tree.Index, old, finished tree.Test) (ChangeKind, string) {
	var added []tree.NodeID
	var states []int
	oldLines := old.Lines()
	for at, line := range finished.Lines() {
		if more := slices.DeleteFunc(slices.Clone(line.Classes), oldLines[at].Has); len(more) > 0 {
			added = append(added, more...)
			states = append(states, at+1)
		}
	}
	slices.Sort(added)
	gets := "gets " + describeClasses(index, slices.Compact(added))
	switch {
	case !old.IsSequence():
		return Completed, gets
	case len(states) == 0:
		return Kept, "stays unfinished, as no way to complete it was found; choose its open classes yourself"
	case len(states) == 1:
		return Completed, fmt.Sprintf("%s in state %d", gets, states[0])
	default:
		return Completed, gets + " in " + wording.Count(len(states), "state")
	}
}

// describeClasses names the first classes of a list.
func describeClasses(index *tree.Index, classes []tree.NodeID) string {
	const named = 12
	var names []string
	for _, class := range index.InTreeOrder(classes)[:min(len(classes), named)] {
		names = append(names, index.Describe(class))
	}
	if more := len(classes) - named; more > 0 {
		names = append(names, "and "+wording.Count(more, "more class"))
	}
	return strings.Join(names, ", ")
}
