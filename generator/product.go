package generator

import (
	"context"
	"slices"

	"espalier/engine/space"
	"espalier/generator/search"
	"espalier/tree/goal"
)

// factorStepsDivisor gives the part of the steps that the factors share in a goal of several terms.
const factorStepsDivisor = 4

// factorsOf returns the factors of a product in which some factor needs a search of its own, or nil.
// The plain ones come last.
func factorsOf(term goal.Expr) []goal.Expr {
	product, _ := term.(goal.Product)
	var searched, plain []goal.Expr
	for _, factor := range product.Factors {
		if _, ok := factor.(goal.Each); ok {
			plain = append(plain, factor)
		} else {
			searched = append(searched, factor)
		}
	}
	if len(searched) == 0 {
		return nil
	}
	return append(searched, plain...)
}

// productStarts returns a start for each product of the goal. In a goal of one term, each factor gets
// the suite that smallest gives it alone.
func productStarts(ctx context.Context, targets *space.Targets, options Options) [][]space.Row {
	terms := space.Terms(targets.Goal)
	generate := smallestInFull
	if len(terms) > 1 {
		generate = func(ctx context.Context, factor *space.Targets, options Options) ([]space.Row, error) {
			steps := smallestSteps(factor, options) / factorStepsDivisor / len(terms)
			return smallest(ctx, factor, nil, options, steps)
		}
	}
	var starts [][]space.Row
	for _, term := range terms {
		if start := multiplied(ctx, targets.Unweighted(), term, generate, options); start != nil {
			starts = append(starts, start)
		}
	}
	return starts
}

// multiplied joins each row of each factor's suite with each row of the others'. The rows have only leaves
// of the factors, and may break rules. It returns nil if the term is no such product, or there is no use in it.
func multiplied(
	ctx context.Context, targets *space.Targets, term goal.Expr, generate method, options Options,
) []space.Row {
	factors := factorsOf(term)
	if factors == nil || targets.IsPart() {
		return nil
	}
	s := targets.Space
	options.Progress, options.OnOffer = nil, nil
	rows := []space.Row{s.NewRow()}
	for _, factor := range factors {
		own, err := s.TargetsOf(ctx, factor, targets.Model)
		if err != nil {
			return nil
		}
		suite, err := generate(ctx, own.Combinations(), options)
		if err != nil || search.CheckCoveringSize(s, len(rows)*len(suite)) != nil {
			return nil
		}
		rows = joinRows(s, rows, suite, own.Named())
	}
	return rows
}

// joinRows writes the named leaves of each row of a suite, unless it has a bad input, over each of the rows.
func joinRows(s *space.Space, rows, suite []space.Row, named []bool) []space.Row {
	var joined []space.Row
	for _, other := range suite {
		if s.BadInput(other) != 0 {
			continue
		}
		leaves := slices.DeleteFunc(other, func(v space.Value) bool { return !named[v] })
		for _, row := range rows {
			row = slices.Clone(row)
			s.Put(row, leaves...)
			joined = append(joined, row)
		}
	}
	return joined
}
