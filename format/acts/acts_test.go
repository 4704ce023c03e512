package acts_test

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/engine/verify"
	"espalier/format"
	"espalier/testkit/treetest"
	"espalier/tree"
)

const asText = `-- A shop
[System]
Name: Shop

[Parameter]
-- how many
Qty (int) : [1], 2, 10 ; -1
Gift(boolean):TRUE,[FALSE]
City (enum) : Paris, New York, Paris

[Relation]
R1 : (Qty, Gift, City, 3)

[Constraint]
C1: Gift => Qty / 4 < 2 && City != "New York"

[Test Set]
Qty, Gift, City
2,true,*
10,FALSE,Rome
`

//go:embed testdata/shop.xml
var asXML string

func TestBothFormsGiveTheSameDocument(t *testing.T) {
	want := treetest.Describe(treetest.Parse(t, `espalier: 1
name: Shop
tree:
  - {classification: Qty, classes: [1, 2, 10, {class: -1, invalid: true}]}
  - {classification: Gift, classes: [TRUE, FALSE]}
  - {classification: City, classes: [Paris, New York]}
groups: [{strength: 3, classifications: [Qty, Gift, City]}]
rules: [{name: C1, rule: Gift = TRUE => Qty // 4 < 2 && City != "New York"}]
suites: [{name: Test set, tests: [2 | TRUE |, 10 | FALSE |]}]
`))
	for text, notes := range map[string][]string{
		asText: {
			"7:13: base choices", `9:32: "Paris" occurs twice`,
			"15:1: ACTS divides whole numbers", `20:10: "City" has no class "Rome"`,
		},
		asXML: {
			"3:14: ACTS divides whole numbers", "7:14: base choices",
			`11:19: the output parameter "Price"`, `15:73: "City" has no class "Rome"`,
		},
	} {
		file := treetest.Import(t, "m.txt", text)
		if diff := cmp.Diff(want, treetest.Describe(file.Document)); diff != "" {
			t.Error(diff)
		}
		treetest.CheckNotes(t, file, notes...)
	}
}

const declarations = `[Parameter]
N (int): -3, 2, 7
Or (enum): N, in, a\b
On (boolean): true, false
M (int): 2, 7
[Constraint]
`

func TestConstraintsKeepTheirMeaning(t *testing.T) {
	type test struct {
		n, m int
		or   string
		on   bool
	}
	for constraint, holds := range map[string]func(test) bool{
		`N / 2 = -1 || N / M = 3`:        func(t test) bool { return t.n/2 == -1 || t.n/t.m == 3 },
		`N % 2 != -1 && M * 2 - N >= 7`:  func(t test) bool { return t.n%2 != -1 && t.m*2-t.n >= 7 },
		`!On || N == M`:                  func(t test) bool { return !t.on || t.n == t.m },
		`~(on) => (M) > N`:               func(t test) bool { return t.on || t.m > t.n },
		`(On) = FALSE && Or != in`:       func(t test) bool { return !t.on && t.or != "in" },
		`Or = "N" || Or = "a\b"`:         func(t test) bool { return t.or != "in" },
		`Or = N`:                         func(test) bool { return false }, // the parameter, not the value
		`in = Or => On || M=2 && N!= -3`: func(t test) bool { return t.or != "in" || t.on || t.m == 2 && t.n != -3 },
	} {
		doc := treetest.Import(t, "m", declarations+constraint).Document
		if _, err := doc.EnabledRules(); err != nil {
			t.Fatal(err)
		}
		checker := verify.NewChecker(doc, tree.NewIndex(doc.Root))
		for _, choices := range treetest.AllTestsOf(doc) {
			var values test
			if _, err := fmt.Sscan(choices.Names(doc), &values.n, &values.or, &values.on, &values.m); err != nil {
				t.Fatal(err)
			}
			if valid := checker.Judge(choices.Test()).Violation == ""; valid != holds(values) {
				t.Errorf("%s, read as %s: valid=%v for %+v", constraint, doc.Rules[0].Text, valid, values)
			}
		}
	}
}

