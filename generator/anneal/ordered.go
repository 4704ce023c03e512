package anneal

import (
	"context"
	"math"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
)

const (
	// fullTemperature is what a [Phase] calls 1, as a share of the cost of delaying a typical target to the end.
	fullTemperature = 0.03
	// floorShare is added to the uncovered share, so that the last tests are not all that matters.
	floorShare = 0.01
	// restWait stands for the tests that will follow a head.
	restWait = 0.3

	// One try in so many to close a gap also makes it more urgent.
	urgencyEvery = 8
	// penaltyGrowth is the factor by which the penalty for gaps rises or falls in a round.
	penaltyGrowth = 1.1
	// maxPenalty keeps costs within 64 bits.
	maxPenalty = 1 << 36

	// Comparing a complete suite with the best one reads every row, so the steps between two
	// comparisons grow with the rows. The extra rows stand for the fixed part of that work.
	recordStepsPerRow = 200
	recordExtraRows   = 20
)

// What each piece of work counts as, in steps. Steps stand in for time.
const (
	stepsPerCurve    = 200
	stepsPerCurveRow = 4
	stepsPerDelay    = 20
)

// Phase is one run of annealing.
type Phase struct {
	Steps int
	// The temperature falls evenly From one value To another. 1 is hot, and 0 accepts no loss.
	From, To float64
	// Shrinks drops the last row whenever the suite is complete.
	Shrinks bool
}

// Head anneals the head of a suite, without the rest: its first rows, up to the one that reaches a level.
// The suite must reach that level. Head returns those of the rows that still cover something new.
func Head(
	ctx context.Context, targets *space.Targets, w search.Worker,
	start Suite, level float64, phase Phase, options search.Options,
) []space.Row {
	size, _ := start.Curve.TestsToReach(level)
	o := ordered{
		annealer: annealer{Worker: w},
		targets:  targets,
		phase:    phase,
		best:     start,
		goals:    newGoals(start.Curve, level),
	}
	o.run(ctx, start.Rows[:size], options)
	return o.usefulRows()
}

// Whole anneals a complete suite, and returns the complete suite of the lowest [Lateness] that it meets.
func Whole(
	ctx context.Context, targets *space.Targets, w search.Worker, start Suite, phase Phase, options search.Options,
) Suite {
	o := ordered{
		annealer:   annealer{Worker: w, frontLoaded: true},
		targets:    targets,
		phase:      phase,
		closesGaps: true,
		offer:      options.Offer,
		bound:      targets.LowerBound(),
		best:       start,
		goals:      newGoals(start.Curve, 1),
	}
	o.run(ctx, start.Rows, options)
	return o.best
}

// ordered anneals rows on how early they cover each target.
type ordered struct {
	annealer
	targets *space.Targets
	phase   Phase
	// closesGaps puts a penalty on uncovered targets, which rises while some remain.
	closesGaps bool
	bound      int
	best       Suite
	goals      []goal
	offer      func(rows []space.Row, cost float64)
}

func (o *ordered) run(ctx context.Context, rows []space.Row, options search.Options) {
	p := o.phase
	o.line = cover.NewTimeline(ctx, o.targets, rows)
	o.Oracle.Steps = 0
	pace := search.NewPacer(ctx, p.Steps, options)
	penaltyFactor := 1.0
	for round := 1; round <= rounds && pace.Allows(o.spent()); round++ {
		for i := range o.goals {
			o.goals[i].adjust(o.curve(), o.best.Curve)
		}
		temperature := p.From + float64((p.To-p.From)*float64(round)/float64(rounds))
		o.setCosts(temperature)
		if o.closesGaps {
			lateWeight := o.meanWeight(o.line.Gains[len(o.line.Rows)/2:])
			penalty := penaltyFactor * lateWeight * longestDelay / float64(len(o.line.Rows))
			o.line.Penalty = int64(min(penalty, maxPenalty))
		}
		completed := o.anneal(p.Steps/rounds*round, &pace, temperature)
		if completed {
			penaltyFactor = max(penaltyFactor/penaltyGrowth, 1)
		} else {
			penaltyFactor *= penaltyGrowth
		}
	}
}

// anneal moves until so many steps are spent, and reports whether the suite was ever complete.
func (o *ordered) anneal(end int, pace *search.Pacer, temperature float64) (completed bool) {
	line := o.line
	nextRecord := 0
	for o.spent() < end && pace.Allows(o.spent()) {
		complete := o.closesGaps && line.Uncovered().Count == 0
		drops := complete && o.phase.Shrinks && len(line.Rows) > o.bound
		if drops || complete && o.spent() >= nextRecord {
			o.record()
			completed = true
			nextRecord = o.spent() + recordStepsPerRow*(len(line.Rows)+recordExtraRows)
		}
		switch {
		case drops:
			line.DropLast()
			o.setCosts(temperature)
		case !complete && o.closesGaps && o.Random.IntN(gapEvery) == 0:
			o.closeGap(o.Random.IntN(urgencyEvery) == 0)
		default:
			o.changeCell()
		}
	}
	return completed
}

// record keeps the suite, which is complete, if it is the best so far.
func (o *ordered) record() {
	if curve := o.curve(); Lateness(curve) < Lateness(o.best.Curve) {
		o.best = Suite{o.usefulRows(), curve}
		o.offer(o.best.Rows, Lateness(curve))
	}
}

// curve is that of the rows that cover something new.
func (o *ordered) curve() cover.Curve {
	line := o.line
	curve := cover.Curve{Steps: make([]cover.Gain, 1, len(line.Gains)), Total: o.best.Curve.Total}
	var sum cover.Gain
	for _, gain := range line.Gains[:len(line.Rows)] {
		if gain.Count > 0 {
			sum = sum.Plus(gain)
			curve.Steps = append(curve.Steps, sum)
		}
	}
	line.Steps += stepsPerCurveRow*len(line.Rows) + stepsPerCurve
	return curve
}

// setCosts sets the delays and the temperatures of the rows. Waiting for one more test costs less when
// many tests have run, and more when little weight is uncovered, so that every level matters.
func (o *ordered) setCosts(temperature float64) {
	line := o.line
	rows := len(line.Rows)
	uncovered := o.targets.Total
	delays := make([]float64, rows+1)
	for n := 1; n <= rows; n++ {
		wait := 1 / float64(n)
		for _, g := range o.goals {
			if g.tests == n {
				wait += g.cost
			}
		}
		if n == rows && !o.closesGaps {
			wait += restWait
		}
		uncovered -= line.Gains[n-1].Weight
		delays[n] = delays[n-1] + wait/math.Sqrt(float64(uncovered)/float64(o.targets.Total)+floorShare)
	}
	for n, delay := range delays {
		line.Delays[n] = int64(delay / delays[rows] * longestDelay)
	}
	// A change is the sum over the tuples through its cell, and so spreads with the root of their number.
	tuplesPerCell := o.targets.TuplesPerRow() * float64(o.targets.Strength) / float64(o.Space.Width())
	temperature *= fullTemperature * math.Sqrt(tuplesPerCell)
	o.temperature = o.temperature[:0]
	for r := range rows {
		weight := o.meanWeight(line.Gains[r : r+1])
		o.temperature = append(o.temperature, int64(temperature*weight*float64(longestDelay-line.Delays[r])))
	}
	line.Steps += stepsPerDelay * rows
}
