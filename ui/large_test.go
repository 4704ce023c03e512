package ui

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/analysis/listing"
	"espalier/format"
	"espalier/tree"
	"espalier/tree/edit"
)

// largeDocument has 2,000 weighted classes in 500 classifications, 100 rules and 10,000 tests.
func largeDocument() string { return documentOf(500, 100) }

// documentOf has 10,000 tests.
func documentOf(classifications, rules int) string {
	const tests = 10_000
	names := []string{"none", "low", "usual", "high"}
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("espalier: 1\ntree:\n")
	for i := range classifications {
		const line = "  - {classification: Option %d, classes: [none, low, {class: usual, usage: 0.%d}, high]}\n"
		fmt.Fprintf(&text, line, i, 3+i%6)
	}
	text.WriteString("rules:\n")
	for i := range rules {
		fmt.Fprintf(&text, "  - IF Option %d = none THEN Option %d <> high\n", 5*i, 5*i+1)
	}
	text.WriteString("suites:\n  - name: Large\n    tests:\n")
	for i := range tests {
		cells := make([]string, classifications)
		for c := range cells {
			cells[c] = names[random.IntN(len(names))]
			if c%5 == 1 && cells[c-1] == "none" {
				cells[c] = "low"
			}
		}
		fmt.Fprintf(&text, "      - {id: T%d, choices: %s}\n", i+1, strings.Join(cells, "|"))
	}
	return text.String()
}

// paintRasters does the part of a frame that is ours, and that the test driver would leave out.
func (u *user) paintRasters() {
	each(u.view.board, fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if raster, ok := object.(*canvas.Raster); ok {
			raster.Generator(int(raster.Size().Width), int(raster.Size().Height))
		}
	})
}

// BenchmarkLargeDocument times the work on the window's goroutine, while coverage is being
// measured in the background as it would be.
func BenchmarkLargeDocument(b *testing.B) {
	u := newUser(b)
	u.window.Resize(fyne.NewSize(1920, 1000))
	CollectGarbageSooner()
	u.write("large.espalier", largeDocument())
	open := func() {
		u.editor.Open(u.path("large.espalier"), format.Options{}, u.flows.opened)
		for u.editor.Job() != nil {
			(<-u.posted)()
		}
		u.paintRasters()
	}
	b.Run("open", func(b *testing.B) {
		const times = 3
		for range times {
			open()
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/times, "ns/op")
	})
	for _, view := range []struct {
		name string
		show func()
	}{
		{"compact", func() { u.view.board.SetCompact(true) }},
		{"wide", func() { u.view.board.SetCompact(false) }},
		{"sorted and filtered", u.sortAndFilterLargeDocument},
		{"table", func() { u.choose("Table") }},
	} {
		b.Run(view.name, func(b *testing.B) {
			open()
			view.show()
			u.timeLargeDocument(b)
		})
	}
}

func (u *user) sortAndFilterLargeDocument() {
	u.editor.SortBy(listing.ByClassification(u.editor.State().Doc.Root.Children[20].ID))
	if err := u.editor.SetFilter(listing.Filter{Condition: "Option 30 <> none"}); err != nil {
		u.Fatal(err)
	}
}

func (u *user) timeLargeDocument(b *testing.B) {
	classification := func(i int) *tree.Node { return u.editor.State().Doc.Root.Children[i%10] }
	scroll := func(by fyne.Delta) {
		point := fyne.PointEvent{Position: u.spot("Covered").AddXY(200, 60)}
		u.view.board.Scrolled(&fyne.ScrollEvent{PointEvent: point, Scrolled: by})
	}
	var waited time.Duration // for the background, while the window would be free
	// A delete or a move takes three frames: it starts in the background, asks about its effects, and is made.
	undoing := func(change func(i int) edit.Edit) func(int) {
		return func(i int) {
			switch i % 4 {
			case 0:
				u.flows.Restructure(change(i / 4))
			case 1:
				u.waitWhile(func() bool { return u.editor.Job() != nil }, &waited)
			case 2:
				u.typedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
			default:
				u.editor.Undo()
			}
		}
	}
	u.timeSteps(b, &waited, []timedStep{
		{"scroll down", func(int) { scroll(fyne.Delta{DY: -25}) }},
		{"scroll across", func(int) { scroll(fyne.Delta{DX: -25}) }},
		{"minimap", func(i int) {
			size := u.view.board.Size()
			u.view.board.MouseDown(mouseAt(fyne.NewPos(size.Width*float32(i%50)/50, size.Height-5), 0))
			u.view.board.MouseUp(&desktop.MouseEvent{})
		}},
		{"zoom", func(i int) { u.view.board.ZoomBy(i/12%2*2 - 1) }},
		{"fit", func(int) { u.view.board.Fit() }},
		{"select", func(i int) { u.editor.SelectNodes(classification(i).ID) }},
		{"mark", func(i int) {
			u.view.Do(edit.Toggle(*u.editor.Shown().At(i % 1000), classification(i).Children[0].ID))
		}},
		{"add test, undo", func(i int) {
			if i%2 == 0 {
				u.view.Do(edit.AddTest())
			} else {
				u.editor.Undo()
			}
		}},
		{"rename", func(i int) { u.view.Do(edit.Rename(classification(i).ID, fmt.Sprint("Name ", i))) }},
		{"weight", func(i int) {
			class := classification(i).Children[0].ID
			u.view.Do(edit.SetWeights(edit.WeightCell{Class: class, Figure: tree.Usage, Text: fmt.Sprint(i)}))
		}},
		{"add class", func(i int) { u.view.Do(edit.Add(edit.Inside(classification(i)), tree.Class)) }},
		{"delete class, undo", undoing(func(i int) edit.Edit {
			return edit.Delete([]tree.NodeID{classification(i).Children[0].ID})
		})},
		{"delete classification, undo", undoing(func(i int) edit.Edit {
			return edit.Delete([]tree.NodeID{classification(i).ID})
		})},
		{"move classification, undo", undoing(func(i int) edit.Edit {
			return edit.Move([]tree.NodeID{classification(i).ID}, edit.Inside(classification(i + 1).Children[0]))
		})},
	})
}

