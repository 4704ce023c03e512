package workflow

import (
	"context"

	"espalier/analysis"
	"espalier/tree"
)

// Compare generates a suite for a tree in each of the ways that users choose between, and returns their curves.
func (j Job) Compare(ctx context.Context, doc *tree.Document, terms analysis.Terms) ([]analysis.Series, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	j.Stop = nil // the curve of a search that was cut short would mislead
	model := *doc
	model.Suites = nil // pinned tests would make all curves start alike
	generate := func(method tree.Method) (Result, error) {
		settings := tree.Settings{Method: method, Order: tree.OrderNone, Seed: DefaultSeed}
		result, err := j.Generate(ctx, &model, requestOn(terms, settings))
		j.Note = nil // the other methods would only repeat the notes on the tree
		return result, err
	}
	var names []string
	var suites []Result
	for _, method := range []tree.Method{tree.Early, tree.PPC} {
		result, err := generate(method)
		if err != nil {
			return nil, err
		}
		names = append(names, method.Title())
		suites = append(suites, result)
	}
	// The other curves are orders of one suite.
	plain, err := generate(tree.Smallest)
	if err != nil {
		return nil, err
	}
	for _, order := range []tree.Order{tree.OrderPPS, tree.OrderIICBP} {
		result, err := j.Reorder(ctx, plain.Document, plain.Suite, order, terms, DefaultSeed)
		if err != nil {
			return nil, err
		}
		names = append(names, order.Title())
		suites = append(suites, result)
	}
	return j.seriesOf(ctx, append(names, "Unsorted"), append(suites, plain))
}

// seriesOf names the curves of some suites for one tree.
func (j Job) seriesOf(ctx context.Context, names []string, suites []Result) ([]analysis.Series, error) {
	classes := analysis.Terms{Strength: 1, Where: suites[0].Coverage.Terms().Where, IsSettled: true}
	g, err := j.goal(ctx, suites[0].Document, classes)
	if err != nil {
		return nil, err
	}
	all := make([]analysis.Series, len(suites))
	for i, result := range suites {
		all[i] = analysis.Series{Name: names[i], Coverage: result.Coverage}
		all[i].EveryClass, err = g.TestsForEveryClass(ctx, result.Document.Suite(result.Suite).Tests)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}
