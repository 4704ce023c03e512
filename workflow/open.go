package workflow

import (
	"context"

	"espalier/format"
	"espalier/internal/abandon"
)

// Open reads a file, unless it is stopped first.
func (j Job) Open(ctx context.Context, path string, options format.Options) (format.File, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	return abandon.OnCancel(ctx, func() (format.File, error) { return format.Open(path, options) })
}
