package runs_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
)

func TestWhatOutdatesARun(t *testing.T) {
	only := []tree.TestID{cardMany}
	for name, c := range map[string]struct {
		edit func(s *shopper) edit.Edit
		want runs.Change
	}{
		"another class": {
			func(s *shopper) edit.Edit { return treetest.DespiteRuns(edit.Choose(cardMany, s.node("Cash"))) },
			runs.ClassesChanged,
		},
		"an open choice": {
			func(s *shopper) edit.Edit { return treetest.DespiteRuns(edit.Clear(cardMany, s.node("Payment"))) },
			runs.ClassesChanged,
		},
		"a class becomes bad input": {
			func(s *shopper) edit.Edit { return edit.SetBadInput([]tree.NodeID{s.node("Card")}, true) },
			runs.ClassesChanged,
		},
		"another value": {
			func(s *shopper) edit.Edit { return edit.SetValues(s.node("Card"), "4222") }, runs.StepsChanged,
		},
		"steps":           {func(*shopper) edit.Edit { return edit.SetSteps("Pay") }, runs.StepsChanged},
		"expected result": {func(*shopper) edit.Edit { return edit.SetExpected(only, "None") }, runs.ExpectedChanged},
		"another expectation": {
			func(*shopper) edit.Edit { return edit.PutExpectation(0, "Card", "A receipt") }, runs.ExpectedChanged,
		},
		"another test's expectation": {
			func(*shopper) edit.Edit { return edit.PutExpectation(0, "Cash", "Change") }, runs.Unchanged,
		},
		"other spaces": {func(*shopper) edit.Edit { return edit.SetExpected(only, "A\n discount") }, runs.Unchanged},
		"name":         {func(*shopper) edit.Edit { return edit.NameTests(only, "Big order") }, runs.Unchanged},
		"duration":     {func(*shopper) edit.Edit { return edit.SetDuration(only, "5") }, runs.Unchanged},
		"broken rule":  {func(*shopper) edit.Edit { return edit.PutRule(0, "", "NOT Card") }, runs.Unchanged},
	} {
		t.Run(name, func(t *testing.T) {
			s := openShop(t)
			s.enter(cardMany, tree.Failed)
			s.do(c.edit(s))
			test := s.test(cardMany)
			counts := c.want == runs.Unchanged
			expect(t, "change", test.Change, c.want)
			expect(t, "counts", test.Result.Status == tree.Failed, counts)
			expect(t, "has failed", test.HasFailed, counts)
			expect(t, "is listed", slices.Equal(s.Record().Outdated(), only), !counts)
			expect(t, "has a status", test.HasStatus(), true)

			s.put(s.Record().Accept(cardMany))
			expect(t, "status once accepted", s.test(cardMany).Result.Status, tree.Failed)
			expect(t, "what was run", fmt.Sprint(runs.ClassesRun(s.test(cardMany).Shown)),
				"[Payment = Card (4111) Items = many]")

			s.do(edit.SetExpected(only, "Something else"))
			expect(t, "change after accepting", s.test(cardMany).Change, runs.ExpectedChanged)
			s.enter(cardMany, tree.Passed)
			expect(t, "status of a new run", s.test(cardMany).Result.Status, tree.Passed)
			expect(t, "runs", len(s.test(cardMany).Runs), 2)
		})
	}
}

func TestAnOlderRunDoesNotStandInForAnOutdatedOne(t *testing.T) {
	s := openShop(t)
	s.enter(cashOne, tree.Passed)
	s.do(edit.SetSteps("Pay"))
	s.enter(cashOne, tree.Failed)
	s.do(edit.SetSteps(""))
	expect(t, "status", s.test(cashOne).Result.Status, tree.NotRun)
}

