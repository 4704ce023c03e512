//go:build smoke

package smoke

import (
	"testing"

	"espalier/assets"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func TestASequenceCountsAsOneTestInLibreOffice(t *testing.T) {
	o := office{t, t.TempDir()}
	example, err := assets.FindExample("washing-machine")
	o.must(err)
	text, err := example.Text()
	o.must(err)
	doc := treetest.Parse(t, string(text))
	o.export(doc, "handed.xlsx")
	file := o.open("handed.xlsx")
	for row, status := range []string{"Failed", "Passed", "Passed", "Failed"} { // the sequence, and three states
		o.typeIn(file, "Status", row+1, status)
	}
	figures := o.figures(o.recalculate(file, "typed.xlsx"), "Summary")
	o.wantFigures("passed", figures["Passed"][:1], 0)
	o.wantFigures("failed", figures["Failed"][:1], 1)
	o.wantFigures("all tests", figures["All tests"][:1], float64(len(doc.LastSuite().Tests)))
	for name, merged := range o.returned(doc, "typed") {
		runs := merged.Document.Rounds[0].Runs
		want := tree.Result{Status: tree.Failed, FailedState: 3}
		if len(runs) != 1 || runs[0].Result != want || runs[0].Extra != nil {
			t.Errorf("%s gives %d runs, the first of which is %+v", name, len(runs), runs[0])
		}
	}
}
