package workflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"espalier/analysis"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// withSetups returns a tree whose first classifications take so many minutes to change. A test takes five.
func withSetups(t treetest.Fataler, sizes, minutes []int) *tree.Document {
	var text strings.Builder
	text.WriteString("espalier: 2\nduration: 5m\ntree:\n")
	for i, size := range sizes {
		classes := strings.Join(strings.Split("abcdef"[:size], ""), ", ")
		fmt.Fprintf(&text, "  - {classification: P%d, classes: [%s]", i, classes)
		if i < len(minutes) {
			fmt.Fprintf(&text, ", setup: %dm", minutes[i])
		}
		text.WriteString("}\n")
	}
	return treetest.Parse(t, text.String())
}

// BenchmarkSetups reports the minutes that a pairwise suite takes, and those of one made without a look at set-ups.
func BenchmarkSetups(b *testing.B) {
	for _, c := range []struct{ sizes, minutes []int }{
		{[]int{3, 3, 3, 2, 3, 4, 3}, []int{30, 30, 30, 30}},
		{slices.Repeat([]int{3}, 10), slices.Repeat([]int{10}, 10)},
		{[]int{5, 4, 3, 4, 4, 3, 3, 3, 2, 2, 5, 2}, []int{60, 20, 10}},
		{slices.Concat([]int{6, 5, 4, 4, 3}, slices.Repeat([]int{4, 3, 2}, 15)), []int{45, 30, 20, 10, 5}},
	} {
		b.Run(fmt.Sprint(len(c.sizes), " classifications"), func(b *testing.B) {
			doc := withSetups(b, c.sizes, c.minutes)
			_, plain := generate(b, withSetups(b, c.sizes, nil), tree.Settings{Seed: 1})
			var tests []tree.Test
			for b.Loop() {
				_, tests = generate(b, doc, tree.Settings{Seed: 1})
			}
			b.ReportMetric(analysis.TimeOf(doc, tests).Total().Minutes(), "minutes")
			b.ReportMetric(float64(len(tests)), "tests")
			b.ReportMetric(analysis.TimeOf(doc, plain).Total().Minutes(), "plain-minutes")
		})
	}
}
