package generator

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/tree"
)

// race is lanes that shrink suites. When one meets the bound, the others go on to the same
// number of steps, so the winner does not depend on their speed.
type race struct {
	ctx          context.Context
	targets      *space.Targets
	bound, steps int
	bounds       map[tree.NodeID]int
	finishedAt   atomic.Int64
}

// record is the smallest suite of a lane, and after how many steps it was found.
type record struct {
	rows  []space.Row
	steps int
}

// run shrinks the starts, the smallest of which comes first, and returns the smallest suite found.
func (r *race) run(starts [][]space.Row, options Options) []space.Row {
	r.finishedAt.Store(math.MaxInt64)
	r.bounds = r.targets.LowerBounds()
	records := make([]record, options.lanes())
	inLanes(len(records), options, func(lane int, options Options) {
		l := runner{
			race: r, mender: newMender(r.ctx, r.targets.Space, options.Seed, lane),
			pace: pacer{ctx: r.ctx, options: options, total: r.steps}, best: record{rows: starts[lane%len(starts)]},
			stalled: map[tree.NodeID]bool{},
		}
		for more := true; more; {
			more = l.attempt(lane%2 == 0)
		}
		records[lane] = l.best
	})
	return slices.MinFunc(records, func(a, b record) int {
		return cmp.Or(cmp.Compare(len(a.rows), len(b.rows)), cmp.Compare(a.steps, b.steps))
	}).rows
}

// runner is one lane of a race.
type runner struct {
	*race
	mender
	pace  pacer
	best  record
	spent int // by the tallies of earlier attempts
	// stalled has the invalid classes, and zero for none, whose rows an attempt failed to reduce.
	stalled map[tree.NodeID]bool
}

// attempt shrinks the lane's best suite, and reports whether another attempt should follow.
// A cautious one gives up when it stalls, since its changes have by then worn down whatever
// structure made the suite small.
func (l *runner) attempt(cautious bool) bool {
	const stallsPerRace = 40
	tally, err := cover.NewTally(l.ctx, l.targets, l.best.rows)
	if err != nil {
		return false
	}
	patience := max(4*tally.Steps, l.steps/stallsPerRace)
	tally.Steps += l.spent
	s := newShrinker(tally, l.mender, cautious)
	var dropped tree.NodeID
	for completeAt := s.spent(); !cautious || s.spent() < completeAt+patience; {
		if !l.pace.allows(s.spent()) || int64(s.spent()) > l.finishedAt.Load() || l.isHopeless(s.spent()) {
			return false
		}
		if len(tally.Gaps) > 0 {
			s.step()
			continue
		}
		if l.ctx.Err() != nil { // the oracle may have answered wrongly
			return false
		}
		completeAt = s.spent()
		if s.rows < len(l.best.rows) {
			l.best = record{tally.Copy(), completeAt}
		}
		if s.rows <= l.bound {
			l.finishedAt.Store(min(l.finishedAt.Load(), int64(completeAt)))
			return false
		}
		dropped = s.dropRow(l.spareRows())
	}
	l.spent, l.stalled[dropped] = tally.Steps, true
	return true
}

// spareRows counts the best suite's rows past the bound, by their invalid class. It passes over
// the classes that have stalled, until all have.
func (l *runner) spareRows() map[tree.NodeID]int {
	spare := map[tree.NodeID]int{}
	for _, row := range l.best.rows {
		spare[l.space.BadInput(row)]++
	}
	for fault := range spare {
		spare[fault] -= l.bounds[fault]
		if spare[fault] == 0 {
			delete(spare, fault)
		}
	}
	untried := maps.Clone(spare)
	maps.DeleteFunc(untried, func(fault tree.NodeID, _ int) bool { return l.stalled[fault] })
	if len(untried) > 0 {
		return untried
	}
	clear(l.stalled)
	return spare
}

// isHopeless reports whether a long search has gone on far past its last success.
func (l *runner) isHopeless(spent int) bool {
	return spent > max(l.steps/5, pairwiseSteps)+8*l.best.steps
}
