package native_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/format"
	"espalier/format/native"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func encode(t treetest.Fataler, doc *tree.Document) string {
	t.Helper()
	text, err := native.Encode(doc)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return text
}

func TestSaveAndOpenLosesNothing(t *testing.T) {
	awkwardRunes := rapid.RuneFrom([]rune("a1 \t\n\r|\\:#'\"é\u00a0\u2028\u0085\x01"))
	anyText := rapid.OneOf(rapid.SampledFrom(treetest.AwkwardNames), rapid.StringOfN(awkwardRunes, 0, 6, -1))
	isName := func(s string) bool { return strings.TrimSpace(s) != "" }
	treetest.Check(t, func(t *rapid.T) {
		m := treetest.Draw(t)
		doc := m.Doc
		if rapid.Bool().Draw(t, "awkward names") {
			doc.Rules = nil
			for parent := range doc.Root.All() {
				count := len(parent.Children)
				names := rapid.SliceOfNDistinct(anyText.Filter(isName), count, count, rapid.ID).Draw(t, "names")
				for i, name := range names {
					parent.Children[i].Name, parent.Children[i].Description = name, anyText.Draw(t, "description")
					if parent.Children[i].Kind != tree.Composition {
						parent.Children[i].Was = rapid.SliceOfN(anyText.Filter(isName), 0, 2).Draw(t, "was")
					}
				}
			}
		}
		suite := tree.Suite{
			Name:     anyText.Filter(isName).Draw(t, "suite"),
			Settings: tree.Settings{Method: tree.PPC, Strength: 3, Coverage: 99.5},
		}
		if rapid.Bool().Draw(t, "extra column") {
			suite.Columns = []tree.Column{{Extra: anyText.Draw(t, "header")}}
		}
		all := m.AllTests()
		for _, choices := range all[:min(len(all), 5)] {
			test := choices.Test()
			test.Name = anyText.Draw(t, "test name")
			test.IsFollowUp = rapid.Bool().Draw(t, "follow-up")
			test.IsGenerated = rapid.Bool().Draw(t, "generated")
			test.Expected = anyText.Draw(t, "expected")
			test.Pinned = rapid.Bool().Draw(t, "pinned")
			if suite.Columns != nil {
				test.Extra = []string{anyText.Draw(t, "extra")}
			}
			suite.Tests = append(suite.Tests, test)
		}
		doc = withRandomRounds(t, doc.WithSuite(suite), anyText)
		saved := encode(t, doc)
		opened := treetest.Parse(t, saved)
		diff := difference(doc, opened)
		if diff != "" || opened.LastTest != doc.LastTest {
			t.Fatalf("%s\n%s", diff, saved)
		}
		opened.Source = nil
		if encode(t, opened) != saved {
			t.Fatalf("saving again gives other bytes:\n%s", cmp.Diff(saved, encode(t, opened)))
		}
	})
}

func TestAWideSuiteSurvivesWithoutSpaces(t *testing.T) {
	var table strings.Builder
	for _, cell := range []string{"P%d", "", "v%d"} {
		for i := range 40 {
			table.WriteString(strings.ReplaceAll(cell, "%d", fmt.Sprint(i)) + "\t")
		}
		table.WriteString(map[string]string{"P%d": "Comment", "": " padded "}[cell] + "\n")
	}
	doc := treetest.Parse(t, table.String()+strings.Repeat("x\t", 40)+" a|b \n")
	saved := encode(t, doc)
	diff := cmp.Diff(treetest.Describe(doc), treetest.Describe(treetest.Parse(t, saved)))
	if diff != "" || !strings.Contains(saved, "v0|v1") {
		t.Errorf("%s\n%s", diff, saved)
	}
}

const commented = `# c1 at the top

# c2 above the version
espalier: 1   # c3
name: Shop    # c4

# c5 above the tree
tree:         # c6
    # c7
    -   classification: Payment  # c8
        # c9
        classes:  # c10
            - Cash   # c11
            # c12
            - class: Card # c13
              usage: 0.7  # c14
              invalid: false # c15
              # c16 below a key

            - {class: Gift, cost: 5} # c17
            - class: Plain # c18
    -   classification: Items
        classes: [1, 2] # c19
    -   classification: Size
        classes: [
          S, # c20
          L  # c21
        ]
# c22
rules:
    - Cash => Items = 1 # c23
    # c24
    - rule: | # c25
        IF Card
        THEN Items = 2
      enabled: true # c26
suites:
    - name: Smoke # c27
      columns: [Payment, Items] # c28
      tests:
          # c29
          - Cash | 1 # c30
          - {id: T7, choices: Card | 2} # c31
          # c32
# c33 above the rounds
rounds: # c34
    # c35
    - suite: S0123456789ab # c36
      id: R1 # c37
      frozen: f1
      # c38
      runs: # c39
          # c40
          - {test: T7, status: failed} # c41
          - test: T7
            as: v1 # c42
# c43
versions: # c44
    # c45
    - items:
        - {id: v1, digest: aaaaaa.bbbbbb.cccccc} # c46
frozen:
    # c47
    - {id: f1, text: x} # c48
# c49 at the end
`

