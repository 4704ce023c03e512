package script_test

import (
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/script"
)

const shop = `espalier: 1
tree:
  - classification: Payment
    classes:
      - {class: Cash, description: exact change, requirements: [R2]}
      - class: Card
        requirements: [R10, R2, R1]
        tree: [{classification: Brand, classes: [{class: Visa, values: ['4111', '4222'], requirements: R1}]}]
  - {classification: Items, classes: [1, 10]}
expected:
  - {when: Items > 5, result: 'A discount on {Items} items'}
  - {when: Payment = Card, result: A receipt}
  - Nothing special
suites:
  - name: S
    tests: [Card | Visa | 10, Card | Visa | 1, Cash | | 1, Cash | |, {choices: Cash | | 10, expected: Typed}]
`

const steps = "steps: |\n  Buy {Items} {{sic}}\n\n  Enter {brand:class} number { Brand }\n" +
	"  Bring {Payment:description}\n  Pay\n"

func worded(t *testing.T, doc *tree.Document) (lines []string) {
	t.Helper()
	s, err := script.New(doc, tree.NewIndex(doc.Root))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range doc.Suites[0].Tests {
		text := s.Steps(test) + " => " + s.Expected(test) + " #" + strings.Join(s.Requirements(test), ",")
		lines = append(lines, strings.ReplaceAll(text, "\n", " / "))
	}
	return lines
}

func TestTestsAreWorded(t *testing.T) {
	want := `1. Buy 10 {sic} / 2. Enter Visa number 4111 / 3. Pay => A discount on 10 items / A receipt #R1,R2,R10
1. Buy 1 {sic} / 2. Enter Visa number 4222 / 3. Pay => A receipt #R1,R2,R10
1. Buy 1 {sic} / 2. Bring exact change / 3. Pay => Nothing special #R2
1. Bring exact change / 2. Pay =>  #R2
1. Buy 10 {sic} / 2. Bring exact change / 3. Pay => Typed #R2`
	if got := strings.Join(worded(t, treetest.Parse(t, shop+steps)), "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
	got := worded(t, treetest.Parse(t, shop))
	if !strings.HasPrefix(got[1], "Brand: 4222 =>") || !strings.HasPrefix(got[2], "Payment: Cash (exact change) =>") {
		t.Errorf("without a template: %q", got)
	}
}

func TestAnyRenameLeavesTheWordingAsItIs(t *testing.T) {
	doc := treetest.Parse(t, shop+steps)
	want := strings.Join(worded(t, doc), "\n")
	for _, name := range append([]string{"Brand", "Payment:class", "a}b", `a\n`, "x/y"}, treetest.AwkwardNames...) {
		renamed, err := edit.Rename(doc.Root.Children[1].ID, name).Apply(edit.NewState(doc))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(worded(t, renamed.Doc), "\n"); got != want {
			t.Errorf("as %q:\n%s", name, got)
		}
	}
}

func TestErrorsHaveTheirPlaceAndCause(t *testing.T) {
	for added, want := range map[string]string{
		"steps: \"a\\n{Itms}\"": `:17:8: in the step template, line 2: ` +
			`unknown classification "Itms"; did you mean "Items"?`,
		"steps: a {Items": "a { is not closed",
	} {
		doc := treetest.Parse(t, shop+added)
		if _, err := script.New(doc, tree.NewIndex(doc.Root)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", added, err)
		}
	}
	doc := treetest.Parse(t, strings.Replace(shop, "= Card", "= Cart", 1))
	_, err := script.New(doc, tree.NewIndex(doc.Root))
	if err == nil || !strings.Contains(err.Error(), ":12:22: in the condition of expected result 2") {
		t.Error(err)
	}
}
