package generator

import (
	"cmp"
	"context"
	"slices"

	"espalier/engine/space"
	"espalier/generator/search"
	"espalier/tree"
)

const completeAdvice = "choose a method that covers combinations instead of listing all tests"

// Complete returns every valid test.
func Complete(ctx context.Context, s *space.Space, options Options) ([]space.Row, error) {
	oracle := s.NewOracle(ctx)
	atLeast := countCleanTests(s, oracle, tree.MaxTests)
	if err := cmp.Or(ctx.Err(), search.CheckSize(s, atLeast, completeAdvice)); err != nil {
		return nil, err
	}
	var rows []space.Row
	for row := range oracle.Tests() {
		if ctx.Err() != nil {
			break
		}
		rows = append(rows, slices.Clone(row))
		if len(rows) <= int(atLeast) {
			options.Report(len(rows), int(atLeast))
			continue
		}
		if err := search.CheckSize(s, float64(len(rows)), completeAdvice); err != nil {
			return nil, err
		}
	}
	return rows, ctx.Err()
}

// countCleanTests counts the valid tests without a bad input, as the product over
// independent sets of columns. Once the count passes enough, it may fall short.
func countCleanTests(s *space.Space, oracle *space.Oracle, enough float64) float64 {
	if !oracle.Allows(nil) {
		return 0
	}
	row := s.NewRow()
	product := 1.0
	multiply := func(columns []space.Column) {
		count := 0.0
		if len(columns) > 1 && enough >= tree.MaxTests {
			if atLeast := oracle.QuickCount(columns, enough/product); product*atLeast > enough {
				product = min(product*atLeast, largestCount)
				return
			}
		}
		for range oracle.Completions(row, columns) {
			count++
			if len(columns) > 1 && product*count > enough {
				break
			}
		}
		product = min(product*count, largestCount)
	}
	for c := range space.Column(s.Width()) {
		if len(s.Linked(c)) <= 1 {
			multiply([]space.Column{c})
		}
	}
	for c := range space.Column(s.Width()) {
		if linked := s.Linked(c); len(linked) > 1 && linked[0] == c {
			multiply(linked)
		}
	}
	return product
}

// largestCount keeps counts exact, and readable in a message.
const largestCount = 1e15
