package pict_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/verify"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/script"
)

const withResults = `Size: 1, 5, 9
Mode: fast, safe
$Result: ok, too {big}, slow
$Code: 200, 413
IF [Size] > 5 THEN [$Result] = "too {big}";
IF [Size] <= 5 AND [Mode] = "fast" THEN [$Result] = "ok";
IF [Size] = 9 THEN [$Code] = 413 ELSE [$Code] = 200;
`

func TestResultsKeepTheirConditions(t *testing.T) {
	doc := treetest.Import(t, "m.pict", withResults).Document
	var got []string
	for _, e := range doc.Expectations {
		got = append(got, e.When.Text+" → "+e.Result)
	}
	want := []string{`[Size] <= 5 AND [Mode] = "fast" → ok`, `[Size] > 5 → too {{big}}`, `NOT ([Size] = 9) → Code: 200`, `[Size] = 9 → Code: 413`}
	if !slices.Equal(got, want) || len(doc.Rules) > 0 || len(doc.Root.Children) != 2 {
		t.Errorf("got %q and the rules %v", got, doc.Rules)
	}
}

// row has the values of A, B and $Result.
type row [3]int

func drawConstraint(t *rapid.T, depth int) (string, func(row) bool) {
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "plain") == 0 {
		names := []string{"[A]", "[B]", "[$Result]"}
		p := rapid.IntRange(0, 2).Draw(t, "parameter")
		n := rapid.IntRange(1, 3).Draw(t, "value")
		switch rapid.IntRange(0, 5).Draw(t, "relation") {
		case 0:
			return fmt.Sprintf("%s <> %d", names[p], n), func(r row) bool { return r[p] != n }
		case 1:
			return fmt.Sprintf("%s < %s", names[p], names[(p+1)%3]), func(r row) bool { return r[p] < r[(p+1)%3] }
		case 2:
			return "[A] + [B] > [$Result] * 2", func(r row) bool { return r[0]+r[1] > r[2]*2 }
		default:
			return fmt.Sprintf("%s = %d", names[p], n), func(r row) bool { return r[p] == n }
		}
	}
	a, holdsA := drawConstraint(t, depth-1)
	b, holdsB := drawConstraint(t, depth-1)
	switch rapid.IntRange(0, 5).Draw(t, "connective") {
	case 0:
		return fmt.Sprintf("(%s AND NOT %s)", a, b), func(r row) bool { return holdsA(r) && !holdsB(r) }
	case 1:
		return fmt.Sprintf("(%s OR %s)", a, b), func(r row) bool { return holdsA(r) || holdsB(r) }
	case 2:
		return fmt.Sprintf("(%s XOR %s)", a, b), func(r row) bool { return holdsA(r) != holdsB(r) }
	case 3:
		c, holdsC := drawConstraint(t, 0)
		return fmt.Sprintf("(IF %s THEN %s ELSE %s)", a, b, c), func(r row) bool { return holdsA(r) && holdsB(r) || !holdsA(r) && holdsC(r) }
	default:
		return fmt.Sprintf("(IF %s THEN %s)", a, b), func(r row) bool { return !holdsA(r) || holdsB(r) }
	}
}

// A test is valid if some result fits it, and expects the result if only one does.
func TestResultsMeanWhatTheyDoInPICT(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		text := "A: 1, 2, 3\nB: 1, 2, 3\n$Result: 1, 2, 3\n"
		var constraints []func(row) bool
		for range rapid.IntRange(0, 4).Draw(t, "constraints") {
			constraint, holds := drawConstraint(t, 2)
			text = text + constraint + ";\n"
			constraints = append(constraints, holds)
		}
		doc := treetest.Import(t, "m.pict", text).Document
		outcomes := outcomesOf(t, doc)
		for a := 1; a <= 3; a++ {
			for b := 1; b <= 3; b++ {
				fitting := slices.DeleteFunc([]int{1, 2, 3}, func(result int) bool {
					return slices.ContainsFunc(constraints, func(holds func(row) bool) bool { return !holds(row{a, b, result}) })
				})
				want := ""
				if len(fitting) == 1 {
					want = fmt.Sprint(fitting[0])
				}
				if got, valid := outcomes[fmt.Sprint(a, b)]; valid != (len(fitting) > 0) || got != want {
					t.Fatalf("%d %d: got %q and valid=%v, but %v fit\n%s\n%s", a, b, got, valid, fitting, text, treetest.Describe(doc))
				}
			}
		}
	})
}

// outcomesOf has the expected result of each valid test, with its lines in alphabetical order.
func outcomesOf(t treetest.Fataler, doc *tree.Document) map[string]string {
	index := tree.NewIndex(doc.Root)
	words, err := script.New(doc, index)
	if _, faulty := doc.EnabledRules(); err != nil || faulty != nil {
		t.Fatalf("%v %v", err, faulty)
	}
	checker := verify.NewChecker(doc, index)
	outcomes := map[string]string{}
	for _, test := range treetest.AllTestsOf(doc) {
		if checker.Judge(test.Test()).Violation == "" {
			lines := slices.Sorted(strings.SplitSeq(words.Derived(test.Test()), "\n"))
			outcomes[test.Names(doc)] = strings.Join(slices.Compact(lines), "\n")
		}
	}
	return outcomes
}
