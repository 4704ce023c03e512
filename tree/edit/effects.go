package edit

import (
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
	"espalier/tree/script"
)

// Effects is what an edit does to the rest of a document.
type Effects struct {
	// Nodes are those that are deleted or moved, without what lies beneath them.
	Nodes []*tree.Node
	// Tests counts the tests that lose a class.
	Tests int
	// BrokenRules and Shortened are the rules, as they were, that get an error or lose a class from a set.
	BrokenRules, Shortened []tree.Rule
	// Redirected are the rules, as they will be, that name a class which gets another classification.
	Redirected []tree.Rule
	// Groups counts the strength groups that lose a classification.
	Groups int
	// Goals names the suites whose goals name a node that is deleted.
	Goals []string
	// BreaksScript says that the steps, an expected result or a condition of an output will have an error.
	BreaksScript bool
}

// EffectsOf compares the states before and after a delete or a move.
func EffectsOf(before, after State) Effects {
	var effects Effects
	isGone := func(id tree.NodeID) bool { return after.Index.Node(id) == nil }
	hasNewParent := func(id tree.NodeID) bool {
		return !isGone(id) && after.Index.Node(id).Kind == tree.Class &&
			after.Index.Parent(id).ID != before.Index.Parent(id).ID
	}
	// A move selects what it has moved, and a delete a neighbour of what it has removed.
	effects.Nodes = Topmost(after.Index, after.Nodes)
	if slices.ContainsFunc(before.Nodes, isGone) {
		effects.Nodes = Topmost(before.Index, before.Nodes)
	}
	effects.Tests = testsLosingClasses(before.Doc, after.Doc)
	remaining := map[tree.RuleID]tree.Rule{}
	for _, r := range after.Doc.Rules {
		remaining[r.ID] = r
	}
	for _, old := range before.Doc.Rules {
		now, remains := remaining[old.ID]
		mentioned := rule.Mentioned(old.Text, before.Index.ScopeOf(old))
		switch {
		case !remains: // it went with its part, or has become a condition
		case old.Err == nil && now.Err != nil:
			effects.BrokenRules = append(effects.BrokenRules, old)
		case old.Err == nil && now.Text != old.Text && slices.ContainsFunc(mentioned, isGone):
			effects.Shortened = append(effects.Shortened, old)
		case slices.ContainsFunc(mentioned, hasNewParent):
			effects.Redirected = append(effects.Redirected, now)
		}
	}
	for _, group := range before.Doc.Groups {
		if slices.ContainsFunc(group.Classifications, isGone) {
			effects.Groups++
		}
	}
	effects.Goals = goalsLosingNodes(before, after)
	_, errBefore := script.New(before.Doc, before.Index)
	_, errAfter := script.New(after.Doc, after.Index)
	effects.BreaksScript = errBefore == nil && errAfter != nil
	return effects
}

// IsEmpty reports whether the edit touches nothing but the tree.
func (e Effects) IsEmpty() bool {
	rules := len(e.BrokenRules) + len(e.Shortened) + len(e.Redirected)
	return e.Tests+rules+e.Groups+len(e.Goals) == 0 && !e.BreaksScript
}

func testsLosingClasses(before, after *tree.Document) int {
	count := 0
	for i, suite := range before.Suites {
		for t, test := range suite.Tests {
			if losesClass(test, after.Suites[i].Tests[t]) {
				count++
			}
		}
	}
	return count
}

func losesClass(before, after tree.Test) bool {
	for at := range before.States {
		if losesClass(before.Line(at), after.Line(at)) {
			return true
		}
	}
	isLost := func(class tree.NodeID) bool { return !after.Has(class) }
	return !IsShared(before.Classes, after.Classes) && slices.ContainsFunc(before.Classes, isLost)
}
