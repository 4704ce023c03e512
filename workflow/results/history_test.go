package results_test

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/format"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
	"espalier/workflow"
	"espalier/workflow/results"
)

// TestRandomHistories plays what a test lead and some testers may do, and checks the document after each step:
//
//  1. Whatever a tester typed is in the document after a merge, or is listed as left out.
//  2. The order and the grouping of merges do not matter, nor how often a sheet is merged.
//  3. An export replaces a table only if the document holds every entry in it.
//  4. Each test has the status that the model gives it, and coverage has exactly what was really run.
//  5. A finished round keeps its figures.
func TestRandomHistories(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		defer func() { check(os.RemoveAll(w.folder)) }()
		t.Repeat(map[string]func(*rapid.T){
			"":                 w.checkAll,
			"export":           w.export,
			"export and merge": func(t *rapid.T) { w.export(t); w.mergePapers(t, w.papers[len(w.papers)-1:]) },
			"export over":      w.exportOver,
			"fill in":          w.fillIn,
			"copy":             w.copyPaper,
			"rearrange":        w.rearrange,
			"merge":            w.merge,
			"edit":             w.editTree,
			"edit and update":  func(t *rapid.T) { w.editTree(t); w.update(t) },
			"manage":           w.manage,
		})
		w.mergePapers(t, w.papers)
		w.checkAll(t)
	})
}

// world has a document, the sheets that are out, and what the model knows.
type world struct {
	ctx    context.Context //nolint:containedctx // it lasts for one history
	job    workflow.Job
	folder string
	// checked is the document that was last compared with the model.
	doc, checked *tree.Document
	papers       []*paper
	clock        time.Time
	// texts counts the names and texts so far, and edits the changes to the tree and the suites.
	texts, edits int

	spec
	ledger
	// everNamed has the classes under each name that they ever had, without their values and expected results.
	everNamed map[string]class
	finished  []*finishedRound
}

type finishedRound struct {
	id tree.RoundID
	spec
	// figures are those at its end, or after the last change of its runs.
	figures string
	runs    []*run
}

var (
	pauses  = []time.Duration{24 * time.Hour, time.Hour, 0}
	quickly = tree.Settings{Method: tree.Smallest, Effort: tree.Quick, Weights: tree.Unweighted}
)

func newWorld(t *rapid.T) *world {
	w := &world{
		ctx:       t.Context(),
		folder:    must(os.MkdirTemp("", "espalier-history")),
		doc:       edit.Blank("Random"),
		clock:     time.Date(2027, time.January, 4, 9, 30, 0, 0, time.UTC),
		spec:      spec{classes: map[string]class{}},
		everNamed: map[string]class{},
	}
	w.edited(t, (*draft).plant)
	w.doc = must(w.job.Generate(w.ctx, w.doc, workflow.Request{Settings: quickly})).Document
	w.export(t)
	return w
}

func oneIn(t *rapid.T, n int, label string) bool { return rapid.IntRange(1, n).Draw(t, label) == n }

func placeIn[T any](t *rapid.T, list []T, label string) int {
	return rapid.IntRange(0, len(list)-1).Draw(t, label)
}

// fresh returns a text that was never used before.
func (w *world) fresh(stem string) string {
	w.texts++
	return fmt.Sprint(stem, w.texts)
}

func (w *world) anySuite(t *rapid.T) tree.Fingerprint {
	return w.doc.Suites[placeIn(t, w.doc.Suites, "suite")].Fingerprint
}

func (w *world) currentRound(suite tree.Fingerprint) tree.RoundID {
	id := tree.RoundID{Suite: suite, Number: 1}
	for _, round := range w.finished {
		if round.id.Suite == suite {
			id.Number++
		}
	}
	return id
}

func (w *world) manage(t *rapid.T) {
	steps := []func(*rapid.T){w.reopen, w.startRound, w.update, w.deleteRun, w.generate}
	steps[placeIn(t, steps, "step")](t)
}

func (w *world) update(t *rapid.T) {
	t.Logf("update")
	w.doc = must(w.job.Update(w.ctx, w.doc, w.anySuite(t), analysis.Terms{}, false)).Document
	w.edits++
}

func (w *world) generate(t *rapid.T) {
	t.Logf("generate")
	request := workflow.Request{Settings: quickly, Keep: w.doc.Suite(w.anySuite(t)).Tests}
	w.doc = must(w.job.Generate(w.ctx, w.doc, request)).Document
	w.edits++
}

