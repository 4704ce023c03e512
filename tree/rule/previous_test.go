package rule_test

import (
	"slices"
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/rule"
)

func doorAndMode(t *testing.T) *tree.Index {
	return tree.NewIndex(treetest.Parse(t, "Door: Shut, Open\nPrevious: Off, On\n").Root)
}

func TestPreviousSeesTheStateBefore(t *testing.T) {
	index := doorAndMode(t)
	door, mode := index.Classifications()[0], index.Classifications()[1]
	state := func(number int) rule.Test {
		return func(classification rule.ID) (rule.ID, bool) {
			if classification == door.ID {
				return door.Children[number/2].ID, true
			}
			return mode.Children[number%2].ID, true
		}
	}
	for text, holds := range map[string]func(wasShut, wasOpen, isOn bool) bool{
		"PREVIOUS(Door = Open) => Previous = Off": func(_, wasOpen, isOn bool) bool { return !wasOpen || !isOn },
		"previous(Door <> Open)":                  func(wasShut, _, _ bool) bool { return wasShut },
		"NOT PREVIOUS(Open)":                      func(_, wasOpen, _ bool) bool { return !wasOpen },
		"COUNT(PREVIOUS(Shut), On) = 1":           func(wasShut, _, isOn bool) bool { return wasShut != isOn },
	} {
		parsed, err := rule.ParseLookingBack(text, index)
		if err != nil || !parsed.LooksBack {
			t.Fatalf("%s: %+v, %v", text, parsed, err)
		}
		for number, before := range []rule.Test{state(0), state(1), state(2), state(3), nil} {
			for now := range 4 {
				got := rule.Eval(rule.After(parsed.Expr, before), state(now))
				if got == rule.Undecided || got == rule.True != holds(number/2 == 0, number/2 == 1, now%2 == 1) {
					t.Errorf("%s is %v from %d to %d", text, got, number, now)
				}
			}
		}
	}
}

func TestWherePreviousIsRefused(t *testing.T) {
	index := doorAndMode(t)
	if _, err := rule.Parse("PREVIOUS(Open)", index); err == nil || !strings.Contains(err.Error(), "only a rule") {
		t.Errorf("in a condition: %v", err)
	}
	if _, err := rule.ParseLookingBack("PREVIOUS(PREVIOUS(Open))", index); err == nil {
		t.Error("it can be nested")
	}
}

func TestPreviousIsCompleted(t *testing.T) {
	for text, want := range map[string]string{
		"PRE":                       "PREVIOUS(",
		"IF Door = Open AND prev":   "PREVIOUS(",
		"PREVIOUS(":                 "Door",
		"PREVIOUS(Door = ":          "Open",
		`IF PREVIOUS(Door = "Open"`: ")",
		"IF PREVIOUS(Door = Open) ": "THEN",
	} {
		if _, got := rule.Complete(text, doorAndMode(t)); !slices.Contains(got, want) {
			t.Errorf("%q gives %q, without %q", text, got, want)
		}
	}
}
