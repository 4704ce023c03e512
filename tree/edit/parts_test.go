package edit_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/format/native"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/rule"
)

const trolley = `espalier: 2
name: Trolley
parts:
  - part: Axle
    tree:
      - {composition: Left, use: Wheel}
      - {composition: Right, use: Wheel}
    rules:
      - '[Left/Tyre] = Flat => [Right/Tyre] = Full'
  - part: Wheel
    tree:
      - classification: Tyre
        classes:
          - {class: Full, usage: 0.9}
          - Flat
      - classification: Brake
        classes: [Open, Locked]
      - classification: Noise
        output: true
        classes:
          - {class: Thump, when: Flat}
          - Quiet
    rules:
      - Tyre = Flat => Brake = Open
tree:
  - {composition: Front, use: Axle}
  - {composition: Rear, use: Axle}
  - classification: Load
    classes: [Empty, Heavy]
  - classification: Lamp
    output: true
    classes:
      - {class: Red, when: '[Front/Left/Noise] = Thump AND Heavy'}
      - Dark
rules:
  - Heavy => [Rear/Left/Brake] = Open
suites:
  - name: Given
    tests:
      - Full | Open | Flat | Open | Full | Open | Full | Locked | Heavy
      - Flat | Open | Full | Locked | Full | Locked | Flat | Open | Empty
`

// content writes what lies under a node, without anything that a use has of its own.
func content(node *tree.Node, withWeights bool) string {
	var text strings.Builder
	for _, n := range node.Children {
		fmt.Fprintf(&text, "%s %q %q %q %v %v %q %v %q", n.Kind, n.Name, n.Description, n.Part, n.HasOwnWeights,
			n.IsOutput, n.When, n.Invalid, n.Number)
		if withWeights {
			fmt.Fprint(&text, n.Usage, n.Error, n.Cost)
		}
		fmt.Fprintf(&text, " (%s)\n", content(n, withWeights))
	}
	return text.String()
}

func describeWithParts(doc *tree.Document) string {
	sorted := *doc // the file lists the rules of each part with that
	sorted.Rules = slices.SortedStableFunc(slices.Values(doc.Rules), func(a, b tree.Rule) int {
		return strings.Compare(a.Part, b.Part)
	})
	text := strings.ReplaceAll(content(doc.Root, true), " true false", " false false") // see checkReopens
	for _, r := range sorted.Rules {
		text += r.Part + "\n"
	}
	return text + treetest.Describe(&sorted)
}

// checkReopens does not compare whether a use has weights of its own: an inner use gains that where it differs.
func checkReopens(t *rapid.T, after string, doc *tree.Document) {
	saved, err := native.Encode(doc)
	if err != nil {
		t.Fatalf("after %s: %v", after, err)
	}
	if diff := cmp.Diff(describeWithParts(doc), describeWithParts(treetest.Parse(t, saved))); diff != "" {
		t.Fatalf("after %s, the reopened document differs: %s\n%s", after, diff, saved)
	}
}

func checkUsesAreAlike(t *rapid.T, after string, index *tree.Index) {
	for _, part := range index.Parts() {
		model := index.Definition(part)
		for _, use := range index.Uses(part) {
			shares := index.SharesWeights(use)
			if diff := cmp.Diff(content(model, shares), content(use, shares)); diff != "" {
				t.Fatalf("after %s, %s differs from %s: %s", after, use.Name, model.Name, diff)
			}
		}
	}
}

func drawPartEdit(t *rapid.T, s edit.State) edit.Edit {
	node := drawNode(t, s)
	part := rapid.SampledFrom([]string{"Wheel", "Axle", "P"}).Draw(t, "part")
	edits := []edit.Edit{
		edit.MakePart([]tree.NodeID{node.ID}, part, edit.LookAlikes(s.Index, node.ID)),
		edit.UsePart(node.ID, part), edit.RenamePart(part, "P"), edit.MakeOutput(node.ID), edit.MakeInput(node.ID),
		edit.SetCondition(node.ID, "Locked"),
	}
	if use := s.Index.UseAbove(node.ID); use != nil {
		edits = append(edits, edit.Detach(use.ID), edit.SetOwnWeights(use.ID, !use.HasOwnWeights))
	}
	return edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]
}

func TestAnyEditKeepsTheUsesOfAPartAlike(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		s := edit.NewState(treetest.Parse(t, trolley))
		for range 12 {
			e := drawEdit(t, s)
			if rapid.IntRange(0, 2).Draw(t, "about parts") == 0 {
				e = drawPartEdit(t, s)
			}
			next, err := e.Apply(s)
			if err != nil {
				continue
			}
			s = next
			checkUsesAreAlike(t, e.Label, s.Index)
			checkReopens(t, e.Label, s.Doc)
			for _, test := range s.CurrentSuite().Tests {
				checkConsistent(t, s.Index, test)
				if slices.ContainsFunc(test.Classes, s.Index.IsOutput) {
					t.Fatalf("after %s, %s stores an output", e.Label, test.ID)
				}
			}
		}
	})
}

