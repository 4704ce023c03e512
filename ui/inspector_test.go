package ui

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"espalier/testkit/treetest"
	"espalier/ui/charts"
	"espalier/ui/kit"
)

const cart = `espalier: 2
name: Cart
parts:
  - part: Wheel
    tree:
      - {classification: Sensor, classes: [valid, open]}
      - {classification: Slip, classes: [grip, spin]}
    rules: [Sensor = open => Slip = grip]
tree:
  - composition: Axle
    tree:
      - {composition: Left, use: Wheel}
      - {composition: Right, use: Wheel}
      - {classification: Load, classes: [light, heavy]}
      - classification: Lamp
        output: true
        classes: [{class: red, when: Load = heavy}, dark]
  - {classification: Road, classes: [dry, wet]}
rules:
  - {rule: Load = hevy => Load <> light, enabled: false}
expected:
  - {when: Load = heavy, result: "It sags under a {Load} load"}
  - {when: Road = wet, result: It splashes}
`

func (u *user) tick(label string) {
	u.Helper()
	var found *kit.Check
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if check, ok := object.(*kit.Check); ok && strings.HasPrefix(check.Text, label) {
			found = check
		}
	})
	if found == nil {
		u.Fatalf("there is no check box %q in: %s", label, textOf(u.front()))
	}
	test.Tap(found)
	u.settle()
}

func (u *user) hasInDocument(texts ...string) {
	u.Helper()
	for _, text := range texts {
		if document := u.documentText(); !strings.Contains(document, text) {
			u.Fatalf("%q is not in: %s", text, document)
		}
	}
	treetest.CheckReopens(u, u.editor.Document())
}

func TestAChangeOfKindAsksWhenTestsLoseClasses(t *testing.T) {
	u := newUser(t)
	u.drop("d.espalier", withSuite)
	u.click("Size")
	u.choose("Change to a composition")
	u.sees("Change the kind of “Size”?", "4 tests will lose a class")
	u.press("Change kind")
	u.choose("Change to a classification")
	u.click("square")
	u.choose("Change to a classification")
	u.press("Change kind")
	u.chooseExactly("Change to a class")
	u.hasTree("[Size: small large] [Colour: red blue] [Shape: round square]")
	u.hasTests("T1 red round", "T2 blue", "T3 red", "T4 blue round")
}

func TestAnOutputIsMadeAndGivenConditionsInTheInspector(t *testing.T) {
	u := newUser(t)
	u.drop("d.espalier", withSuite+"rules: [round <=> small]\n")
	u.press("Inspector")
	u.click("Shape")
	u.tick("Output")
	u.sees("Make “Shape” an output?", "In 4 tests, its class will be computed", "1 rule will move into")
	u.press("Make output")
	u.click("round")
	if strings.Contains(textOf(u.view.inspector.Content), "Usage") {
		t.Error("the class of an output has weights")
	}
	u.fill("Otherwise", "Shape = square ")
	u.sees("An output cannot depend on itself")
	u.fill("Otherwise", "Col")
	u.keys("<Tab>", "<Tab>", "b", "<Tab>", "<Return>")
	u.hasInDocument("when: Colour = blue")
	u.click("T1")
	u.sees("Outputs: Shape = square")
	u.mark("T1", "blue")
	u.sees("Outputs: Shape = round")
	u.mark("T1", "blue")
	u.sees("Shape is not known yet")
	u.click("Shape")
	u.choose("Output")
	u.hasTests("T1 small", "T2 small blue round", "T3 large red square", "T4 large blue round")
}

func TestTheInspectorSaysWhatATestIsThereFor(t *testing.T) {
	u := newUser(t)
	u.drop("d.espalier", withSuite)
	u.click("T1")
	u.choose("Duplicate")
	u.mark("T5", "large")
	u.click("T1")
	u.sees("Only this test covers (2)", "Size = small, Colour = red", "It is the first to cover (1)")
}

