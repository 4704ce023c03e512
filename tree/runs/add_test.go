package runs_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/runs"
)

func TestRunsMayBeAddedInAnyOrderAndAgain(t *testing.T) {
	type report struct {
		test   tree.TestID
		result tree.Result
	}
	treetest.Check(t, func(t *rapid.T) {
		s := openShop(t)
		origins := map[report][]tree.Origin{}
		var all []*tree.Run
		for range rapid.IntRange(1, 12).Draw(t, "runs") {
			run := s.sheetRun(
				rapid.SampledFrom([]tree.TestID{cardMany, cashOne}).Draw(t, "test"), "",
				rapid.SampledFrom([]tree.Status{tree.Passed, tree.Failed}).Draw(t, "status"),
				rapid.SampledFrom([]string{"", "2027-01-05"}).Draw(t, "date"))
			run.Origin = rapid.SampledFrom(append([]tree.Origin{tree.FromDocument}, tree.Origins...)).Draw(t, "origin")
			run.ID = runs.NewID(s.round().RoundID, run, run.Test.String())
			key := report{run.Test, run.Result}
			origins[key] = append(origins[key], run.Origin)
			all = append(all, run)
		}
		var want []*tree.Run
		for _, run := range all {
			same := origins[report{run.Test, run.Result}]
			isCopy := run.Origin == tree.FromOldSheet && slices.Contains(same, tree.FromDocument) ||
				run.Origin == tree.FromTable &&
					slices.ContainsFunc(same, func(o tree.Origin) bool { return o != run.Origin })
			if !isCopy {
				want = append(want, run)
			}
		}
		shuffled := rapid.Permutation(slices.Concat(all, all[:len(all)/2])).Draw(t, "order")
		for group := range slices.Chunk(shuffled, rapid.IntRange(1, 5).Draw(t, "group")) {
			s.merge(group...)
		}
		got := s.round().Runs
		if !slices.Equal(runs.IDsOf(got), slices.Compact(runs.IDsOf(want))) ||
			!slices.IsSortedFunc(got, tree.CompareRuns) {
			t.Fatalf("got %s, want %s", idsOf(got), idsOf(want))
		}
	})
}

func TestAnIDIgnoresOnlyWhatSavingASheetChanges(t *testing.T) {
	round := tree.RoundID{Suite: "S0123456789ab", Number: 1}
	idWith := func(change func(*tree.Run)) tree.RunID {
		run := &tree.Run{Result: tree.Result{Status: tree.Failed, Date: "2027-01-15", Comment: "too slow"}}
		change(run)
		return runs.NewID(round, run, "T1")
	}
	plain := idWith(func(*tree.Run) {})
	expect(t, "another spelling of the date", idWith(func(r *tree.Run) { r.Date = "1/15/2027" }), plain)
	expect(t, "other spaces", idWith(func(r *tree.Run) { r.Comment = "too\r\nslow " }), plain)
	for what, change := range map[string]func(*tree.Run){
		"status":      func(r *tree.Run) { r.Status = tree.Passed },
		"tester":      func(r *tree.Run) { r.Tester = "Ann" },
		"date":        func(r *tree.Run) { r.Date = "2027-01-15 14:30" },
		"defect":      func(r *tree.Run) { r.Defect, r.Comment = r.Comment, "" },
		"column":      func(r *tree.Run) { r.Extra = []tree.Cell{{Header: "Notes", Text: "x"}} },
		"earlier run": func(r *tree.Run) { r.After = []tree.RunID{"a"} },
	} {
		expect(t, "the same ID with another "+what, idWith(change) == plain, false)
	}
	round.Number++
	expect(t, "the same ID in another round", idWith(func(*tree.Run) {}) == plain, false)
}

func TestEachEnteredResultIsARunOfItsOwn(t *testing.T) {
	s := openShop(t)
	for _, status := range []tree.Status{tree.Failed, tree.Passed, tree.Failed} {
		s.enter(cashOne, status)
	}
	expect(t, "runs", len(slices.Compact(runs.IDsOf(s.round().Runs))), 3)
	expect(t, "status", s.test(cashOne).Result.Status, tree.Failed)
	empty := []runs.Entry{{Test: s.CurrentSuite().Tests[0]}}
	expect(t, "runs after an empty result", len(runs.Enter(s.Doc, s.Index, s.round(), empty).Runs), 3)
}

func TestDeletingARunBringsBackTheOneBefore(t *testing.T) {
	s := openShop(t)
	s.enter(cashOne, tree.Passed)
	s.enter(cashOne, tree.Failed)
	before := s.round()
	mistake := s.test(cashOne).Shown.ID
	round, found := runs.Delete(before, mistake)
	s.put(round)
	expect(t, "found and remembered", found && round.WasDeleted(mistake), true)
	expect(t, "status", s.test(cashOne).Result.Status, tree.Passed)
	expect(t, "has failed", s.test(cashOne).HasFailed, false)
	expect(t, "runs of the earlier round", len(before.Runs), 2)
	_, found = runs.Delete(round, mistake)
	expect(t, "found again", found, false)

	s.enter(cashOne, tree.Failed)
	expect(t, "status when entered again", s.test(cashOne).Result.Status, tree.Failed)
	expect(t, "the new run counts as deleted", s.round().WasDeleted(s.test(cashOne).Shown.ID), false)
}