func TestAnUnchangedDocumentKeepsItsBytes(t *testing.T) {
	for _, text := range []string{commented, "\uFEFF" + strings.ReplaceAll(commented, "\n", "\r\n")} {
		if got := encode(t, treetest.Parse(t, text)); got != text {
			t.Error(cmp.Diff(text, got))
		}
	}
}

func TestCommentsSurviveEverySave(t *testing.T) {
	text := commented
	want := slices.Sorted(slices.Values(regexp.MustCompile(`# c\d+`).FindAllString(text, -1)))
	for range 3 {
		doc := treetest.Parse(t, text)
		text = encode(t, doc.WithSuite(tree.Suite{Name: doc.FreeSuiteName("New")}))
		comments := regexp.MustCompile(`# c\d+`).FindAllString(text, -1)
		slices.Sort(comments)
		if diff := cmp.Diff(want, comments); diff != "" {
			t.Fatalf("%s\n%s", diff, text)
		}
	}
	lines := []string{"- Cash # c11", "usage: 0.7 # c14", "classes: [1, 2] # c19", "{id: T8, choices: Cash | 1} # c30"}
	for _, line := range lines {
		if !strings.Contains(text, line+"\n") {
			t.Errorf("no line has %q in:\n%s", line, text)
		}
	}
}

func TestNamesAreTextAsTyped(t *testing.T) {
	names := []string{"no", "null", "~", "010", "1.10", "2024-01-02", "0x1F", "1e3", "true"}
	doc := treetest.Parse(t, "espalier: 1\ntree:\n- {classification: on, classes: ["+strings.Join(names, ", ")+"]}")
	for i, class := range doc.Root.Children[0].Children {
		if class.Name != names[i] {
			t.Errorf("got %q, want %q", class.Name, names[i])
		}
	}
}

