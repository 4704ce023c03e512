package native_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/format/native"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func TestPartsOutputsAndGoalsOpenWhole(t *testing.T) {
	file := readFile(t, "testdata/format2-parts.espalier")
	doc := treetest.Parse(t, file)
	if diff := cmp.Diff(file, encodeAfresh(t, doc)); diff != "" {
		t.Errorf("writing it afresh changes it: %s", diff)
	}
	in, out := doc.Root.At("In/Loop/Free"), doc.Root.At("Out/Loop/Free")
	if got := fmt.Sprint(in.Usage, in.Error, out.Usage, out.Error.Set); got != "0.8 0.1 0.5 false" {
		t.Errorf("the weights are %s", got)
	}
	rules, err := doc.EnabledRules()
	if err != nil || len(rules) != 2 || rules[1].Text != "[Out/Loop/Free] => [Out/Ticket/None]" {
		t.Errorf("%v: the rules are %+v", err, rules)
	}
}

func TestErrorsInPartsAndOutputsHaveAPlaceAndACause(t *testing.T) {
	file := readFile(t, "testdata/format2-parts.espalier")
	doubling := "espalier: 2\ntree: [{composition: Top, use: P40}]\nparts:\n  - {part: P0}\n"
	for i := range 40 {
		doubling += fmt.Sprintf("  - {part: P%d, tree: [{composition: A, use: P%d}, {composition: B, use: P%[2]d}]}\n",
			i+1, i)
	}
	for _, c := range []struct{ old, now, want string }{
		{"use: Lane\n    was", "use: Lame\n    was", `23:10: unknown part "Lame"`},
		{"part: Spare", "part: Lane", `17:5: two parts are named "Lane"`},
		{"classification: Bell\n        classes: [Quiet, Loud]", "{composition: Again, use: Spare}",
			"cannot use itself"},
		{"use: Lane\n    was", "use: Lane\n    tree: []\n    was", "either a use or a tree"},
		{"Loop/Free:", "Loop/Fre:", `29:7: unknown path "Loop/Fre"`},
		{"Loop/Free:", "Loop:", "only classes have weights"},
		{"    use: Lane\n    weights", "    weights", "only a composition that uses a part"},
		{"    output: true\n", "", `give "Light" the key "output: true"`},
		{"- Red", "- {class: Red, usage: 1}",
			`34:9: "Red" is a class of the output "Light", so it cannot have weights`},
		{"when: '[In/Ticket] = Valid'", "when: [In/Ticket]", "put 'single quotes' around"},
		{file, doubling, "more than 20000 nodes"},
	} {
		_, _, err := native.Read(&tree.Node{ID: 1, Kind: tree.Composition}, strings.Replace(file, c.old, c.now, 1), nil)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %s, got %v", c.want, err)
		}
	}
}
