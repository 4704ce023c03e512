package usecase

import (
	"context"

	"espalier/export/chartdata"
	"espalier/tree"
)

// Compare generates a suite for a tree in each of the ways that users choose between, and returns their curves.
func (j Job) Compare(ctx context.Context, doc *tree.Document, terms Terms) ([]chartdata.Series, error) {
	model := *doc
	model.Suites = nil // pinned tests would make all curves start alike
	var curves []chartdata.Series
	for _, way := range []struct {
		name   string
		method tree.Method
		order  tree.Order
	}{
		{"Early", tree.Early, ""}, {"PPC", tree.PPC, ""}, {"PPS", tree.PPS, ""},
		{"IICBP", tree.Smallest, tree.OrderIICBP}, {"Unsorted", tree.Smallest, tree.OrderNone},
	} {
		settings := tree.Settings{Method: way.method, Order: way.order, Strength: terms.Strength, Weights: terms.Weights, Seed: DefaultSeed}
		result, err := j.Generate(ctx, &model, Request{Settings: settings})
		if err != nil {
			return nil, err
		}
		curves = append(curves, chartdata.Series{Name: way.name, Coverage: result.Coverage})
	}
	return curves, nil
}
