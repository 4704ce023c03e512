package results_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
	"espalier/workflow/results"
)

const largeSuite = 10_000

// largeDocument has 100 classifications, and steps that name ten of them.
func largeDocument(b *testing.B) *tree.Document {
	var model, steps strings.Builder
	for i := range 100 {
		fmt.Fprintf(&model, "Option %d: none, low, usual, high\n", i)
		if i%10 == 0 {
			fmt.Fprintf(&steps, "Set option %[1]d to {Option %[1]d}\n", i)
		}
	}
	doc := treetest.Parse(b, model.String())
	doc.Steps.Text = steps.String()
	random := rand.New(rand.NewPCG(1, 2))
	suite := tree.Suite{Name: "Large"}
	for range largeSuite {
		var test tree.Test
		for _, classification := range doc.Root.Children {
			test.Classes = append(test.Classes, classification.Children[random.IntN(4)].ID)
		}
		suite.Tests = append(suite.Tests, test)
	}
	return doc.WithSuite(suite)
}

// filledIn returns a file in which each test has a result.
func filledIn(b *testing.B, doc *tree.Document, tester, ending string) string {
	rows := rowsOf(exported(b, doc, "large.csv"))
	status := slices.Index(rows[0], "Status")
	rows[0] = append(rows[0], "Tester", "Date")
	for i := 1; i < len(rows); i++ {
		rows[i][status] = tree.Statuses[1+i%4].Title()
		rows[i] = append(rows[i], tester, fmt.Sprintf("2027-01-%02d", 1+i%28))
	}
	path := filepath.Join(b.TempDir(), "filled"+ending)
	writeRows(path, rows)
	return path
}

// BenchmarkMerge reads and merges a sheet of 10,000 results, which has to take less than 2 s.
func BenchmarkMerge(b *testing.B) {
	doc := largeDocument(b)
	suite := doc.LastSuite().Fingerprint
	mergeAll := func(b *testing.B, path string) *tree.Document {
		m := must(workflow.Job{}.Merge(b.Context(), doc, results.Target{}, "", path))
		if m.Rounds[0].Results != largeSuite || len(m.LeftOut) > 0 {
			b.Fatal(m.Summary(), m.LeftOut)
		}
		return m.Document
	}
	measure := func(name, path string) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mergeAll(b, path)
			}
		})
	}
	measure("CSV, no runs", filledIn(b, doc, "Ann", ".csv"))
	measure("workbook, no runs", filledIn(b, doc, "Ann", ".xlsx"))
	late := ""
	for round := range 10 {
		if round == 9 {
			late = filledIn(b, doc, "Bo", ".csv")
		}
		doc = must(results.StartRound(mergeAll(b, filledIn(b, doc, "Ann", ".csv")), suite, "", ""))
	}
	measure("CSV, 10 rounds", filledIn(b, doc, "Ann", ".csv"))
	measure("workbook, 10 rounds", filledIn(b, doc, "Ann", ".xlsx"))
	measure("CSV, for a finished round", late)
}
