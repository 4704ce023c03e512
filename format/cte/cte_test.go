package cte_test

import (
	_ "embed"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/engine/verify"
	"espalier/format"
	"espalier/testkit/treetest"
	"espalier/tree"
)

//go:embed testdata/shop.cte
var shop string

func TestEveryPartOfAFile(t *testing.T) {
	file := treetest.Import(t, "any name", shop)
	want := treetest.Parse(t, `espalier: 2
name: Checkout
tree:
  - classification: Payment
    classes:
      - {class: Cash, usage: 0.25, cost: 100}
      - class: Credit card
        description: Any <brand>
        tree: [{classification: Items, classes: [Visa, 'Visa #2', (unnamed)]}]
  - {classification: Items, classes: [1, 10, many]}
rules:
  - {name: Few, rule: 'Payment = Credit card NAND (Items = 10 OR NOT [Credit card/Items] = Visa)'}
  - {name: Old, rule: 'Payment = Cash AND [deleted node 20]', enabled: false}
  - {name: Mixed, rule: '[Credit card/Items] LIKE "*" OR Payment = Cash AND Items = 1'}
  - {name: Cheap, rule: 'IF [Items] NOT IN {"many"} THEN Payment = Cash OR [Items] *1.5 < 15'}
  - {name: Words, rule: '[Payment] > 0', enabled: false}
suites:
  - name: Tests
    tests: [{name: Steps, states: [{description: "One\nOpen", choices: '| | many'}]}]
  - name: Smoke / Web
    settings: {strength: 1, weights: usage}
    tests:
      - {name: First, choices: 'Credit card | Visa #2 | 1', status: passed}
      - {name: Second, choices: Cash | |, comment: Not Completed}
`)
	if diff := cmp.Diff(treetest.Describe(want), treetest.Describe(file.Document)); diff != "" {
		t.Error(diff)
	}
	treetest.CheckNotes(t, file,
		"5:1: positions",
		`10:1: " Credit\ncard" is called`,
		`13:1: "Visa" occurs twice`,
		"14:1: a class of",
		`14:25: tags of the type "Owner"`,
		`16:1: the class "Loose" is not attached`,
		`21:1: the test "Second" has two classes of "Payment"`,
		"21:1: marks on c99",
		`21:25: marks of the kind "circle"`,
		`21:86: a test with the result "Not Completed"`,
		"23:1: the steps of a test sequence",
		`28:1: the rule "Mixed" mixes`,
		`30:36: the rule "Cheap" now starts with an IF`,
		`31:1: the rule "Words" is turned off`)
	const account = "Imported any name (CTE XL tree): 3 classifications, 8 classes, " +
		"5 rules, 2 suites, 3 tests, 1 state · see 17 notes" // with the lone cost, and the error in "Words"
	if file.Account != account {
		t.Error(file.Account)
	}
}

func TestTestonaWithoutIDsInItsOwnEncoding(t *testing.T) {
	file := treetest.Import(t, "m.txt", "<?xml version='1.0' encoding='ISO-8859-1'?>"+
		"<TestonaObject><Tree><Composition name='Gr\xf6\xdfe'>"+
		"<Classification name='A'><Class name='x'/><Class name='y'/></Classification>"+
		"</Composition></Tree></TestonaObject>")
	doc := file.Document
	shape := treetest.Shape(doc.Root.Children)
	if file.Kind != format.Testona || doc.Name() != "Größe" || shape != "[A: x y]" || len(file.Notes) > 0 {
		t.Errorf("%+v", file)
	}
}

// letters has the classifications 1 to 8, of which 1 and 2 lie in the composition 12.
func letters(tags string) string {
	var text strings.Builder
	for i, name := range "ABCDEFGH" {
		text.WriteString(map[int]string{0: `<Composition id="c12" name="AB">`, 2: "</Composition>"}[i])
		fmt.Fprintf(&text, `<Classification id="c%d" name="%c">`+
			`<Class id="c%d0" name="x"/><Class name="y"/></Classification>`, i+1, name, i+1)
	}
	return `<CteObject><Tree root="c9"><Composition id="c9" name="Top">` + text.String() +
		"</Composition></Tree>\n" + tags + "</CteObject>"
}

