// Package search has what all searches for tests share: their options, their effort, their random
// numbers and their limits.
package search

import (
	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/tree"
)

// Options is what all generators accept.
type Options struct {
	Seed uint64
	// Effort is normal if it is empty.
	Effort tree.Effort
	// MaxTests and Enough (a weight to cover) are budgets, for the methods that can use one.
	// Zero is no budget.
	MaxTests int
	Enough   int64
	// Progress, if set, is told the share of the work that is done.
	Progress func(done float64)
	// OnOffer, if set, is given suites that the search finds on its way, on any goroutine. One of a
	// lower cost is better. The rows may change after the call.
	OnOffer func(rows []space.Row, cost float64)
}

// Offer gives OnOffer a suite that covers the combinations, or as many as the budget allows.
func (o Options) Offer(rows []space.Row, cost float64) {
	if o.OnOffer != nil && len(rows) > 0 {
		o.OnOffer(rows, cost)
	}
}

// Aside returns the options for a search whose suites are only a means to an end, and so are not offered.
func (o Options) Aside() Options {
	o.OnOffer = nil
	return o
}

// Report tells Progress that so much of a total is done.
func (o Options) Report(done, total int) {
	if o.Progress != nil {
		o.Progress(float64(done) / float64(max(total, 1)))
	}
}

// Part returns options whose progress goes through only a part of the whole.
func (o Options) Part(from, to float64) Options {
	if whole := o.Progress; whole != nil {
		o.Progress = func(done float64) { whole(from + done*(to-from)) }
	}
	return o
}

// IsSpent reports whether so many tests, which the counter has, cover everything or use up the budget.
func (o Options) IsSpent(tests int, counter *cover.Counter) bool {
	return counter.Done() ||
		o.MaxTests > 0 && tests >= o.MaxTests ||
		o.Enough > 0 && counter.Covered.Weight >= o.Enough
}

// The other efforts, measured by the normal one. docs/methods.md promises these figures.
const (
	quickDivisor   = 20
	thoroughFactor = 5
)

// ScaleSteps scales the steps of normal effort.
func (o Options) ScaleSteps(normal int) int {
	switch o.Effort {
	case tree.Quick:
		return normal / quickDivisor
	case tree.Thorough:
		return normal * thoroughFactor
	default:
		return normal
	}
}
