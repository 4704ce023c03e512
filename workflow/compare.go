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
	var curves []analysis.Series
	for _, method := range []tree.Method{tree.Early, tree.PPC} {
		result, err := generate(method)
		if err != nil {
			return nil, err
		}
		curves = append(curves, analysis.Series{Name: method.Title(), Coverage: result.Coverage})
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
		curves = append(curves, analysis.Series{Name: order.Title(), Coverage: result.Coverage})
	}
	return append(curves, analysis.Series{Name: "Unsorted", Coverage: plain.Coverage}), nil
}
