package results_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/export"
	"espalier/format/native"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// release is a document that goes through rounds, and what its testers have typed.
type release struct {
	*rapid.T
	ctx     context.Context
	folder  string
	history *edit.History
	suite   tree.Fingerprint
	typed   map[tree.RoundID]map[string]tree.Status
}

func (r *release) doc() *tree.Document { return r.history.State().Doc }

func (r *release) become(doc *tree.Document) {
	if rapid.Bool().Draw(r.T, "reopens") {
		treetest.CheckReopens(r, doc)
		doc = treetest.Reopened(r, doc)
	}
	r.history.Push("step", edit.NewState(doc))
}

func (r *release) subject() export.Subject {
	subject := export.Subject{Document: r.doc(), Suite: r.suite}
	subject.Comparing = export.CompareNever
	return subject
}

// handOut divides the current round, and returns the sheets as the testers send them back.
func (r *release) handOut() []string {
	testers := []string{"Ann", "Bo"}[:min(2, len(r.doc().Suite(r.suite).Tests))]
	shares := must(workflow.Job{}.Divide(r.ctx, r.subject(), testers, 0))
	ending := rapid.SampledFrom([]string{".csv", ".csv", ".csv", ".xlsx"}).Draw(r.T, "ending")
	path := filepath.Join(r.folder, fmt.Sprint(len(r.typed), workflow.TesterMark, ending))
	check(workflow.Job{}.ExportShares(r.ctx, r.subject(), shares, path))
	typed := map[string]tree.Status{}
	r.typed[r.doc().CurrentRound(r.suite).RoundID] = typed
	paths := workflow.SharedPaths(shares, path)
	for _, path := range paths {
		rows := rowsOf(path)
		id, status := slices.Index(rows[0], "ID"), slices.Index(rows[0], "Status")
		for i, row := range rows {
			if _, isState := typed[row[id]]; i > 0 && !isState {
				typed[row[id]] = rapid.SampledFrom([]tree.Status{tree.Passed, tree.Failed}).Draw(r.T, "status")
				rows[i] = slices.Concat(row, make([]string, len(rows[0])-len(row)))
				rows[i][status] = string(typed[row[id]])
			}
		}
		writeRows(path, rows)
	}
	return paths
}

func (r *release) renameAnyNode(name string) {
	nodes := slices.Collect(r.doc().Root.All())[1:]
	if strings.Contains(must(native.Encode(r.doc())), "LIKE") { // a pattern may stop matching a renamed class
		nodes = slices.DeleteFunc(nodes, func(node *tree.Node) bool { return node.Kind == tree.Class })
	}
	node := nodes[rapid.IntRange(0, len(nodes)-1).Draw(r.T, "node")]
	r.become(applied(r.doc(), edit.RenameSameClass(node.ID, name)))
}

func (r *release) merge(paths ...string) {
	merged := must(workflow.Job{}.Merge(r.ctx, r.doc(), lastSuiteOf(r.doc()), "", paths...))
	if len(merged.LeftOut) > 0 {
		r.Fatalf("left out: %v", merged.LeftOut)
	}
	r.become(merged.Document)
}

func (r *release) checkRounds() {
	for round, typed := range r.typed {
		for _, test := range recordOf(r.doc(), round).Tests {
			if want := typed[test.ID.String()]; test.Result.Status != want {
				r.Fatalf("%v in %v is %q, want %q (%s)", test.ID, round.Number, test.Result.Status, want, test.Change)
			}
		}
	}
}

// checkExports also finds that renames have left nothing for an update to do.
func (r *release) checkExports() {
	terms := analysis.TermsOf(r.doc().Suite(r.suite).Settings)
	update := must(workflow.Job{}.Update(r.ctx, r.doc(), r.suite, terms, false))
	if kept := update.Count(workflow.Kept); kept != len(update.Changes) {
		r.Fatalf("an update keeps %d of %d tests", kept, len(update.Changes))
	}
	ending := rapid.SampledFrom([]string{"html", "feature", "json", "md", "svg", "tsv"}).Draw(r.T, "export")
	check(workflow.Job{}.Export(r.ctx, r.subject(), filepath.Join(r.folder, "last."+ending)))
}

func TestMixturesOfFeaturesKeepTheirResultsThroughRoundsRenamesAndUndo(t *testing.T) {
	treetest.Check(t, func(rt *rapid.T) {
		doc, settings := treetest.DrawMixture(rt)
		generated, err := workflow.Job{}.Generate(t.Context(), doc, workflow.Request{Settings: settings})
		if err != nil {
			rt.Skip(err) // the tests of each method check these refusals against brute force
		}
		r := &release{
			T: rt, ctx: t.Context(), folder: must(os.MkdirTemp(t.TempDir(), "")), history: edit.NewHistory(doc),
			suite: generated.Suite, typed: map[tree.RoundID]map[string]tree.Status{},
		}
		r.become(generated.Document)
		first := r.handOut()
		r.renameAnyNode("Other")
		r.merge(first[0])
		r.become(must(workflow.Job{}.StartRound(r.ctx, r.doc(), r.suite, "", "")))
		second := r.handOut()
		r.renameAnyNode("Yet another")
		r.merge(slices.Concat(second, first[1:])...)
		r.checkRounds()
		r.checkExports()

		for r.history.UndoLabel() != "" {
			r.history.Undo()
		}
		if diff := cmp.Diff(treetest.Describe(doc), treetest.Describe(r.doc())); diff != "" {
			rt.Fatal(diff)
		}
		for r.history.RedoLabel() != "" {
			r.history.Redo()
		}
		r.checkRounds()
	})
}
