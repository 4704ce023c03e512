package treetest

import (
	"slices"
	"time"

	"pgregory.net/rapid"

	"espalier/tree"
)

// DrawMixture returns a document that may have parts, outputs, transitions, rules with PREVIOUS and set-up times
// all at once, and settings for a suite of it. The settings may leave nothing to cover.
func DrawMixture(t *rapid.T) (*tree.Document, tree.Settings) {
	g := drawer{t: t, Model: drawWithOutputs(t)}
	firstTwins := map[string]*tree.Node{}
	for _, classification := range g.classifications {
		if twin := firstTwins[classification.Name]; twin != nil {
			classification.Changes, classification.Setup = twin.Changes, twin.Setup
			continue
		}
		firstTwins[classification.Name] = classification
		g.drawChanges(classification)
		if g.oneIn(4, "set-up") {
			classification.Setup = 10 * time.Minute
		}
	}
	g.drawMoreForPart()
	named := drawer{t: t, Model: &Model{parents: g.parents}}
	named.classifications = slices.DeleteFunc(slices.Clone(g.classifications), g.isInPart)
	if g.oneIn(2, "rule with PREVIOUS") {
		text, _ := named.ruleLookingBack()
		g.addRule(tree.Rule{Text: text})
	}
	g.Doc.Duration = time.Minute

	settings := tree.Settings{Effort: tree.Quick}
	if g.oneIn(2, "where") {
		settings.Where, _ = named.condition(1)
	}
	if g.oneIn(4, "single tests") {
		settings.Cover = g.term(2).text
	} else {
		settings.Sequences = rapid.SampledFrom(tree.AllSequenceTargets).Draw(t, "targets")
		settings.MaxStates = rapid.IntRange(0, 4).Draw(t, "most states")
	}
	return Reopened(t, g.Doc), settings
}

// drawMoreForPart gives the part, if there is one, an output and perhaps a rule with PREVIOUS.
func (g drawer) drawMoreForPart() {
	var part string
	for _, use := range g.Doc.Root.Children {
		if use.IsUse() {
			part = use.Part
			lamp := g.add(use, tree.Classification, "Lamp")
			lamp.IsOutput = true
			g.add(lamp, tree.Class, "Red").When = "Slip = 1"
			g.add(lamp, tree.Class, "Dark")
		}
	}
	if part != "" && g.oneIn(2, "rule of the part with PREVIOUS") {
		g.addRule(tree.Rule{Text: "PREVIOUS(Slip = 1) => Sensor = 0", Part: part})
	}
}