func (w *world) startRound(t *rapid.T) {
	id := w.currentRound(w.anySuite(t))
	t.Logf("finish %v", id)
	w.finished = append(w.finished, &finishedRound{id, w.clone(), figuresOf(w.inspect(id)), w.runsOfRound(id)})
	w.doc = must(w.job.StartRound(w.ctx, w.doc, id.Suite, "", ""))
	w.edits++
}

func (w *world) runsOfRound(id tree.RoundID) []*run {
	return slices.DeleteFunc(slices.Clone(w.runs), func(r *run) bool { return r.round != id })
}

func (w *world) reopen(*rapid.T) {
	path := filepath.Join(w.folder, "random.espalier")
	check(w.job.Save(w.ctx, w.doc, path))
	w.doc = must(w.job.Open(w.ctx, path, format.Options{})).Document
}

// deleteRun takes one that its cells tell from all others.
func (w *world) deleteRun(t *rapid.T) {
	if len(w.runs) == 0 {
		return
	}
	at := placeIn(t, w.runs, "run")
	r := w.runs[at]
	ids := storedRuns(w.doc)[r.String()]
	if !r.hasFingerprint || r.cells == (cells{status: r.status, date: r.date}) || len(ids) > 1 {
		return
	}
	t.Logf("deleted %s", r)
	w.doc = must(edit.DeleteRun(ids[0]).Apply(edit.NewState(w.doc))).Doc
	w.runs = slices.Delete(w.runs, at, at+1)
	w.deleted = append(w.deleted, r)
}

func (r *run) String() string { return fmt.Sprintf("%v %s %q", r.round, r.test, r.cells) }

// storedRuns returns the IDs of a document's runs, by what they say.
func storedRuns(doc *tree.Document) map[string][]tree.RunID {
	stored := map[string][]tree.RunID{}
	for _, round := range doc.Rounds {
		for _, own := range round.Runs {
			texts := map[string]string{
				"Status": own.Status.Title(), "Tester": own.Tester, "Date": own.Date,
				"Defect": own.Defect, "Comment": own.Comment,
			}
			for _, cell := range own.Extra {
				texts[cell.Header] = cell.Text
			}
			r := run{handout: handout{round: round.RoundID, test: own.Test}, cells: line{texts: texts}.cells()}
			stored[r.String()] = append(stored[r.String()], own.ID)
		}
	}
	return stored
}

func (w *world) merge(t *rapid.T) {
	var papers []*paper
	for range rapid.IntRange(1, 4).Draw(t, "sheets") {
		papers = append(papers, w.anyPaper(t))
	}
	w.mergePapers(t, papers)
}

// merged merges the papers of each suite together, as far as they follow each other.
func (w *world) merged(doc *tree.Document, papers ...*paper) (_ *tree.Document, leftOut []tree.Problem) {
	for len(papers) > 0 {
		target := results.Target{Round: tree.RoundID{Suite: papers[0].suite}, IsFixed: true}
		var paths []string
		for ; len(papers) > 0 && papers[0].suite == target.Round.Suite; papers = papers[1:] {
			paths = append(paths, papers[0].path)
		}
		m := must(w.job.Merge(w.ctx, doc, target, "", paths...))
		doc, leftOut = m.Document, append(leftOut, m.LeftOut...)
	}
	return doc, leftOut
}

func (w *world) mergePapers(t *rapid.T, papers []*paper) {
	doc, leftOut := w.merged(w.doc, papers...)
	stored := storedRuns(doc)
	missing := 0
	for _, p := range papers {
		t.Logf("merged %s", filepath.Base(p.path))
		for _, r := range w.runsIn(p) {
			// A test that was removed can come back only with a whole row.
			isSame := func(other *run) bool { return other.String() == r.String() }
			isNew := len(stored[r.String()]) == 0 && !slices.ContainsFunc(w.deleted, isSame)
			if !w.hasTest(r) && isNew && (!r.hasFingerprint || !r.showsClasses) {
				missing++
			} else {
				w.add(r)
				w.noteBetterCopy(r)
			}
		}
	}
	if missing > len(leftOut) || len(leftOut) > 0 && !slices.ContainsFunc(papers, w.hasRemovedTest) {
		t.Fatalf("%d runs cannot be merged, and these are listed: %q", missing, messagesOf(leftOut))
	}
	if len(leftOut) == 0 {
		w.checkOtherOrder(t, papers, doc)
	}
	w.doc = doc
}

