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

// bench is a document whose nodes are found by their whole paths.
type bench struct {
	*testing.T
	edit.State
}

func benchOf(t *testing.T, file string) *bench {
	return &bench{t, edit.NewState(treetest.Parse(t, file))}
}

func (b *bench) at(path string) tree.NodeID { return b.Doc.Root.At(path).ID }

func (b *bench) apply(e edit.Edit) {
	b.Helper()
	next, err := e.Apply(b.State)
	if err != nil {
		b.Fatal(err)
	}
	b.State = next
}

func (b *bench) refuses(e edit.Edit, cause string) {
	b.Helper()
	if _, err := e.Apply(b.State); err == nil || !strings.Contains(err.Error(), cause) {
		b.Errorf("%s: got %v, want an error about %q", e.Label, err, cause)
	}
}

func (b *bench) hasRules(want ...string) {
	b.Helper()
	var got []string
	for _, r := range b.Doc.Rules {
		got = append(got, r.Part+"|"+r.Text)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		b.Error(diff)
	}
}

func TestLookAlikesBecomeUsesAndTheirRulesOneRule(t *testing.T) {
	b := benchOf(t, `espalier: 2
tree:
  - {composition: A, tree: [{classification: X, classes: [a, b]}, {classification: Y, classes: [c, d]}]}
  - {composition: B, tree: [{classification: X, classes: [{class: a, usage: 0.2}, b]}, {classification: Y, classes: [c, d]}]}
  - {composition: C, tree: [{classification: X, classes: [a, b]}]}
rules: ['[B/X] = a => [B/Y] = c', '[A/X] = a => [A/Y] = c', '[A/X] = b => [A/Y] = d']
`)
	want := behaviour(t, b.State)
	b.apply(edit.MakePart([]tree.NodeID{b.at("A")}, "Pair", edit.LookAlikes(b.Index, b.at("A"))))
	b.hasRules("Pair|[X] = a => [Y] = c", "|[A/X] = b => [A/Y] = d")
	if diff := cmp.Diff(want, behaviour(t, b.State)); diff != "" {
		t.Error(diff)
	}
	if uses := b.Index.Uses("Pair"); len(uses) != 2 || uses[0].HasOwnWeights || !uses[1].HasOwnWeights {
		t.Errorf("the uses are %+v", uses)
	}
	b.apply(edit.ShareRule(b.Doc.Rules[1].ID))
	b.apply(edit.NeverTogether([]tree.NodeID{b.at("B/X/b"), b.at("B/Y/c")}))
	b.hasRules("Pair|[X] = a => [Y] = c", "Pair|[X] = b => [Y] = d", "Pair|IF [X] = b THEN [Y] <> c")
}

