package space

import (
	"context"
	"time"

	"espalier/tree"
	"espalier/tree/rule"
)

// conditionTimeLimit keeps a very hard condition from blocking an import or an export. Usual ones take milliseconds.
const conditionTimeLimit = 2 * time.Second

// CanHold reports whether a test of the tree can meet a condition, whatever the document's rules say.
// It is false only if that is certain: it is true if the question is too hard or names an output,
// or if ctx ends first.
// The tree must have a classification with classes.
func CanHold(ctx context.Context, index *tree.Index, condition rule.Expr) bool {
	ctx, cancel := context.WithTimeout(ctx, conditionTimeLimit)
	defer cancel()
	if index.CheckNoOutputs(condition) != nil {
		return true
	}
	s := &Space{index: index, rules: []tree.Rule{{Expr: condition}}}
	s.layOutColumns()
	f, err := newFormula(ctx, s)
	if err != nil {
		return true
	}
	return f.NewProver(ctx, f.valid).CanHold() || ctx.Err() != nil
}
