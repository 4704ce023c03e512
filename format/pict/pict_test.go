package pict_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/export/pict"
	"espalier/format"
	"espalier/format/native"
	"espalier/testkit/treetest"
)

const model = `# Printers
Paper size: A4 (7), Letter | US letter, ~Torn
Tray:       <Paper size>, Manual
// Numbers in brackets are names here
System:     Windows (10), Windows (11), HTTP (v2), z(0)
Copies: 1, 2, , 2

{ Paper size, Tray, Copies } @ 3

NOT [Copies] = 2 OR [Tray] <> "Manual";
IF [Paper size] = "a4"
# a comment within
  THEN [Tray] IN {"A4", "Envelope"}
IF [System] LIKE "*;*" THEN [Copies] > 1; [Copies] < 5;
`

func TestEveryPartOfAModel(t *testing.T) {
	file, err := format.Read("printers.txt", []byte(model), format.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := treetest.Parse(t, `espalier: 1
name: printers
tree:
  - classification: Paper size
    classes:
      - &a {class: A4, usage: 7}
      - &b {class: Letter, usage: 1, aliases: [US letter], take_turns: true}
      - &c {class: Torn, usage: 1, invalid: true}
  - {classification: Tray, classes: [*a, *b, *c, {class: Manual, usage: 1}]}
  - {classification: System, classes: [Windows (10), Windows (11), HTTP (v2), z(0)]}
  - {classification: Copies, classes: [1, 2, {class: (empty), aliases: ['']}]}
groups: [{strength: 3, classifications: [Paper size, Tray, Copies]}]
rules:
  - NOT [Copies] = 2 OR [Tray] <> "Manual"
  - IF [Paper size] = "a4" THEN [Tray] IN {"A4"}
  - IF [System] LIKE "*;*" THEN [Copies] > 1
  - '[Copies] < 5'
`)
	if diff := cmp.Diff(treetest.Describe(want), treetest.Describe(file.Document)); diff != "" {
		t.Error(diff)
	}
	var places []string
	for _, note := range file.Notes {
		places = append(places, strings.TrimPrefix(note.Position.String(), "printers.txt:"))
	}
	for _, warning := range file.Document.Warnings() {
		places = append(places, strings.TrimPrefix(warning.Position.String(), "printers.txt:"))
	}
	if diff := cmp.Diff([]string{"5:13", "5:27", "6:15", "6:17", "8:1", "13:25", "14:18"}, places); diff != "" {
		t.Errorf("%s\n%v", diff, file.Notes)
	}
}

func TestErrorsHavePlaceAndCause(t *testing.T) {
	const start = "A: x, y\nB: 1, 2\n"
	treetest.CheckRefusals(t, "m.txt", map[string]string{
		start + "IF [A] = \"x\"\n  THEN [C] = 1;":  `4:8: unknown classification "C"`,
		start + `[A] = "z";`:                       `3:7: "A" has no class "z"`,
		start + `[A] = "x"; ? note`:                `3:12: unexpected "?"`,
		start + "{A, C} @ 2":                       `3:5: unknown classification "C"`,
		start + "just words":                       "3:1: expected a parameter",
		start + "A = x;":                           "3:1: expected a parameter",
		start + "A: p, q":                          `3:1: "A" occurs twice`,
		"$Result: ok":                              "1:1: there are no parameters to combine",
		start + "$P: a, b\n$Q: a, b\n[$P] = [$Q];": "5:1: this constraint names the two result parameters $P and $Q",
		"A: x, y\nB: \xe4\xf6":                     "2:4: this is not UTF-8 text",
		" \n":                                      "1:1: the file is empty",
	})
}

func TestEncodings(t *testing.T) {
	for encoding, data := range map[string]string{
		"":             "\xff\xfeA\x00:\x00 \x00\xe4\x00\r\x00\n\x00",
		"windows-1252": "A: \xe4\r\n",
		"utf-8":        "\uFEFF# comment\nA: ä",
	} {
		file, err := format.Read("m", []byte(data), format.Options{Encoding: encoding})
		if err != nil || file.Document.Root.Children[0].Children[0].Name != "ä" {
			t.Errorf("%q: %v", encoding, err)
		}
	}
}

func TestOrdersBecomeNestedGroups(t *testing.T) {
	const orders = "A @ 4: x, y\nB@4: x, y\nC @ 4: x, y\nD @ 4: x\nE @ 3: x\nF: x\nG @ 1: x\nH @ 9: x\nme@home: x"
	file := treetest.Import(t, "m.pict", orders)
	want := []string{`group 4 "A" "B" "C" "D" "H"`, `group 3 "A" "B" "C" "D" "E" "H"`}
	got := regexp.MustCompile(`group .*`).FindAllString(treetest.Describe(file.Document), -1)
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	treetest.CheckNotes(t, file, "7:1: parameters of order 1", "8:1: order 9 has no effect")
}

func TestWhatPICTReadsDifferentlyGetsANote(t *testing.T) {
	file := treetest.Import(t, "m.pict",
		"A: on, On,\nB: 1, 1.0\nC: <B>, 1, NA\nD: 2, NA\n[A] <> \"\" OR [B] = 1;\n[C] < [D];")
	treetest.CheckNotes(t, file,
		`1:8: PICT's constraints cannot tell "On" from "on"`, "1:11: \"A\" has an empty value",
		`2:7: PICT's constraints cannot tell "1.0" from "1"`,
		`3:9: "1" occurs twice`)
	if got := file.Document.Rules[1].Text; got != "TEXT([C]) < TEXT([D])" {
		t.Errorf("the comparison of two texts became %s", got)
	}
	if _, err := file.Document.EnabledRules(); err != nil {
		t.Error(err)
	}
}

func TestCommentsAreKept(t *testing.T) {
	saved, err := native.Encode(treetest.Import(t, "m.pict", model+"# The end").Document)
	for _, comment := range []string{
		"# Printers\n", "# Numbers in brackets are names here\n", "# a comment within\n", "# The end\n",
	} {
		if !strings.Contains(saved, comment) {
			t.Errorf("%q is lost (%v):\n%s", comment, err, saved)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(model)
	f.Add(withResults)
	for _, typed := range typedModels {
		f.Add(typed.text)
	}
	f.Add("A: x\n$R: x, ~y\nIsPositive([$R]);")
	f.Add("A:\n$R: x")
	f.Add("A @ 3: 1, 0x2, ~x|y (2)\nB @ 3: <A>,\nC @ 3: a, A\n[A] + 1 < [B] XOR IsNegative();")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := format.Read("m.pict", []byte(text), format.Options{})
		if err != nil {
			return
		}
		treetest.CheckReopens(t, file.Document)
		var exported strings.Builder
		if _, err := pict.Write(&exported, file.Document); err != nil {
			return
		}
		again := treetest.Import(t, "m.pict", exported.String()).Document
		if _, err := again.EnabledRules(); err != nil {
			t.Fatalf("%v in:\n%s", err, &exported)
		}
	})
}

func TestAParameterCountsOnceInASubModel(t *testing.T) {
	file := treetest.Import(t, "m", "A: 1, 2\nB: 1, 2\nC: 1, 2\n{ A, a, B } @ 3")
	treetest.CheckNotes(t, file,
		"4:1: this sub-model becomes a strength group: it is covered at strength 2", `4:6: "a" occurs twice`)
}
