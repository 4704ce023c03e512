package workflow

import (
	"context"
	"fmt"
	"slices"
	"time"

	"espalier/analysis"
	"espalier/engine/cover"
	"espalier/engine/measure"
	"espalier/engine/setup"
	"espalier/engine/space"
	"espalier/generator"
	"espalier/prioritizer"
	"espalier/tree"
)

func (j Job) savesSetups(g analysis.Goal) bool {
	return !j.ignoresSetups && analysis.HasSetups(g.Restricted)
}

// routeOf returns the times of some traces, of which the first stand for the given tests.
func routeOf(g analysis.Goal, traces []measure.Trace, tests []tree.Test) *setup.Route {
	s := g.Targets.Space
	timed := make([]tree.Test, len(traces))
	copy(timed, tests)
	for i := len(tests); i < len(traces); i++ {
		for _, row := range traces[i].Rows {
			timed[i].States = append(timed[i].States, tree.State{Classes: s.TestOf(row).Classes})
		}
	}
	return setup.NewModel(s.Index(), analysis.UsualDuration(g.Restricted, tests)).RouteOf(timed)
}

// gainsOf measures orders of some traces.
func gainsOf(g analysis.Goal, traces []measure.Trace) prioritizer.Gains {
	counter := g.Counted().NewCounter()
	return prioritizer.Gains{
		Work: float64(measure.States(traces)) * g.Targets.TuplesPerRow(),
		Of: func(order prioritizer.Order) []int64 {
			counter.Reset()
			gains := make([]int64, len(order))
			for i := 0; i < len(order) && !counter.Done(); i++ {
				gains[i] = counter.Add(traces[order[i]]).Weight
			}
			return gains
		},
	}
}

// orderInTime is [Job.order] for a goal whose tree may have set-up times. Those then come first.
func (j Job) orderInTime(
	ctx context.Context, g analysis.Goal, traces []measure.Trace, tests []tree.Test,
	how tree.Order, options prioritizer.Options,
) (prioritizer.Order, error) {
	order, err := j.order(ctx, g.Counted(), traces, tests, how, options)
	if err != nil || !j.savesSetups(g) || how == tree.OrderNone || how == tree.OrderRandom {
		return order, err
	}
	return prioritizer.ByTime(ctx, routeOf(g, traces, tests), order, gainsOf(g, traces), options)
}

// CanSchedule reports whether a method leaves the choice of tests free, to save time or to put each class first.
func CanSchedule(method tree.Method) bool {
	return method == tree.Early || method == tree.Smallest || method == tree.PPS
}

func checkEachClass(settings tree.Settings) error {
	if settings.EachClass && !CanSchedule(settings.Method) {
		return fmt.Errorf("the method %s decides by itself which tests come first, so it cannot put each class "+
			"first; choose the method early, smallest or pps", settings.Method)
	}
	return nil
}

// schedule improves the new rows of a candidate, if set-ups take time or each class is to come first.
func (j Job) schedule(ctx context.Context, c candidate, rows []space.Row) ([]space.Row, error) {
	options, hasRoom := c.budget()
	if !CanSchedule(c.settings.Method) || !hasRoom || !j.savesSetups(c.Goal) && !c.settings.EachClass {
		return rows, nil
	}
	kept := routeOf(c.Goal, c.traces[:len(c.kept)], c.kept)
	timing := generator.Timing{Model: kept.Model, Start: kept.After(len(c.kept)).Start}
	if c.settings.MaxDuration > 0 && j.savesSetups(c.Goal) {
		timing.MaxTime = max(setup.Time(c.settings.MaxDuration/time.Millisecond)-kept.Total(), 1)
	}
	if c.settings.EachClass {
		leaves, err := untestedLeaves(context.WithoutCancel(ctx), c.Goal, c.traces)
		if err != nil {
			return nil, err
		}
		timing.EachClass = &generator.EachClass{Leaves: leaves}
	}
	targets := c.remaining()
	if c.settings.Coverage > 0 {
		options.Enough = max(c.lacking(targets), 1)
	}
	if len(rows) == 0 && (timing.EachClass == nil || len(timing.EachClass.Leaves) == 0) {
		return nil, nil
	}
	options.Progress = j.stage("Planning")
	return generator.Scheduled(ctx, targets, timing, rows, options)
}

// untestedLeaves returns the leaves of a goal that a valid test could have, and that none of some traces tests.
// A test with bad input tests only that.
func untestedLeaves(ctx context.Context, g analysis.Goal, traces []measure.Trace) ([]space.Value, error) {
	singles, err := g.Targets.Space.PlainTargets(ctx, 1)
	if err != nil {
		return nil, err
	}
	counter := cover.NewCounter(singles)
	counter.AddAll(measure.Rows(traces))
	named := g.Targets.Named()
	var leaves []space.Value
	for number := range counter.Open.Range(0, singles.Size()) {
		if leaf := singles.Tuple(number)[0]; named[leaf] {
			leaves = append(leaves, leaf)
		}
	}
	return leaves, nil
}

// untested names the classes that [untestedLeaves] returns, and those of outputs.
func untested(ctx context.Context, g analysis.Goal, traces []measure.Trace) (analysis.Omissions, error) {
	s := g.Targets.Space
	values, err := untestedLeaves(ctx, g, traces)
	if err != nil {
		return analysis.Omissions{}, err
	}
	if first, end := g.Targets.FirstOutput(), g.Targets.Size(); first < end {
		counter := cover.NewCounter(g.Targets)
		counter.AddAll(measure.Rows(traces))
		for number := range counter.Open.Range(first, end) {
			values = slices.Concat(values, g.Targets.Tuple(number))
		}
	}
	var classes []tree.NodeID
	for _, v := range values {
		classes = append(classes, s.Class(v))
	}
	var omissions analysis.Omissions
	for _, class := range s.Index().InTreeOrder(classes) {
		omissions.Classes = append(omissions.Classes, s.Index().Describe(class))
	}
	return omissions, nil
}

// noteUntested says so if the budget is too small for the wish to test each class.
func (j Job) noteUntested(ctx context.Context, c candidate, traces []measure.Trace) error {
	if !c.settings.EachClass || !c.settings.HasBudget() {
		return nil
	}
	omissions, err := untested(ctx, c.Goal, traces)
	if err == nil && !omissions.IsEmpty() {
		j.notef("the budget is too small to test each class; it leaves out %s", omissions)
	}
	return err
}
