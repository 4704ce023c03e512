package usecase

import (
	"context"

	"espalier/export/chartdata"
)

// ReportFor lets tests see the figures behind the files of an export.
func (j Job) ReportFor(ctx context.Context, s Subject, formats ...Format) (*chartdata.Report, error) {
	return j.reportFor(ctx, s, formats)
}
