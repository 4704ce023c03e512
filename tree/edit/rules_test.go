package edit_test

import (
	"strings"
	"testing"

	"espalier/format/native"
	"espalier/tree/edit"
)

const ruled = `espalier: 1
tree:   [{classification: OS, classes: [win, mac, linux]}]   # as it was typed
rules: [NOT win, NOT win, NOT mac]
expected: [{when: win, result: Blue}, Fine]
`

func TestAnEditFindsItsRuleWhereverThatIsNow(t *testing.T) {
	w := open(t, ruled)
	rules, expectations := w.Doc.Rules, w.Doc.Expectations
	w.do(edit.DeleteRule(rules[0].ID))
	w.do(edit.Rename(w.ids("win")[0], "dos"))
	w.do(edit.PutRule(rules[2].ID, "", "NOT linux"))
	w.do(edit.EnableRule(rules[2].ID, false))
	w.expectRules("NOT dos", "NOT linux")
	if !w.Doc.Rules[0].Enabled || w.Doc.Rules[1].Enabled {
		t.Error("the wrong rule is turned off")
	}
	w.do(edit.DeleteExpectation(expectations[0].When.ID))
	w.do(edit.PutExpectation(expectations[1].When.ID, "mac", "Grey"))
	w.do(edit.PutExpectation(expectations[1].When.ID, "mac", "Silver"))
	if len(w.Doc.Expectations) != 1 || w.Doc.Expectations[0].Result != "Silver" {
		t.Errorf("got %+v", w.Doc.Expectations)
	}
	for _, e := range []edit.Edit{
		edit.PutRule(rules[0].ID, "", "mac"), edit.EnableRule(rules[0].ID, true), edit.DeleteRule(rules[0].ID),
		edit.PutExpectation(expectations[0].When.ID, "", "x"), edit.DeleteExpectation(expectations[0].When.ID),
		edit.DeleteRule(expectations[1].When.ID), edit.DeleteExpectation(rules[1].ID),
	} {
		if _, err := e.Apply(w.State); err == nil || !strings.Contains(err.Error(), "no longer in the document") {
			t.Errorf("%s: got %v", e.Label, err)
		}
	}
}

func TestUndoGivesOutNoRuleIDAgain(t *testing.T) {
	w := open(t, ruled)
	history := edit.NewHistory(w.Doc)
	w.do(edit.PutRule(0, "", "linux"))
	undone := w.Doc.Rules[3].ID
	history.Push("rule", w.State)
	history.Undo()
	w.State = history.State()
	if saved, err := native.Encode(w.Doc); saved != ruled {
		t.Errorf("the unchanged document is saved as:\n%s%v", saved, err)
	}
	w.do(edit.PutRule(0, "", "mac"))
	if w.Doc.PlaceOfRule(undone) >= 0 {
		t.Error("a new rule has the ID of one that was undone")
	}
}