// noteBetterCopy lets a finished round change if a run that came without its classes now comes with them.
func (w *world) noteBetterCopy(r *run) {
	isWorseCopy := func(known *run) bool { return r.showsClasses && !known.showsClasses && known.cells == r.cells }
	for _, round := range w.finished {
		if round.id == r.round && slices.ContainsFunc(w.runsOf(r.round, r.test), isWorseCopy) {
			round.runs = nil
		}
	}
}

func (w *world) hasTest(r *run) bool {
	return slices.Contains(tree.IDsOf(must(results.AsOf(w.doc, r.round)).Suite(r.round.Suite).Tests), r.test)
}

func (w *world) hasRemovedTest(p *paper) bool {
	return slices.ContainsFunc(w.runsIn(p), func(r *run) bool { return !w.hasTest(r) })
}

// checkOtherOrder merges the papers one by one, in another order, and some of them twice.
func (w *world) checkOtherOrder(t *rapid.T, papers []*paper, want *tree.Document) {
	doc := w.doc
	for _, p := range slices.Concat(rapid.Permutation(papers).Draw(t, "order"), papers[:1]) {
		var leftOut []tree.Problem
		doc, leftOut = w.merged(doc, p)
		if len(leftOut) > 0 && w.hasRemovedTest(p) {
			return // its test comes back only with a later sheet
		}
	}
	if diff := cmp.Diff(storedRuns(want), storedRuns(doc), byNumber); diff != "" {
		t.Fatalf("another order gives other runs: %s", diff)
	}
	// A removed test that was handed out in two versions comes back as the one that is merged first.
	if slices.ContainsFunc(papers, w.hasRemovedTest) {
		return
	}
	if diff := cmp.Diff(statusesOf(want), statusesOf(doc)); diff != "" {
		t.Logf("the runs differ in: %s", cmp.Diff(want.Rounds, doc.Rounds))
		t.Fatalf("another order gives other statuses: %s", diff)
	}
}

// byNumber ignores IDs, as two rows without a fingerprint may give the same run under two of them.
var byNumber = cmp.Comparer(func(a, b []tree.RunID) bool { return len(a) == len(b) })

func statusesOf(doc *tree.Document) map[string]string {
	statuses := map[string]string{}
	for _, round := range doc.Rounds {
		for _, test := range recordOf(doc, round.RoundID).Tests {
			statuses[fmt.Sprint(round.RoundID, test.ID)] = fmt.Sprint(test.Result.Status, " with ", test.Classes)
		}
	}
	return statuses
}

func (w *world) exportOver(t *rapid.T) {
	old := w.anyPaper(t)
	before := must(os.ReadFile(old.path))
	isSafe, isMerged := true, slices.Contains(old.headers, "Fingerprint")
	for _, r := range w.runsIn(old) {
		isSafe = isSafe && slices.ContainsFunc(slices.Concat(w.runs, w.deleted), func(held *run) bool {
			return held.test == r.test && held.cells == r.cells && (held.round == r.round || !r.hasFingerprint)
		})
		isMerged = isMerged && !(&ledger{slices.Clone(w.runs), w.deleted}).add(r)
	}
	p, err := w.handOut(w.anySuite(t), old.path)
	t.Logf("exported over %s: %v", filepath.Base(old.path), err)
	switch {
	case err == nil && !isSafe:
		t.Fatalf("the export has replaced results that the document lacks:\n%s", before)
	case err == nil:
		*old = *p
	case isMerged:
		t.Fatal("the export was refused, though the document holds all of the sheet")
	case !bytes.Equal(before, must(os.ReadFile(old.path))):
		t.Fatal("the export was refused, but has changed the file")
	}
}

func (w *world) inspect(id tree.RoundID) *analysis.Inspection {
	view := must(results.AsOf(w.doc, id))
	return must(w.job.Inspect(w.ctx, view, view.Suite(id.Suite), analysis.Terms{Strength: 2, Weights: tree.Unweighted}))
}

func figuresOf(in *analysis.Inspection) string {
	return in.Coverage.Summary() + "\n" + in.Progress.Summary()
}