func TestASequenceKeepsItsReturnToTheStartAndItsResults(t *testing.T) {
	step := func(class, result string) string {
		return `<TestStep><Marks true="` + class + `"/><Tag type="TestResult"><Content key="result" value="` +
			result + `"/></Tag></TestStep>`
	}
	steps := step("c10", "Passed") + step("c20", "Failed") + step("c10", "Passed")
	file := treetest.Import(t, "m.cte", letters(`<TestGroup name="All"><TestSequence name="Round trip">`+steps+
		"</TestSequence>\n"+`<TestSequence name="Empty"/></TestGroup>`))
	doc := file.Document
	index := tree.NewIndex(doc.Root)
	var got []string
	for _, test := range doc.LastSuite().Tests {
		for _, state := range test.States {
			got = append(got, test.Name+": "+index.Describe(state.Classes[0]))
		}
	}
	got = append(got, fmt.Sprint(doc.Rounds[0].Runs[0].Result))
	want := []string{"Round trip: A = x", "Round trip: B = x", "Round trip: A = x", "{failed    State 3: Passed 2}"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	treetest.CheckNotes(t, file, "2:23: the steps of a test sequence", `3:1: the test sequence "Empty" has no steps`)
}

func TestGenerationRules(t *testing.T) {
	for rule, want := range map[string]string{
		"threewise(1,2,3,4);":            "threewise(A, B, C, D)",
		"1 * 2 * 3 + 4 + 5*(6*7)*8;":     "A * B * C + D + E * F * G * H",
		"pairwise(12,3,4);":              "pairwise(A * B, C, D)",
		"fourwise(1,2,3,4,5);":           "nwise(4, A, B, C, D, E)",
		"9;":                             "A * B * C * D * E * F * G * H",
		"pairwise(1,2,3) * (4 + 5);":     "pairwise(A, B, C) * (D + E)",
		"pairwise(pairwise(1,2,3),4,5);": "pairwise(pairwise(A, B, C), D, E)",
		"pairwise(1,77);":                "the node 77 is not a classification",
		"prioPairwise(1,2);":             `"prioPairwise" is not supported`,
		"pairwise(1,":                    "ends too early",
	} {
		tag := `<Tag type="TestcaseGeneratorClassic"><Content key="G" value="` + rule + `"/></Tag>`
		file := treetest.Import(t, "m.cte", letters(tag))
		got := file.Document.LastSuite().Settings.Cover
		if got != want && (got != "" || !strings.Contains(file.Notes[0].Message, want)) {
			t.Errorf("%s: got %q and %v", rule, got, file.Notes)
		}
	}
}

func TestErrorsHavePlaceAndCause(t *testing.T) {
	logical := func(rule string) string {
		return letters(`<Tag type="DependencyManagerClassic"><Content key="R" value="` + rule + `"/></Tag>`)
	}
	const start = "<CteObject><Tree>\n"
	looseClass := start + `<Composition name="a"><Class/></Composition></Tree></CteObject>`
	repeatedID := start + `<Composition id="c1"/><Composition id="c1"/></Tree></CteObject>`
	tooDeep := start + strings.Repeat("<Composition>", 100_000)
	tooLarge := start + strings.Repeat("<Composition/>\n", tree.MaxNodes+1) + "</Tree></CteObject>"
	ownEntity := `<!DOCTYPE a [<!ENTITY e "x">]><CteObject><Tree name="&e;"/></CteObject>`
	treetest.CheckRefusals(t, "m.cte", map[string]string{
		logical("1;10 AND 99;"):              `2:38: the rule "R" names the node 99, which is no longer in the tree`,
		logical("1;10 AND;"):                 "2:38: expected a name",
		logical("1;;"):                       "2:38: expected a name",
		"<CteObject/>":                       "1:1: this file has no <Tree>",
		start + "</Tree><Tree/></CteObject>": "2:8: a second tree",
		start + "<Composition":               "2:13: this is not well-formed XML: the file ends too early",
		looseClass:                           "2:23: a class cannot stand directly under",
		repeatedID:                           "2:23: the id c1 occurs twice",
		tooDeep:                              "2:1405: the file nests more than 100 deep",
		tooLarge:                             "20002:1: the tree has more than 20000 nodes",
		ownEntity:                            "1:57: this is not well-formed XML: invalid character entity",
		`<?xml version="1.0"?><batchtest/>`:  "1:1: this XML starts with <batchtest>",
	})
}

func attribute(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a builder does not fail
	return escaped.String()
}

func writeNode(text *strings.Builder, node *tree.Node, name func() string) {
	element := strings.ToUpper(string(node.Kind[:1])) + string(node.Kind[1:])
	fmt.Fprintf(text, `<%s id="c%d" name="%s">`, element, node.ID, attribute(name()))
	for _, child := range node.Children {
		writeNode(text, child, name)
	}
	fmt.Fprintf(text, "</%s>", element)
}

// Whatever the names, however often they repeat, rules and marks go by the ids.
func TestIDsKeepTheirMeaning(t *testing.T) {
	similar := []string{"", "a", "a", "A", "a", " a", "a/a", "/a", "1", "1.0", "AND", "a #2"}
	names := rapid.SampledFrom(append(similar, treetest.AwkwardNames[:20]...))
	treetest.Check(t, func(t *rapid.T) {
		m := treetest.Draw(t)
		var text strings.Builder
		text.WriteString("<CteObject><Tree>")
		writeNode(&text, m.Doc.Root, func() string { return names.Draw(t, "name") })
		text.WriteString("</Tree><TestGroup>")
		tests := m.AllTests()
		tests = tests[:min(len(tests), 40)]
		var classes []tree.NodeID
		for _, test := range tests {
			text.WriteString(`<TestCase><Marks true="`)
			for _, class := range test {
				classes = append(classes, class.ID)
				if class.IsLeaf() {
					fmt.Fprintf(&text, "c%d ", class.ID)
				}
			}
			text.WriteString(`"/></TestCase>`)
		}
		slices.Sort(classes)
		a := rapid.SampledFrom(classes).Draw(t, "a")
		b := rapid.SampledFrom(classes).Draw(t, "b")
		c := rapid.SampledFrom(classes).Draw(t, "c")
		fmt.Fprintf(&text, `</TestGroup><Tag type="DependencyManagerClassic">`+
			`<Content key="R" value="1;%d NAND (%d OR NOT %d);"/></Tag></CteObject>`, a, b, c)

		doc := treetest.Import(t, "m.cte", text.String()).Document
		checker := verify.NewChecker(doc, tree.NewIndex(doc.Root))
		for i, choices := range tests {
			test := choices.Test()
			imported := doc.Suites[0].Tests[i]
			verdict := checker.Judge(imported)
			breaks := test.Has(a) && (test.Has(b) || !test.Has(c))
			if !slices.Equal(imported.Classes, test.Classes) || verdict.Unfinished ||
				(verdict.Violation != "") != breaks || doc.Rules[0].Err != nil {
				t.Fatalf("test %d: %+v\n%s", i, verdict, treetest.Describe(doc))
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(shop)
	f.Add(letters(`<Tag type="TestcaseGeneratorClassic"><Content key="G" value="threewise(12,3,4*5)+6*(7)"/></Tag>`))
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := format.Read("m.cte", []byte(text), format.Options{}); err == nil && file.Kind == format.CTE {
			treetest.CheckReopens(t, file.Document)
		}
	})
}
