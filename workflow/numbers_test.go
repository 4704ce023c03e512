package workflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/engine/verify"
	"espalier/export/pict"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

// halves is a number in halves, so that the expected answers need no fractions.
type halves struct {
	count  int
	exists bool
}

// drawNumeric writes a classification whose classes show their numbers in one of the ways that people use.
func drawNumeric(t *rapid.T, name string) (text string, numbers []halves) {
	pattern := rapid.SampledFrom([]string{"%s", "%s s", "$%s", "%s EUR", "%s%%"}).Draw(t, "unit")
	mark := rapid.SampledFrom([]string{".", ","}).Draw(t, "decimal mark")
	var classes []string
	for i, count := range rapid.SliceOfNDistinct(rapid.IntRange(-6, 24), 1, 4, rapid.ID).Draw(t, "numbers") {
		number := fmt.Sprint(float64(count) / 2)
		class := "'" + fmt.Sprintf(pattern, strings.Replace(number, ".", mark, 1)) + "'"
		if rapid.IntRange(0, 3).Draw(t, "given") == 0 {
			class = fmt.Sprintf("{class: '%s', number: %s}", []string{"many", "> 100", "1-10", "777"}[i], number)
		}
		classes = append(classes, class)
		numbers = append(numbers, halves{count, true})
	}
	if rapid.Bool().Draw(t, "none") {
		classes = append(classes, "no "+name)
		numbers = append(numbers, halves{})
	}
	return fmt.Sprintf("  - {classification: %s, classes: [%s]}\n", name, strings.Join(classes, ", ")), numbers
}

var numericRules = []struct {
	text  string
	holds func(a, b halves) bool
}{
	{"A > 1.5 => B <= 4", func(a, b halves) bool { return !a.exists || a.count <= 3 || b.exists && b.count <= 8 }},
	{"A < B", func(a, b halves) bool { return a.exists && b.exists && a.count < b.count }},
	{"NOT A + B >= 9", func(a, b halves) bool { return !a.exists || !b.exists || a.count+b.count < 18 }},
	{"A * 2 <> B", func(a, b halves) bool { return !a.exists || !b.exists || a.count*2 != b.count }},
	{"A * B > -1", func(a, b halves) bool { return a.exists && b.exists && a.count*b.count > -4 }},
}

func TestEveryPartUsesTheSameNumbers(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		a, numbersOfA := drawNumeric(t, "A")
		b, numbersOfB := drawNumeric(t, "B")
		r := numericRules[rapid.IntRange(0, len(numericRules)-1).Draw(t, "rule")]
		doc := treetest.Parse(t, "espalier: 2\ntree:\n"+a+b+"rules: ['"+r.text+"']")
		treetest.CheckReopens(t, doc)
		var want [][2]int
		for i, x := range numbersOfA {
			for k, y := range numbersOfB {
				if r.holds(x, y) {
					want = append(want, [2]int{i, k})
				}
			}
		}
		check := func(who string, got [][2]int) {
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("%s: %s\n%s", who, diff, treetest.Describe(doc))
			}
		}
		check("the verifier", verifiedPairs(doc))
		if len(want) == 0 {
			return
		}
		s, err := space.Compile(t.Context(), doc, space.DefaultMemory)
		if err != nil {
			t.Fatal(err)
		}
		oracle := s.NewOracle(t.Context())
		check("the solver", pairsWhere(doc, func(test tree.Test) bool { return oracle.Allows(s.RowOf(test)) }))
		var exported strings.Builder
		if _, err := pict.Write(&exported, doc); err != nil {
			t.Fatal(err)
		}
		check("the PICT model", verifiedPairs(treetest.Import(t, "m.pict", exported.String()).Document))
	})
}

func verifiedPairs(doc *tree.Document) [][2]int {
	checker := verify.NewChecker(doc, tree.NewIndex(doc.Root))
	return pairsWhere(doc, func(test tree.Test) bool { return checker.Judge(test).Violation == "" })
}

func pairsWhere(doc *tree.Document, isValid func(tree.Test) bool) (pairs [][2]int) {
	for i, a := range doc.Root.Children[0].Children {
		for k, b := range doc.Root.Children[1].Children {
			if isValid(tree.Test{Classes: []tree.NodeID{a.ID, b.ID}}) {
				pairs = append(pairs, [2]int{i, k})
			}
		}
	}
	return pairs
}

func TestCheckAndTheDiagnosisFindTheSame(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		doc := treetest.Draw(t).Doc
		var checked []string
		for _, warning := range doc.Warnings() { // every command shows these when it opens a file
			checked = append(checked, warning.Message)
		}
		job := workflow.Job{Note: func(note tree.Problem) { checked = append(checked, note.Message) }}
		_, checkErr := job.Check(t.Context(), doc, analysis.Terms{Strength: 1})
		diagnosis, err := job.Diagnose(t.Context(), doc)
		if err != nil || diagnosis.Truncated {
			t.Skip("the lists are cut")
		}
		var diagnosed []string
		hasError := false
		for _, finding := range diagnosis.Findings {
			if finding.Kind <= analysis.ScriptError {
				hasError = true
			} else {
				diagnosed = append(diagnosed, finding.Note.Message)
			}
		}
		slices.Sort(checked)
		slices.Sort(diagnosed)
		if diff := cmp.Diff(checked, diagnosed); diff != "" || hasError != (checkErr != nil) {
			t.Fatalf("%s\n%v\n%s", diff, checkErr, treetest.Describe(doc))
		}
	})
}
