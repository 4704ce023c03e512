package verify_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/verify"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func TestWhatSequencesLeaveOutMustBeOutOfReach(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		m := treetest.DrawMachine(t)
		claim := verify.SequenceGoal{
			Kind:      rapid.SampledFrom(tree.AllSequenceTargets).Draw(t, "kind"),
			MaxStates: rapid.SampledFrom([]int{tree.MaxStates, 2, 3}).Draw(t, "longest"),
		}
		graph := m.StateGraph(claim.Kind, 200)
		if graph == nil {
			t.Skip("too large")
		}
		maps.DeleteFunc(graph.Fewest, func(_ verify.Path, states int) bool { return states > claim.MaxStates })
		claim.Open = slices.SortedFunc(maps.Keys(graph.Fewest), func(a, b verify.Path) int {
			return slices.Compare(a[:], b[:])
		})
		checker := verify.NewChecker(m.Doc, tree.NewIndex(m.Doc.Root))
		if report, err := checker.Sequences(context.Background(), nil, claim); err != nil || report.Undecided > 0 {
			t.Fatalf("a true claim gave %v, with %d undecided", err, report.Undecided)
		}
		if len(claim.Open) == 0 {
			return
		}
		at := rapid.IntRange(0, len(claim.Open)-1).Draw(t, "denied")
		if claim.Kind == tree.EachTransitionPair && claim.Open[at][2] == 0 {
			return // a pair may stand for it
		}
		claim.Open = slices.Delete(claim.Open, at, at+1)
		if _, err := checker.Sequences(context.Background(), nil, claim); err == nil {
			t.Fatal("a false claim passed")
		}
	})
}

func TestFaultySequencesFailTheCheck(t *testing.T) {
	doc := treetest.Parse(t, `espalier: 2
name: Door
tree:
  - {classification: Door, classes: [Open, Shut, Locked], start: Open, transitions: {Open: [Shut], Shut: [Locked]}}
  - {classification: Key, classes: [Here, Out]}
rules:
  - Door = Locked => PREVIOUS(Key = Here)
suites:
  - name: All
    tests:
      - states: [Open | Out, Shut | Here, Locked | Out]
      - states: [Shut | Here]
      - states: [Open | Here, Locked | Here]
      - states: [Open | Out, Shut | Out, Locked | Here]
      - states: [Open | Out, Shut | Here, Shut | Here, Locked | Here]
      - states: [Open | Out, Shut | Here]
`)
	checker := verify.NewChecker(doc, tree.NewIndex(doc.Root))
	tests := doc.Suites[0].Tests
	claim := verify.SequenceGoal{Kind: tree.EachTransition, MaxStates: 3}
	if _, err := checker.Sequences(context.Background(), tests[:1], claim); err != nil {
		t.Error(err)
	}
	for i, want := range []string{
		"in state 1, Door starts with Open, not Shut",
		"in state 2, Door has no transition from Open to Locked",
		"in state 3, it breaks the rule",
		"has more than 3 states",
		"no sequence covers Door = Shut, then Door = Locked",
	} {
		_, err := checker.Sequences(context.Background(), tests[i+1:i+2], claim)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	stopped, stop := context.WithCancel(context.Background())
	stop()
	if report, err := checker.Sequences(stopped, tests[5:], claim); err != nil || report.Undecided != 1 {
		t.Errorf("without time to search, got %v and %d undecided; want 1 undecided", err, report.Undecided)
	}
}
