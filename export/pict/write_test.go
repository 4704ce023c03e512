package pict_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/engine/verify"
	"espalier/export/pict"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func export(t treetest.Fataler, doc *tree.Document) (text, notes string) {
	t.Helper()
	var written strings.Builder
	problems, err := pict.Write(&written, doc)
	if err != nil {
		t.Fatalf("%v", err)
	}
	for _, note := range problems {
		notes += note.Message + "\n"
	}
	return written.String(), notes
}

// places writes a test as the place of each class, which no renaming changes.
// What does not apply comes after the last class.
func places(classifications []*tree.Node, test treetest.Choices) string {
	var text strings.Builder
	for _, classification := range classifications {
		place := slices.Index(classification.Children, test[classification])
		if place < 0 {
			place = len(classification.Children)
		}
		fmt.Fprint(&text, place, " ")
	}
	return text.String()
}

var hardNames = append([]string{
	"a", "A", "n/a", "N/A", "1", "1.0", "01", "-0", "0", "0x1", "inf", "NaN", "1e999",
	"9007199254740992", "9007199254740993", "~a", "x (10)", "x (11)", "(1e1)",
	"<C2>", "IFrame", "[", "]", "(b", "$a", "// c", "a: b", "a @ 3", "a}",
	"two\nlines", " pad ", "tab\t", "=;", "NOT", "IsNegative(", "a;", `"`, "ß", "a #2",
}, treetest.AwkwardNames...)

// drawExportable returns a random model that has valid tests. Its rules keep their meaning whatever the names become.
func drawExportable(t *rapid.T) (*treetest.Model, []string) {
	m := treetest.Draw(t)
	for node := range m.Doc.Root.All() {
		if len(node.Children) > 0 && rapid.IntRange(0, 2).Draw(t, "rename") == 0 {
			count := len(node.Children)
			names := rapid.SliceOfNDistinct(rapid.SampledFrom(hardNames), count, count, rapid.ID)
			for i, name := range names.Draw(t, "names") {
				node.Children[i].Aliases = rapid.SliceOfN(rapid.SampledFrom(hardNames), 0, 1).Draw(t, "aliases")
				node.Children[i].Name = name
			}
		}
	}
	return m, validPlaces(m.Doc)
}

func validPlaces(doc *tree.Document) []string {
	index := tree.NewIndex(doc.Root)
	checker := verify.NewChecker(doc, index)
	var valid []string
	for _, test := range treetest.AllTestsOf(doc) {
		if checker.Judge(test.Test()).Violation == "" {
			valid = append(valid, places(index.Classifications(), test))
		}
	}
	slices.Sort(valid)
	return valid
}

func TestAnExportAllowsExactlyTheSameTests(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		m, valid := drawExportable(t)
		if len(valid) == 0 {
			t.Skip("no valid test")
		}
		text, notes := export(t, m.Doc)
		again := treetest.Import(t, "m.pict", text).Document
		if _, err := again.EnabledRules(); err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}
		if diff := cmp.Diff(valid, validPlaces(again)); diff != "" {
			t.Fatalf("%s\n%s\n%s", diff, treetest.Describe(m.Doc), text)
		}
		index := tree.NewIndex(m.Doc.Root)
		for i, classification := range index.Classifications() {
			names := map[string]string{index.Path(classification.ID): again.Root.Children[i].Name}
			for k, class := range classification.Children {
				names[class.Name] = again.Root.Children[i].Children[k].Name
			}
			for old, now := range names {
				if old != now && !strings.Contains(notes, fmt.Sprintf("written as %q", now)) {
					t.Fatalf("%q became %q without a note:\n%s\n%s", old, now, notes, text)
				}
			}
		}
	})
}

func TestAnExportReadsWell(t *testing.T) {
	text, notes := export(t, treetest.Parse(t, `espalier: 1
name: Checkout
tree:
  - classification: Payment
    classes:
      - {class: Cash, usage: 30%}
      - class: Card
        tree: [{classification: Brand, classes: [Visa, {class: Amex, aliases: [American Express], cost: 5}]}]
      - {class: 'Voucher, expired', invalid: true, usage: 0}
  - {classification: Items, classes: [1, 2, 10]}
  - {classification: System, classes: [Windows (10), Linux]}
rules:
  - {name: Small Amex orders, rule: Amex => Items * 20 < 100}
  - {rule: Cash NAND Linux, enabled: false}
expected:
  - {when: Items > 2, result: Discount}
  - Full price
`))
	const want = `# Checkout

Payment: Cash (30), Card (70), ~Voucher; expired
Brand: Visa, Amex | American Express, n/a
Items: 1, 2, 10
System: Windows (10) (1), Linux
$Result: Discount, Full price

# A refinement is n/a unless its class is chosen
IF [Payment] = "Card" THEN [Brand] <> "n/a";
IF [Payment] <> "Card" THEN [Brand] = "n/a";

# Small Amex orders
IF [Brand] = "Amex" THEN [Items] <> 10;

# Turned off: Cash NAND Linux

IF [Items] = 10 THEN [$Result] = "Discount";
IF [Items] <> 10 THEN [$Result] = "Full price";
`
	if diff := cmp.Diff(want, text); diff != "" {
		t.Error(diff)
	}
	for _, told := range []string{
		`written as "Voucher; expired"`, "usages become whole", "refinements become", "turned off",
		"no place for error and cost",
	} {
		if !strings.Contains(notes, told) {
			t.Errorf("no note has %q:\n%s", told, notes)
		}
	}
}