func TestAUseSaysItsPartAndCanHaveOwnWeightsOrBeDetached(t *testing.T) {
	u := newUser(t)
	u.drop("cart.espalier", cart)
	u.press("Inspector")
	u.click("spin") // of Right
	u.sees("a use of the part “Wheel”. An edit reaches both uses.")
	u.tick("Own weights")
	u.fill("A share or a count", "9")
	u.keys("<Return>")
	index := u.editor.State().Index
	_, left, _ := index.Class("Left/Slip/spin")
	if index.Node(left).Usage.Set || u.editor.Node().Usage.Value != 9 {
		t.Errorf("the weights are %v and %v", index.Node(left).Usage, u.editor.Node().Usage)
	}
	u.press("Rules (2)")
	u.sees("Part Wheel (2 uses) Sensor = open => Slip = grip")
	u.press("Inspector")
	u.press("Detach")
	u.hasInDocument("[Right/Sensor] = open => [Right/Slip] = grip")
}

func TestARuleOfAPartIsTypedWithTheNamesOfThePart(t *testing.T) {
	u := newUser(t)
	u.drop("cart.espalier", cart)
	u.choose("New rule")
	u.keys("Lamp = red ")
	u.sees("is an output")
	u.fill("IF Payment", "[Left/Slip] = spin ")
	u.fill("Requirements", "R1; R2")
	u.keys("<Return>")
	u.view.ShowRule(u.editor.Document().LastRule)
	u.press("Apply to all uses of Wheel")
	u.sees("Part Wheel (2 uses) · R1, R2", "The rule is valid")
	u.fill("IF Payment", "Road = wet ")
	u.sees(`"Road"`)
}

func TestABranchBringsAllThatBelongsToItIntoAnotherDocument(t *testing.T) {
	u := newUser(t)
	u.drop("cart.espalier", cart)
	u.click("Axle")
	u.choose("Copy")
	other := u.secondWindow(t, "espalier: 2\nname: Van\ntree:\n  - {classification: Load, classes: [none, full]}\n")
	other.click("Van")
	other.choose("Paste")
	other.hasRules("Sensor = open => Slip = grip", "[Axle/Load] = hevy => [Axle/Load] <> light")
	other.hasInDocument("part: Wheel", "use: Wheel", "[Axle/Load] = heavy", "It sags under a {Axle/Load} load")
	doc := other.editor.Document()
	if len(doc.Expectations) != 1 || doc.Rules[0].Part != "Wheel" || other.editor.State().Index.CheckOutputs() != nil {
		t.Errorf("pasted %s", other.documentText())
	}
}

func TestCopiesInOneDocumentNameTheirOwnNodes(t *testing.T) {
	u := newUser(t)
	u.drop("cart.espalier", cart)
	u.click("Axle")
	u.choose("Duplicate")
	u.hasRules("Sensor = open => Slip = grip",
		"[Axle/Load] = hevy => [Axle/Load] <> light", "[Axle 2/Load] = hevy => [Axle 2/Load] <> light")
	index := u.editor.State().Index
	_, red, _ := index.Class("Axle 2/Lamp/red")
	if when := index.Node(red).When; when != "[Axle 2/Load] = heavy" || len(index.Uses("Wheel")) != 4 {
		t.Errorf("the copy has the condition %q", when)
	}
}

func TestNodesFromAUseBringTheRulesOfThePartAsPlainOnes(t *testing.T) {
	u := newUser(t)
	u.drop("cart.espalier", cart)
	u.click("Sensor", "Slip")
	u.choose("Copy")
	u.click("wet")
	u.choose("Paste")
	rules := u.editor.Document().Rules
	last := rules[len(rules)-1]
	if len(rules) != 3 || last.Text != "[wet/Sensor] = open => [wet/Slip] = grip" || last.Part != "" {
		t.Errorf("the rules are %+v", rules)
	}
}

func TestCutTestsMoveToAnotherSuiteWithAllTheyHave(t *testing.T) {
	u := newUser(t)
	u.drop("kiosk.espalier", kiosk)
	u.click("T3")
	u.choose("Pin")
	u.fill("Such as R1", "R7, R9")
	u.click("T3")
	u.choose("Cut")
	u.hasTests("T2 small 20", "T4")
	other := u.secondWindow(t, kiosk)
	other.choose("Paste")
	u.editor.ShowSuite(u.editor.Document().Suites[0].Fingerprint)
	u.app.Clipboard().SetContent(other.app.Clipboard().Content())
	u.choose("Paste")
	u.hasTests("T1 small 10", "T3 large 10")
	moved, copied := u.editor.Tests()[1], other.editor.Tests()[3]
	tags := []string{"R7", "R9"}
	if !moved.Pinned || !slices.Equal(moved.Requirements, tags) || !slices.Equal(copied.Requirements, tags) {
		t.Errorf("moved %+v, and copied %+v", moved, copied)
	}
}

