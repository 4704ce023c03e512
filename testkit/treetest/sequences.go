package treetest

import (
	"fmt"
	"slices"
	"time"

	"pgregory.net/rapid"

	"espalier/tree"
)

// Machine is a random model with starts, transitions and rules with PREVIOUS. [Model.Holds] lacks those rules.
type Machine struct {
	*Model
	// follows has a function for each rule with PREVIOUS. The state before the first is nil.
	follows []func(before, now Choices) bool
}

// DrawMachine returns a small tree without groups, which may have no valid state at all.
func DrawMachine(t *rapid.T) *Machine {
	g := drawTree(t, 3)
	g.drawRules(2)
	m := &Machine{Model: g.Model}
	for _, classification := range g.classifications {
		g.drawChanges(classification)
	}
	for range rapid.IntRange(0, 2).Draw(t, "rules with PREVIOUS") {
		text, follows := g.ruleLookingBack()
		g.addRule(tree.Rule{Text: text})
		m.follows = append(m.follows, follows)
	}
	return m
}

func (g drawer) drawChanges(classification *tree.Node) {
	changes := &classification.Changes
	if g.oneIn(2, "start") {
		changes.Start = g.anyClass(classification).Name
	}
	if g.oneIn(4, "free") {
		return
	}
	changes.IsRestricted = true
	for _, from := range classification.Children {
		for _, to := range classification.Children {
			if from != to && !g.oneIn(3, "forbidden") {
				changes.Transitions = append(changes.Transitions, tree.NamedTransition{From: from.Name, To: to.Name})
			}
		}
	}
}

func (g drawer) ruleLookingBack() (string, func(before, now Choices) bool) {
	a, holdsA := g.condition(1)
	b, holdsB := g.condition(1)
	held := func(before Choices) bool { return before != nil && holdsA(before) }
	switch rapid.IntRange(0, 3).Draw(g.t, "looking back") {
	case 0:
		return fmt.Sprintf("%s => PREVIOUS(%s)", b, a), func(before, now Choices) bool {
			return !holdsB(now) || held(before)
		}
	case 1:
		return fmt.Sprintf("NOT PREVIOUS(%s) OR %s", a, b), func(before, now Choices) bool {
			return !held(before) || holdsB(now)
		}
	default:
		return fmt.Sprintf("PREVIOUS(%s) => %s", a, b), func(before, now Choices) bool {
			return !held(before) || holdsB(now)
		}
	}
}

// MayFollow reports whether a state is valid after another. Nil stands for no state before.
func (m *Machine) MayFollow(before, now Choices) bool {
	for classification, to := range now {
		changes, from := classification.Changes, before[classification]
		switch {
		case from == to:
		case from == nil:
			if changes.Start != "" && changes.Start != to.Name {
				return false
			}
		case changes.IsRestricted:
			if !slices.Contains(changes.Transitions, tree.NamedTransition{From: from.Name, To: to.Name}) {
				return false
			}
		}
	}
	isBroken := func(follows func(before, now Choices) bool) bool { return !follows(before, now) }
	return m.IsValid(now) && !slices.ContainsFunc(m.follows, isBroken)
}

// DrawWalk returns a valid sequence of up to most states. It is empty if no state can be the first.
func (m *Machine) DrawWalk(t *rapid.T, most int) []Choices {
	valid := m.ValidTests()
	var walk []Choices
	var before Choices
	for range rapid.IntRange(1, most).Draw(t, "states") {
		next := slices.DeleteFunc(slices.Clone(valid), func(now Choices) bool { return !m.MayFollow(before, now) })
		if len(next) == 0 {
			break
		}
		before = next[rapid.IntRange(0, len(next)-1).Draw(t, "state")]
		walk = append(walk, before)
	}
	return walk
}

// SequenceOf returns states as the product holds them.
func SequenceOf(walk []Choices) tree.Test {
	var sequence tree.Test
	for _, state := range walk {
		sequence.States = append(sequence.States, tree.State{Classes: state.Test().Classes})
	}
	return sequence
}

// DrawWithSuite returns the document with a suite of a few sequences and perhaps other tests. Some of them
// are not valid, and some states have a time and texts.
func (m *Machine) DrawWithSuite(t *rapid.T) *tree.Document {
	all := m.AllTests()
	anyState := func() Choices { return all[rapid.IntRange(0, len(all)-1).Draw(t, "any state")] }
	texts := rapid.SampledFrom(slices.Concat(make([]string, len(AwkwardNames)), AwkwardNames, []string{"a\nb"}))
	suite := tree.Suite{Name: "Walks"}
	for i := range rapid.IntRange(1, 4).Draw(t, "tests") {
		walk := m.DrawWalk(t, 5)
		if len(walk) == 0 || rapid.IntRange(0, 4).Draw(t, "invalid") == 4 {
			walk = append(walk, anyState())
		}
		test := SequenceOf(walk)
		for at := range test.States {
			state := &test.States[at]
			state.Description = texts.Draw(t, "description")
			state.Expected = texts.Draw(t, "expected")
			state.Time = rapid.SampledFrom([]time.Duration{0, 0, 1500 * time.Millisecond, time.Minute}).Draw(t, "time")
		}
		if i > 0 && rapid.IntRange(0, 3).Draw(t, "plain") == 3 {
			test = anyState().Test()
		}
		suite.Tests = append(suite.Tests, test)
	}
	doc := *m.Doc
	doc.AddSuite(suite)
	return &doc
}
