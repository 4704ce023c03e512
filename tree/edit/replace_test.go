package edit_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree/edit"
	"espalier/tree/rule"
)

func replacingAll(s edit.State, query edit.Query, with string) edit.Edit {
	return edit.Replacement{Query: query, With: with, Hits: s.Find(query), IsForAll: true}.Edit()
}

func TestReplacingEverywhereRenamesOnceAndRulesFollow(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		before := edit.NewState(treetest.Draw(t).Doc)
		nodes := slices.Collect(before.Doc.Root.All())
		text := rapid.SampledFrom(nodes).Draw(t, "node").Name[:1]
		with := text + rapid.SampledFrom([]string{"x", " OR x", `"]`}).Draw(t, "with") + text
		if text[0] < 'A' {
			t.Skip("a number with another name is another number")
		}
		after, err := replacingAll(before, edit.Query{Text: text, MatchCase: true}, with).Apply(before)
		if err != nil {
			t.Fatal(err)
		}
		for _, node := range nodes {
			if got, want := after.Index.Node(node.ID).Name, strings.ReplaceAll(node.Name, text, with); got != want {
				t.Fatalf("%q has become %q, want %q", node.Name, got, want)
			}
		}
		for i, r := range after.Doc.Rules {
			named := rule.Mentioned(before.Doc.Rules[i].Text, before.Index)
			if r.Err != nil || !slices.Equal(rule.Mentioned(r.Text, after.Index), named) {
				t.Fatalf("%s has become %s (%v)", before.Doc.Rules[i].Text, r.Text, r.Err)
			}
		}
	})
}

func TestQueries(t *testing.T) {
	const text = "İ Öl, öl_2 und ÖLE"
	for query, want := range map[edit.Query]string{
		{Text: "öl"}:                   "İ {}, {}_2 und {}E",
		{Text: "öl", MatchCase: true}:  "İ Öl, {}_2 und ÖLE",
		{Text: "öl", WholeWords: true}: "İ {}, öl_2 und ÖLE",
	} {
		w := open(t, speeds)
		w.do(edit.NameTests(first, text))
		w.do(edit.SetSteps(text))
		w.do(replacingAll(w.State, query, "{}"))
		steps := strings.ReplaceAll(want, "{}", "{{}}") // braces stay text
		if got := w.CurrentSuite().Tests[0].Name; got != want || w.Doc.Steps.Text != steps {
			t.Errorf("%+v gives %q and %q", query, got, w.Doc.Steps.Text)
		}
	}
}

func TestReplacingFixesARuleWithAnErrorAndReachesEveryUseOfAPart(t *testing.T) {
	w := open(t, `espalier: 2
parts:
  - part: Wheel
    tree: [{classification: Slip, classes: [Grip, Spinning]}]
tree:
  - {composition: Left, use: Wheel}
  - {composition: Right, use: Wheel}
  - classification: Lamp
    output: true
    classes: [{class: Lit, when: '[Left/Slip] = Grip'}, Dark]
`)
	w.do(edit.PutRule(0, "", "[Left/Slip] = Skid"))
	w.do(replacingAll(w.State, edit.Query{Text: "skid"}, "Grip"))
	w.do(replacingAll(w.State, edit.Query{Text: "grip"}, "Good grip"))
	hits := w.Find(edit.Query{Text: "Good grip"})
	if len(hits) != 4 || len(w.Find(edit.Query{Text: "Good Good"})) > 0 || w.Doc.Rules[0].Err != nil {
		t.Errorf("the hits are %+v, and the rule has %v", hits, w.Doc.Rules[0].Err)
	}
	w.do(edit.Replacement{Query: edit.Query{Text: "Good"}, With: "Full", Hits: hits[1:2]}.Edit())
	if hits := w.Find(edit.Query{Text: "Full grip"}); len(hits) != 4 || w.Index.CheckOutputs() != nil {
		t.Errorf("after one rename the hits are %+v", hits)
	}
}
