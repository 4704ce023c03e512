package logic

import (
	"context"
	"math"
	"slices"
)

// method is a way to decide whether the free cells of a row can be filled. It may give up after so many steps.
type method interface {
	canFinish(row []Value, patience int) (answer Truth, steps int)
}

const (
	// stepsPerDiagramWork is what a unit of the work on a diagram takes.
	stepsPerDiagramWork = 20
	// stepsOfAWalk is about what a question takes for each level of a good diagram.
	stepsOfAWalk = 16
)

// Decider decides exactly whether rows can be finished so that the constraints of a group hold.
// It belongs to one goroutine.
//
// It walks the group's diagram, or searches if that is not built at once. Whenever its questions
// have lost as much time as a better diagram may take to build, it tries to build that.
type Decider struct {
	ctx    context.Context
	group  *Group
	steps  *int
	method method
	// attempts has those that are left, and patience the steps that may be lost before the next.
	attempts []attempt
	patience int
}

// NewDecider returns a decider that adds its work to steps. Once ctx ends, it may say no wrongly.
func (g *Group) NewDecider(ctx context.Context, steps *int) *Decider {
	d := &Decider{ctx: ctx, group: g, steps: steps, attempts: g.attempts}
	d.improve()
	if d.method == nil {
		d.method = g.newSearcher(ctx)
	}
	return d
}

// improve makes the next attempt at a diagram. Only one in the plain order can be better than another.
func (d *Decider) improve() {
	d.patience = math.MaxInt
	if len(d.attempts) == 0 {
		return
	}
	next := d.attempts[0]
	d.attempts = d.attempts[1:]
	if built := next.build(); built != nil {
		d.method = built.newWalker(d.group.formula)
		isNoBetter := func(a attempt) bool { return next.isPlain || !a.isPlain }
		d.attempts = slices.DeleteFunc(slices.Clone(d.attempts), isNoBetter)
	}
	if len(d.attempts) > 0 {
		d.patience = stepsPerDiagramWork * d.attempts[0].work
	}
}

// CanFinish reads only the cells of the group's columns.
func (d *Decider) CanFinish(row []Value) bool {
	for {
		answer, steps := d.method.canFinish(row, d.patience)
		*d.steps += steps
		d.patience -= max(steps-stepsOfAWalk*len(d.group.columns), 0)
		if answer == Unknown && d.ctx.Err() != nil {
			return false
		}
		if answer == Unknown || d.patience <= 0 {
			d.improve()
		}
		if answer != Unknown {
			return answer == Yes
		}
	}
}
