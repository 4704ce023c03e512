package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/kit"
)

func (u *user) startReplacing(text, with string) {
	u.choose("Replace")
	u.keys(text)
	u.fill("Replace with", with)
}

func (u *user) hasInFile(texts ...string) {
	u.Helper()
	u.choose("Save")
	file := u.read("shop.espalier")
	for _, text := range texts {
		if !strings.Contains(file, text) {
			u.Errorf("%q is not in:\n%s", text, file)
		}
	}
}

func TestFindStepsThroughEveryKindOfText(t *testing.T) {
	u := newCashier(t)
	u.choose("Find")
	u.keys("card")
	u.sees("7 hits", "card or", "Any card", "The card is charged", "T5: Card online")
	u.keys("<Up>")
	u.sees("7 of 7")
	if idList(u.editor.State().Tests) != "T5" {
		t.Errorf("the last hit selects %v", u.editor.State().Tests)
	}
	u.keys("<Return>", "<Return>", "<Return>", "<Return>", "<Return>")
	u.sees("5 of 7")
	for query, hit := range map[string]string{"pay-1": "Tag: PAY-1", "t11": "T11", "till": "T9: At the till"} {
		u.choose("Find")
		u.keys(query, "<Return>")
		u.sees("1 of 1", hit)
	}
}

func TestReplaceAllRenamesOnceAndIsOneStep(t *testing.T) {
	u := newCashier(t)
	before := u.editor.Document()
	u.startReplacing("Card", "Credit card")
	u.press("Replace all")
	u.hasInFile("class: Credit card", "Payment = Credit card OR Payment <> Credit card", "Any Credit card",
		"when: Payment = Credit card", "The Credit card is charged", "Credit card online")
	u.choose("Undo replace")
	if after := u.editor.Document(); after.Root != before.Root || after.Suites[0].Tests[1].Name != "Card online" {
		t.Error("one undo has not brought everything back")
	}
	u.startReplacing("payment", "Means of payment")
	u.press("Replace all")
	u.hasInFile("Pay by {Means of payment}; keep the Means of payment slip", "IF Means of payment = Cash")
}

func TestReplaceAllLeavesKeywordsAndIDsAlone(t *testing.T) {
	u := newCashier(t)
	u.startReplacing("or", "and")
	u.press("Replace all")
	u.startReplacing("T5", "T6")
	u.press("Replace all")
	u.sees("an ID never changes")
	u.hasInFile("card and cash", "Payment = Card OR Payment", "T5")
}

func TestReplaceChangesOneHitAndGoesOn(t *testing.T) {
	u := newCashier(t)
	u.startReplacing("Cash", "Voucher")
	u.keys("<Return>", "<Return>") // shows the description, and replaces in it
	u.sees("1 of 2")
	u.keys("<Return>")
	u.hasTree("[Payment: Card Cash Voucher] [Channel: Web Shop]")
	u.choose("Find")
	u.keys("<Down>")
	u.press("Replace")
	u.hasInFile("card or Voucher", "IF Payment = Voucher THEN")
}

func TestReplacingInAClassWithRunsAsks(t *testing.T) {
	for answer, want := range map[string]tree.Status{"Same classes": tree.Passed, "Other classes": tree.NotRun} {
		u := newCashier(t)
		u.view.Do(edit.AddRuns([]tree.TestID{3}, tree.Result{Status: tree.Passed}))
		u.startReplacing("web", "Online")
		u.press("Replace all")
		u.press(answer)
		if got := u.editor.State().Record().Test(3).Result.Status; got != want {
			t.Errorf("after %q the status is %q", answer, got)
		}
	}
}

func TestFindMatchesCaseAndWholeWordsOnRequest(t *testing.T) {
	u := newCashier(t)
	u.choose("Find")
	u.keys("Pay")
	for _, option := range []struct{ label, want string }{{"Whole words", "2 hits"}, {"Match case", "1 hit"}} {
		test.Tap(find[*kit.Button](u, u.view.outline.Content))
		u.pickItems(option.label)
		u.sees(option.want)
	}
}
