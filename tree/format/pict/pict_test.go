package pict_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/internal/treetest"
	"espalier/tree/format"
	"espalier/tree/format/native"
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
    classes: [&a {class: A4, usage: 7}, &b {class: Letter, usage: 1, aliases: [US letter]}, &c {class: Torn, usage: 1, invalid: true}]
  - {classification: Tray, classes: [*a, *b, *c, {class: Manual, usage: 1}]}
  - {classification: System, classes: [Windows (10), Windows (11), HTTP (v2), z(0)]}
  - {classification: Copies, classes: [1, 2]}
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
	if diff := cmp.Diff([]string{"5:13", "5:27", "6:15", "6:17", "8:1", "13:25", "14:18"}, places); diff != "" {
		t.Errorf("%s\n%v", diff, file.Notes)
	}
}

func TestFaultsHavePlaceAndCause(t *testing.T) {
	const start = "A: x, y\nB: 1, 2\n"
	for text, want := range map[string]string{
		start + "IF [A] = \"x\"\n  THEN [C] = 1;": `m.txt:4:8: unknown classification "C"`,
		start + `[A] = "z";`:                      `m.txt:3:7: "A" has no class "z"`,
		start + `[A] = "x"; # note`:               `m.txt:3:12: unexpected "#"`,
		start + "{A, C} @ 2":                      `m.txt:3:5: unknown classification "C"`,
		start + "just words":                      "m.txt:3:1: expected a parameter",
		start + "A = x;":                          "m.txt:3:1: expected a parameter",
		start + "A: p, q":                         `m.txt:3:1: "A" occurs twice`,
		start + "$Result: ok":                     "m.txt:3:1: $Result is a result parameter",
		"A: x, y\nB: \xe4\xf6":                    "m.txt:2:4: this is not UTF-8 text",
		" \n":                                     "m.txt:1:1: the file is empty",
	} {
		file, err := format.Read("m.txt", []byte(text), format.Options{})
		if err == nil {
			_, err = file.Document.EnabledRules()
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s\ngot %v\nwant %s", text, err, want)
		}
	}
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

func FuzzRead(f *testing.F) {
	f.Add(model)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := format.Read("m.pict", []byte(text), format.Options{})
		if err != nil {
			return
		}
		saved, err := native.Encode(file.Document)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := file.Document.EnabledRules(); err != nil {
			return
		}
		if diff := cmp.Diff(treetest.Describe(file.Document), treetest.Describe(treetest.Parse(t, string(saved)))); diff != "" {
			t.Fatal(diff)
		}
	})
}
