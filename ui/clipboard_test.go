package ui

import (
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
)

const greenhouse = `espalier: 2
name: Greenhouse
tree:
  - composition: Beds
    description: Under glass
    tree:
      - composition: North
        tree:
          - classification: Soil
            classes:
              - {class: dry, usage: 0.7, error: 0.1, cost: 3, number: 5, values: [dust], requirements: [R-1]}
              - {class: wet, description: After rain, invalid: true}
          - classification: Valve
            classes: [open, shut]
  - classification: Season
    classes: [summer, winter]
rules:
  - IF Soil = dry THEN Valve = open
  - IF Season = winter THEN Valve = shut
groups:
  - {classifications: [Soil, Valve], strength: 2}
  - {classifications: [Soil, Season], strength: 2}
`

const lamps = `espalier: 2
name: Lamps
tree:
  - classification: Bulb
    classes: [led, "=halogen", '5" tube']
  - classification: Switch
    classes: [wall, cord]
`

// secondWindow shares nothing with u but the text on the clipboard, which it gets as on Windows.
func (u *user) secondWindow(t *testing.T, document string) *user {
	text := u.app.Clipboard().Content()
	other := newUser(t)
	if document == "" {
		other.choose("New")
	} else {
		other.drop("other.espalier", document)
	}
	other.app.Clipboard().SetContent(strings.ReplaceAll(text, "\n", "\r\n"))
	return other
}

func (u *user) hasTests(want ...string) {
	u.Helper()
	state := u.editor.State()
	var got []string
	for _, test := range u.editor.Tests() {
		words := []string{test.ID.String()}
		for _, class := range state.Index.InTreeOrder(test.Classes) {
			words = append(words, state.Index.Node(class).Name)
		}
		got = append(got, strings.Join(words, " "))
	}
	if strings.Join(got, "; ") != strings.Join(want, "; ") {
		u.Fatalf("the tests are %q, want %q", got, want)
	}
	treetest.CheckReopens(u, state.Doc)
}

// copyThreeLamps leaves three tests selected, and on the clipboard.
func (u *user) copyThreeLamps() {
	u.drop("lamps.espalier", lamps)
	root := u.editor.State().Doc.Root
	for i, bulb := range root.Children[0].Children {
		u.view.Do(edit.AddTest(bulb.ID, root.Children[1].Children[i%2].ID))
	}
	u.describeTest(1, "Two\nlines")
	u.editor.SelectTests(1, 2, 3)
	u.choose("Copy")
}

func (u *user) describeTest(id tree.TestID, text string) {
	u.view.Do(edit.ChangeTests("", []tree.TestID{id}, func(_ *tree.Index, test *tree.Test) { test.Description = text }))
	u.settle()
}

func TestRulesAndGroupsInsideABranchAreCopiedWithIt(t *testing.T) {
	for _, commands := range [][]string{{"Duplicate"}, {"Copy", "Paste"}} {
		u := newUser(t)
		u.drop("m.espalier", greenhouse)
		u.click("North")
		u.choose(commands[0])
		for _, command := range commands[1:] {
			u.click("Beds")
			u.choose(command)
		}
		u.hasRules("IF [North/Soil] = dry THEN [North/Valve] = open", "IF Season = winter THEN [North/Valve] = shut",
			"IF [North 2/Soil] = dry THEN [North 2/Valve] = open")
		state := u.editor.State()
		groups := state.Doc.Groups
		if len(groups) != 3 || state.Index.Path(groups[2].Classifications[0]) != "North 2/Soil" {
			t.Errorf("%s gives the groups %v", commands, groups)
		}
		treetest.CheckReopens(t, state.Doc)
	}
}

func TestABranchIsTheSameInASecondWindow(t *testing.T) {
	u := newUser(t)
	u.drop("m.espalier", greenhouse)
	u.click("Beds")
	u.choose("Copy")
	copied := u.app.Clipboard().Content()
	other := u.secondWindow(t, "")
	other.choose("Paste")
	other.hasTree("{Beds: {North: [Soil: dry wet] [Valve: open shut]}}")
	other.hasRules("IF Soil = dry THEN Valve = open")
	other.choose("Copy")
	if again := other.app.Clipboard().Content(); again != copied {
		t.Errorf("copied %s, but pasted %s", copied, again)
	}
	for _, detail := range []string{"Under glass", "usage: 0.7", "number: 5", "dust", "R-1", "invalid", "strength: 2"} {
		if !strings.Contains(copied, detail) {
			t.Errorf("%q is not in %s", detail, copied)
		}
	}
}

func TestClassesKeepTheirWeightsInASecondWindow(t *testing.T) {
	u := newUser(t)
	u.drop("m.espalier", greenhouse)
	u.click("dry")
	u.choose("Copy")
	other := u.secondWindow(t, lamps)
	other.click("wall")
	other.choose("Paste")
	if pasted := other.editor.Node(); pasted.Kind != tree.Class || pasted.Name != "dry" || pasted.Usage.Value != 0.7 {
		t.Errorf("pasted %+v", pasted)
	}
}