// behaviour lists each valid test with its outputs, by brute force. The tree must have no refinements.
func behaviour(t treetest.Fataler, s edit.State) []string {
	rules, err := s.Doc.EnabledRules()
	if err == nil {
		err = s.Index.CheckOutputs()
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	var conditions []rule.Expr
	for _, r := range rules {
		conditions = append(conditions, r.Expr)
	}
	choices := tree.NewChoices(s.Index)
	valid := map[string]bool{}
	var extend func(classes []tree.NodeID, rest []*tree.Node)
	extend = func(classes []tree.NodeID, rest []*tree.Node) {
		test := tree.Test{Classes: slices.Sorted(slices.Values(classes))}
		if slices.Contains(choices.Meets(test, conditions), rule.False) {
			return
		}
		if len(rest) == 0 {
			valid[fmt.Sprint(choices.WithOutputs(test).Classes)] = true
			return
		}
		for _, class := range rest[0].Children {
			extend(append(slices.Clip(classes), class.ID), rest[1:])
		}
	}
	extend(nil, s.Index.Classifications())
	return slices.Sorted(maps.Keys(valid))
}

func TestMakingAndDetachingPartsAndRenamingChangeNoTestAndNoOutput(t *testing.T) {
	want := behaviour(t, edit.NewState(treetest.Parse(t, trolley)))
	// An axle has 3 × 3 - 1 tests. 5 of them leave the left brake open, as a heavy load needs at the rear.
	if len(want) != 8*8+8*5 {
		t.Fatalf("there are %d valid tests", len(want))
	}
	treetest.Check(t, func(t *rapid.T) {
		s := edit.NewState(treetest.Parse(t, trolley))
		for step := range 8 {
			node := drawNode(t, s)
			e := rapid.SampledFrom([]edit.Edit{
				edit.Rename(node.ID, drawName(t)), edit.Detach(node.ID), edit.Detach(drawUse(t, s)),
				edit.MakePart([]tree.NodeID{node.ID}, fmt.Sprint("P", step), edit.LookAlikes(s.Index, node.ID)),
			}).Draw(t, "edit")
			if next, err := e.Apply(s); err == nil {
				s = next
			}
		}
		if diff := cmp.Diff(want, behaviour(t, s)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func drawUse(t *rapid.T, s edit.State) tree.NodeID {
	node := drawNode(t, s)
	if use := s.Index.UseAbove(node.ID); use != nil {
		return use.ID
	}
	return node.ID
}

// at finds a node by its whole path.
func (w *workbench) at(path string) tree.NodeID { return w.Doc.Root.At(path).ID }

func (w *workbench) refuses(e edit.Edit, cause string) {
	w.Helper()
	if _, err := e.Apply(w.State); err == nil || !strings.Contains(err.Error(), cause) {
		w.Errorf("%s: got %v, want an error about %q", e.Label, err, cause)
	}
}

func (w *workbench) expectRulesOfParts(want ...string) {
	w.Helper()
	var got []string
	for _, r := range w.Doc.Rules {
		got = append(got, r.Part+"|"+r.Text)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		w.Error(diff)
	}
}

func TestLookAlikesBecomeUsesAndTheirRulesOneRule(t *testing.T) {
	w := open(t, `espalier: 2
tree:
  - {composition: A, tree: [{classification: X, classes: [a, b]}, {classification: Y, classes: [c, d]}]}
  - composition: B
    tree: [{classification: X, classes: [{class: a, usage: 0.2}, b]}, {classification: Y, classes: [c, d]}]
  - {composition: C, tree: [{classification: X, classes: [a, b]}]}
rules: ['[B/X] = a => [B/Y] = c', '[A/X] = a => [A/Y] = c', '[A/X] = b => [A/Y] = d']
`)
	want := behaviour(t, w.State)
	w.do(edit.MakePart([]tree.NodeID{w.at("A")}, "Pair", edit.LookAlikes(w.Index, w.at("A"))))
	w.expectRulesOfParts("Pair|[X] = a => [Y] = c", "|[A/X] = b => [A/Y] = d")
	if diff := cmp.Diff(want, behaviour(t, w.State)); diff != "" {
		t.Error(diff)
	}
	if uses := w.Index.Uses("Pair"); len(uses) != 2 || uses[0].HasOwnWeights || !uses[1].HasOwnWeights {
		t.Errorf("the uses are %+v", uses)
	}
	w.do(edit.ShareRule(w.Doc.Rules[1].ID))
	w.do(edit.NeverTogether([]tree.NodeID{w.at("B/X/b"), w.at("B/Y/c")}))
	w.expectRulesOfParts("Pair|[X] = a => [Y] = c", "Pair|[X] = b => [Y] = d", "Pair|IF [X] = b THEN [Y] <> c")
}

func TestWeightsReachOnlyTheUsesThatShareThem(t *testing.T) {
	w := open(t, trolley)
	usage := func(class, text string) edit.WeightCell {
		return edit.WeightCell{Class: w.at(class), Figure: tree.Usage, Text: text}
	}
	w.refuses(edit.SetWeights(usage("Front/Left/Tyre/Full", "1"), usage("Rear/Left/Tyre/Full", "2")), "of its own")
	w.do(edit.SetOwnWeights(w.at("Rear"), true))
	w.do(edit.SetWeights(usage("Front/Left/Tyre/Full", "0.5"), usage("Rear/Left/Tyre/Full", "")))
	check := func(want string) {
		t.Helper()
		var got []string
		for _, class := range w.Index.Twins(w.at("Front/Left/Tyre/Full")) {
			got = append(got, class.Usage.String())
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
	check("0.5|0.5||0.9")
	w.do(edit.SetOwnWeights(w.at("Rear"), false))
	check("0.5|0.5|0.5|0.5")
}

func TestDeletingInOneUseTakesTheMarksOfAll(t *testing.T) {
	w := open(t, trolley)
	w.do(edit.Delete([]tree.NodeID{w.at("Rear/Right/Brake/Locked")}))
	if tests := w.CurrentSuite().Tests; len(tests[0].Classes) != 8 || len(tests[1].Classes) != 7 {
		t.Errorf("the tests are %+v", tests)
	}
	w.refuses(edit.Move([]tree.NodeID{w.at("Rear")}, edit.Place{Parent: w.at("Front/Left")}), "cannot use itself")
	w.do(edit.Delete([]tree.NodeID{w.at("Front"), w.at("Rear")}))
	w.expectRulesOfParts("|Heavy => [Rear/Left/Brake] = Open")
}

func TestAPastedUseBringsItsPartUnlessTheDocumentHasIt(t *testing.T) {
	from := open(t, trolley)
	wheel := edit.Branches{From: from.State, Nodes: []*tree.Node{from.Doc.Root.At("Front/Left")}}
	w := &workbench{t, edit.NewState(edit.Blank("Other"))}
	paste := func() { w.do(edit.PasteBranches(edit.Inside(w.Doc.Root), wheel)) }
	paste()
	paste()
	w.expectRulesOfParts("Wheel|Tyre = Flat => Brake = Open")
	w.do(edit.Rename(w.at("Left 2/Brake"), "Clamp"))
	paste()
	w.expectRulesOfParts("Wheel|Tyre = Flat => Clamp = Open", "Wheel 2|Tyre = Flat => Brake = Open")
	if tests := behaviour(t, w.State); len(tests) != 3*3*3 {
		t.Errorf("there are %d valid tests", len(tests))
	}
}

func TestAnUnusedPartIsKeptAndCanBeUsed(t *testing.T) {
	parts, _, _ := strings.Cut(trolley, "\ntree:")
	w := open(t, parts+"\n")
	w.do(edit.Rename(w.Doc.Root.ID, "Changed"))
	saved, err := native.Encode(w.Doc)
	if want := strings.Replace(parts, "Trolley", "Changed", 1) + "\n"; err != nil || saved != want {
		t.Errorf("%v: %s", err, cmp.Diff(want, saved))
	}
	w.do(edit.UsePart(w.Doc.Root.ID, "Axle"))
	w.do(edit.UsePart(w.at("Axle/Left/Tyre/Flat"), "Axle"))
	if tests := behaviour(t, w.State); len(tests) != 8*8 || w.Doc.Unused != nil {
		t.Errorf("there are %d valid tests, and unused is %v", len(tests), w.Doc.Unused)
	}
}

func TestAnOutputAndItsRulesTurnIntoEachOther(t *testing.T) {
	w := open(t, `espalier: 2
tree:
  - {classification: Speed, classes: [10, 50, 90]}
  - {classification: Road, classes: [Dry, Wet]}
  - {classification: Alarm, classes: [None, {class: Soft, usage: 0.1}, Loud]}
rules:
  - Loud <=> (Speed > 60 AND Wet)
  - Speed = 50 <=> Alarm = Soft
suites: [{name: S, tests: [90 | Wet | None, 10 | |]}]
`)
	want := behaviour(t, w.State)
	alarm := w.at("Alarm")
	w.do(edit.MakeOutput(alarm))
	w.expectRulesOfParts()
	if got := w.Index.Node(w.at("Alarm/Loud")).When; got != "Speed > 60 AND Wet" {
		t.Errorf("the condition is %q", got)
	}
	if diff := cmp.Diff(want, behaviour(t, w.State)); diff != "" {
		t.Error(diff)
	}
	w.refuses(edit.Add(edit.Inside(w.Doc.Root.At("Alarm/Loud")), tree.Classification), "cannot be refined")
	w.refuses(edit.SetWeights(edit.WeightCell{Class: w.at("Alarm/Loud"), Figure: tree.Usage, Text: "1"}), "no weights")
	w.do(edit.MakeInput(alarm))
	if diff := cmp.Diff(want, behaviour(t, w.State)); diff != "" {
		t.Error(diff)
	}
	if tests := w.CurrentSuite().Tests; !tests[0].Has(w.at("Alarm/Loud")) || !tests[1].Has(w.at("Alarm/None")) {
		t.Errorf("the tests are %+v", tests)
	}
}