func TestARunEarnsNothingForAGainedClass(t *testing.T) {
	s := openShop(t)
	s.enter(cashOne, tree.Passed)
	s.enter(cardMany, tree.Blocked)
	s.do(edit.PasteText(s.Doc.Root.ID, "Bag\n  paper\n  cloth"))
	s.do(treetest.DespiteRuns(edit.Choose(cashOne, s.node("paper"))))
	s.do(treetest.DespiteRuns(edit.Choose(cardMany, s.node("cloth"))))
	expect(t, "status", s.test(cashOne).Result.Status, tree.Passed)
	expect(t, "credit", s.credit(cashOne), "Cash one")
	expect(t, "classes of a test that is still to run", s.credit(cardMany), "Card many cloth")

	s.do(edit.SetSteps("Pay"))
	s.put(s.Record().Accept(cashOne))
	expect(t, "credit once accepted", s.credit(cashOne), "Cash one")
	s.enter(cashOne, tree.Passed)
	expect(t, "credit of a new run", s.credit(cashOne), "Cash one paper")
}

func TestARunEarnsNothingForWhatItsTableDidNotShow(t *testing.T) {
	s := openShop(t)
	run := s.sheetRun(cashOne, "a", tree.Passed, "")
	run.Unseen = []string{"Items"}
	s.merge(run)
	expect(t, "credit", s.credit(cashOne), "Cash")
	expect(t, "what was run", fmt.Sprint(runs.ClassesRun(run)), "[Payment = Cash]")
}

func TestARunOutlivesARemovedClass(t *testing.T) {
	for _, removed := range []string{"Card", "Payment"} {
		s := openShop(t)
		s.do(edit.SetValues(s.node("Card"), ""))
		s.do(edit.SetSteps("Buy {Items}"))
		s.enter(cardMany, tree.Passed)
		s.delete(removed)
		expect(t, "status", s.test(cardMany).Result.Status, tree.Passed)
		expect(t, "credit", s.credit(cardMany), "many")
		expect(t, "former", fmt.Sprint(s.test(cardMany).Former), "[Payment = Card]")
	}
}

func TestStepsStillCountAfterAClassInThemIsRemoved(t *testing.T) {
	s := openShop(t)
	s.do(edit.SetValues(s.node("Card"), ""))
	s.do(edit.SetSteps("Pay by {Payment}"))
	s.enter(cardMany, tree.Passed)
	s.delete("Card")
	expect(t, "status", s.test(cardMany).Result.Status, tree.Passed)
	s.do(edit.SetSteps("Pay twice by {Payment}"))
	expect(t, "change", s.test(cardMany).Change, runs.StepsChanged)
}

func TestAClassInPlaceOfARemovedOneWasNotRun(t *testing.T) {
	s := openShop(t)
	s.enter(cardMany, tree.Passed)
	s.delete("Card")
	s.do(treetest.DespiteRuns(edit.Choose(cardMany, s.node("Cash"))))
	expect(t, "change", s.test(cardMany).Change, runs.ClassesChanged)
}

func TestARunWithBadInputNeverEarnsWhatThatMasked(t *testing.T) {
	for name, change := range map[string]func(s *shopper){
		"deleted":  func(s *shopper) { s.delete("Forged") },
		"replaced": func(s *shopper) { s.do(treetest.DespiteRuns(edit.Choose(forgedOne, s.node("Cash")))) },
		"now good": func(s *shopper) { s.do(edit.SetBadInput([]tree.NodeID{s.node("Forged")}, false)) },
	} {
		s := openShop(t)
		s.enter(forgedOne, tree.Passed)
		change(s)
		expect(t, name+": can be accepted", s.test(forgedOne).CanAccept(), false)
		s.put(s.Record().Accept(forgedOne))
		expect(t, name+": change", s.test(forgedOne).Change, runs.BadInputGone)
		expect(t, name+": status", s.test(forgedOne).Result.Status, tree.NotRun)
	}
}

