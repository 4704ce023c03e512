package schedule

import (
	"cmp"
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/setup"
	"espalier/engine/space"
	"espalier/generator/greedy"
	"espalier/generator/search"
	"espalier/generator/tabu"
)

const (
	// greedySteps is for a whole suite at normal effort.
	greedySteps = 120_000_000
	// For each row, so many uncovered targets are drawn, and a row is built around the most promising few.
	targetsDrawn, targetsTried = 48, 4
	movesPerValue              = 2
)

// Greedy builds rows one by one. Each is the one found to cover most for its time, the changes before it included.
// It returns nil if the context ends.
func (p *Problem) Greedy(ctx context.Context, w search.Worker, options search.Options) []space.Row {
	counter := cover.NewCounter(p.Targets)
	b := builder{Problem: p, Worker: w, counter: counter, state: slices.Clone(p.Start)}
	b.finder = tabu.New(counter, w.Oracle, cover.Scoring{}, w.Random)
	options.MaxTests, options.Enough = p.MaxTests, p.Enough
	if fitting := int(p.MaxTime / p.Model.Usual); p.MaxTime > 0 {
		options.MaxTests = max(1, min(fitting, cmp.Or(p.MaxTests, fitting)))
	}
	b.steps = greedy.StepsPerRow(p.Targets, options.MaxTests, options.ScaleSteps(greedySteps)) / (targetsTried + 2)
	rows, _ := greedy.Grow(ctx, counter, nil, options, b.next) // the other starts do without it
	return rows
}

type builder struct {
	*Problem
	search.Worker
	counter *cover.Counter
	finder  *tabu.Search
	steps   int // for each search
	// state is what the rows so far have set up, in so much time.
	state setup.State
	time  setup.Time
}

func (b *builder) next(heaviest []space.Value) space.Row {
	var best space.Row
	var bestRate float64
	var bestTime setup.Time
	state := b.Model.NewState()
	for i, tuple := range append([][]space.Value{heaviest, nil}, b.promising()...) {
		held := b.withPresentSetup(tuple)
		pinned := slices.DeleteFunc(slices.Clone(held), func(v space.Value) bool {
			return b.costs[b.Space.ColumnOf(v)] == 0
		})
		if !b.Oracle.Allows(held) && i > 0 { // every test needs a bad input
			continue
		}
		row, gain := b.finder.BestRow(held, pinned, b.steps, movesPerValue*b.Space.ValueCount())
		time := b.Model.Usual + b.Model.Change(b.state, b.stateOf(row, state))
		rate := float64(gain) / float64(time)
		if !b.allows(0, b.time+time) {
			rate = -1 / rate // after all rows that fit
		}
		if best == nil || gain > 0 && rate > bestRate {
			best, bestRate, bestTime = row, rate, time
		}
	}
	b.state.Take(b.stateOf(best, state))
	b.time += bestTime
	return best
}

// promising returns some uncovered targets that weigh much and need little change.
func (b *builder) promising() [][]space.Value {
	type drawn struct {
		leaves []space.Value
		rate   float64
	}
	var all []drawn
	size := b.Targets.Size()
	for range targetsDrawn {
		number := b.counter.Open.Next(b.Random.IntN(size), size)
		if number == size {
			number = b.counter.Open.Next(0, size)
		}
		leaves := b.Targets.Tuple(number)
		if !slices.ContainsFunc(all, func(d drawn) bool { return slices.Equal(d.leaves, leaves) }) {
			time := b.Model.Usual + b.changeFor(b.state, leaves)
			all = append(all, drawn{leaves, float64(b.Targets.Weight(number)) / float64(time)})
		}
	}
	slices.SortStableFunc(all, func(a, b drawn) int { return cmp.Compare(b.rate, a.rate) })
	var tuples [][]space.Value
	for _, d := range all[:min(len(all), targetsTried)] {
		tuples = append(tuples, d.leaves)
	}
	return tuples
}

// withPresentSetup adds to a tuple a leaf of each class that is set up, as far as the rules allow.
// Before anything is set up, it adds nothing.
func (b *builder) withPresentSetup(tuple []space.Value) []space.Value {
	row := b.Space.NewRow(tuple...)
	held := slices.Clone(tuple)
	for k, class := range b.state {
		if class == 0 || row[b.columns[k]] != space.Free {
			continue
		}
		leaves := b.Space.Members(class)
		from := b.Random.IntN(len(leaves))
		for i := range leaves {
			leaf := leaves[(from+i)%len(leaves)]
			if b.changeFor(b.state, []space.Value{leaf}) == 0 && b.Oracle.CanSet(row, leaf) {
				b.Space.Put(row, leaf)
				held = append(held, leaf)
				break
			}
		}
	}
	return held
}
