package edit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
)

const lift = `espalier: 2
tree:
  - classification: Car
    classes: [Idle, Up, Down]
    start: Idle
    transitions: {Idle: [Up, Down], Up: [Idle], Down: [Idle]}
  - {classification: Door, classes: [Shut, Open]}
  - {classification: Bell, output: true, classes: [{class: Rings, when: Door = Open}, Quiet]}
rules: [PREVIOUS(Door = Open) => Car = Idle]
suites:
  - name: Old
    tests: [{id: T1, name: Ride, states: [Idle | Shut, Up | Shut, {choices: Idle | Open, description: Step out}]}]
  - name: New
    tests: [{id: T1}, {id: T2, name: Sink, duration: 5s, choices: Down | Shut}]
`

// expectLines compares each test of the suite in view, whose states are separated by >.
func (w *workbench) expectLines(want ...string) {
	w.Helper()
	var got []string
	for _, test := range w.CurrentSuite().Tests {
		var lines []string
		for _, line := range test.Lines() {
			var names []string
			for _, class := range w.Index.InTreeOrder(line.Classes) {
				names = append(names, w.Index.Node(class).Name)
			}
			lines = append(lines, strings.Join(names, " "))
		}
		got = append(got, test.ID.String()+" "+strings.Join(lines, " > "))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		w.Error(diff)
	}
	treetest.CheckReopens(w, w.Doc)
}

func (w *workbench) expectChanges(classification, want string) {
	w.Helper()
	if got := fmt.Sprint(w.Index.Node(w.ids(classification)[0]).Changes); got != want {
		w.Errorf("%s has %s, want %s", classification, got, want)
	}
}

func TestDrawingASequence(t *testing.T) {
	w := open(t, lift)
	w.do(edit.DeleteSuite())
	w.do(edit.AddSuite("Drawn"))
	w.do(edit.AddSequence())
	w.do(edit.ChooseInStates(w.SelectedStates(), w.ids("Shut")[0]))
	w.do(edit.InsertState(3, 0))
	w.do(edit.ChooseInStates(w.SelectedStates(), w.ids("Up")[0]))
	w.do(edit.InsertState(3, 1))
	w.do(edit.ToggleInStates(w.SelectedTests()[0], []int{2}, w.ids("Shut")[0]))
	w.expectLines("T3 Idle Shut > Up Shut > Up")

	w.do(edit.MoveStates(edit.States{Sequence: 3, Places: []int{2, 0, 0}}, 2))
	w.expectLines("T3 Up Shut > Idle Shut > Up")
	w.do(edit.TimeStates(w.SelectedStates(), "2 s"))
	if got := w.SelectedTests()[0].DurationOr(0).String(); got != "4s" {
		t.Errorf("it takes %s", got)
	}
	w.do(edit.Choose(3, w.ids("Open")[0]))
	w.do(edit.DeleteStates(w.SelectedStates()))
	w.expectLines("T3 Up Open")
	w.do(edit.DeleteStates(w.SelectedStates()))
	w.expectLines()
}

func TestJoiningAndSplitting(t *testing.T) {
	w := open(t, lift)
	w.Tests = []tree.TestID{2, 1}
	w.do(edit.JoinTests())
	w.expectLines("T3 Idle Shut > Up Shut > Idle Open > Down Shut")
	if last := w.SelectedTests()[0].States[3]; last.Description != "Sink" || last.Time.String() != "5s" {
		t.Errorf("the last state is %+v", last)
	}
	w.do(edit.SplitSequences())
	w.expectLines("T4 Idle Shut", "T5 Up Shut", "T6 Idle Open", "T7 Down Shut")
	if third := w.SelectedTests()[2]; third.Name != "Ride, state 3" || third.Description != "Step out" {
		t.Errorf("the third test is %+v", third)
	}
}

