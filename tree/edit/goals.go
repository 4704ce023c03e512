package edit

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/goal"
	"espalier/tree/rule"
)

// SetGoal gives the suite in view the goal of some settings. Its tests stay as they are.
func SetGoal(wanted tree.Settings) Edit {
	return Edit{"change goal", func(s State) (State, error) {
		suite := s.CurrentSuite()
		settings := &suite.Settings
		settings.Strength = wanted.Strength
		settings.Cover = strings.TrimSpace(wanted.Cover)
		settings.Where = strings.TrimSpace(wanted.Where)
		settings.Sequences = wanted.Sequences
		settings.MaxStates = wanted.MaxStates
		suite.Settings = settings.OfItsKind()
		if err := goal.Check(s.Index, suite.Settings); err != nil {
			return State{}, err
		}
		s.Doc = s.Doc.WithSuite(suite)
		return s, nil
	}}
}

// respellGoals makes the goals of the suites name the same nodes as before. It changes doc.
func respellGoals(doc *tree.Document, before, after *tree.Index) {
	shared := doc.Suites
	for i, suite := range shared {
		settings := suite.Settings
		settings.Cover = goal.Respell(settings.Cover, before, after)
		settings.Where = rule.Respell(settings.Where, before, after)
		if settings == suite.Settings {
			continue
		}
		if IsShared(doc.Suites, shared) {
			doc.Suites = slices.Clone(shared)
		}
		doc.Suites[i].Settings = settings
	}
}

// goalsLosingNodes names the suites whose goals name a node that an edit removes.
func goalsLosingNodes(before, after State) (suites []string) {
	isGone := func(id tree.NodeID) bool { return after.Index.Node(id) == nil }
	for _, suite := range before.Doc.Suites {
		if goal.LosesNodes(suite.Settings.Cover, before.Index, after.Index) ||
			slices.ContainsFunc(rule.Mentioned(suite.Settings.Where, before.Index), isGone) {
			suites = append(suites, suite.Name)
		}
	}
	return suites
}
