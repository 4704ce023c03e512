package ui

import (
	"testing"

	"fyne.io/fyne/v2"

	"espalier/tree"
	"espalier/ui/kit"
)

func (u *user) sourcesOf(path string) string {
	return u.editor.Weights().Sources(u.editor.State().Doc.Root.At(path).ID)
}

func TestUsageIsTakenFromALogAfterItsMatchingIsCorrected(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", "Locale: en, de\nCurrency: USD, EUR\n")
	u.write("log.csv", "lang,Currency,Visits\nen,USD,700\nde,Euro,300\n")
	u.choose("Take usage from a log…")
	u.keys(u.path("log.csv"), "<Return>")
	u.sees("Usage from 1 session, for 1 of 2 classifications", `"Euro" (1)`, "choose Number of sessions")
	u.keys("<Space>")
	u.pick("Locale")
	u.keys("<Right>", "<Right>", "<Space>")
	u.pick("Number of sessions")
	u.sees("Usage from 1,000 sessions, for 2 of 2 classifications", "Currency: Euro (300)")
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if classes, ok := object.(*kit.Select); ok && classes.Selected == "Left out" {
			classes.SetSelected("EUR")
		}
	})
	u.settle()
	u.doesNotSee("matches no class")
	u.press("Take usage")
	if got := u.sourcesOf("Currency/EUR"); got != "Usage: log, 300 of 1,000 sessions" {
		t.Errorf("EUR has %q", got)
	}
	u.click("EUR")
	u.sees("log, 300 of 1,000 sessions")
	u.choose("Undo usage from a log")
	if got := u.sourcesOf("Currency/EUR"); got != "" {
		t.Errorf("after undo, EUR has %q", got)
	}
}

func TestErrorsAreTakenFromTheRuns(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", "Locale: en, de\nCurrency: USD, EUR\n")
	u.choose("Take errors from the runs…")
	u.sees("No test has passed or failed yet")
	u.press("Close")

	u = newUser(t)
	u.drop("t.csv", "Locale,Currency,Status\nen,USD,passed\nde,USD,failed\nen,EUR,passed\n")
	u.choose("Take errors from the runs…")
	u.sees("Errors of 4 classes from 3 runs in 1 round, of which 1 failed")
	u.press("Take errors")
	got := u.sourcesOf("Currency/USD")
	if got != "Error: history, 1 of 2 runs failed" || u.editor.Terms().Weights != tree.ByError {
		t.Errorf("USD has %q, and the weights are %s", got, u.editor.Terms().Weights)
	}
}