func TestSequencesAndTransitionsFollowTheTree(t *testing.T) {
	w := open(t, lift)
	w.do(edit.Rename(w.ids("Idle")[0], "Parked"))
	w.expectRules("PREVIOUS(Door = Open) => Car = Parked")
	w.expectChanges("Car", "{Parked true [{Parked Up} {Parked Down} {Up Parked} {Down Parked}]}")

	before := w.State
	w.do(edit.Delete(w.ids("Up")))
	w.expectChanges("Car", "{Parked true [{Parked Down} {Down Parked}]}")
	w.expectLines("T1 Parked Shut > Shut > Parked Open", "T2 Down Shut")
	if effects := edit.EffectsOf(before, w.State); effects.Tests != 2 { // one in each suite
		t.Errorf("got %+v", effects)
	}

	w.do(edit.MakeInput(w.ids("Bell")[0]))
	w.expectLines("T1 Parked Shut Quiet > Shut Quiet > Parked Open Rings", "T2 Down Shut Quiet")
	w.do(edit.Move(w.ids("Door"), edit.Inside(w.Index.Node(w.ids("Parked")[0]))))
	w.expectLines("T1 Parked Shut Quiet > Parked Shut Quiet > Parked Open Rings", "T2 Down Quiet")
}

func TestEditingTransitions(t *testing.T) {
	w := open(t, lift)
	door, shut, ajar := w.ids("Door")[0], w.ids("Shut")[0], w.ids("Open")[0]
	w.do(edit.ForbidTransition(door, tree.Transition{From: shut, To: ajar}))
	w.expectChanges("Door", "{ true [{Open Shut}]}")
	w.do(edit.SetStart(door, ajar))
	w.do(edit.AllowTransition(door, tree.Transition{From: shut, To: ajar}))
	w.expectChanges("Door", "{Open true [{Shut Open} {Open Shut}]}")
	w.do(edit.MakeFree(door))
	w.expectChanges("Door", "{Open false []}")
	for _, e := range []edit.Edit{
		edit.SetStart(door, w.ids("Up")[0]),
		edit.AllowTransition(door, tree.Transition{From: shut, To: w.ids("Up")[0]}),
		edit.ForbidTransition(door, tree.Transition{From: shut, To: shut}),
		edit.AllowAllTransitions(w.ids("Bell")[0]),
	} {
		if _, err := e.Apply(w.State); err == nil {
			t.Errorf("%s is not refused", e.Label)
		}
	}
}

func TestAnyChangeOfItsStatesOutdatesTheRunOfASequence(t *testing.T) {
	w := open(t, lift)
	w.refuses(edit.AddRuns([]tree.TestID{1}, tree.Result{Status: tree.Failed, FailedState: 4}), "T1 has no state 4")
	w.do(edit.AddRuns([]tree.TestID{1}, tree.Result{Status: tree.Failed, FailedState: 2}))
	ran, first := w.State, edit.StateOf(1, 0)
	if got := runs.Describe(w.Record().Test(1).Shown); got != "Failed at state 2" || !w.HasRuns(w.ids("Rings")[0]) {
		t.Error(got)
	}
	if _, err := edit.InsertState(1, 0).Apply(ran); err == nil {
		t.Error("a sequence that was run gets another state")
	}
	rates := runs.NewFailureRates(w.Doc, w.Index)
	if up := rates.Classes[1]; rates.Runs != 2 || rates.Failed != 1 || up.Class != w.ids("Up")[0] || up.Failed != 1 {
		t.Errorf("the failure counts for %+v", rates)
	}
	for _, c := range []struct {
		edit.Edit
		want runs.Change
	}{
		{edit.InsertState(1, 2), runs.StatesChanged},
		{edit.DeleteStates(first), runs.StatesChanged},
		{edit.MoveStates(first, 2), runs.StatesChanged},
		{edit.ChooseInStates(first, w.ids("Down")[0]), runs.StatesChanged},
		{edit.Rename(w.ids("Up")[0], "Rising"), runs.StatesChanged},
		{edit.TimeStates(first, "3s"), runs.StepsChanged},
		{edit.DescribeStates(first, "Wait"), runs.StepsChanged},
		{edit.SetExpectedOfStates(first, "Silence"), runs.ExpectedChanged},
		{edit.SetExpected([]tree.TestID{1}, "Arrives"), runs.ExpectedChanged},
		{edit.RenameSameClass(w.ids("Up")[0], "Rising"), runs.Unchanged},
		{edit.Rename(w.ids("Car")[0], "Cabin"), runs.Unchanged},
		{edit.NameTests([]tree.TestID{1}, "Trip"), runs.Unchanged},
	} {
		w.State = ran
		w.Suite = w.Doc.Suites[0].Fingerprint // it has no runs there, and is the same test
		w.do(c.Edit)
		w.Suite = ran.Suite
		if got := w.Record().Test(1).Change; got != c.want {
			t.Errorf("after %s: %q, want %q", c.Label, got, c.want)
		}
		w.do(edit.PutRound("accept", w.Record().Accept(1)))
		if got := w.Record().Test(1).Result; got.FailedState != 2 {
			t.Errorf("accepted after %s: %+v", c.Label, got)
		}
	}
}

