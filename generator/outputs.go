package generator

import (
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/shrink"
	"espalier/tree"
)

const (
	// rowsWithRoom is how many of the last rows are tried for an output class. They have the most spare cells.
	rowsWithRoom = 200
	// absorbStepsDivisor gives the part of the steps of smallest that may be spent on losing the added rows.
	absorbStepsDivisor = 8
)

// outputCover adds the output classes that a suite lacks.
type outputCover struct {
	ctx     context.Context
	targets *space.Targets
	solver  *space.OutputSolver
	reader  *space.OutputReader
	missing []space.Tuple
}

// newOutputCover returns nil if the rows lack no output class.
func newOutputCover(ctx context.Context, targets *space.Targets, rows []space.Row) (*outputCover, error) {
	o := &outputCover{ctx: ctx, targets: targets, reader: targets.NewOutputReader()}
	o.missing = slices.Collect(targets.Wanted.Range(targets.FirstOutput(), targets.Size()))
	for i := 0; i < len(rows) && len(o.missing) > 0; i++ {
		o.note(rows[i])
	}
	if len(o.missing) == 0 {
		return nil, nil
	}
	var err error
	o.solver, err = targets.Space.NewOutputSolver(ctx)
	return o, err
}

func (o *outputCover) note(row space.Row) {
	covered := o.reader.CoveredBy(row)
	o.missing = slices.DeleteFunc(o.missing, func(number space.Tuple) bool { return slices.Contains(covered, number) })
}

// useSpareCells changes only cells in which a row covers nothing first, so no target is covered later than before.
func (o *outputCover) useSpareCells(rows []space.Row) {
	counter := cover.NewCounter(o.targets)
	for r, row := range rows {
		if len(o.missing) == 0 || o.ctx.Err() != nil {
			return
		}
		if r >= len(rows)-rowsWithRoom {
			rows[r] = o.withMissing(row, o.neededLeaves(counter, row), o.newClasses(counter, row))
		}
		counter.Add(rows[r])
	}
}

// newClasses returns the output classes that a row would add to the counter.
func (o *outputCover) newClasses(counter *cover.Counter, row space.Row) []space.Tuple {
	isCovered := func(number space.Tuple) bool { return !counter.Open.Has(number) }
	return slices.DeleteFunc(o.reader.CoveredBy(row), isCovered)
}

// neededLeaves returns the leaves with which a row covers new combinations, and any bad input.
func (o *outputCover) neededLeaves(counter *cover.Counter, row space.Row) []space.Value {
	s := o.targets.Space
	combinations := func(row space.Row) int { return counter.Gain(row).Count - len(o.newClasses(counter, row)) }
	all := combinations(row)
	return row.Reduced(s, func(part space.Row) bool {
		return s.BadInput(part) == s.BadInput(row) && combinations(part) == all
	})
}

// withMissing returns a row like the given one, with the kept leaves, its own output classes,
// and the missing ones that fit.
func (o *outputCover) withMissing(row space.Row, kept []space.Value, own []space.Tuple) space.Row {
	changed := row
	for _, number := range o.missing {
		if found := o.solver.Covering(o.targets, append(own, number), kept, row); found != nil {
			changed = found
			own = append(own, number)
		}
	}
	o.note(changed)
	return changed
}

// addRows appends rows like usual for the classes that are still missing, as far as the budget allows.
func (o *outputCover) addRows(rows []space.Row, usual space.Row, options Options) []space.Row {
	counter := cover.NewCounter(o.targets)
	counter.AddAll(rows)
	for len(o.missing) > 0 && !options.IsSpent(len(rows), counter) && o.ctx.Err() == nil {
		row := o.withMissing(usual, nil, nil)
		if counter.Add(row).Count == 0 {
			break
		}
		rows = append(rows, row)
	}
	return rows
}

// absorb tries to bring a complete suite back to the size that it had without outputs. Each output class
// becomes a combination of leaves that cause it, which the search keeps like any other. It returns nil if it fails.
func (o *outputCover) absorb(ctx context.Context, rows []space.Row, size int, options Options) []space.Row {
	causes, fixed := o.causes(rows)
	counter := cover.NewCounter(o.targets)
	var staying, moving []space.Row
	for r, row := range rows {
		if fixed[r] {
			staying = append(staying, row)
			counter.Add(row)
		} else {
			moving = append(moving, row)
		}
	}
	targets := counter.Remaining().WithTuples(causes)
	steps := smallestSteps(targets, options) / absorbStepsDivisor
	if options.Effort == tree.Quick || targets.Count == 0 || !canShrink(targets, len(moving), steps, options) {
		return nil
	}
	options.Progress, options.OnOffer = nil, nil
	smaller := shrink.Run(ctx, targets, [][]space.Row{moving}, shrink.Goal{Enough: size - len(staying)}, steps, options)
	if len(smaller) == len(moving) {
		return nil
	}
	fillUnnamed(o.ctx, targets, smaller)
	counter.AddAll(smaller)
	if !counter.Done() {
		return nil
	}
	return append(smaller, staying...)
}

// causes has one for each output class, from the last row that covers it. Some are too long for the search.
// If only one row has such a class, that row is fixed. Otherwise the class is common, and likely to survive.
func (o *outputCover) causes(rows []space.Row) (causes [][]space.Value, fixed map[int]bool) {
	holders := make([][]int, o.targets.Size()-o.targets.FirstOutput())
	for r, row := range rows {
		for _, number := range o.reader.CoveredBy(row) {
			if at := number - o.targets.FirstOutput(); o.targets.Wanted.Has(number) {
				holders[at] = append(holders[at], r)
			}
		}
	}
	fixed = map[int]bool{}
	for at, own := range holders {
		if len(own) == 0 {
			continue
		}
		last := own[len(own)-1]
		cause := o.reader.Cause(rows[last], o.targets.FirstOutput()+at)
		if len(cause) > cover.MaxGapSize {
			fixed[last] = fixed[last] || len(own) == 1
		} else if len(cause) > 0 {
			causes = append(causes, cause)
		}
	}
	isInFixedRow := func(cause []space.Value) bool {
		s := o.targets.Space
		for r, isFixed := range fixed {
			if isFixed && s.Holds(rows[r], cause) && s.BadInput(rows[r]) == s.BadInput(cause) {
				return true
			}
		}
		return false
	}
	return slices.DeleteFunc(causes, isInFixedRow), fixed
}
