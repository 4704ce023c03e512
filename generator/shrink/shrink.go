// Package shrink makes a complete suite smaller by local search. It drops a row, and then changes
// cells of the other rows until they cover every target again.
package shrink

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
	"espalier/tree"
)

const (
	// A cautious attempt stalls when it has had no success for a part of all steps, or for
	// several times the steps of its setup if that is more.
	stallStepsDivisor = 40
	stallSetups       = 4

	// A worker gives up when its steps exceed a base plus a multiple of the steps to its last success.
	// The base is a part of all steps, but so large that a pairwise search at normal effort never gives up.
	giveUpStepsDivisor = 5
	giveUpMinSteps     = 400_000_000
	giveUpFactor       = 8
)

// Goal is what a search is to reach besides few rows. Its zero value asks for nothing.
type Goal struct {
	// Enough is a number of rows at which the search ends, as it does at the lower bound.
	Enough int
	// Marks hold in each start, and must go on holding. They are ascending.
	Marks []Mark
}

// shared is what the workers of one run have in common.
type shared struct {
	ctx          context.Context
	targets      *space.Targets
	bound, steps int
	marks        []Mark
	offer        func(rows []space.Row, cost float64)
	bounds       map[tree.NodeID]int // by bad-input class
	// finishedAt is the step at which a worker met the bound. The others go on to the same
	// step, so the result does not depend on their speed.
	finishedAt atomic.Int64
}

// result is the smallest suite of a worker, and after how many steps it was found.
type result struct {
	rows  []space.Row
	steps int
}

// Run shrinks complete suites in parallel, for so many steps each, and returns the smallest suite found.
// The workers take the first starts.
func Run(
	ctx context.Context, targets *space.Targets, starts [][]space.Row, goal Goal, steps int, options search.Options,
) []space.Row {
	run := newShared(ctx, targets, goal, steps, options)
	results := make([]result, options.Workers())
	search.InParallel(len(results), options, func(i int, options search.Options) {
		w := search.NewWorker(ctx, targets.Space, options.Seed, i)
		results[i] = run.work(w, starts[i%len(starts)], i%2 == 0, options)
	})
	return slices.MinFunc(results, func(a, b result) int {
		return cmp.Or(cmp.Compare(len(a.rows), len(b.rows)), cmp.Compare(a.steps, b.steps))
	}).rows
}

// Alone is like [Run], with one start and a single search.
func Alone(ctx context.Context, targets *space.Targets, w search.Worker, start []space.Row, steps int) []space.Row {
	w.Oracle.Steps = 0
	return newShared(ctx, targets, Goal{}, steps, search.Options{}).work(w, start, true, search.Options{}).rows
}

func newShared(ctx context.Context, targets *space.Targets, goal Goal, steps int, options search.Options) *shared {
	run := &shared{
		ctx:     ctx,
		targets: targets,
		bound:   max(targets.LowerBound(), goal.Enough),
		marks:   goal.Marks,
		steps:   steps,
		offer:   options.Offer,
		bounds:  targets.LowerBounds(),
	}
	run.finishedAt.Store(math.MaxInt64)
	return run
}

func (run *shared) work(own search.Worker, start []space.Row, cautious bool, options search.Options) result {
	w := worker{
		shared:  run,
		Worker:  own,
		pace:    search.NewPacer(run.ctx, run.steps, options),
		best:    result{rows: start},
		stalled: map[tree.NodeID]bool{},
	}
	for more := true; more; {
		more = w.attempt(cautious)
	}
	return w.best
}

// worker is one of the parallel searches.
type worker struct {
	*shared
	search.Worker
	pace  search.Pacer
	best  result
	spent int // by the tallies of earlier attempts
	// stalled has the bad-input classes, and zero for none, whose rows an attempt failed to reduce.
	stalled map[tree.NodeID]bool
}

// attempt shrinks the worker's best suite, and reports whether another attempt should follow.
// A cautious attempt ends when it stalls, because by then its changes have destroyed the
// structure that made the suite small.
func (w *worker) attempt(cautious bool) bool {
	tally, err := cover.NewTally(w.ctx, w.targets, w.best.rows)
	if err != nil {
		return false
	}
	stallSteps := max(stallSetups*tally.Steps, w.steps/stallStepsDivisor)
	tally.Steps += w.spent
	w.best.steps = max(w.best.steps, tally.Steps-w.spent) // the start counts as a success
	s := newShrinker(tally, w.Worker, cautious)
	s.head = newHead(w.ctx, w.targets, w.best.rows, w.marks)
	var dropped tree.NodeID
	completeAt := s.spent()
	for !cautious || s.spent() < completeAt+stallSteps {
		if !w.pace.Allows(s.spent()) || int64(s.spent()) > w.finishedAt.Load() || w.shouldGiveUp(s.spent()) {
			return false
		}
		if len(tally.Gaps) > 0 {
			s.step()
			continue
		}
		if w.ctx.Err() != nil { // the oracle may have answered wrongly
			return false
		}
		completeAt = s.spent()
		if s.rows < len(w.best.rows) {
			w.best = result{tally.Copy(), completeAt}
			w.offer(w.best.rows, float64(s.rows))
		}
		if s.rows <= w.bound {
			w.finishedAt.Store(min(w.finishedAt.Load(), int64(completeAt)))
			return false
		}
		var ok bool
		if dropped, ok = s.dropRow(w.spareRows()); !ok {
			return false
		}
	}
	w.spent = tally.Steps + s.head.steps()
	w.stalled[dropped] = true
	return true
}

// spareRows counts the best suite's rows above the bound, by their bad-input class. It skips
// the classes that have stalled, until all have.
func (w *worker) spareRows() map[tree.NodeID]int {
	spare := map[tree.NodeID]int{}
	for _, row := range w.best.rows {
		spare[w.Space.BadInput(row)]++
	}
	for badInput := range spare {
		spare[badInput] -= w.bounds[badInput]
		if spare[badInput] == 0 {
			delete(spare, badInput)
		}
	}
	untried := maps.Clone(spare)
	maps.DeleteFunc(untried, func(badInput tree.NodeID, _ int) bool { return w.stalled[badInput] })
	if len(untried) > 0 {
		return untried
	}
	clear(w.stalled)
	return spare
}

// shouldGiveUp reports whether a long search has gone on far past its last success.
func (w *worker) shouldGiveUp(spent int) bool {
	return spent > max(w.steps/giveUpStepsDivisor, giveUpMinSteps)+giveUpFactor*w.best.steps
}