func TestRestoringGivesATestTheClassesThatItRanWith(t *testing.T) {
	s := openShop(t)
	s.enter(cardMany, tree.Passed)
	s.enter(cashOne, tree.Passed)
	s.do(treetest.DespiteRuns(edit.Choose(cardMany, s.node("Cash"))))
	s.do(edit.SetExpected([]tree.TestID{cashOne}, "Change"))
	s.do(edit.RenameSameClass(s.node("Card"), "Credit card"))
	suite, restored := s.Record().Restore(cardMany, cashOne, forgedOne, 99)
	expect(t, "restored", fmt.Sprint(restored), "[T1]")
	expect(t, "classes until the suite is stored", s.credit(cardMany), "Cash many")
	s.Doc = s.Doc.WithSuite(suite)
	expect(t, "credit", s.credit(cardMany), "Credit card many")
	expect(t, "outdated", fmt.Sprint(s.Record().Outdated()), "[T2]")
}

func TestAFailureOfARemovedTestIsListed(t *testing.T) {
	s := openShop(t)
	s.enter(cardMany, tree.Passed)
	s.enter(cashOne, tree.Failed)
	s.enter(cashOne, tree.Failed)
	s.enter(forgedOne, tree.Failed)
	s.Tests = []tree.TestID{cardMany, cashOne}
	s.do(edit.DeleteTests())
	expect(t, "removed failures", fmt.Sprint(s.Record().RemovedFailures()), "[T2]")
}

func TestANewSuiteHasTheEarlierRunsOnlyAsHistory(t *testing.T) {
	s := openShop(t)
	s.enter(cashOne, tree.Failed)
	s.Doc = s.Doc.WithSuite(tree.Suite{Name: "Next", Tests: s.CurrentSuite().Tests})
	s.Suite = s.Doc.LastSuite().Fingerprint
	expect(t, "has a status", s.test(cashOne).HasStatus(), false)
	s.do(edit.AddRuns([]tree.TestID{cashOne}, tree.Result{Status: tree.Passed, Tester: "Ann"}))
	record := s.Record()
	var history []string
	for _, past := range record.History(cashOne) {
		history = append(history, record.RoundLabel(past.Round)+": "+runs.Describe(past.Run))
	}
	expect(t, "history", fmt.Sprint(history), "[S, Round 1: Failed Round 1: Passed (Ann)]")
}

// Node IDs are the truth here: a class that is renamed as the same one keeps its ID, and a new one gets another.
func TestNoEditLetsARunEarnAClassThatItDidNotRun(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		m := treetest.Draw(t)
		ran := rapid.SampledFrom(m.AllTests()).Draw(t, "test").Test()
		s := &shopper{t, edit.NewState(m.Doc.WithSuite(tree.Suite{Name: "S", Tests: []tree.Test{ran}}))}
		s.enter(1, tree.Passed)
		hasBadInput := func(classes []tree.NodeID) bool {
			return slices.ContainsFunc(classes, func(class tree.NodeID) bool {
				return s.Index.BadInputClass(class) != nil
			})
		}
		wasMasked := hasBadInput(ran.Classes)
		for step := range 8 {
			node := rapid.SampledFrom(slices.Collect(s.Doc.Root.All())).Draw(t, "node")
			only := []tree.NodeID{node.ID}
			name := fmt.Sprint("new ", step)
			edits := []edit.Edit{edit.Delete(only), edit.PasteText(s.Doc.Root.ID, name+"\n  x\n  y")}
			if node.Kind == tree.Class {
				edits = append(edits, treetest.DespiteRuns(edit.Choose(1, node.ID)), edit.Rename(node.ID, name),
					edit.RenameSameClass(node.ID, name), edit.SetBadInput(only, !node.Invalid))
			}
			e := edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]
			if next, err := e.Apply(s.State); err == nil {
				s.State = next
			}
			ran.Classes = slices.DeleteFunc(slices.Clone(ran.Classes), func(id tree.NodeID) bool {
				return s.Index.Node(id) == nil
			})
			test := s.test(1)
			isUnseen := func(class tree.NodeID) bool { return !ran.Has(class) }
			isWrong := slices.ContainsFunc(test.Classes, isUnseen) || wasMasked != hasBadInput(test.Classes)
			if test.Result.Status == tree.Passed && isWrong {
				t.Fatalf("after %s, a run of %v counts for %v", e.Label, ran.Classes, test.Classes)
			}
		}
	})
}