func TestWeightsReachOnlyTheUsesThatShareThem(t *testing.T) {
	b := benchOf(t, trolley)
	usage := func(class, text string) edit.WeightCell {
		return edit.WeightCell{Class: b.at(class), Figure: tree.Usage, Text: text}
	}
	b.refuses(edit.SetWeights(usage("Front/Left/Tyre/Full", "1"), usage("Rear/Left/Tyre/Full", "2")), "of its own")
	b.apply(edit.SetOwnWeights(b.at("Rear"), true))
	b.apply(edit.SetWeights(usage("Front/Left/Tyre/Full", "0.5"), usage("Rear/Left/Tyre/Full", "")))
	check := func(want string) {
		t.Helper()
		var got []string
		for _, class := range b.Index.Twins(b.at("Front/Left/Tyre/Full")) {
			got = append(got, class.Usage.String())
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
	check("0.5|0.5||0.9")
	b.apply(edit.SetOwnWeights(b.at("Rear"), false))
	check("0.5|0.5|0.5|0.5")
}

func TestDeletingInOneUseTakesTheMarksOfAll(t *testing.T) {
	b := benchOf(t, trolley)
	b.apply(edit.Delete([]tree.NodeID{b.at("Rear/Right/Brake/Locked")}))
	if tests := b.CurrentSuite().Tests; len(tests[0].Classes) != 8 || len(tests[1].Classes) != 7 {
		t.Errorf("the tests are %+v", tests)
	}
	b.refuses(edit.Move([]tree.NodeID{b.at("Rear")}, edit.Place{Parent: b.at("Front/Left")}), "cannot use itself")
	b.apply(edit.Delete([]tree.NodeID{b.at("Front"), b.at("Rear")}))
	b.hasRules("|Heavy => [Rear/Left/Brake] = Open")
}

func TestAPastedUseBringsItsPartUnlessTheDocumentHasIt(t *testing.T) {
	from := benchOf(t, trolley)
	wheel := edit.Branches{From: from.State, Nodes: []*tree.Node{from.Doc.Root.At("Front/Left")}}
	b := &bench{t, edit.NewState(edit.Blank("Other"))}
	paste := func() { b.apply(edit.PasteBranches(edit.Inside(b.Doc.Root), wheel)) }
	paste()
	paste()
	b.hasRules("Wheel|Tyre = Flat => Brake = Open")
	b.apply(edit.Rename(b.at("Left 2/Brake"), "Clamp"))
	paste()
	b.hasRules("Wheel|Tyre = Flat => Clamp = Open", "Wheel 2|Tyre = Flat => Brake = Open")
	if tests := behaviour(t, b.State); len(tests) != 3*3*3 {
		t.Errorf("there are %d valid tests", len(tests))
	}
}

func TestAnUnusedPartIsKeptAndCanBeUsed(t *testing.T) {
	parts, _, _ := strings.Cut(trolley, "\ntree:")
	b := benchOf(t, parts+"\n")
	b.apply(edit.Rename(b.Doc.Root.ID, "Changed"))
	saved, err := native.Encode(b.Doc)
	if want := strings.Replace(parts, "Trolley", "Changed", 1) + "\n"; err != nil || saved != want {
		t.Errorf("%v: %s", err, cmp.Diff(want, saved))
	}
	b.apply(edit.UsePart(b.Doc.Root.ID, "Axle"))
	b.apply(edit.UsePart(b.at("Axle/Left/Tyre/Flat"), "Axle"))
	if tests := behaviour(t, b.State); len(tests) != 8*8 || b.Doc.Unused != nil {
		t.Errorf("there are %d valid tests, and unused is %v", len(tests), b.Doc.Unused)
	}
}

func TestAnOutputAndItsRulesTurnIntoEachOther(t *testing.T) {
	b := benchOf(t, `espalier: 2
tree:
  - {classification: Speed, classes: [10, 50, 90]}
  - {classification: Road, classes: [Dry, Wet]}
  - {classification: Alarm, classes: [None, {class: Soft, usage: 0.1}, Loud]}
rules:
  - Loud <=> (Speed > 60 AND Wet)
  - Speed = 50 <=> Alarm = Soft
suites: [{name: S, tests: [90 | Wet | None, 10 | |]}]
`)
	want := behaviour(t, b.State)
	alarm := b.at("Alarm")
	b.apply(edit.MakeOutput(alarm))
	b.hasRules()
	if got := b.Index.Node(b.at("Alarm/Loud")).When; got != "Speed > 60 AND Wet" {
		t.Errorf("the condition is %q", got)
	}
	if diff := cmp.Diff(want, behaviour(t, b.State)); diff != "" {
		t.Error(diff)
	}
	b.refuses(edit.Add(edit.Inside(b.Doc.Root.At("Alarm/Loud")), tree.Classification), "cannot be refined")
	b.refuses(edit.SetWeights(edit.WeightCell{Class: b.at("Alarm/Loud"), Figure: tree.Usage, Text: "1"}), "no weights")
	b.apply(edit.MakeInput(alarm))
	if diff := cmp.Diff(want, behaviour(t, b.State)); diff != "" {
		t.Error(diff)
	}
	if tests := b.CurrentSuite().Tests; !tests[0].Has(b.at("Alarm/Loud")) || !tests[1].Has(b.at("Alarm/None")) {
		t.Errorf("the tests are %+v", tests)
	}
}
