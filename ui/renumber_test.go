package ui

import (
	"slices"
	"strings"
	"testing"

	"espalier/export"
	"espalier/tree"
	"espalier/workflow"
	"espalier/workflow/results"
)

func (u *user) renumberTests() {
	u.choose("Renumber tests")
	u.press("Renumber")
}

func (u *user) exportSheet(name string) {
	u.editor.ExportTo(u.path(name), export.Options{}, nil)
	u.settle()
}

func TestRenumberingEndsWithTheFirstExport(t *testing.T) {
	u := newCashier(t)
	u.renumberTests()
	u.suiteIs("T1 T2 T3 T4 T5")
	u.choose("Undo renumber")
	u.suiteIs("T3 T5 T8 T9 T11")
	u.renumberTests()
	u.choose("Save")
	saved := u.read("shop.espalier")
	u.exportSheet("out.csv")
	if u.editor.IsUnsaved() || u.read("shop.espalier") != saved {
		t.Fatal("an export has changed the document")
	}
	u.choose("Save")
	file := u.read("shop.espalier")
	if u.editor.UndoLabel() != "" || u.editor.IsUnsaved() || !strings.Contains(file, "last_exported: T5") {
		t.Fatalf("Undo offers %q, and the file is:\n%s", u.editor.UndoLabel(), file)
	}
	u.editor.SelectTests(5)
	u.choose("Delete")
	u.choose("Add test")
	u.choose("Delete")
	u.choose("Add test")
	u.renumberTests()
	u.suiteIs("T1 T2 T3 T4 T6")
}

func TestIDsThatMayBeOutStay(t *testing.T) {
	for name, prepare := range map[string]func(*user){
		"format 1": func(u *user) {
			u.drop("old.espalier", strings.Replace(payments, "espalier: 2", "espalier: 1", 1))
		},
		"a run in a saved suite": func(u *user) {
			u.editor.SelectTests(5)
			u.choose("Mark as Failed")
		},
		"a finished round": func(u *user) {
			u.choose("Start the next round")
			u.keys("<Return>")
			u.choose("Delete suite")
			u.choose("Add test")
		},
		"an imported sheet": func(u *user) {
			u.exportSheet("out.csv")
			u.Open(u.path("out.csv"))
			u.settle()
			u.press("Import")
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := newCashier(t)
			prepare(u)
			if plan, _ := u.editor.Renumbering(); plan.Fixed != 11 {
				t.Errorf("IDs are fixed up to %s", plan.Fixed)
			}
			u.choose("Renumber tests")
			if u.hasDialog() {
				t.Error("the window offers to renumber")
			}
		})
	}
}

func TestASheetThatTheDocumentNeverKnewOfLandsOnNoOtherTest(t *testing.T) {
	u := newCashier(t)
	subject := export.Subject{Document: u.editor.Document(), Suite: u.editor.State().Suite}
	if err := (workflow.Job{}).Export(t.Context(), subject, u.path("out.csv")); err != nil { // as convert does
		t.Fatal(err)
	}
	u.choose("Renumber tests")
	u.sees("command line")
	u.press("Renumber")
	u.write("out.csv", strings.Replace(u.read("out.csv"), ",,S", ",failed,S", 1))
	merged, err := workflow.Job{}.Merge(t.Context(), u.editor.Document(), results.Target{}, "", u.path("out.csv"))
	if err != nil {
		t.Fatal(err)
	}
	doc := merged.Document
	if len(doc.Rounds) != 1 || len(doc.Rounds[0].Runs) != 1 {
		t.Fatalf("the rounds are %+v", doc.Rounds)
	}
	failed := tree.TestsByID(doc.Suites...)[doc.Rounds[0].Runs[0].Test]
	if !slices.Equal(failed.Classes, subject.ShownSuite().Tests[0].Classes) {
		t.Errorf("the failure of the first test has gone to %+v", failed)
	}
}
