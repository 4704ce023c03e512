package ui

import "testing"

func TestTheTrendComesWithTheSecondRound(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withScript)
	u.doesNotSee("Trend")

	u = newUser(t)
	u.playTwoRounds()
	u.press("Results")
	u.sees("Best next step", "Run 3 tests: T2, T3, T4", "No test for", "1 class (Shape = oval)")
	u.press("Trend")
	u.sees("passed coverage rose from 0.0% to 18.8%", "Alpha", "Beta", "Open failures")
	u.click("T2")
	u.choose("Mark as Passed")
	u.sees("passed coverage rose from 0.0% to 37.5%")
	u.pickRound("Alpha, build 40")
	u.doesNotSee("passed coverage rose")
}
