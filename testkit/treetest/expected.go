package treetest

import (
	"slices"
	"strings"

	"espalier/engine/verify"
	"espalier/tree"
	"espalier/tree/script"
)

// ExpectedResults has the expected result of each valid test, by [Choices.Names]. Its lines are in alphabetical order.
func ExpectedResults(t Fataler, doc *tree.Document) map[string]string {
	index := tree.NewIndex(doc.Root)
	words, err := script.New(doc, index)
	if _, ruleErr := doc.EnabledRules(); err != nil || ruleErr != nil {
		t.Fatalf("%v %v", err, ruleErr)
	}
	checker := verify.NewChecker(doc, index)
	expected := map[string]string{}
	for _, test := range AllTestsOf(doc) {
		if checker.Judge(test.Test()).Violation == "" {
			lines := slices.Sorted(strings.SplitSeq(words.Derived(test.Test()), "\n"))
			expected[test.Names(doc)] = strings.Join(slices.Compact(lines), "\n")
		}
	}
	return expected
}
