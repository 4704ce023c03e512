package workflow

import (
	"context"

	"espalier/analysis"
)

// ReportFor lets tests see the figures behind the files of an export.
func (j Job) ReportFor(ctx context.Context, s Subject, formats ...Format) (*analysis.Report, error) {
	return j.reportFor(ctx, s, formats)
}
