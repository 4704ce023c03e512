package editor

import (
	"cmp"
	"context"
	"strings"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/workflow"
)

// knownGoal is the goal that the suite in view had at the last change.
type knownGoal struct {
	suite        tree.Fingerprint
	strength     int
	cover, where string
	sequences    tree.SequenceTargets
}

// followGoal goes back to the goal of the suite in view when an edit, or its undoing, has changed that.
func (e *Editor) followGoal() Change {
	suite := e.State().CurrentSuite()
	before := e.Insights.goal
	settings := suite.Settings
	now := knownGoal{suite.Fingerprint, settings.Strength, settings.Cover, settings.Where, settings.Sequences}
	e.Insights.goal = now
	if now == before {
		return 0
	}
	if now.suite == before.suite {
		e.terms.Strength = strengthOf(suite.Settings)
	} else if now.cover == before.cover && now.where == before.where && now.sequences == before.sequences {
		return 0
	}
	return TermsChanged
}

// WithTerms gives a request the weights in force, the goal in force unless it has one, and a name.
func (e *Editor) WithTerms(request workflow.Request) workflow.Request {
	settings := &request.Settings
	if settings.Strength == 0 && settings.Cover == "" && settings.Sequences == "" {
		*settings = e.Terms().Into(*settings)
	}
	if settings.Method == tree.BaseChoice && !settings.HasExpression() {
		settings.Strength = 1
		settings.Cover = ""
	}
	settings.Weights = e.Terms().Weights
	settings.Method = cmp.Or(settings.Method, workflow.DefaultMethod(settings.Weights))
	*settings = settings.OfItsKind()
	request.Name = cmp.Or(strings.TrimSpace(request.Name), workflow.NameFor(*settings))
	return request
}

// BrokenGoals lists the suites whose goals have an error.
func (e *Editor) BrokenGoals() []goal.Broken { return e.Insights.brokenGoals }

// CountTargets finds out in the background how much some terms ask for. It replaces any earlier such question.
func (e *Editor) CountTargets(terms analysis.Terms, done func(analysis.Facts, error)) {
	doc := e.State().Doc
	job := workflow.Job{Memory: e.memory}
	runIn(e, &e.Insights.countTask, func(ctx context.Context) (analysis.Facts, error) {
		return job.Count(ctx, doc, terms)
	}, done)
}

// StopCounting drops the question of [Editor.CountTargets].
func (e *Editor) StopCounting() { e.Insights.countTask.stop() }
