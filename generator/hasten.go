package generator

import (
	"math"

	"espalier/engine/cover"
	"espalier/engine/space"
)

const (
	// rounds is how often a run renews its heat, its delays and its fines.
	rounds = 200
	// fullHeat is the heat at a warmth of 1, as a share of what delaying a typical target to the end costs.
	fullHeat     = 0.03
	polishWarmth = 0.2
	// floorShare counts as open on top of what is, so that the last tests are not all that matters.
	floorShare = 0.01
	// restWait stands for the tests that will follow a head.
	restWait = 0.3

	// One move in so many goes to a gap, and one of those in so many makes it more urgent.
	gapEvery, urgeEvery = 2, 8
	fineGrowth          = 1.1

	// longestDelay is that of an uncovered target. With the weights, it keeps costs within 64 bits.
	longestDelay = 1 << 20
	highestFine  = 1 << 36
)

// headLevels are where the head of a suite ends in each stage of regrow.
var headLevels = []float64{0.77, 0.92, 0.992}

// regrow anneals the first rows of a suite by themselves, where no later row holds them in
// place, and then builds on from there. It does so for longer and longer heads.
func (e *early) regrow(start suite, m mender, options Options) suite {
	share := 1 / float64(len(headLevels))
	for stage, level := range headLevels {
		size, reached := start.curve.TestsToReach(level)
		if !reached || !e.canAnneal(start) {
			break
		}
		h := hastening{early: e, annealer: annealer{mender: m}, best: start, aims: newAims(start.curve, level)}
		part := options.part(float64(stage)*share, float64(stage+1)*share)
		h.run(start.rows[:size], phase{steps: e.steps / 6, from: 1 / float64(1+2*stage)}, part)
		part.Progress = nil
		if stage+1 < len(headLevels) {
			part.Enough = cover.WeightFor(headLevels[stage+1], e.targets.Total)
		}
		rows, _ := greedyRows(e.ctx, e.targets, h.rows(), m.random, part) // none if stopped
		start = e.measure(rows)
	}
	return start
}

// size says how much room a suite has to shrink.
type size bool

const (
	loose size = false
	tight size = true
)

// hasten improves a complete suite as a whole: first its size and curve, then the levels.
func (e *early) hasten(start suite, room size, m mender, options Options) suite {
	if !start.isComplete() || !e.canAnneal(start) {
		return start
	}
	h := hastening{early: e, annealer: annealer{mender: m, frontLoaded: true}, best: start, aims: newAims(start.curve, 1)}
	first := phase{steps: e.steps * 3 / 10, from: polishWarmth, to: polishWarmth / 2, closesGaps: true, shrinks: true}
	if room == tight {
		first.steps = e.steps * 7 / 10
		first.from = 1
		first.shrinks = len(start.rows) > e.bound
	}
	h.run(start.rows, first, options.part(0, 0.6))
	h.best = e.best(h.best, e.sorted(h.best.rows))
	h.aims = newAims(h.best.curve, 1)
	h.run(h.best.rows, phase{steps: e.steps * 3 / 10, from: polishWarmth, closesGaps: true}, options.part(0.6, 1))
	return h.best
}

// hastening anneals rows on when they cover what, and keeps the best complete suite that it meets.
type hastening struct {
	*early
	annealer
	best suite
	aims []aim
}

// phase is one run of annealing, whose warmth falls from one value to another.
type phase struct {
	steps    int
	from, to float64
	// closesGaps fines uncovered targets, more and more while some remain.
	// shrinks drops the last row whenever none do.
	closesGaps, shrinks bool
}

func (h *hastening) run(rows []space.Row, p phase, options Options) {
	h.line = cover.NewTimeline(h.ctx, h.targets, rows)
	h.oracle.Steps = 0
	pace := pacer{ctx: h.ctx, options: options, total: p.steps}
	fines := 1.0
	for round := 1; round <= rounds && pace.allows(h.spent()); round++ {
		for i := range h.aims {
			h.aims[i].adjust(h.curve(), h.best.curve)
		}
		warmth := p.from + float64((p.to-p.from)*float64(round)/float64(rounds))
		h.price(warmth, p)
		if p.closesGaps {
			lateWeight := h.meanWeight(h.line.Fresh[len(h.line.Rows)/2:])
			h.line.Fine = int64(min(fines*lateWeight*longestDelay/float64(len(h.line.Rows)), highestFine))
		}
		if h.anneal(p.steps/rounds*round, &pace, warmth, p) {
			fines = max(fines/fineGrowth, 1)
		} else {
			fines *= fineGrowth
		}
	}
}

// anneal moves until so many steps are spent, and reports whether the suite was ever complete.
func (h *hastening) anneal(end int, pace *pacer, warmth float64, p phase) (completed bool) {
	const stepsBetweenRecords = 200 // for each row
	line, nextRecord := h.line, 0
	for h.spent() < end && pace.allows(h.spent()) {
		complete := p.closesGaps && line.Uncovered().Count == 0
		drops := complete && p.shrinks && len(line.Rows) > h.bound
		if drops || complete && h.spent() >= nextRecord {
			h.record()
			completed = true
			nextRecord = h.spent() + stepsBetweenRecords*(len(line.Rows)+20)
		}
		switch {
		case drops:
			line.DropLast()
			h.price(warmth, p)
		case !complete && p.closesGaps && h.random.IntN(gapEvery) == 0:
			h.closeGap(h.random.IntN(urgeEvery) == 0)
		default:
			h.vary()
		}
	}
	return completed
}

// record keeps the suite, which is complete, if it is the best so far.
func (h *hastening) record() {
	if curve := h.curve(); lateness(curve) < lateness(h.best.curve) {
		h.best = suite{h.rows(), curve}
	}
}

// curve is that of the rows that cover something new.
func (h *hastening) curve() cover.Curve {
	line := h.line
	curve := cover.Curve{Steps: make([]cover.Gain, 1, len(line.Fresh)), Total: h.best.curve.Total}
	var sum cover.Gain
	for _, fresh := range line.Fresh[:len(line.Rows)] {
		if fresh.Count > 0 {
			sum = sum.Plus(fresh)
			curve.Steps = append(curve.Steps, sum)
		}
	}
	line.Steps += 4*len(line.Rows) + 200
	return curve
}

// price sets the delays and the heat of the rows. Waiting for one more test costs less the more
// tests have run, and more the less weight is open, so that every level has its say.
func (h *hastening) price(warmth float64, p phase) {
	line := h.line
	rows := len(line.Rows)
	open := h.targets.Total
	delays := make([]float64, rows+1)
	for n := 1; n <= rows; n++ {
		wait := 1 / float64(n)
		for _, a := range h.aims {
			if a.tests == n {
				wait += a.pull
			}
		}
		if n == rows && !p.closesGaps {
			wait += restWait
		}
		open -= line.Fresh[n-1].Weight
		delays[n] = delays[n-1] + wait/math.Sqrt(float64(open)/float64(h.targets.Total)+floorShare)
	}
	for n, delay := range delays {
		line.Delays[n] = int64(delay / delays[rows] * longestDelay)
	}
	// A change is the sum over the tuples through its cell, and so spreads with the root of their number.
	warmth *= fullHeat * math.Sqrt(tuplesPerRow(h.targets)*float64(h.targets.Strength)/float64(h.space.Width()))
	h.heat = h.heat[:0]
	for r := range rows {
		h.heat = append(h.heat, int64(warmth*h.meanWeight(line.Fresh[r:r+1])*float64(longestDelay-line.Delays[r])))
	}
	line.Steps += 20 * rows
}