func TestErrorsHavePlaceAndCause(t *testing.T) {
	const start = "espalier: 1\ntree:\n  - classification: A\n"
	const tree = start + "    classes: [x, y]\n"
	const round = "  - suite: S0123456789ab\n    id: R1\n"
	const runs = tree + "rounds:\n" + round + "    runs:\n      - "
	const versions = tree + "versions:\n  - classifications: [A]\n    items:\n      - "
	const version = "{id: v1, digest: aaaaaa.bbbbbb.cccccc, choices: x}"
	bomb := "espalier: 1\ntree:\n  - &a0 {composition: a}\n"
	for i := range 40 {
		bomb += fmt.Sprintf("  - &a%d {composition: a%[1]d, tree: [*a%d, *a%[2]d]}\n", i+1, i)
	}
	for _, c := range []struct{ text, want string }{
		{"espalier: 3\nfuture: yes", "1:11: this document has format 3"},
		{"name: x\ntree: []", `1:1: the format version is missing`},
		{start + "    classes: [x, y\n", "5:1: this is not valid YAML"},
		{start + "    clases: [x]", `4:5: unknown key "clases"; did you mean "classes"?`},
		{start + "    classes: x, y", "4:14: expected a list"},
		{start + "    classes: [x, y, x]", `4:21: "x" occurs twice in "A"`},
		{start + "    classes:\n      - x\n      -\n", "6:8: this class has no name"},
		{start + "    classes: [{class: x, usage: -1}]", "4:33: usage must not be negative"},
		{start + "    classes: [{class: x, error: 2}]", "4:33: error is a probability"},
		{start + "    classes: [{class: x, cost: .inf}]", "4:32: cost must be a number"},
		{start + "    classes: [{class: x, usage: 0,7}]", "4:35: a comma ends the value before 7"},
		{start + "    classes: [{class: x, usage: 1, usage: 2}]", `4:36: the key "usage" occurs twice`},
		{start + "    classes: [{class: x, invalid: maybe}]", "4:35: expected true or false"},
		{start + "    classes: [!x y]", "4:15: YAML reads !x as a tag"},
		{tree + "rules:\n  - A = z", `6:9: "A" has no class "z"`},
		{tree + "rules:\n  - {rule: 'A = x OR  B = ''y'''}", `6:27: unexpected "'"`},
		{tree + "rules:\n  - |\n    IF A = x\n    THEN A = z", `8:14: "A" has no class "z"`},
		{tree + "rules:\n  - [A] = x", "put quotes around"},
		{tree + "rules:\n  - ! x", "put 'single quotes' around the rule"},
		{tree + "suites:\n  - name: S\n    tests: [{id: T1, choices: z}]", `7:31: "A" has no class "z"`},
		{tree + "suites:\n  - name: S\n    tests: [x | y]", "7:13: this test has 2 cells, but its suite has 1 columns"},
		{tree + "suites:\n  - name: S\n    tests: [{id: T1}, {id: T1}]", "7:23: the ID T1 occurs twice"},
		{tree + "---\nespalier: 1", "5:1: a second YAML document"},
		{runs + "{test: T1, as: v9}", `9:24: there is no version with the ID "v9"`},
		{runs + "{test: T1, status: passed}", "9:9: no suite has the test T1"},
		{runs + "{id: r1, status: passed}", `9:9: the key "test" is missing`},
		{runs + "{test: T1, status: fine}", `9:28: "fine" is not a valid status`},
		{runs + "{test: T1, from: shet}", `9:26: unknown origin "shet"`},
		{runs + "{test: T1, extra: Notes}", "9:27: expected a header and a text"},
		{runs + "{id: a/b, test: T1}", `9:14: "a/b" is not a valid run ID`},
		{runs + "{id: r1, test: T1}\n      - {id: r1, test: T2}", "10:9: the run ID r1 occurs twice"},
		{tree + "rounds:\n" + round + round, "8:5: the round R1 of the suite S0123456789ab occurs twice"},
		{tree + "rounds:\n" + round + "    frozen: f1", `8:13: there is no frozen text with the ID "f1"`},
		{tree + "rounds:\n  - {suite: Smoke, id: R1}", `6:13: "Smoke" is not a valid fingerprint`},
		{tree + "rounds:\n  - {suite: S0123456789ab, id: 1}", `6:32: "1" is not a valid round`},
		{versions + version + "\n      - " + strings.Replace(version, "x}", "y}", 1), "9:9: the version v1 occurs"},
		{versions + "{id: v1, digest: abc}", `8:26: "abc" is not a valid digest`},
		{versions + strings.Replace(version, "x}", "x | y}", 1), "8:57: this version has 2 cells"},
		{tree + "frozen:\n  - {id: f1, text: a}\n  - {id: f1, text: b}", "7:5: the frozen text f1 occurs twice"},
		{bomb, "more than 20000 nodes"},
		{"espalier: 1\ntree: &t\n  - {composition: a, tree: *t}", "nests more than 100 deep"},
	} {
		file, err := format.Read("f.espalier", []byte(c.text), format.Options{})
		if err == nil {
			_, err = file.Document.EnabledRules()
		}
		if err == nil || !strings.HasPrefix(err.Error(), "f.espalier:") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200s\ngot %v\nwant %s", c.text, err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(commented)
	f.Add(readFile(f, "testdata/format1.espalier"))
	f.Add(readFile(f, "testdata/format2.espalier"))
	f.Fuzz(func(t *testing.T, text string) {
		file, err := format.Read("f.espalier", []byte(text), format.Options{})
		if err != nil {
			return
		}
		doc := file.Document
		doc.Source = nil
		if diff := difference(doc, treetest.Parse(t, encode(t, doc))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestLongSuitesAreWrittenAsIfInOnePiece(t *testing.T) {
	var text strings.Builder
	text.WriteString("espalier: 2\nname: Long\ntree:\n  - classification: A\n    classes: [x, z]\n")
	text.WriteString("last_test: T3101\nsuites:\n")
	for suite, tests := range []int{350, 0, 100, 101} {
		fmt.Fprintf(&text, "  # above a suite\n  - name: S%d\n", suite)
		fmt.Fprintf(&text, "    fingerprint: S0123456789a%d\n    columns: [A]\n", suite)
		if tests == 0 {
			continue
		}
		text.WriteString("    tests:\n")
		for i := 1000 * suite; i < 1000*suite+tests; i++ {
			switch i % 50 {
			case 0:
				fmt.Fprintf(&text, "      # above\n      - {id: T%d, choices: x} # beside\n", i+1)
			case 7:
				fmt.Fprintf(&text, "      - id: T%d\n        # at a key\n", i+1)
				text.WriteString("        choices: z\n        description: \"two\\nlines\"\n")
			default:
				fmt.Fprintf(&text, "      - {id: T%d, pinned: true, choices: z, expected: 'a, b'}\n", i+1)
			}
		}
	}
	text.WriteString("\n# the end\n# of it\n")
	doc := treetest.Parse(t, text.String())
	doc.Source = nil
	if diff := cmp.Diff(text.String(), encode(t, doc)); diff != "" {
		t.Error(diff)
	}
}

func TestAReplacementCharacterIsText(t *testing.T) {
	treetest.CheckReopens(t, treetest.Parse(t, "espalier: 1\ntree: [{classification: A, classes: [\"a\\uFFFD\", b]}]"))
}

func BenchmarkOpenManySuites(b *testing.B) {
	var text strings.Builder
	text.WriteString("espalier: 1\ntree: [{classification: A, classes: [a]}]\nsuites:\n")
	for i := range 10_000 {
		fmt.Fprintf(&text, "- {name: s%d, tests: [a]}\n", i)
	}
	for b.Loop() {
		treetest.Parse(b, text.String())
	}
}
