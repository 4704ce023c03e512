package runs_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/runs"
)

func TestDatesDecideBetweenAFailureAndAPass(t *testing.T) {
	for _, c := range []struct {
		failed, passed string
		want           tree.Status
		conflict       string
	}{
		{"2027-01-05", "2027-01-06", tree.Passed, ""},
		{"2027-01-07", "2027-01-06", tree.Failed, ""},
		{"2027-01-05", "2027-01-05", tree.Failed, "fp"},
		{"2027-01-05 09:00", "2027-01-05 14:30", tree.Passed, ""},
		{"2027-01-05 14:30", "2027-01-05 14:30", tree.Failed, "fp"},
		{"2027-01-05", "2027-01-05 23:59", tree.Failed, "fp"},
		{"2027-01-05 00:00", "2027-01-05", tree.Failed, "fp"},
		{"2027-01-05 23:59", "2027-01-06", tree.Passed, ""},
		{"9 Jan 2027", "13.1.2027", tree.Passed, ""},
		// 1/2/2027 is 2 January or 1 February.
		{"1/2/2027", "2027-01-15", tree.Failed, "fp"},
		{"1/2/2027", "2027-02-02", tree.Passed, ""},
		{"2027-01-01", "1/2/2027", tree.Passed, ""},
		{"", "2027-01-06", tree.Failed, "fp"},
		{"2027-01-05", "", tree.Failed, "fp"},
		{"Monday", "Tuesday", tree.Failed, "fp"},
	} {
		t.Run(c.failed+" and "+c.passed, func(t *testing.T) {
			s := openShop(t)
			s.merge(s.sheetRun(cashOne, "f", tree.Failed, c.failed), s.sheetRun(cashOne, "p", tree.Passed, c.passed))
			test := s.test(cashOne)
			expect(t, "status", test.Result.Status, c.want)
			expect(t, "conflict", idsOf(test.Conflict), c.conflict)
			expect(t, "has failed", test.HasFailed, true)
			expect(t, "runs", idsOf(test.Runs), "fp")
		})
	}
}

func following(run *tree.Run, earlier ...tree.RunID) *tree.Run {
	run.After = earlier
	return run
}

func TestARetestIsLaterWhateverItsDate(t *testing.T) {
	for _, date := range []string{"", "2027-01-05", "2026-01-06"} {
		s := openShop(t)
		s.merge(s.sheetRun(cashOne, "z", tree.Failed, "2027-01-05"))
		s.merge(following(s.sheetRun(cashOne, "a", tree.Passed, date), "z"))
		test := s.test(cashOne)
		expect(t, "result", test.Result, tree.Result{Status: tree.Passed, Date: date})
		expect(t, "conflict", idsOf(test.Conflict), "")
		expect(t, "oldest run", test.Runs[0].ID, "z")
	}
}

func TestARetestWithoutADateIsNoEarlierThanTheRunThatItFollows(t *testing.T) {
	for date, conflict := range map[string]string{"2027-01-04": "", "2027-01-06": "bc"} {
		s := openShop(t)
		s.merge(
			s.sheetRun(cashOne, "a", tree.Failed, "2027-01-05"),
			following(s.sheetRun(cashOne, "b", tree.Passed, ""), "a"),
			s.sheetRun(cashOne, "c", tree.Skipped, date))
		expect(t, "conflict with a run of "+date, idsOf(s.test(cashOne).Conflict), conflict)
	}
}

func TestTheDateOfARunThatBothFollowDoesNotOrderTwoRetests(t *testing.T) {
	s := openShop(t)
	s.merge(
		s.sheetRun(cashOne, "a", tree.Blocked, "2027-01-06"),
		following(s.sheetRun(cashOne, "b", tree.Passed, ""), "a"),
		following(s.sheetRun(cashOne, "c", tree.Failed, "2027-01-05"), "a"))
	expect(t, "conflict", idsOf(s.test(cashOne).Conflict), "bc")
}

func TestARetestFollowsEveryCopyOfARowWithoutAFingerprint(t *testing.T) {
	s := openShop(t)
	first, copied := s.sheetRun(cashOne, "a", tree.Failed, ""), s.sheetRun(cashOne, "b", tree.Failed, "")
	first.Origin, copied.Origin = tree.FromTable, tree.FromTable
	s.merge(first, copied, following(s.sheetRun(cashOne, "c", tree.Passed, ""), "a"))
	expect(t, "status", s.test(cashOne).Result.Status, tree.Passed)
}

func TestARetestInAnOldSheetFollowsTheStatusThatItWasExportedWith(t *testing.T) {
	for exported, conflict := range map[tree.Status]string{tree.Failed: "", tree.Blocked: "ab"} {
		s := openShop(t)
		first := s.sheetRun(cashOne, "a", tree.Failed, "")
		first.Origin = tree.FromDocument
		retest := following(s.sheetRun(cashOne, "b", tree.Passed, ""), runs.OldRunWith(exported))
		retest.Origin = tree.FromOldSheet
		s.merge(first, retest)
		expect(t, "conflict", idsOf(s.test(cashOne).Conflict), conflict)
		expect(t, "has passed", s.test(cashOne).Result.Status == tree.Passed, conflict == "")
	}
}

