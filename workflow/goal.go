package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"espalier/analysis"
	"espalier/engine/sequence"
	"espalier/engine/space"
	"espalier/tree"
	"espalier/tree/goal"
)

// goal works out what some terms ask of a document. Unless they are settled, a strength gets the document's groups.
func (j Job) goal(ctx context.Context, doc *tree.Document, terms analysis.Terms) (analysis.Goal, error) {
	if terms.Sequences != "" {
		return j.sequenceGoal(ctx, doc, terms)
	}
	terms.MaxStates = 0
	if terms.Cover == "" {
		terms.Strength = cmp.Or(terms.Strength, DefaultStrength)
	}
	if terms.Strength < 0 || terms.Strength > tree.MaxStrength {
		const text = "the strength must be between 1 and %d, not %d"
		return analysis.Goal{}, fmt.Errorf(text, tree.MaxStrength, terms.Strength)
	}
	restricted, s, err := j.compileWhere(ctx, doc, terms.Where)
	if err != nil {
		return analysis.Goal{}, err
	}
	if terms.Strength > s.Width() {
		terms.Strength = s.Width()
		j.notef("strength %[1]d was used, since no test has more than %[1]d of the tree's leaves", s.Width())
	}
	if terms.Cover == "" && !terms.IsSettled {
		terms.Cover = goal.WithGroups(s.Index(), terms.Strength, doc.Groups)
	}
	terms.IsSettled = true
	terms.IsEverywhere = false
	terms.Weights = cmp.Or(terms.Weights, s.Weights().Default())
	cover, err := goal.Of(s.Index(), terms.Cover, terms.Strength)
	if err != nil {
		return analysis.Goal{}, err
	}
	j.stage("Finding the combinations")
	targets, err := s.TargetsOf(ctx, cover, terms.Weights)
	return analysis.Goal{Terms: terms, Targets: targets, Restricted: restricted}, err
}

func (j Job) sequenceGoal(ctx context.Context, doc *tree.Document, terms analysis.Terms) (analysis.Goal, error) {
	restricted, s, err := j.compileWhere(ctx, doc, terms.Where)
	if err != nil {
		return analysis.Goal{}, err
	}
	g := analysis.Goal{Restricted: restricted, Terms: analysis.Terms{
		Sequences: terms.Sequences, MaxStates: terms.MaxStates, Where: terms.Where,
		Weights: cmp.Or(terms.Weights, s.Weights().Default()), IsSettled: true,
	}}
	j.stage("Finding what can be reached")
	options := sequence.Options{Kind: terms.Sequences, MaxStates: terms.MaxStates, Model: g.Terms.Weights}
	g.Sequences, err = sequence.NewTargets(ctx, s, restricted, options)
	switch {
	case err != nil:
		return analysis.Goal{}, err
	case len(g.Sequences.All) == 0:
		return analysis.Goal{}, errors.New("no classification has transitions; add some, or cover the classes")
	case g.Sequences.Count == 0:
		return analysis.Goal{}, errors.New("no sequence can reach anything that is to be covered; " +
			"check the starts, the rules and the longest length")
	}
	g.Targets, err = s.UngroupedTargets(ctx, 1, g.Terms.Weights)
	return g, err
}

// compileWhere compiles a document together with the condition of a suite.
func (j Job) compileWhere(ctx context.Context, doc *tree.Document, where string) (*tree.Document, *space.Space, error) {
	restricted, err := goal.Restrict(doc, where)
	if err != nil {
		return nil, nil, err
	}
	s, err := j.compile(ctx, restricted)
	if where != "" && errors.As(err, new(*space.ContradictionError)) {
		if err := j.CheckRules(ctx, doc); err != nil {
			return nil, nil, err
		}
		return nil, nil, fmt.Errorf("no valid test meets the condition %q; change the condition, or the rules", where)
	}
	return restricted, s, err
}

// Count says how much there is to cover on some terms.
func (j Job) Count(ctx context.Context, doc *tree.Document, terms analysis.Terms) (analysis.Facts, error) {
	terms.Weights = tree.Unweighted
	g, err := j.goal(ctx, doc, terms)
	if err != nil {
		return analysis.Facts{}, err
	}
	return analysis.FactsOf(ctx, doc, g)
}

// NameFor returns a name that says what a suite with some settings covers.
func NameFor(settings tree.Settings) string {
	const longest = 60 // characters that fit the list of suites
	terms := analysis.TermsOf(settings)
	switch {
	case settings.Method == tree.Complete:
		terms.Cover = "Every valid test"
	case settings.Method == tree.BaseChoice && !settings.HasExpression():
		terms.Cover = settings.Method.Title()
	case !settings.HasOwnGoal():
		return analysis.StrengthTitle(settings.Strength) + ", " + settings.Method.Title()
	}
	name := []rune(strings.Join(strings.Fields(terms.Goal()), " "))
	if len(name) > longest {
		return string(name[:longest-1]) + "…"
	}
	return string(name)
}