func (w *world) checkAll(t *rapid.T) {
	if w.doc == w.checked {
		return
	}
	w.checked = w.doc
	typed := map[string]bool{}
	for _, r := range w.runs {
		typed[r.String()] = true
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(typed)), slices.Sorted(maps.Keys(storedRuns(w.doc)))); diff != "" {
		t.Fatalf("the document's runs (+) are not those that were typed (-): %s", diff)
	}
	for _, suite := range w.doc.Suites {
		id := w.currentRound(suite.Fingerprint)
		w.checkRound(t, id, w.spec, w.inspect(id))
	}
	for _, round := range w.finished {
		in := w.inspect(round.id)
		w.checkRound(t, round.id, round.spec, in)
		if now := w.runsOfRound(round.id); !slices.Equal(now, round.runs) {
			round.runs, round.figures = now, figuresOf(in)
		}
		if figuresOf(in) != round.figures {
			t.Fatalf("%v had\n%s\nand now has\n%s", round.id, round.figures, figuresOf(in))
		}
	}
}

func (w *world) checkRound(t *rapid.T, id tree.RoundID, s spec, in *analysis.Inspection) {
	var standings []standing
	for i, test := range in.Suite.Tests {
		want := s.standingOf(s.classesOf(in.Index, test.Classes), w.runsOf(id, test.ID))
		got := in.Tests[i]
		status := strings.TrimPrefix(got.Result.Status.Title(), "Not run")
		isPossible := slices.ContainsFunc(want.fitting, func(r *run) bool { return r.status == status })
		isRight := status == want.status && want.isConflict == (len(got.Conflict) > 0) &&
			want.isOutdated == (len(got.Outdated) > 0)
		if !isRight && (want.isSure || !isPossible && status != want.status) {
			w.explain(t, id, s.classesOf(in.Index, test.Classes), got)
			t.Fatalf("%s in %v is %q (conflict: %t, change: %q), want %q from %v",
				test.ID, id, status, len(got.Conflict) > 0, got.Change, want.status, want.fitting)
		}
		want.status = status
		standings = append(standings, want)
	}
	checkCoverage(t, s, in, standings, in.Progress.Executed, "Passed", "Failed")
	checkCoverage(t, s, in, standings, in.Progress.Passed, "Passed")
}

// explain logs a test's runs, as the model and the document have them.
func (w *world) explain(t *rapid.T, id tree.RoundID, classes map[string]class, test runs.Test) {
	t.Logf("the test has %v", classes)
	for _, r := range w.runsOf(id, test.ID) {
		t.Logf("model: %q ran %v %s, after %d; fingerprint, classes, late: %t %t %t",
			r.cells, r.classes, r.steps, len(r.after), r.hasFingerprint, r.showsClasses, r.isLate)
	}
	for _, r := range test.Runs {
		t.Logf("document: %v %v, after %d", r.Result, *r.Version, len(r.After))
	}
}

// checkCoverage counts the combinations that were run. If several latest runs of a test agree, any of them may count.
func checkCoverage(
	t *rapid.T, s spec, in *analysis.Inspection, standings []standing, share float64, statuses ...string,
) {
	least, most := 0, 0
	for number := range in.Targets.Wanted.Range(0, in.Targets.Size()) {
		var ids []tree.NodeID
		for _, leaf := range in.Targets.Tuple(number) {
			ids = append(ids, in.Targets.Space.Class(leaf))
		}
		combination := s.classesOf(in.Index, ids)
		isSure, isPossible := false, false
		for i, test := range in.Suite.Tests {
			st := standings[i]
			if in.IsInvalid(test.ID) || !slices.Contains(statuses, st.status) {
				continue
			}
			classes := s.classesOf(in.Index, test.Classes)
			covers := func(r *run) bool { return r.status == st.status && r.covers(combination, classes) }
			misses := func(r *run) bool { return r.status == st.status && !covers(r) }
			isPossible = isPossible || slices.ContainsFunc(st.fitting, covers)
			isSure = isSure || slices.ContainsFunc(st.sure, covers) && !slices.ContainsFunc(st.fitting, misses)
		}
		if isSure {
			least++
		}
		if isPossible {
			most++
		}
	}
	if got := int(math.Round(share * float64(in.Targets.Count))); got < least || got > most {
		t.Fatalf("%v tests of %v cover %d combinations, but %d to %d were run",
			statuses, in.Round.RoundID, got, least, most)
	}
}
