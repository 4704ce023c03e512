package ui

import (
	"testing"
)

const scale = `espalier: 2
name: Scale
tree:
  - composition: Left
    tree: [{classification: Cell, classes: [Sound, Broken]}, {classification: Foot, classes: [Level, Lifted]}]
  - composition: Right
    tree: [{classification: Cell, classes: [Sound, Broken]}, {classification: Foot, classes: [Level, Lifted]}]
  - {classification: Unit, classes: [kg, lb]}
rules:
  - '[Left/Cell] = Broken => [Left/Foot] = Level'
  - '[Right/Cell] = Broken => [Right/Foot] = Level'
`

func TestAPartIsMadeUsedEditedAndDetached(t *testing.T) {
	u := newUser(t)
	u.drop("scale.espalier", scale)
	u.click("Left")
	u.choose("Make a part")
	u.sees("The same nodes are under “Right”")
	u.keys("Corner", "<Return>")
	if rules := u.editor.State().Doc.Rules; len(rules) != 1 || rules[0].Part != "Corner" {
		t.Fatalf("the rules are %+v", rules)
	}
	u.choose("Use a part")
	u.keys("Middle", "<Return>")
	u.choose("Detach from its part")
	u.click("Right")
	u.choose("Own weights for this use")
	u.choose("Rename part")
	u.keys("Leg", "<Return>")
	u.keys("<Tab>", "Cable", "<Tab>", "Plugged", "<Return>")
	const corner = "[Cell: Sound Broken] [Foot: Level Lifted]"
	const leg = corner + " [Cable: Plugged]"
	u.hasTree("{Left: " + leg + "} {Middle: " + corner + "} {Right: " + leg + "} [Unit: kg lb]")
	doc := u.editor.State().Doc
	if right := doc.Root.At("Right"); len(doc.FlatRules()) != 3 || right.Part != "Leg" || !right.HasOwnWeights {
		t.Errorf("the rules are %+v, and the last use is %+v", doc.FlatRules(), right)
	}

	u.choose("Fit the tree")
	u.click("Unit")
	u.choose("Make a part")
	u.keys("Leg", "<Return>")
	u.sees(`There is a part named "Leg" already`)
	u.fill("Name of the part", "Display")
	u.press("Make part")
	u.click("Middle")
	u.choose("Use a part")
	u.press("Use")
	u.keys("<Return>")
	if use := u.editor.State().Doc.Root.At("Middle/Display"); use == nil || use.At("Unit/lb") == nil {
		t.Errorf("the new use is %+v", use)
	}
}
