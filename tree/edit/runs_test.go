package edit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
)

const speeds = `espalier: 1
tree:
  - {classification: Speed, classes: [50, 105, 200]}
  - {classification: Road, classes: [dry, wet]}
steps: Drive at {Speed}
expected: ['The display shows {Speed}']
suites:
  - name: S
    tests: [105 | dry, 50 | wet]
`

var first = []tree.TestID{1}

// openPassed returns a document whose first test has passed.
func openPassed(t *testing.T) *workbench {
	w := open(t, speeds)
	w.do(edit.AddRuns(first, tree.Result{Status: tree.Passed}))
	return w
}

// expectStatus also checks the document as it is after saving and opening it again.
func (w *workbench) expectStatus(want tree.Status) {
	w.Helper()
	for _, s := range []edit.State{w.State, edit.NewState(treetest.Reopened(w, w.Doc))} {
		if test := s.Record().Test(1); test.Result.Status != want {
			w.Errorf("the status is %q (%s), want %q", test.Result.Status, test.Change, want)
		}
	}
}

func TestARenamedClassKeepsItsRunsOnlyIfItIsTheSame(t *testing.T) {
	w := openPassed(t)
	class := w.ids("105")[0]
	if !w.HasRuns(class) || w.HasRuns(w.ids("50")[0]) || w.HasRuns(w.ids("200")[0]) {
		t.Error("only the classes of the first test have runs")
	}
	w.do(edit.Rename(class, "105"))
	w.expectStatus(tree.Passed)
	for _, name := range []string{"105 km/h", "fast", "105", "quick"} {
		w.do(edit.RenameSameClass(class, name))
		w.expectStatus(tree.Passed)
	}
	w.do(edit.Rename(class, "130"))
	w.expectStatus(tree.NotRun)
}

func TestANewClassWithAnOldNameHasNoRuns(t *testing.T) {
	w := openPassed(t)
	w.do(edit.RenameSameClass(w.ids("105")[0], "old"))
	w.do(edit.PasteText(w.ids("200")[0], "105"))
	w.expectStatus(tree.Passed)
	w.do(treetest.DespiteRuns(edit.Choose(1, w.ids("105")[0])))
	w.expectStatus(tree.NotRun)
}

func TestRestoringClassesMakesARunCountAgain(t *testing.T) {
	w := openPassed(t)
	w.do(treetest.DespiteRuns(edit.Choose(1, w.ids("wet")[0])))
	w.expectStatus(tree.NotRun)
	w.do(edit.RestoreClasses(first))
	w.expectStatus(tree.Passed)
	if got := w.CurrentSuite().Tests[0].Classes; !slices.Equal(got, w.ids("105", "dry")) {
		t.Errorf("the test has the classes %v", got)
	}
}

func TestRenamedAndMovedClassificationsOutdateNothing(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		s := edit.NewState(withSomeTests(treetest.Draw(t)))
		pass := edit.AddRuns(tree.IDsOf(s.CurrentSuite().Tests), tree.Result{Status: tree.Passed})
		s, _ = pass.Apply(s)
		for range 12 {
			node, parent := drawNode(t, s), drawNode(t, s)
			e := edit.RenameSameClass(node.ID, drawName(t))
			switch choice := rapid.IntRange(0, 4).Draw(t, "edit"); {
			case choice == 0:
				e = pass
			case node.Kind == tree.Class:
			case choice == 1:
				e = edit.Rename(node.ID, drawName(t))
			case parent.Kind == tree.Composition && s.Index.ClassAbove(parent.ID) == s.Index.ClassAbove(node.ID):
				e = edit.Move([]tree.NodeID{node.ID}, edit.Place{Parent: parent.ID})
			}
			if next, err := e.Apply(s); err == nil {
				s = next
			}
			for i, test := range s.Record().Tests {
				if test.Result.Status != tree.Passed || !slices.Equal(test.Classes, s.CurrentSuite().Tests[i].Classes) {
					t.Fatalf("after %s, %s is %q with %v: %s",
						e.Label, test.ID, test.Result.Status, test.Classes, test.Change)
				}
			}
		}
		if outdated := edit.NewState(treetest.Reopened(t, s.Doc)).Record().Outdated(); len(outdated) > 0 {
			t.Fatalf("%v are outdated after saving", outdated)
		}
	})
}

func TestATestIsTheSameInEverySuite(t *testing.T) {
	w := openPassed(t)
	older := w.Suite
	shared := w.CurrentSuite().Tests[0]
	shared.Extra = []string{"Ann"}
	columns := []tree.Column{{Extra: "Owner"}}
	w.State = edit.NewState(w.Doc.WithSuite(tree.Suite{Name: "Next", Columns: columns, Tests: []tree.Test{shared}}))
	before := w.Doc
	w.do(edit.NameTests(first, "Motorway"))
	w.do(edit.Pin(first, true))
	w.do(edit.SetDuration(first, "5"))
	w.do(treetest.DespiteRuns(edit.Choose(1, w.ids("wet")[0])))
	w.Tests = first
	w.do(edit.DeleteTests())

	w.Suite = older
	test := w.Record().Test(1)
	if got := fmt.Sprint(test.Name, test.Pinned, test.Duration, test.Extra); got != "Motorwaytrue 5m0s []" {
		t.Errorf("the other suite has %s", got)
	}
	if !slices.Equal(test.Classes, w.ids("105", "wet")) || len(test.Outdated) != 1 {
		t.Errorf("the other suite has the classes %v, and %d outdated runs", test.Classes, len(test.Outdated))
	}
	if before.Suite(older).Tests[0].Name != "" {
		t.Error("the earlier document has changed")
	}
}

func TestRunsCanBeUndone(t *testing.T) {
	w := open(t, speeds)
	history := edit.NewHistory(w.Doc)
	push := func(e edit.Edit) {
		w.do(e)
		history.Push(e.Label, w.State)
	}
	push(edit.AddRuns(first, tree.Result{Status: tree.Failed}))
	push(edit.AddRuns(first, tree.Result{Status: tree.Passed}))
	mistake := w.Record().Test(1).Shown.ID
	push(edit.DeleteRun(mistake))
	push(edit.SetSteps("Stop"))
	push(edit.PutRound("accept", w.Record().Accept(1)))
	for _, want := range []tree.Status{tree.NotRun, tree.Failed, tree.Passed, tree.Failed, tree.NotRun} {
		history.Undo()
		w.State = history.State()
		w.expectStatus(want)
	}
	history.Redo()
	history.Redo()
	if round := history.State().Record().Round; len(round.Runs) != 2 || round.WasDeleted(mistake) {
		t.Errorf("after redo, the round is %+v", round)
	}
}

func TestRefusedEditsOfRunsSayWhy(t *testing.T) {
	w := openPassed(t)
	next := tree.RoundID{Suite: w.Suite, Number: 2}
	for want, e := range map[string]edit.Edit{
		"select the tests": edit.AddRuns([]tree.TestID{9}, tree.Result{Status: tree.Passed}),
		"choose a status":  edit.AddRuns(first, tree.Result{Comment: " "}),
		"there is no run":  edit.DeleteRun("r0"),
		"another round":    edit.NameRound(next, "Round 1", ""),
	} {
		if _, err := e.Apply(w.State); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
