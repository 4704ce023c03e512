package generator

import (
	"cmp"
	"math"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/measure"
	"espalier/engine/space"
	"espalier/generator/anneal"
	"espalier/prioritizer"
)

// measure cuts rows at the budget, and leaves out those that cover nothing new.
func (e *early) measure(rows []space.Row) anneal.Suite {
	counter := cover.NewCounter(e.targets)
	total := cover.Gain{Count: e.targets.Count, Weight: e.targets.Total}
	s := anneal.Suite{Curve: cover.Curve{Steps: []cover.Gain{{}}, Total: total}}
	for _, row := range rows {
		if e.budget.IsSpent(len(s.Rows), counter) {
			break
		}
		gain := counter.Add(row)
		if gain.Count > 0 {
			s.Rows = append(s.Rows, row)
			s.Curve.Steps = append(s.Curve.Steps, counter.Covered)
		}
	}
	return s
}

// sorted measures rows in the order of PPS. So many of the first rows stay where they are.
func (e *early) sorted(rows []space.Row, fixed int) anneal.Suite {
	targets, traces := measure.OfCombinations(e.targets), measure.OfRows(rows)
	if order, err := prioritizer.PPS(e.ctx, targets, traces, prioritizer.Options{Fixed: fixed}); err == nil {
		rows = prioritizer.Apply(order, rows)
	}
	return e.measure(rows)
}

// offer passes a suite on to whoever waits for one. A suite that a budget has cut is the worst.
func (e *early) offer(suite anneal.Suite) {
	cost := math.MaxFloat64
	if suite.IsComplete() {
		cost = anneal.Lateness(suite.Curve)
	}
	e.budget.Offer(suite.Rows, cost)
}

func (e *early) best(suites ...anneal.Suite) anneal.Suite { return slices.MinFunc(suites, e.compare) }

// compare puts the better suite first.
func (e *early) compare(a, b anneal.Suite) int {
	enough := cmp.Or(e.budget.Enough, e.targets.Total)
	if short := cmp.Compare(min(b.Weight(), enough), min(a.Weight(), enough)); short != 0 {
		return short
	}
	isTooLong := e.mostRows > 0 && max(len(a.Rows), len(b.Rows)) > e.mostRows
	if e.wantsComplete && !isTooLong && a.IsComplete() && b.IsComplete() {
		return cmp.Compare(anneal.Lateness(a.Curve), anneal.Lateness(b.Curve))
	}
	return cmp.Or(cmp.Compare(len(a.Rows), len(b.Rows)), cmp.Compare(b.Weight(), a.Weight()))
}
