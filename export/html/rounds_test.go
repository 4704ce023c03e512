package html_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/testkit/roundtest"
	"espalier/tree"
	"espalier/workflow/results"
)

func (p page) words() string { return strings.Join(strings.Fields(p.text()), " ") }

func (p page) section(t *testing.T, id string) page {
	t.Helper()
	sections := p.all("section")
	at := slices.IndexFunc(sections, func(section page) bool { return section.attribute("id") == id })
	if at < 0 {
		t.Fatalf("there is no section %q", id)
	}
	return sections[at]
}

func (p page) tests() []page { return append(p.all("tbody"), p.all("article")...) }

func (p page) id() string { return append(p.all("th"), p.all("h3")...)[0].text() }

// wantRuns compares the runs that a section lists, each after the ID of its test.
func (p page) wantRuns(t *testing.T, id string, want ...string) {
	t.Helper()
	var got []string
	for _, test := range p.section(t, id).tests() {
		for _, run := range test.all("li") {
			got = append(got, test.id()+" "+run.words())
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s: %s", id, diff)
	}
}

func TestTheReportNamesItsRoundAndBuild(t *testing.T) {
	doc := roundtest.Eventful(t)
	says(t, doc, "Test report · suite Nightly · Release 5, build 41")
	if title := parse(t, exported(t, doc)).all("title")[0].text(); title != "Shop: test report, Release 5, build 41" {
		t.Error(title)
	}
	first, err := results.AsOf(doc, doc.Rounds[0].RoundID)
	if err != nil {
		t.Fatal(err)
	}
	says(t, first, "suite Nightly · Round 1 (finished)", "3 of 8 tests have been executed, and 1 failed.")
}

func TestTheOpeningLeadsToWhatTheStatusesDoNotShow(t *testing.T) {
	doc := roundtest.Eventful(t)
	says(t, doc, "1 test has results that conflict", "1 test has changed since it was run",
		"1 test failed earlier in this round", "1 test failed in this round, and is no longer in the suite.")
	p := parse(t, exported(t, doc))
	var listed []string
	for _, link := range p.fact(t, "To check").all("a") {
		for _, test := range p.section(t, strings.TrimPrefix(link.attribute("href"), "#")).tests() {
			listed = append(listed, test.id())
		}
	}
	if !slices.Equal(listed, []string{"T3", "T4", "T2", "T8"}) {
		t.Errorf("the links lead to %q", listed)
	}
	for id, phrase := range map[string]string{
		"conflicts": "2 runs disagree and their dates do not show which came last",
		"outdated":  "Outdated, as its expected result has changed.",
		"failed":    "Steps 1. Go to the Web. 2. Pay by Cash. Expected result A receipt",
		"removed":   "Pay = Gift Place = Till",
		"suspects":  "Place = Till T2",
	} {
		if words := p.section(t, id).words(); !strings.Contains(words, phrase) {
			t.Errorf("%q is not in %q", phrase, words)
		}
	}
	p.wantRuns(t, "removed", "T8 Failed Release 5, build 41 Cy, 2027-01-12 Defect: BUG-4")
	plain := parse(t, exported(t, square(t)))
	if len(plain.all("header")[0].all("a"))+len(plain.section(t, "tests").all("li")) > 0 {
		t.Error("a suite without runs has warnings or a history")
	}
}

func TestEachTestHasItsHistory(t *testing.T) {
	parse(t, exported(t, roundtest.Eventful(t))).wantRuns(t, "tests",
		"T1 Passed Release 5, build 41 Bob, 2027-01-11 14:30 Browser: Firefox",
		"T1 Failed Round 1 Ann, 2027-01-04 Defect: BUG-1 Comment: Charged twice",
		"T2 Passed Release 5, build 41 Bob, 2027-01-12 09:05:30",
		"T2 Failed Release 5, build 41 Ann, 2027-01-11 Defect: BUG-2 Comment: No paper",
		"T2 Passed Round 1 Ann, 2027-01-04",
		"T3 Failed Release 5, build 41 Bob, 2027-01-11 in conflict Defect: BUG-3 Comment: =wrong change Browser: 007",
		"T3 Passed Release 5, build 41 Ann, 2027-01-11 in conflict",
		"T4 Passed Release 5, build 41 Ann, 2027-01-11 outdated Expected then: A receipt",
		"T5 Note Release 5, build 41 Cy, 1/2/2027 Comment: Needs a gift card",
		"T6 Blocked Release 5, build 41 Cy, 2027-01-12 00:00",
		"T7 Passed Round 1 Ann, 2027-01-05")
}

func TestAnOutdatedRunShowsTheClassesThatItRanWith(t *testing.T) {
	doc := square(t, tree.Passed)
	suite := doc.LastSuite()
	suite.Tests = slices.Clone(suite.Tests)
	suite.Tests[0].Classes = suite.Tests[1].Classes
	doc = doc.WithSuite(suite)
	says(t, doc, "No test counts as executed.", "Outdated, as its classes have changed.")
	parse(t, exported(t, doc)).wantRuns(t, "outdated", "T1 Passed Round 1 outdated Ran with: A = a1")
}

func TestAPassOnRetestIsNotCalledNoFailure(t *testing.T) {
	doc := roundtest.WithStatuses(square(t, tree.Failed, tree.Passed), tree.Passed)
	says(t, doc, "2 of 4 tests have been executed, and they have passed.", "Likely causes")
}

func TestALongHistoryIsFoldedAndCut(t *testing.T) {
	doc := square(t)
	for round := range 35 {
		var err error
		doc = roundtest.WithStatuses(doc, tree.Passed)
		doc, err = results.StartRound(doc, doc.LastSuite().Fingerprint, "", fmt.Sprint(round))
		if err != nil {
			t.Fatal(err)
		}
	}
	says(t, doc, "Passed Round 33, build 31 32 older runs Passed Round 32,",
		"Round 6, build 4 Not listed: the oldest 5.")
}