// PICT aborts on sub-models that overlap, and gets results wrong beside any.
func TestGroupsBecomeSubModelsWherePICTHandlesThem(t *testing.T) {
	const model = "A: 1\nB: 1\nC: 1\nD: 1\nE: 1\n$R: x\n{A, B, E} @ 3\n{A, B, C, D} @ 4\n{D, E} @ 2"
	doc := treetest.Import(t, "m.pict", model).Document
	text, notes := export(t, doc)
	wantNotes := regexp.MustCompile(`(?s)sub-models.*overlaps.*pairs.*results are left out`)
	if !strings.HasSuffix(text, "E: 1\n\n{ A, B, C, D } @ 4\n") || !wantNotes.MatchString(notes) {
		t.Errorf("%s\n%s", text, notes)
	}
}

func TestWhatIsAboutSequencesIsLeftOutWithANote(t *testing.T) {
	text, notes := export(t, treetest.Parse(t, `espalier: 2
tree: [{classification: A, classes: [x, y], start: x, transitions: {x: [y]}}]
rules: [{name: Stays, rule: "PREVIOUS(A = y)\n=> A = y"}]`))
	again := treetest.Import(t, "m.pict", text).Document
	if len(again.Rules) > 0 || !regexp.MustCompile(`(?m)^#.*PREVIOUS\(A = y\)`).MatchString(text) ||
		!strings.Contains(notes, "PREVIOUS are only comments") || !strings.Contains(notes, "starts and transitions") {
		t.Errorf("%s\n%s", text, notes)
	}
}

func TestExpectationsAreExportedOnlyWhereExact(t *testing.T) {
	const start = `espalier: 1
tree: [{classification: A, classes: [1, 2, 3]}, {classification: B, classes: [x, y]}]
rules: [A = 3 => B = y]
expected: `
	for expected, cause := range map[string]string{
		`[{when: A = 1, result: one}]`:                                              "",
		`[{when: A = 1, result: "Code: 1"}, {when: B = x, result: "{{x}}"}, other]`: "",
		`[{when: A = 3, result: three}, {when: B = x, result: x}]`:                  "",
		`[{when: A = 1, result: one}, {when: B = x, result: x}]`:                    "a test may get both",
		`["Shows {A}"]`: "placeholders",
		`["a, b"]`:      "cannot hold the text",
	} {
		doc := treetest.Parse(t, start+expected)
		text, notes := export(t, doc)
		if !strings.Contains(notes, cause) || (cause == "") != (notes == "") {
			t.Errorf("%s: got the notes %q", expected, notes)
		}
		if cause != "" {
			doc.Expectations = nil
		}
		again := treetest.Import(t, "m.pict", text).Document
		if diff := cmp.Diff(treetest.ExpectedResults(t, doc), treetest.ExpectedResults(t, again)); diff != "" {
			t.Errorf("%s: %s\n%s", expected, diff, text)
		}
	}
}

// PICT first works without the negative values, and fails if that changes a parameter's type or leaves no test.
func TestBadInputsThatPICTCannotHandleLoseTheirSign(t *testing.T) {
	for _, model := range []string{
		"A: 1, 2, ~x\nB: p, ~q\n[A] <> \"1\";",
		"A: ~x, ~y\nB: p, ~q",
		"A: a, ~x\nB: p, ~q\n[A] = \"x\" OR [B] = \"q\";",
	} {
		doc := treetest.Import(t, "m.pict", model).Document
		text, notes := export(t, doc)
		again := treetest.Import(t, "m.pict", text).Document
		allowsSameTests := slices.Equal(validPlaces(doc), validPlaces(again))
		if strings.Contains(text, "~") || !strings.Contains(notes, "without ~") || !allowsSameTests {
			t.Errorf("%s\n%s", text, notes)
		}
	}
}

func TestRangesOfNumbersBecomeBounds(t *testing.T) {
	const model = `A: 10, -2, 3.5, 1e2, 0, 7, 8
B: x, y, z
[B] = x => A * 2 < 8;
B = y => A + 1 > 8;
B = z => A IN {0, 3.5, 7}`
	text, _ := export(t, treetest.Import(t, "m.pict", model).Document)
	for _, want := range []string{"[A] <= 3.5;", "[A] >= 8;", "[A] IN {3.5, 0, 7};"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in:\n%s", want, text)
		}
	}
}

func TestLongRulesStaySmallOrAreRefused(t *testing.T) {
	flags := func(format, operator string, n int) (declarations, rule string) {
		terms := make([]string, n)
		for i := range terms {
			declarations += fmt.Sprintf("F%d: 0, 1\n", i)
			terms[i] = fmt.Sprintf(format, i)
		}
		return declarations, strings.Join(terms, operator)
	}
	declarations, parity := flags("[F%d] = 1", " XOR ", 32)
	_, equivalence := flags("[F%d] = 1", " <=> ", 32)
	_, sum := flags("[F%d]", " + ", 32)
	for _, rule := range []string{parity, equivalence, sum + " <= 1"} {
		text, _ := export(t, treetest.Import(t, "m.pict", declarations+rule).Document)
		if comparisons := strings.Count(text, "["); comparisons > 12_000 {
			t.Errorf("%d comparisons for %s", comparisons, rule)
		}
		if _, err := treetest.Parse(t, text).EnabledRules(); err != nil {
			t.Error(err)
		}
	}
	_, err := pict.Write(&strings.Builder{}, treetest.Import(t, "m.pict", declarations+sum+" = 16").Document)
	if err == nil || !strings.HasPrefix(err.Error(), "m.pict:33:1: the rule") {
		t.Errorf("got %v", err)
	}
}
