// Package roundtest makes documents with runs, for the tests of exports.
package roundtest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/workflow"
	"espalier/workflow/results"
)

// WithResults returns a document with a run for each of the first tests of its last suite.
func WithResults(doc *tree.Document, entered ...tree.Result) *tree.Document {
	suite := doc.LastSuite()
	var entries []runs.Entry
	for i, result := range entered {
		entries = append(entries, runs.Entry{Test: suite.Tests[i], Result: result})
	}
	return doc.WithRound(runs.Enter(doc, tree.NewIndex(doc.Root), doc.CurrentRound(suite.Fingerprint), entries))
}

// WithStatuses is [WithResults] for runs that have only a status.
func WithStatuses(doc *tree.Document, statuses ...tree.Status) *tree.Document {
	var entered []tree.Result
	for _, status := range statuses {
		entered = append(entered, tree.Result{Status: status})
	}
	return WithResults(doc, entered...)
}

// Merge merges a file into the last suite of a document. Nothing may be left out.
func Merge(t testing.TB, doc *tree.Document, name string, data []byte) *results.Merged {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	target := results.Target{Round: tree.RoundID{Suite: doc.LastSuite().Fingerprint}}
	merged, err := workflow.Job{}.Merge(t.Context(), doc, target, "", path)
	if err != nil {
		t.Fatal(err)
	}
	if len(merged.LeftOut) > 0 {
		t.Fatalf("%s is not merged whole: %v", name, merged.LeftOut)
	}
	return merged
}

const shop = `espalier: 1
name: Shop
tree:
  - {classification: Pay, classes: [{class: Card, requirements: [PAY]}, Cash, Gift, Bill]}
  - {classification: Place, classes: [Web, Till]}
steps: "Go to the {Place}.\nPay by {Pay}."
expected: [A receipt]
suites:
  - name: Nightly
    tests: [Card | Web, Card | Till, Cash | Web, Cash | Till, Gift | Web, Bill | Web, Bill | Till, Gift | Till]`

const firstRound = `ID,Status,Tester,Date,Defect,Comment
T1,Failed,Ann,2027-01-04,BUG-1,Charged twice
T2,Passed,Ann,2027-01-04,,
T7,Passed,Ann,2027-01-05,,
`

const secondRound = `ID,Status,Tester,Date,Defect,Comment,Browser
T1,Passed,Bob,2027-01-11 14:30,,,Firefox
T2,Failed,Ann,2027-01-11,BUG-2,No paper,
T2,Passed,Bob,2027-01-12 09:05:30,,,
T3,Passed,Ann,2027-01-11,,,
T3,Failed,Bob,2027-01-11,BUG-3,=wrong change,007
T4,Passed,Ann,2027-01-11,,,
T5,,Cy,1/2/2027,,Needs a gift card,
T6,Blocked,Cy,2027-01-12 00:00,,,
T8,Failed,Cy,2027-01-12,BUG-4,,
`

// Eventful returns the suite Nightly in its second round, "Release 5" of build 41. There, T1 has passed after
// a failure in the first round, and T2 on a retest. T3 is in conflict, T4 has got another expected result since it
// passed, T5 has only a note, T6 is blocked, T7 has not been run again, and T8 was removed after it failed.
func Eventful(t testing.TB) *tree.Document {
	t.Helper()
	doc := Merge(t, treetest.Parse(t, shop), "first.csv", []byte(firstRound)).Document
	doc, err := results.StartRound(doc, doc.LastSuite().Fingerprint, "Release 5", "41")
	if err != nil {
		t.Fatal(err)
	}
	doc = Merge(t, doc, "second.csv", []byte(secondRound)).Document
	suite := doc.LastSuite()
	suite.Tests = slices.Clone(suite.Tests[:7])
	suite.Tests[3].Expected = "Change is given"
	return doc.WithSuite(suite)
}