func TestFindingAndReplacingInStates(t *testing.T) {
	w := open(t, lift)
	before := w.Doc
	query := edit.Query{Text: "step"}
	hits := w.Find(query)
	w.do(edit.Replacement{Query: query, With: "Walk", Hits: hits}.Edit())
	got := []string{w.Doc.Suites[0].Tests[0].States[2].Description, before.Suites[1].Tests[0].States[2].Description}
	if len(hits) != 1 || hits[0].State != 3 || !slices.Equal(got, []string{"Walk out", "Step out"}) {
		t.Errorf("%+v gives %q", hits, got)
	}
}

// sequenceEdits lists edits of sequences and transitions, for the random tests. Some will be refused.
func sequenceEdits(t *rapid.T, s edit.State) []edit.Edit {
	all := s.Index.Classifications()
	edits := []edit.Edit{edit.AddSequence(), edit.JoinTests(), edit.SplitSequences()}
	if len(all) == 0 {
		return edits
	}
	classification := rapid.SampledFrom(all).Draw(t, "classification")
	class := func() tree.NodeID {
		return rapid.SampledFrom(append(slices.Clip(classification.Children), classification)).Draw(t, "class").ID
	}
	id, transition := classification.ID, tree.Transition{From: class(), To: class()}
	edits = append(edits,
		edit.SetStart(id, class()), edit.AllowTransition(id, transition), edit.ForbidTransition(id, transition),
		edit.MakeFree(id), edit.MakeOutput(id), edit.MakePart([]tree.NodeID{id}, drawName(t), nil),
		edit.ChangeKind([]tree.NodeID{class()}, tree.Composition))
	for _, test := range s.CurrentSuite().Tests {
		if !test.IsSequence() {
			continue
		}
		place := rapid.IntRange(0, len(test.States)-1)
		named := edit.States{Sequence: test.ID, Places: rapid.SliceOfN(place, 1, 2).Draw(t, "states")}
		edits = append(edits,
			edit.InsertState(test.ID, named.Places[0]), edit.DeleteStates(named),
			edit.MoveStates(named, place.Draw(t, "to")),
			edit.TimeStates(named, "1.5s"), edit.DescribeStates(named, drawName(t)),
			edit.SetExpectedOfStates(named, drawName(t)), edit.ClearInStates(named, class()),
			edit.AddRuns([]tree.TestID{test.ID}, tree.Result{Status: tree.Failed, FailedState: named.Places[0] + 1}))
		if chosen := class(); chosen != id {
			edits = append(edits, edit.ChooseInStates(named, chosen))
		}
	}
	return edits
}

func TestEditsOfSequencesCanBeUndoneAndSaved(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		checkUndoAndSave(t, treetest.DrawMachine(t).DrawWithSuite(t), func(t *rapid.T, s edit.State) edit.Edit {
			for _, test := range s.CurrentSuite().Tests {
				for _, line := range test.Lines() {
					checkConsistent(t, s.Index, line)
				}
			}
			if rapid.Bool().Draw(t, "of sequences") {
				return rapid.SampledFrom(sequenceEdits(t, s)).Draw(t, "edit")
			}
			return drawEdit(t, s)
		})
	})
}

func TestWorkingOnAGeneratedSequenceMakesItOnesOwn(t *testing.T) {
	w := open(t, strings.Replace(lift, "name: Ride", "generated: true", 1))
	first := edit.StateOf(1, 0)
	for _, c := range []struct {
		edit.Edit
		stays bool
	}{
		{edit.Pin([]tree.TestID{1}, false), true},
		{edit.Rename(w.ids("Up")[0], "Rising"), true},
		{edit.InsertState(1, 2), false},
		{edit.ChooseInStates(first, w.ids("Down")[0]), false},
		{edit.DescribeStates(first, "Wait"), false},
	} {
		after, err := c.Apply(w.State)
		if err != nil || after.CurrentSuite().Tests[0].IsGenerated != c.stays {
			t.Errorf("%s: %v", c.Label, err)
		}
	}
}
