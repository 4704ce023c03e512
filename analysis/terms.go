package analysis

import (
	"cmp"
	"fmt"
	"strings"

	"espalier/tree"
)

// Terms says how a suite is measured. Zero values stand for the defaults.
type Terms struct {
	// Strength, Cover and Where are those of [tree.Settings].
	Strength     int
	Cover, Where string
	// Sequences and MaxStates are too. They take the place of Strength and Cover.
	Sequences tree.SequenceTargets
	MaxStates int
	Weights   tree.WeightModel
	// IsEverywhere asks for no condition, even if the suite has one.
	IsEverywhere bool
	// IsSettled says that the goal is whole: neither a suite nor the document's groups add to it.
	IsSettled bool
}

// TermsOf returns the terms that some settings ask for.
func TermsOf(s tree.Settings) Terms {
	return Terms{
		Strength: s.Strength, Cover: s.Cover, Where: s.Where,
		Sequences: s.Sequences, MaxStates: s.MaxStates, Weights: s.Weights,
	}
}

// Or fills in what t leaves open from the settings of a suite.
func (t Terms) Or(settings tree.Settings) Terms {
	t.Weights = cmp.Or(t.Weights, settings.Weights)
	if t.IsSettled {
		return t
	}
	if !t.IsEverywhere {
		t.Where = cmp.Or(t.Where, settings.Where)
	}
	t.MaxStates = cmp.Or(t.MaxStates, settings.MaxStates)
	asksForOther := t.Cover != "" || t.Sequences != "" || t.Strength != 0 && t.Strength != settings.Strength
	if !asksForOther && (settings.Strength > 0 || settings.Cover != "" || settings.Sequences != "") {
		t.Sequences = settings.Sequences
		t.Strength = settings.Strength
		t.Cover = settings.Cover
		t.IsSettled = true
	}
	return t
}

// Into returns some settings with these terms.
func (t Terms) Into(settings tree.Settings) tree.Settings {
	settings.Strength = t.Strength
	settings.Cover = t.Cover
	settings.Where = t.Where
	settings.Sequences = t.Sequences
	settings.MaxStates = t.MaxStates
	settings.Weights = t.Weights
	return settings
}

// Goal says what is to be covered, as "Pairwise" or "pairwise(Driver) * Weather where Radar = No".
func (t Terms) Goal() string {
	title := cmp.Or(SequencesTitle(t.Sequences), t.Cover, StrengthTitle(t.Strength))
	if t.Where != "" {
		return title + " where " + t.Where
	}
	return title
}

// StrengthTitle names a strength.
func StrengthTitle(strength int) string {
	switch strength {
	case 1:
		return "Each class"
	case 2:
		return "Pairwise"
	}
	return fmt.Sprintf("%d-wise", strength)
}

// SequencesTitle names what a suite of sequences covers. It is empty for other suites.
func SequencesTitle(kind tree.SequenceTargets) string {
	return map[tree.SequenceTargets]string{
		tree.EachClass:          "Each class in sequences",
		tree.EachTransition:     "Each transition",
		tree.EachTransitionPair: "Each transition pair",
	}[kind]
}

// Nouns is the general word for what is to be covered.
func (t Terms) Nouns() string {
	return cmp.Or(strings.ReplaceAll(string(t.Sequences), "-", " "), "combinations")
}