func TestStoredTestsWithAPartialHeaderOrNone(t *testing.T) {
	for tests, want := range map[string]string{
		"M, n, Note\n7,2,fine": `["2" "" "" "7"]`,
		"2,N,TRUE,7":           `["2" "N" "true" "7"]`,
	} {
		got := treetest.Describe(treetest.Import(t, "m", declarations+"[Test Set]\n"+tests).Document)
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s", tests, got)
		}
	}
}

func TestErrorsHavePlaceAndCause(t *testing.T) {
	treetest.CheckRefusals(t, "m", map[string]string{
		declarations + `C9: !On || Or = "N" On => N > 2`: "7:21: expected AND, OR or the end of the rule",
		declarations + `On => Or = "N" On => N > 2`:      "7:16: expected AND, OR or the end of the rule",
		declarations + "On && N = one":                   `7:11: "N" has no class "one"`,
		declarations + "Typo = 2":                        `7:1: unknown classification "Typo"`,
		declarations + strings.Repeat("(", 1<<21):        "7:1: this rule is longer than",
		declarations + "N":                               `7:1: "N" has no class "true"`,
		declarations + "[Relation]\nR: (N, X, 2)":        `8:8: unknown classification "X"`,
		declarations + "[Relation]\nR: (N, M)":           "8:8: a relation needs parameters and a strength",
		declarations + "[Test Set]\n2,in":                "8:1: this test has 2 cells, but there are 4 columns",
		declarations + "[Auxiliar]":                      "7:1: [Auxiliar] belongs to CTLog",

		declarations + "[Constrant]": `7:1: unknown section "Constrant"; did you mean "Constraint"?`,

		"[Parameter]\nA (int): (*,6]":                      `2:10: "A" has a range`,
		"[Parameter]\nA (int): {1,55},{88,99}":             `2:10: "A" has a range`,
		"[Parameter]\nA: 1\nA: 2":                          `3:1: the parameter "A" occurs twice`,
		"[Parameter]\njust words":                          "2:1: expected a parameter",
		"[System]\nName: x":                                "1:1: there are no parameters",
		"<System>\n" + strings.Repeat("<a>", 1000):         "2:328: the file nests more than 100 deep",
		strings.Replace(asXML, "C1: Gift", "C1: Gifts", 1): `3:14: unknown class "Gifts"`,
	})
}

func TestNoBreakSpacesAreSpaces(t *testing.T) {
	const text = "[Parameter]\nA (boolean) : true, false\n[Constraint]\nA = true || ! A"
	got := treetest.Parse(t, strings.ReplaceAll(text, " ", "\u00a0"))
	if diff := cmp.Diff(treetest.Describe(treetest.Parse(t, text)), treetest.Describe(got)); diff != "" {
		t.Error(diff)
	}
}

func TestAPICTModelWithAParameterNamedSystemIsNotAnACTSModel(t *testing.T) {
	file := treetest.Import(t, "m", "System: a, b\nB: x, y\nIF\n[System]\n= \"a\" THEN [B] = \"x\";")
	if file.Kind != format.PICT {
		t.Error(file.Kind)
	}
}

func fuzz(f *testing.F, kind format.Kind) {
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := format.Read("m", []byte(text), format.Options{}); err == nil && file.Kind == kind {
			treetest.CheckReopens(t, file.Document)
		}
	})
}

func FuzzReadText(f *testing.F) {
	f.Add(asText)
	f.Add(declarations + `~(on) => (M) > N % 2 || in = Or`)
	for constraint := range meanings {
		f.Add(typedParameters + constraint)
	}
	fuzz(f, format.ACTS)
}

func FuzzReadXML(f *testing.F) {
	f.Add(asXML)
	fuzz(f, format.ACTSXML)
}

func TestAParameterCountsOnceInARelation(t *testing.T) {
	file := treetest.Import(t, "m", "[Parameter]\nA: 1, 2\nB: 1, 2\n[Relation]\nR1: (A, A, B, 3)")
	treetest.CheckNotes(t, file, `5:9: "A" occurs twice`, "5:15: this relation has too few parameters for strength 3")
}
