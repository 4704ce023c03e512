package ui

import (
	"slices"
	"strings"
	"testing"

	"espalier/analysis"
	"espalier/tree"
)

const bench = `espalier: 2
name: Bench
duration: 10m
tree:
  - {classification: Device, classes: [phone, tablet, laptop]}
  - {classification: Pay, classes: [{class: cash, usage: 70}, {class: card, usage: 29}, {class: coupon, usage: 1}]}
  - {classification: Size, classes: [small, large]}
`

func (u *user) hasTestWith(class string) bool {
	index := u.editor.State().Index
	return slices.ContainsFunc(u.editor.Tests(), func(test tree.Test) bool {
		return slices.ContainsFunc(test.Classes, func(id tree.NodeID) bool { return index.Node(id).Name == class })
	})
}

func TestASetupTimeIsTypedSavedAndCharted(t *testing.T) {
	u := newUser(t)
	u.drop("bench.espalier", bench)
	u.click("Device")
	u.fill("To change its class", "30m")
	u.keys("<Return>")
	u.press("Generate")
	if got := analysis.TimeOf(u.editor.Document(), u.editor.Tests()); got.Changes != 2 || len(u.editor.Tests()) != 9 {
		t.Errorf("%d tests take %s", len(u.editor.Tests()), got)
	}
	u.sees("2h30m")
	u.doesNotSee("minutes")
	u.tick("Over time")
	u.sees("minutes", "% after ")
	u.choose("Save")
	if !strings.Contains(u.read("bench.espalier"), "setup: 30m") {
		t.Error("the time was not saved")
	}
}

func TestEachClassComesFirstUnderABudget(t *testing.T) {
	for _, isFirst := range []bool{false, true} {
		u := newUser(t)
		u.drop("bench.espalier", bench)
		u.choose("Generate with options…")
		u.fill("All", "3")
		if isFirst {
			u.tick("Test each class first, before the budget goes to combinations")
		}
		u.press("Generate")
		if len(u.editor.Tests()) != 3 || u.hasTestWith("coupon") != isFirst {
			t.Errorf("each class first: %t, but the rare class has a test: %t", isFirst, u.hasTestWith("coupon"))
		}
	}
}

func TestARoundIsExportedForSeveralTesters(t *testing.T) {
	u := newUser(t)
	u.drop("bench.espalier", bench)
	u.press("Generate")
	export := func(names string) {
		u.choose("Export for several testers…")
		u.fill("Such as Ann", names)
		u.press("Divide")
	}
	export("Ann, ann")
	u.sees("is named twice")
	u.press("Cancel")
	export("Ann, Bob/QA, Cy")
	u.sees("Bob/QA", "3 tests", "30m")
	u.press("Export…")
	u.keys("round.csv", "<Return>")
	for _, name := range []string{"round-Ann.csv", "round-Bob_QA.csv", "round-Cy.csv"} {
		if lines := strings.Count(u.read(name), "\n"); lines != 4 {
			t.Errorf("%s has %d lines", name, lines)
		}
	}
	export("Ann, Dee")
	u.press("Export…")
	u.keys("round-{tester}.csv", "<Return>")
	u.sees("Replace 1 file?", "round-Ann.csv")
}

func TestAReplanAvoidsAnOutageAndCanBeUndone(t *testing.T) {
	u := newUser(t)
	u.drop("bench.espalier", bench)
	u.press("Generate")
	before := tree.IDsOf(u.editor.Tests())
	u.choose("Replan the rest of the round…")
	u.fill("Optional, such as", "Pay = cheque")
	u.press("Replan")
	if !u.hasDialog() {
		t.Fatal("an unknown class was accepted")
	}
	u.fill("Optional, such as", "Pay = card")
	u.press("Replan")
	u.sees("6 tests to run in 1h")
	if u.hasTestWith("card") {
		t.Error("a test has the avoided class")
	}
	u.choose("Undo")
	if got := tree.IDsOf(u.editor.Tests()); !slices.Equal(got, before) {
		t.Errorf("undo gave %v, not %v", got, before)
	}
}

func TestAnUpdateWithoutRoomForANewClassOffersToReplan(t *testing.T) {
	u := newUser(t)
	u.drop("bench.espalier", bench+`suites:
  - name: Short
    settings: {method: early, strength: 2, max_tests: 3}
    tests: [phone | cash | small, tablet | card | large, laptop | cash | large]
`)
	u.choose("Update suite…")
	u.sees("has no test for 1 class (Pay = coupon)")
	u.press("Update and replan…")
	u.press("Replan")
	if len(u.editor.Tests()) != 3 || !u.hasTestWith("coupon") {
		t.Errorf("%d tests, of which one has the new class: %t", len(u.editor.Tests()), u.hasTestWith("coupon"))
	}
}
