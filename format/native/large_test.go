package native_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"espalier/format"
	"espalier/testkit/treetest"
	"espalier/tree"
)

const largeTests, largeRounds = 10_000, 10

// largeModel has steps that name ten classifications.
func largeModel(classifications int) string {
	var text strings.Builder
	text.WriteString("espalier: 2\ntree:\n")
	for i := range classifications {
		fmt.Fprintf(&text, "  - {classification: Parameter %d, classes: [value0, value1, value2, value3]}\n", i)
	}
	text.WriteString("expected: [It works.]\nsteps: |-\n")
	for i := range 10 {
		fmt.Fprintf(&text, "  Set parameter %d to {Parameter %[1]d}.\n", i)
	}
	text.WriteString("suites:\n  - name: Large\n    tests:\n")
	random := rand.New(rand.NewPCG(1, 1))
	cells := make([]string, classifications)
	for id := range largeTests {
		for i := range cells {
			cells[i] = fmt.Sprint("value", random.IntN(4))
		}
		fmt.Fprintf(&text, "      - {id: T%d, choices: %s}\n", id+1, strings.Join(cells, "|"))
	}
	return text.String()
}

func withAllPassed(doc *tree.Document) *tree.Document {
	places := make([]int, largeTests)
	for i := range places {
		places[i] = i
	}
	return withResult(doc, tree.Result{Status: tree.Passed, Tester: "Ann Smith", Date: "2027-01-05"}, places...)
}

// writeLargeDocument gives each finished round a frozen text of its own.
func writeLargeDocument(b *testing.B, classifications int) (path string) {
	doc := withAllPassed(treetest.Parse(b, largeModel(classifications)))
	suite := doc.Suites[0].Fingerprint
	for range largeRounds - 1 {
		round := doc.CurrentRound(suite)
		round.Frozen = freeze(b, doc, suite)
		doc = doc.WithRound(round).WithRound(tree.Round{RoundID: tree.RoundID{Suite: suite, Number: round.Number + 1}})
		doc.Duration += time.Minute
		doc = withAllPassed(doc)
	}
	path = filepath.Join(b.TempDir(), "large.espalier")
	if err := os.WriteFile(path, []byte(encode(b, doc)), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

func open(b *testing.B, path string) *tree.Document {
	file, err := format.Open(path, format.Options{})
	if err != nil {
		b.Fatal(err)
	}
	return file.Document
}

// peakMemory returns the most megabytes that the program takes from the system while it does some work.
func peakMemory(work func()) float64 {
	debug.FreeOSMemory()
	done := make(chan struct{})
	go func() {
		work()
		close(done)
	}()
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	var peak uint64
	for isDone := false; !isDone; {
		select {
		case <-done:
			isDone = true
		case <-time.After(time.Millisecond):
		}
		metrics.Read(samples)
		peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
	}
	return float64(peak) / 1e6
}

func BenchmarkTenRoundsOfTenThousandTests(b *testing.B) {
	for _, classifications := range []int{20, 100} {
		path := writeLargeDocument(b, classifications)
		b.Run(fmt.Sprint("open/", classifications), func(b *testing.B) {
			for b.Loop() {
				open(b, path)
			}
			b.ReportMetric(peakMemory(func() { _, _ = format.Open(path, format.Options{}) }), "peak-MB")
		})
		b.Run(fmt.Sprint("save/", classifications), func(b *testing.B) {
			doc := withAllPassed(open(b, path))
			size := 0
			for b.Loop() {
				size = len(encode(b, doc))
			}
			b.ReportMetric(float64(size)/1e6, "file-MB")
		})
	}
}
