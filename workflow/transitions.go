package workflow

import (
	"context"

	"espalier/analysis"
	"espalier/tree"
)

// MapTransitions says which transitions some tests cover, and what no sequence can reach.
func (j Job) MapTransitions(
	ctx context.Context, doc *tree.Document, tests []tree.Test,
) (analysis.TransitionMap, error) {
	s, err := j.compile(ctx, doc)
	if err != nil {
		return analysis.TransitionMap{}, err
	}
	return analysis.MapTransitions(ctx, s, doc, tests)
}
