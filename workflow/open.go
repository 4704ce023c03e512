package workflow

import (
	"context"

	"espalier/engine/space"
	"espalier/format"
	"espalier/internal/abandon"
	"espalier/tree"
	"espalier/tree/rule"
)

// Open reads a file, unless it is stopped first.
func (j Job) Open(ctx context.Context, path string, options format.Options) (format.File, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	options.Solver = func(index *tree.Index, condition rule.Expr) bool {
		return space.CanHold(ctx, index, condition)
	}
	return abandon.OnCancel(ctx, func() (format.File, error) { return format.Open(path, options) })
}