func TestANoteChangesNoStatus(t *testing.T) {
	s := openShop(t)
	note := s.sheetRun(cashOne, "n", tree.NotRun, "2027-01-09")
	s.merge(note)
	expect(t, "shown without a status", s.test(cashOne).Shown, note)
	expect(t, "has a status", s.test(cashOne).HasStatus(), false)
	s.merge(s.sheetRun(cashOne, "p", tree.Passed, "2027-01-05"))
	expect(t, "status", s.test(cashOne).Result.Status, tree.Passed)
	expect(t, "conflicts", len(s.Record().Conflicts()), 0)
}

var worstFirst = []tree.Status{tree.Failed, tree.Blocked, tree.Skipped, tree.Passed}

// timedRun has the first and the last hour in which a run may have happened.
type timedRun struct {
	*tree.Run
	first, last int
}

// drawRuns returns runs of one test. A run that follows another also follows those before that.
func drawRuns(t *rapid.T, s *shopper, hasDates, hasRetests bool) (list []timedRun) {
	for i := range rapid.IntRange(1, 6).Draw(t, "runs") {
		status := rapid.SampledFrom(worstFirst).Draw(t, "status")
		run := timedRun{s.sheetRun(cashOne, tree.RunID(rune('a'+i)), status, ""), 0, 1000}
		if hasDates && rapid.IntRange(0, 4).Draw(t, "dated") > 0 {
			day := rapid.IntRange(1, 3).Draw(t, "day")
			run.Date = fmt.Sprintf("2027-01-%02d", day)
			run.first, run.last = day*24, day*24+23
			if rapid.Bool().Draw(t, "timed") {
				hour := rapid.SampledFrom([]int{0, 9, 23}).Draw(t, "hour")
				run.Date += fmt.Sprintf(" %02d:00", hour)
				run.first, run.last = day*24+hour, day*24+hour
			}
		}
		for _, earlier := range list {
			if hasRetests && rapid.IntRange(0, 2).Draw(t, "follows") == 0 {
				run.After = slices.Concat(run.After, earlier.After, []tree.RunID{earlier.ID})
			}
		}
		slices.Sort(run.After)
		run.After = slices.Compact(run.After)
		list = append(list, run)
		s.merge(run.Run)
	}
	return list
}

func TestTheWorstOfTheLatestRunsGivesTheStatus(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		s := openShop(t)
		byDates := rapid.Bool().Draw(t, "by dates")
		list := drawRuns(t, s, byDates, !byDates)
		var latest []*tree.Run
		statuses := map[tree.Status]bool{}
		for _, run := range list {
			isLater := func(other timedRun) bool {
				return other.first > run.last || slices.Contains(other.After, run.ID)
			}
			if !slices.ContainsFunc(list, isLater) {
				latest = append(latest, run.Run)
				statuses[run.Status] = true
			}
		}
		want := worstFirst[slices.IndexFunc(worstFirst, func(status tree.Status) bool { return statuses[status] })]
		test := s.test(cashOne)
		if test.Result.Status != want || !slices.Contains(latest, test.Shown) {
			t.Fatalf("got %s from %s, want %s from one of %s", test.Result.Status, test.Shown.ID, want, idsOf(latest))
		}
		if len(statuses) == 1 {
			latest = nil
		}
		if idsOf(test.Conflict) != idsOf(latest) {
			t.Fatalf("got the conflict %q, want %q", idsOf(test.Conflict), idsOf(latest))
		}
	})
}

func TestPickingAnyRunSettlesItsConflict(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		s := openShop(t)
		list := drawRuns(t, s, true, true)
		record := s.Record()
		for _, run := range list {
			s.put(record.Pick(run.Run))
			before, test := record.Test(cashOne), s.test(cashOne)
			want, conflict := before.Shown.ID, idsOf(before.Conflict)
			if slices.Contains(before.Conflict, run.Run) {
				want, conflict = run.ID, ""
			}
			if test.Shown.ID != want || idsOf(test.Conflict) != conflict || len(test.Runs) != len(list) {
				t.Fatalf("after picking %s, %s is shown with the conflict %q",
					run.ID, test.Shown.ID, idsOf(test.Conflict))
			}
		}
	})
}

func TestAnEnteredRunIsLaterThanAllOthers(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		s := openShop(t)
		list := drawRuns(t, s, true, true)
		status := rapid.SampledFrom(worstFirst).Draw(t, "entered")
		s.enter(cashOne, status)
		test := s.test(cashOne)
		if test.Result != (tree.Result{Status: status}) || test.Conflict != nil || test.Runs[len(list)] != test.Shown {
			t.Fatalf("got %+v with the conflict %q", test.Result, idsOf(test.Conflict))
		}
	})
}
