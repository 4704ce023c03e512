package edit_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/tree"
	"espalier/tree/edit"
)

func pushTests(history *edit.History, tests []tree.Test) {
	suite := tree.Suite{Name: "S", Fingerprint: "kept", Tests: tests}
	history.Push("step", edit.NewState(history.State().Doc.WithSuite(suite)))
}

func TestUndoRestoresEveryFieldOfATest(t *testing.T) {
	before := []tree.Test{{ID: 1}}
	for field := range reflect.TypeFor[tree.Test]().Fields() {
		after := slices.Clone(before)
		switch value := reflect.ValueOf(&after[0]).Elem().FieldByIndex(field.Index); {
		case field.Name == "Position" || field.Name == "Comments": // which no edit changes
			continue
		case value.CanInt():
			value.SetInt(2)
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		case value.Kind() == reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		case value.Kind() == reflect.Struct:
			value.Field(0).SetString("changed")
		default:
			value.SetString("changed")
		}
		history := edit.NewHistory(edit.Blank("D"))
		pushTests(history, before)
		pushTests(history, after)
		history.Undo()
		if !reflect.DeepEqual(history.State().Doc.Suites[0].Tests, before) {
			t.Errorf("undo leaves a changed %s", field.Name)
		}
	}
}

func TestOnlyHugeStepsAreForgotten(t *testing.T) {
	classes := make([]tree.NodeID, 1<<18+1) // a mebibyte, which tests share here
	for _, c := range []struct{ tests, steps, kept int }{{0, 500, 500}, {50, 20, 5}, {400, 20, 3}} {
		history := edit.NewHistory(edit.Blank("D"))
		for step := range c.steps {
			pushTests(history, slices.Repeat([]tree.Test{{ID: 1, Classes: classes[step%2:]}}, c.tests))
		}
		kept := 0
		for ; history.UndoLabel() != ""; kept++ {
			history.Undo()
		}
		if kept != c.kept {
			t.Errorf("%d of %d steps of %d MiB can be undone, want %d", kept, c.steps, c.tests, c.kept)
		}
	}
}

func TestUndoAndRedoRestoreAnyListOfTests(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		history := edit.NewHistory(edit.Blank("D"))
		ids := rapid.SliceOfN(rapid.IntRange(1, 3), 0, 8)
		lists := [][]tree.TestID{}
		for range 4 {
			var tests []tree.Test
			for _, id := range ids.Draw(t, "ids") {
				tests = append(tests, tree.Test{ID: tree.TestID(id)})
			}
			pushTests(history, tests)
			lists = append(lists, tree.IDsOf(tests))
		}
		for step, want := range []int{2, 1, 0, 1, 2, 3} {
			if step < 3 {
				history.Undo()
			} else {
				history.Redo()
			}
			if got := tree.IDsOf(history.State().CurrentSuite().Tests); !slices.Equal(got, lists[want]) {
				t.Fatalf("step %d gives %v, want %v", step, got, lists[want])
			}
		}
	})
}
