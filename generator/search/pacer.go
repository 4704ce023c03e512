package search

import "context"

// stepsBetweenChecks keeps the checks of the context and the reports of progress out of the hot loops.
const stepsBetweenChecks = 1 << 20

// Pacer tells a search whether to go on, and reports its progress from time to time.
type Pacer struct {
	ctx         context.Context
	options     Options
	total, next int
}

// NewPacer returns a pacer for a search of so many steps.
func NewPacer(ctx context.Context, steps int, options Options) Pacer {
	return Pacer{ctx: ctx, options: options, total: steps}
}

// Allows reports whether a search that has spent so many steps may go on.
func (p *Pacer) Allows(steps int) bool {
	if steps < p.next {
		return true
	}
	if steps >= p.total || p.ctx.Err() != nil {
		return false
	}
	p.next = min(steps+stepsBetweenChecks, p.total)
	p.options.Report(steps, p.total)
	return true
}
