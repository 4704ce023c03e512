package results_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"espalier/export"
	"espalier/format"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

func shopWithFee(t *testing.T) *tree.Document {
	doc := treetest.Parse(t, `espalier: 2
tree:
  - {classification: Browser, classes: [Firefox, Safari]}
  - {classification: Payment, classes: [Card, Invoice, Cash]}
  - {classification: Fee, output: true, classes: [{class: Charged, when: Payment = Card}, Free]}
`)
	return withTests(doc, "Release", "Firefox Card", "Safari Invoice")
}

func extrasIn(doc *tree.Document) (cells []string) {
	for _, run := range doc.Rounds[0].Runs {
		for _, cell := range run.Extra {
			cells = append(cells, fmt.Sprintf("%s %s: %s", run.Test, cell.Header, cell.Text))
		}
	}
	return cells
}

func TestColumnsOfOutputsAreNotATesters(t *testing.T) {
	doc := shopWithFee(t)
	rows := sheetWith(t, doc, "Passed", "Failed")
	fee := slices.Index(rows[0], "Expected output: Fee")
	expect(t, []string{rows[1][fee], rows[2][fee]}, "Charged", "Free")
	renamed := applied(doc, edit.Rename(nodeNamed(doc, "Fee").ID, "Surcharge"))
	for _, doc := range []*tree.Document{doc, renamed} {
		back := mergedFully(t, doc, fileOf("f", rows))
		expect(t, allTests(back), "Release T1 Firefox Card: Passed", "Release T2 Safari Invoice: Failed")
		expect(t, extrasIn(back))
	}

	rows[2][fee] = "Charged"
	rows[0] = append(rows[0], "Fee")
	rows[1] = append(rows[1], "2 EUR")
	back := mergedFully(t, doc, fileOf("f", rows))
	expect(t, allTests(back), "Release T1 Firefox Card: Passed", "Release T2 Safari Invoice: Failed")
	expect(t, extrasIn(back), "T1 Fee: 2 EUR", "T2 Fee (typed): Charged")
	if again := merge(back, fileOf("g", sheetWith(t, back))); again.Document != back {
		t.Errorf("the next export brings %q", extrasIn(again.Document))
	}
}

func TestOutputsAndPurposesComeBackWithoutHarm(t *testing.T) {
	doc := shopWithFee(t)
	subject := export.Subject{Document: doc, Suite: doc.LastSuite().Fingerprint}
	subject.HasPurposes = true
	for _, name := range []string{"t.xlsx", "t.csv", "t.tsv"} {
		path := filepath.Join(t.TempDir(), name)
		check(workflow.Job{}.Export(t.Context(), subject, path))
		if name == "t.xlsx" {
			tests := opened(path).Sheets[1].Rows
			purpose := tests[1].Cell(slices.Index(tests[0].Cells, "Purpose (combinations)"))
			if !strings.HasPrefix(purpose, "Only test for Browser = Firefox") {
				t.Errorf("the purpose is %q", purpose)
			}
			if m := merge(doc, opened(path)); m.Document != doc || len(m.LeftOut) > 0 {
				t.Errorf("an untouched workbook brings %q, %v", runsIn(m.Document), m.LeftOut)
			}
		}
		suite := must(format.Open(path, format.Options{Model: doc})).Document.LastSuite()
		isOurs := func(c tree.Column) bool {
			return strings.Contains(c.Extra, "Fee") || strings.Contains(c.Extra, "Purpose")
		}
		if slices.ContainsFunc(suite.Columns, isOurs) || len(suite.Tests[0].Classes) != 2 {
			t.Errorf("%s is imported with the columns %v", name, suite.Columns)
		}
		alone := must(format.Open(path, format.Options{})).Document
		expect(t, []string{treetest.Shape(alone.Root.Children)},
			treetest.Shape(treetest.Parse(t, "Browser: Firefox, Safari\nPayment: Card, Invoice\n").Root.Children))
	}
}

func TestASheetFromBeforeAnInputBecameAnOutputAddsNoColumn(t *testing.T) {
	doc := shop(t)
	rows := sheetWith(t, doc, "Passed")
	doc = applied(doc, edit.MakeOutput(nodeNamed(doc, "Payment").ID))
	back := mergedFully(t, doc, fileOf("f", rows))
	expect(t, extrasIn(back))
	if len(runsIn(back)) != 1 {
		t.Errorf("the runs are %q", runsIn(back))
	}
}
