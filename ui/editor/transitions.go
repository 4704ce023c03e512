package editor

import (
	"context"
	"slices"

	"espalier/analysis"
	"espalier/engine/verify"
	"espalier/tree"
	"espalier/workflow"
)

// stateCheck judges the states of one document, as they come into view.
type stateCheck struct {
	doc     *tree.Document
	checker *verify.Checker
	// known has the states that were last asked about, as each frame asks several times.
	known map[tree.LineID]verify.StateValidity
}

// JudgeState says whether a state of a sequence, counted from 0, is allowed.
func (e *Editor) JudgeState(sequence *tree.Test, at int) verify.StateValidity {
	const mostKnown = 1000
	c := &e.stateCheck
	if state := e.State(); state.Doc != c.doc {
		*c = stateCheck{doc: state.Doc, checker: verify.NewChecker(state.Doc, state.Index)}
	}
	if c.known == nil || len(c.known) > mostKnown {
		c.known = map[tree.LineID]verify.StateValidity{}
	}
	id := tree.LineID{Test: sequence.ID, State: at + 1}
	if _, isKnown := c.known[id]; !isKnown {
		c.known[id] = c.checker.JudgeState(*sequence, at)
	}
	return c.known[id]
}

// HasTransitions reports whether any classification has transitions to cover.
func (e *Editor) HasTransitions() bool {
	hasSome := func(classification *tree.Node) bool { return len(classification.Changes.Transitions) > 0 }
	return slices.ContainsFunc(e.State().Index.Classifications(), hasSome)
}

// SaysHowClassesChange reports whether the tree has a start or transitions, or a rule has PREVIOUS.
// Until then, the window offers sequences only in its menus.
func (e *Editor) SaysHowClassesChange() bool {
	state := e.State()
	isBound := func(classification *tree.Node) bool { return !classification.Changes.IsFree() }
	looksBack := func(r tree.Rule) bool { return r.LooksBack }
	return slices.ContainsFunc(state.Index.Classifications(), isBound) ||
		slices.ContainsFunc(state.Doc.FlatRules(), looksBack)
}

// CanHaveTransitions reports whether a node is a classification with classes to choose between.
func (e *Editor) CanHaveTransitions(node *tree.Node) bool {
	return node.Kind == tree.Classification && len(node.Children) > 1 && !e.State().Index.IsOutput(node.ID)
}

// MapTransitions finds out in the background which transitions the suite in view covers, and what cannot be
// reached. It replaces any earlier such question.
func (e *Editor) MapTransitions(done func(analysis.TransitionMap, error)) {
	doc, tests := e.State().Doc, e.Tests()
	job := workflow.Job{Memory: e.memory}
	runIn(e, &e.Insights.countTask, func(ctx context.Context) (analysis.TransitionMap, error) {
		return job.MapTransitions(ctx, doc, tests)
	}, done)
}