// waitWhile takes the results of background work, and adds the time in which the window was free to waited.
func (u *user) waitWhile(isBusy func() bool, waited *time.Duration) {
	for isBusy() {
		began := time.Now()
		run := <-u.posted
		*waited += time.Since(began)
		run()
	}
}

// openWithRounds opens a document of 10,000 tests, which have all been run in each of 10 rounds.
func (u *user) openWithRounds() {
	const rounds = 10
	u.drop("rounds.espalier", documentOf(20, 4)+"steps: Set {Option 1} and {Option 2}\n")
	for round := range rounds {
		if round > 0 {
			u.choose("Start the next round…")
			u.press("Start")
		}
		var sheet strings.Builder
		sheet.WriteString("ID,Status,Tester,Date,Comment\n")
		for i, test := range u.editor.Tests() {
			status := tree.Passed
			if i%500 == round {
				status = tree.Failed
			}
			fmt.Fprintf(&sheet, "%s,%s,Ann,2027-01-%02d,Seen on the test system\n", test.ID, status, round+1)
		}
		u.merge(sheet.String())
		u.press("Close")
	}
}

// BenchmarkManyRounds times the work on the window's goroutine for a document with 100,000 runs.
func BenchmarkManyRounds(b *testing.B) {
	u := newUser(b)
	CollectGarbageSooner()
	u.openWithRounds()
	e := u.editor
	var waited time.Duration
	test := func(i int) []tree.TestID { return []tree.TestID{e.Tests()[i%100].ID} }
	classification := func(i int) *tree.Node { return e.State().Doc.Root.Children[i%10] }
	undoing := func(change func(i int)) func(int) {
		return func(i int) {
			if i%2 == 0 {
				change(i)
			} else {
				e.Undo()
			}
		}
	}
	u.timeSteps(b, &waited, []timedStep{
		{"scroll down", func(int) {
			point := fyne.PointEvent{Position: u.spot("Covered").AddXY(200, 60)}
			u.view.board.Scrolled(&fyne.ScrollEvent{PointEvent: point, Scrolled: fyne.Delta{DY: -25}})
		}},
		{"select test", func(i int) { e.SelectTests(test(i)...) }},
		{"add run, undo", undoing(func(int) { u.flows.mark(tree.Blocked) })},
		{"delete run, undo", undoing(func(i int) { u.flows.DeleteRun(e.Round().Runs[i]) })},
		{"show new record", func(i int) {
			old := e.Insights.Record
			began := time.Now()
			u.flows.mark(tree.Statuses[1+i%4])
			waited += time.Since(began)
			u.waitWhile(func() bool { return e.Insights.Record == old }, &waited)
		}},
		{"name test", func(i int) { u.view.Do(edit.NameTests(test(i), fmt.Sprint("Name ", i))) }},
		{"add test, undo", undoing(func(int) { u.view.Do(edit.AddTest()) })},
		{"rename class", func(i int) {
			class, name := classification(i).Children[0].ID, fmt.Sprint("Name ", i)
			if e.State().HasRuns(class) {
				u.view.Do(edit.RenameSameClass(class, name))
			}
		}},
		{"add class, undo", undoing(func(i int) { u.view.Do(edit.Add(edit.Inside(classification(i)), tree.Class)) })},
		{"pick round", func(i int) {
			e.ShowRound(e.Rounds()[i%len(e.Rounds())].RoundID)
			u.waitWhile(func() bool { return e.Job() != nil }, &waited)
		}},
	})
}

type timedStep struct {
	name string
	run  func(i int)
}

// timeSteps reports the mean and the slowest time of each step, both also as processor time.
// A step adds to waited what is not to be counted.
func (u *user) timeSteps(b *testing.B, waited *time.Duration, steps []timedStep) {
	for _, step := range steps {
		b.Run(step.name, func(b *testing.B) {
			u.settle()
			if u.hasDialog() { // the step before has ended at a question
				u.keys("<Escape>")
			}
			u.view.board.ResetZoom()
			runtime.LockOSThread() // as the real window's goroutine is
			defer runtime.UnlockOSThread()
			var slowest, slowestWork, total, totalWork time.Duration
			for i := 0; b.Loop(); i++ {
				began, workBefore := time.Now(), processorTime()
				step.run(i)
				u.paintRasters()
				took := time.Since(began) - *waited
				slowest = max(slowest, took)
				work := min(took, processorTime()-workBefore)
				slowestWork = max(slowestWork, work)
				totalWork += work
				total += took
				*waited = 0
			}
			b.ReportMetric(float64(total.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(float64(totalWork.Microseconds())/1000/float64(b.N), "cpu-ms/op")
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(slowest.Microseconds())/1000, "slowest-ms")
			b.ReportMetric(float64(slowestWork.Microseconds())/1000, "slowest-cpu-ms")
			b.ReportMetric(float64(memory.Sys-memory.HeapReleased)/1e6, "MB")
		})
	}
}
