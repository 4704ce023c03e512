package pict_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/space"
	"espalier/format"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/rule"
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
	doc := importSolved(t, withResults)
	var got []string
	for _, e := range doc.Expectations {
		got = append(got, e.When.Text+" → "+e.Result)
	}
	want := []string{
		`[Size] <= 5 AND [Mode] = "fast" → ok`,
		`[Size] > 5 → too {{big}}`,
		`NOT ([Size] = 9) → Code: 200`,
		`[Size] = 9 → Code: 413`,
	}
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
		holds := func(r row) bool { return holdsA(r) && holdsB(r) || !holdsA(r) && holdsC(r) }
		return fmt.Sprintf("(IF %s THEN %s ELSE %s)", a, b, c), holds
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
		if rapid.Bool().Draw(t, "solver") {
			doc = importSolved(t, text)
		}
		expected := treetest.ExpectedResults(t, doc)
		for a := 1; a <= 3; a++ {
			for b := 1; b <= 3; b++ {
				fitting := slices.DeleteFunc([]int{1, 2, 3}, func(result int) bool {
					fails := func(holds func(row) bool) bool { return !holds(row{a, b, result}) }
					return slices.ContainsFunc(constraints, fails)
				})
				want := ""
				if len(fitting) == 1 {
					want = fmt.Sprint(fitting[0])
				}
				if got, valid := expected[fmt.Sprint(a, b)]; valid != (len(fitting) > 0) || got != want {
					t.Fatalf("%d %d: got %q and valid=%v, but %v fit\n%s\n%s",
						a, b, got, valid, fitting, text, treetest.Describe(doc))
				}
			}
		}
	})
}

// importSolved reads a model with a solver, as the product does.
func importSolved(t treetest.Fataler, text string) *tree.Document {
	solver := func(index *tree.Index, condition rule.Expr) bool {
		return space.CanHold(context.Background(), index, condition)
	}
	file, err := format.Read("m.pict", []byte(text), format.Options{Solver: solver})
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	treetest.CheckReopens(t, file.Document)
	return file.Document
}
