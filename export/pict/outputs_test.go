package pict_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/export/pict"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/rule"
	"espalier/tree/script"
)

func drawCondition(t *rapid.T, depth int, atoms ...string) string {
	if depth == 0 {
		return rapid.SampledFrom(atoms).Draw(t, "atom")
	}
	part := func() string { return drawCondition(t, rapid.IntRange(0, depth-1).Draw(t, "depth"), atoms...) }
	forms := []string{
		"COUNT(%s, %s, %s) <= 1", "COUNT(%s, %s, %s) = 2", "A + COUNT(%s, %s) > 2 * COUNT(%s)", "(%s AND %s OR %s)",
	}
	return fmt.Sprintf(rapid.SampledFrom(forms).Draw(t, "form"), part(), part(), part())
}

// expectedByInputs tries every choice of the inputs, and lists the expected result of each valid one.
func expectedByInputs(t *rapid.T, doc *tree.Document) (expected []string) {
	index := tree.NewIndex(doc.Root)
	words, scriptErr := script.New(doc, index)
	rules, err := doc.EnabledRules()
	if err != nil || scriptErr != nil {
		t.Fatal(err, scriptErr)
	}
	var all rule.Logic
	for _, r := range rules {
		all.Terms = append(all.Terms, r.Expr)
	}
	var try func(test tree.Test, names string)
	try = func(test tree.Test, names string) {
		if chosen := len(test.Classes); chosen < len(index.Classifications()) {
			for _, class := range index.Classifications()[chosen].Children {
				try(tree.Test{Classes: append(slices.Clip(test.Classes), class.ID)}, names+class.Name+" ")
			}
		} else if tree.NewChoices(index).Meets(test, []rule.Expr{all})[0] == rule.True {
			slices.Sort(test.Classes)
			expected = append(expected, names+words.Derived(test))
		}
	}
	try(tree.Test{}, "")
	return expected
}

func TestCountsOutputsAndPartsKeepTheirMeaning(t *testing.T) {
	inputs := []string{"A = 1", "A > 1", "[Left/On] = yes", "[Right/On] = no", "[Right/Level] = 2"}
	all := append([]string{"First = 10", "First * A > 20", "First <> 20"}, inputs...)
	treetest.Check(t, func(t *rapid.T) {
		doc := treetest.Parse(t, fmt.Sprintf(`espalier: 2
parts:
  - part: Switch
    tree: [{classification: On, classes: [yes, no]}, {classification: Level, classes: [1, 2]}]
    rules: [On = no => Level = 1]
tree:
  - {classification: A, classes: [1, 2, 3]}
  - {composition: Left, use: Switch}
  - {composition: Right, use: Switch}
  - {classification: First, output: true, classes: [{class: 10, when: '%s'}, {class: 20, when: '%s'}, 30]}
  - {classification: Second, output: true, classes: [{class: red, when: '%s'}, green]}
rules: ['A = 3 OR %s']
`, drawCondition(t, 1, inputs...), drawCondition(t, 0, inputs...), drawCondition(t, 1, all...),
			drawCondition(t, 2, inputs...)))
		text, _ := export(t, doc)
		again := treetest.Import(t, "m.pict", text).Document
		if diff := cmp.Diff(expectedByInputs(t, doc), expectedByInputs(t, again)); diff != "" {
			t.Fatalf("%s\n%s", diff, text)
		}
	})
}

func TestAnOutputWithoutAClassIsNotApplicable(t *testing.T) {
	text, _ := export(t, treetest.Parse(t, `espalier: 2
tree:
  - {classification: A, classes: [1, 2]}
  - {classification: Lamp, output: true, classes: [{class: lit, when: A = 1}]}
expected: [{when: Lamp = lit, result: Bright}, Dark]
`))
	for _, want := range []string{
		"$Lamp: lit, n/a", `IF [A] = 2 THEN [$Lamp] = "n/a";`, `IF [A] = 1 THEN [$Result] = "Bright";`,
	} {
		if !slices.Contains(strings.Split(text, "\n"), want) {
			t.Errorf("no %s in:\n%s", want, text)
		}
	}
}

func TestALongCountStaysSmallOrIsRefused(t *testing.T) {
	var model string
	var conditions []string
	for i := range 50 {
		model += fmt.Sprintf("F%d: 0, 1\n", i)
		conditions = append(conditions, fmt.Sprintf("[F%d] = 1", i))
	}
	model += "IF [F0] >= 0 THEN COUNT(" + strings.Join(conditions, ", ") + ")"
	if text, _ := export(t, treetest.Import(t, "m.pict", model+" <= 1;").Document); strings.Count(text, "[") > 5000 {
		t.Errorf("%d comparisons", strings.Count(text, "["))
	}
	_, err := pict.Write(&strings.Builder{}, treetest.Import(t, "m.pict", model+" = 25;").Document)
	if err == nil || !strings.Contains(err.Error(), "PICT has no arithmetic, COUNT or XOR") {
		t.Errorf("got %.300v", err)
	}
}
