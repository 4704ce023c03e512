// Package generator makes tests. docs/methods.md defines its methods.
//
// Effort is counted in steps and weights are integers, so the same input and seed give the
// same tests on every machine. A generator whose context ends returns its best suite so far,
// and fails only if it has none yet.
package generator

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/dustin/go-humanize"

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
}

func (o Options) report(done, total int) {
	if o.Progress != nil {
		o.Progress(float64(done) / float64(max(total, 1)))
	}
}

// part returns options whose progress goes through only a part of the whole.
func (o Options) part(from, to float64) Options {
	if whole := o.Progress; whole != nil {
		o.Progress = func(done float64) { whole(from + done*(to-from)) }
	}
	return o
}

// pacer tells a search whether to go on, and now and then reports its progress.
type pacer struct {
	ctx         context.Context
	options     Options
	total, next int
}

func (p *pacer) allows(steps int) bool {
	const stepsBetweenLooks = 1 << 20
	if steps < p.next {
		return true
	}
	if steps >= p.total || p.ctx.Err() != nil {
		return false
	}
	p.next = min(steps+stepsBetweenLooks, p.total)
	p.options.report(steps, p.total)
	return true
}

func (o Options) isSpent(tests int, counter *cover.Counter) bool {
	return counter.Done() || o.MaxTests > 0 && tests >= o.MaxTests || o.Enough > 0 && counter.Covered.Weight >= o.Enough
}

// steps scales the steps of normal effort.
func (o Options) steps(normal int) int {
	switch o.Effort {
	case tree.Quick:
		return normal / 20
	case tree.Thorough:
		return normal * 5
	default:
		return normal
	}
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// bytesPerCell covers a cell as a row, as a test and as text; bytesPerTest is the rest of a test.
const (
	bytesPerCell = 12
	bytesPerTest = 250
)

// checkSize fails if a suite of at least so many tests lies past the limits.
func checkSize(s *space.Space, tests float64, advice string) error {
	bytes := tests * float64(bytesPerTest+bytesPerCell*s.Width())
	if tests <= tree.MaxTests && bytes <= float64(s.Memory) {
		return nil
	}
	what := fmt.Sprintf("a suite of at least %s tests", humanize.Commaf(tests))
	if tests > tree.MaxTests {
		return s.Index().Root().Position.Problemf("this needs %s, and the limit is %s; %s", what, humanize.Comma(tree.MaxTests), advice)
	}
	return s.Reserve(bytes, what, advice)
}

// CheckSize fails if a covering suite of at least so many tests lies past the limits.
func CheckSize(s *space.Space, tests int) error {
	return checkSize(s, float64(tests), "lower the strength or the number of classes in the largest classifications")
}