func TestPlainNodesAreCopiedAsAnOutline(t *testing.T) {
	u := newUser(t)
	u.drop("m.espalier", greenhouse)
	for node, want := range map[string]string{"Season": "Season\n\tsummer\n\twinter\n", "winter": "winter\n"} {
		u.click(node)
		u.choose("Copy")
		if got := u.app.Clipboard().Content(); got != want {
			t.Errorf("copied %q, want %q", got, want)
		}
	}
}

func TestPastedTestsAreTheSameInAnotherSuiteAndCopiesInTheirOwn(t *testing.T) {
	u := newUser(t)
	u.copyThreeLamps()
	const table = "ID\tBulb\tSwitch\tDescription\nT1\tled\twall\t\"Two\nlines\"\nT2\t'=halogen\tcord\t\n"
	if got := u.app.Clipboard().Content(); !strings.HasPrefix(got, table) {
		t.Errorf("copied %q", got)
	}
	u.describeTest(2, "Changed since")
	u.view.Do(edit.AddSuite("Smoke"))
	u.choose("Paste")
	u.hasTests("T1 led wall", "T2 =halogen cord", `T3 5" tube wall`)
	u.choose("Paste")
	u.hasTests("T1 led wall", "T2 =halogen cord", `T3 5" tube wall`,
		"T4 led wall", "T5 =halogen cord", `T6 5" tube wall`)
	if tests := u.editor.Tests(); tests[1].Description != "Changed since" || tests[4].Description != "" {
		t.Errorf("pasted %+v", tests)
	}
}

func TestTestsAreMatchedByNameInAnotherDocument(t *testing.T) {
	u := newUser(t)
	u.copyThreeLamps()
	other := u.secondWindow(t, "espalier: 2\ntree:\n  - classification: Bulb\n    classes: ['=halogen', LED]\n")
	other.choose("Paste")
	other.sees("Paste 3 tests?", "the column “Switch”", `Bulb = 5" tube`)
	other.press("Paste the rest")
	other.hasTests("T1 LED", "T2 =halogen", "T3")
	other.hasTree("[Bulb: =halogen LED]")
	if got := other.editor.Tests()[0].Description; got != "Two\nlines" {
		t.Errorf("the description is %q", got)
	}
}

func TestPastedTestsFollowTheRefinementsOfTheirNewTree(t *testing.T) {
	u := newUser(t)
	u.drop("m.espalier", lamps)
	u.drag(u.spot("Switch"), u.spot("led"))
	u.pasteText("ID\tSwitch\tBulb\nT7\twall\t\nT8\tcord\t'=halogen\n")
	u.sees("Switch = cord")
	u.press("Paste the rest")
	u.hasTests("T1 led wall", "T2 =halogen")
}

func TestTestsThatMatchNothingAddNoClassifications(t *testing.T) {
	u := newUser(t)
	u.drop("m.espalier", greenhouse)
	before := u.editor.Document()
	for _, text := range []string{"ID\tBulb\nT1\tled\n", "T1\tdry\topen\nT2\twet\tshut\n"} {
		u.pasteText(text)
		u.sees("The tests cannot be pasted")
		if u.editor.Document() != before {
			t.Errorf("%q has changed the document", text)
		}
	}
}

func TestWeightsArePastedByThePathThatIsAdvised(t *testing.T) {
	u := newUser(t)
	u.drop("m.espalier", greenhouse)
	u.click("North")
	u.choose("Duplicate")
	u.press("Weights")
	spellings := []string{"[North 2/Valve/open]", "[North 2/Valve]\topen", "North 2/Valve\t[North 2/Valve/open]"}
	for _, names := range spellings {
		u.pasteText(names + "\t42\n")
		index := u.editor.State().Index
		if _, class, _ := index.Class("North 2/Valve/open"); index.Node(class).Usage.Value != 42 {
			t.Fatalf("%q gives: %s", names, textOf(u.front()))
		}
		u.choose("Undo")
	}
}

func TestACopiedBranchLeavesExpectedResultsThatShowOtherNodes(t *testing.T) {
	u := newUser(t)
	u.drop("g.espalier", greenhouse+`expected:
  - {when: Soil = dry, result: "The valve is {Valve}."}
  - {when: Soil = dry, result: "It waters as in {Season}."}
`)
	u.editor.SelectNodes(u.editor.Document().Root.Children[0].ID)
	u.choose("Copy")
	other := u.secondWindow(t, "")
	other.choose("Paste")
	if got := other.editor.Document().Expectations; len(got) != 1 || got[0].Result != "The valve is {Valve}." {
		t.Errorf("the expected results are %v", got)
	}
}
