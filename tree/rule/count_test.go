package rule_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/rule"
)

const wheels = `espalier: 1
tree:
  - {classification: A, classes: [a0, a1]}
  - {classification: B, classes: [b0, b1]}
  - {classification: C, classes: [c0, c1]}
  - {classification: Count, classes: [0, 1, 2]}
`

func TestCount(t *testing.T) {
	index := tree.NewIndex(treetest.Parse(t, wheels).Root)
	for _, c := range []struct {
		rule, chosen string
		want         rule.Truth
	}{
		{`COUNT(A = a1, b1, NOT c0) <= 1`, "a1, b0, c0", rule.True},
		{`COUNT(A = a1, b1, NOT c0) <= 1`, "a1, b1", rule.False},
		{`COUNT(A = a1, b1, NOT c0) <= 1`, "a0, b0", rule.True},
		{`COUNT(A = a1, b1, NOT c0) <= 1`, "a1, b0", rule.Undecided},
		{`2 < count(a1, b1, c1)`, "a0", rule.False},
		{`COUNT(a1, b1, c1) = 1`, "a1", rule.Undecided},
		{`Count = COUNT(a1, b1)`, "a1, b1, 2", rule.True},
		{`Count(a1, b1) <> Count`, "a1, b0, 1", rule.False},
		{`Count = 1 + COUNT(a1)`, "a1, 2", rule.True},
		{`COUNT(a1, b1) * 2 + COUNT(c1) <= 3`, "a1, b1", rule.False},
		{`4 - COUNT(a1, b1, c1) / 2 >= 3`, "a0", rule.True},
		{`4 - COUNT(a1, b1, c1) / 2 >= 3`, "a1", rule.Undecided},
		{`Count = 2`, "2", rule.True},
		{`COUNT(A IN {a0, a1}, COUNT(b1, c1) = 2) * 2 = 4`, "a0, b1, c1", rule.True},
		{`COUNT(a1, b1) IN {0, 2}`, "a1, b1", rule.True},
		{`COUNT(a1, b1) NOT IN {0, 2}`, "a0, b0", rule.False},
	} {
		parsed, err := rule.Parse(c.rule, index)
		if err != nil {
			t.Errorf("%s: %v", c.rule, err)
			continue
		}
		finished := testOf(t, index, c.chosen)
		got := rule.Eval(parsed.Expr, func(classification rule.ID) (rule.ID, bool) {
			class, _ := finished(classification)
			return class, class != 0
		})
		if got != c.want {
			t.Errorf("%s is %d for %s", c.rule, got, c.chosen)
		}
	}
	for source, want := range map[string]string{
		`COUNT(a1, b1)`:    "is a calculation, not a condition",
		`COUNT(A, B) = 1`:  `"A" is a classification, not a condition`,
		`COUNT() = 0`:      "expected a name or a number",
		`COUNT(a1 = 1`:     "expected a comma or )",
		`COUNT(a1) = "a1"`: "is not a number",
	} {
		if _, err := rule.Parse(source, index); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestCountIsCompleted(t *testing.T) {
	index := tree.NewIndex(treetest.Parse(t, wheels).Root)
	for typed, want := range map[string]string{
		`COUNT(A = a1, `:     "A",
		`COUNT(A = a1, B `:   "=",
		`COUNT(A = a1 `:      ",",
		`COUNT(A IN {a0, `:   "a0",
		`COUNT(A = a1, b1) `: "=",
	} {
		if _, suggestions := rule.Complete(typed, index); len(suggestions) == 0 || suggestions[0] != want {
			t.Errorf("%q is completed with %q", typed, suggestions)
		}
	}
}

func TestAssumeWithinCount(t *testing.T) {
	index := tree.NewIndex(treetest.Parse(t, wheels).Root)
	classification, class, _ := index.Class("a1")
	got, err := rule.Assume(`COUNT(A = a1, a0, b1, c1) <= 2`, index, classification, index.ClassForRules(class))
	if err != nil || got.String() != `(COUNT(b1, c1) + 1) <= 2` {
		t.Error(got, err)
	}
}

func TestWhatIsDecidedEarlyHoldsForEveryEnding(t *testing.T) {
	index := tree.NewIndex(treetest.Parse(t, wheels).Root)
	terms := rapid.SampledFrom([]string{"COUNT(a1, b1, c1)", "COUNT(a0, c1)", "Count", "0", "2", "-1"})
	side := func(t *rapid.T) string {
		operator := rapid.SampledFrom([]string{"+", "-", "*", "/", "//", "%"}).Draw(t, "operator")
		return terms.Draw(t, "left") + " " + operator + " " + terms.Draw(t, "right")
	}
	treetest.Check(t, func(t *rapid.T) {
		source := side(t) + rapid.SampledFrom([]string{" = ", " < ", " >= "}).Draw(t, "relation") + side(t)
		parsed, err := rule.Parse(source, index)
		if err != nil {
			t.Fatal(source, err)
		}
		chosen, isOpen := map[rule.ID]rule.ID{}, map[rule.ID]bool{}
		for _, classification := range index.Classifications() {
			chosen[classification.ID] = rapid.SampledFrom(classification.Children).Draw(t, "class").ID
			isOpen[classification.ID] = rapid.Bool().Draw(t, "is open")
		}
		early := rule.Eval(parsed.Expr, func(id rule.ID) (rule.ID, bool) { return chosen[id], !isOpen[id] })
		final := rule.Eval(parsed.Expr, func(id rule.ID) (rule.ID, bool) { return chosen[id], true })
		if final == rule.Undecided || early == -final {
			t.Fatalf("%s is %d at first, and %d in the end", source, early, final)
		}
	})
}
