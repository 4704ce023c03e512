package generator

import (
	"cmp"
	"context"
	"slices"
	"time"

	"espalier/engine/space"
)

// method covers targets that have no output classes.
type method func(context.Context, *space.Targets, Options) ([]space.Row, error)

// mayChange says how far a method lets its rows be changed for the sake of outputs.
type mayChange uint8

const (
	noCells mayChange = iota
	spareCells
	anyCells
)

// meetGoal has the phases that all covering methods share. It reports whether the rows have lost their order.
func meetGoal(
	ctx context.Context, targets *space.Targets, generate method, change mayChange, options Options,
) (rows []space.Row, unordered bool, err error) {
	// 1. Cover the combinations, as if there were no outputs.
	combinations := targets.Combinations()
	if combinations.Count > 0 {
		own := options
		own.Enough = min(options.Enough, combinations.Total)
		if rows, err = generate(ctx, combinations, own); err != nil {
			return nil, false, err
		}
	}
	finishing, release := withGrace(ctx)
	defer release()

	// 2. Give the classifications that the goal does not name their most usual classes.
	fillUnnamed(finishing, targets, rows)

	// 3. Put the output classes that are still missing into spare cells, or else into new rows.
	outputs, err := newOutputCover(finishing, targets, rows)
	if outputs == nil || err != nil {
		return rows, false, cmp.Or(err, finishing.Err())
	}
	if change >= spareCells {
		outputs.useSpareCells(rows)
	}
	size := len(rows)
	rows = outputs.addRows(rows, targets.Space.NewOracle(finishing).UsualRow(), options)

	// 4. Try to do without the new rows.
	if change == anyCells && len(rows) > size && len(outputs.missing) == 0 {
		if smaller := outputs.absorb(ctx, rows, size, options); smaller != nil {
			return smaller, true, finishing.Err()
		}
	}
	return rows, false, finishing.Err()
}

// FinishOffer makes a suite of rows that [search.Options.OnOffer] was given. It may change them.
func FinishOffer(ctx context.Context, targets *space.Targets, rows []space.Row, options Options) ([]space.Row, error) {
	offered := func(context.Context, *space.Targets, Options) ([]space.Row, error) { return rows, nil }
	rows, _, err := meetGoal(ctx, targets, offered, spareCells, options)
	return rows, err
}

// withGrace returns a context that ends a while after ctx, so that the suite of a stopped search can be finished.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	const grace = time.Second
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return longer, func() {
		stop()
		cancel()
	}
}

// fillUnnamed decides again, as usual as the rules allow, the cells that hold no leaf of the goal and no bad input.
func fillUnnamed(ctx context.Context, targets *space.Targets, rows []space.Row) {
	if targets.Strength > 0 {
		return
	}
	s := targets.Space
	named := targets.Named()
	filler := s.NewOracle(ctx).NewFiller(nil)
	for _, row := range rows {
		if ctx.Err() != nil {
			return
		}
		kept := slices.DeleteFunc(slices.Clone(row), func(v space.Value) bool { return !named[v] })
		if s.BadInput(kept) != s.BadInput(row) {
			kept = append(kept, row[slices.IndexFunc(row, s.IsBadInput)])
		}
		copy(row, s.NewRow(kept...))
		filler.Fill(row)
	}
}
