package tree_test

import (
	"fmt"
	"strings"
	"testing"

	"espalier/testkit/treetest"
)

func TestWeightsWithoutEffectAreExplained(t *testing.T) {
	for classes, want := range map[string]string{
		"{class: a, error: 0.8}, b":                         `same by error: the only error is 0.8, on "a"`,
		"{class: a, cost: 5}, {class: b, cost: 5}, c":       `same by cost: the only cost is 5, on "a"`,
		"{class: a, usage: 100%}, b":                        `all classes of "A" weigh the same: the only usage is 1`,
		"{class: a, usage: 0.5}, {class: b, usage: 0.5}, c": `all classes of "A" weigh the same`,

		"{class: a, usage: 0.8}, b":                         "",
		"{class: a, usage: 5}, {class: b, usage: 1}, c":     "",
		"{class: a, error: 0.8}, {class: b, error: 0.1}, c": "",
		"{class: a, error: 0.8}, {class: b, error: 0.8}":    "",

		"{class: a, cost: 1, tree: [{classification: B, classes: [x, y]}]}": "",
	} {
		doc := treetest.Parse(t, fmt.Sprintf("espalier: 2\ntree: [{classification: A, classes: [%s]}]", classes))
		warnings := doc.Warnings()
		if want == "" && len(warnings) > 0 ||
			want != "" && (len(warnings) != 1 || !strings.Contains(warnings[0].Message, want)) {
			t.Errorf("%s: got %v, want %s", classes, warnings, want)
		}
	}
}