func TestOtherNamesTakeTurnsAndBadInputIsMarked(t *testing.T) {
	u := newUser(t)
	u.drop("d.espalier", withSuite)
	u.click("small")
	u.fill("For tables", "tiny")
	u.click("small")
	u.tick("New tests use the names in turn")
	u.choose("Add test")
	index := u.editor.State().Index
	var names []string
	for _, test := range u.editor.Tests() {
		names = append(names, index.NameIn(test, index.Node(test.Classes[0])))
	}
	if got := strings.Join(names, " "); got != "small small large large tiny" {
		t.Errorf("the tests have %s", got)
	}
	u.click("square")
	u.choose("Bad input")
	u.click("Doc")
	u.tick("Write ~")
	u.hasInDocument("take_turns: true", "mark_bad_input: true")
}

func TestBoundaryValuesTakeThresholdsAndAUnit(t *testing.T) {
	u := newUser(t)
	u.press("New tree")
	u.choose("Add boundary values")
	u.keys("Speed")
	u.window.Canvas().FocusNext()
	u.keys("0")
	u.fill("100", "130")
	u.fill("Where a new section", "50")
	u.fill("such as km/h", "km/h")
	u.tick("Neighbours inside")
	u.sees("-1 km/h (bad input), 0 km/h, 24 km/h, 49 km/h, 50 km/h, 90 km/h, 130 km/h, 131 km/h (bad input)")
	u.press("Add")
	u.choose("New rule")
	u.keys("Speed < 50 km/h ")
	u.sees("The rule is valid")
}

// pickPair moves the cursor of the matrix from its top left corner to a cell, and presses Space.
func (u *user) pickPair(row, column int) {
	u.window.Canvas().Focus(find[*charts.Matrix](u, u.front()))
	u.keys("<Prior>", "<Home>")
	u.keys(slices.Repeat([]string{"<Down>"}, row)...)
	u.keys(slices.Repeat([]string{"<Right>"}, column)...)
	u.keys("<Space>")
}

func TestACellOfTheMatrixForbidsOrAllowsItsPair(t *testing.T) {
	const small, large, red, blue, round = 0, 1, 2, 3, 4
	u := newUser(t)
	u.drop("d.espalier", withSuite)
	u.press("Pairs")
	matrix := find[*charts.Matrix](u, u.front())
	test.TapAt(matrix, fyne.NewPos(220+2.5*44, 34+2)) // the third cell of the first row
	u.settle()
	u.hasRules("IF Size = small THEN Colour <> red")
	u.pickPair(red, small)
	u.sees("Allowed: Colour = red with Size = small. Removed the rule")
	u.hasRules()
	u.pickPair(small, large)
	u.sees("The tree does not let a test have both")
	u.pickPair(small, red)
	u.pickPair(round, blue)
	u.pickPair(small, round)
	u.sees("is excluded by these rules together", "Colour <> red", "Shape <> round")
	u.press("Show the first rule")
	u.hasRules("IF Size = small THEN Colour <> red", "IF Colour = blue THEN Shape <> round")
}

func TestTheContextMenuOffersOnlyWhatCanBeDone(t *testing.T) {
	u := newUser(t)
	u.drop("cart.espalier", cart)
	for node, want := range map[string][]string{
		"spin": {"Bad input", "Change to a composition", "Detach from its part"},
		"Load": {"Output", "Change to a class", "Collapse or expand"},
	} {
		u.click(node)
		var labels []string
		for _, item := range itemsOf(u.actions.ContextMenu()) {
			labels = append(labels, item.Label)
		}
		lacks := func(label string) bool { return !slices.Contains(labels, label) }
		if slices.ContainsFunc(want, lacks) || !lacks("Never together") {
			t.Errorf("the menu of %s has %q", node, labels)
		}
	}
}
