package verify

import (
	"math"
	"slices"

	"espalier/tree/rule"
)

const (
	// mostTotals bounds each of the two lists of totals that an exact sum is compared with.
	mostTotals = 1 << 18
	// mostCeilings bounds the limits that are looked at in pairs.
	mostCeilings = 8
	// halvings is how closely the best mixture of two limits is searched for.
	halvings = 12
)

// ceiling says that a form, times a sign, must be at most zero.
type ceiling struct {
	*form
	sign float64
}

// sumsCannotHold proves what the bounds of each sum by itself do not show: that an exact total cannot be
// reached, or that two limits cannot be kept together.
func (s *search) sumsCannotHold(home *component) bool {
	var ceilings []ceiling
	for _, c := range home.withSums {
		if s.evaluate(c) != rule.Undecided {
			continue
		}
		for _, total := range c.sums {
			needed := s.neededTruth(c, total)
			if needed == rule.True && total.Op == rule.Equal && !s.reachesZero(total.form) {
				return true
			}
			isFloor := needed == rule.False && total.Op != rule.Equal && !s.boundsOf(total.form).mayLack
			if needed == rule.True || isFloor {
				ceilings = append(ceilings, ceiling{total.form, float64(needed)})
			}
		}
	}
	for i, a := range ceilings[:min(len(ceilings), mostCeilings)] {
		if slices.ContainsFunc(ceilings[:i], func(b ceiling) bool { return s.excludeEachOther(a, b) }) {
			return true
		}
	}
	return false
}

// neededTruth returns what an undecided sum has to be for its constraint to hold, if that is certain.
func (s *search) neededTruth(c *constraint, total *sum) rule.Truth {
	if total.truth != rule.Undecided {
		return rule.Undecided
	}
	defer func() { total.truth = rule.Undecided }()
	for _, truth := range []rule.Truth{rule.False, rule.True} {
		total.truth = truth
		if s.evaluateAroundSums(c) == rule.False {
			return -truth
		}
	}
	return rule.Undecided
}

// reachesZero lists the totals of two halves of the tables, and looks for two that cancel out.
// It is true if they are too many.
func (s *search) reachesZero(f *form) bool {
	rest := s.boundsBesideTables(f)
	halves := [2][]float64{{0}, {0}}
	for i := range f.tables {
		shorter := &halves[0]
		if len(halves[1]) < len(halves[0]) {
			shorter = &halves[1]
		}
		if len(*shorter)*len(f.tables[i].options) > mostTotals || rest == unbounded {
			return true
		}
		*shorter = s.totalsWith(*shorter, &f.tables[i])
	}
	for _, total := range halves[0] {
		at, _ := slices.BinarySearch(halves[1], -total-rest.high)
		if at < len(halves[1]) && halves[1][at] <= -total-rest.low {
			return true
		}
	}
	return false
}

func (s *search) totalsWith(totals []float64, t *table) []float64 {
	const stepsPerTotal = 10
	var more []float64
	for _, o := range t.options {
		for i := 0; i < len(totals) && t.mayTake(o); i++ {
			more = append(more, totals[i]+t.amounts[o.place])
		}
	}
	s.steps += stepsPerTotal * len(more)
	slices.Sort(more)
	return slices.Compact(more)
}

// excludeEachOther looks for a weighted mean of two forms that is above zero whatever is chosen.
func (s *search) excludeEachOther(a, b ceiling) bool {
	// An amount is what an option adds to each form, in units of the form's size.
	type amount [2]float64
	var rest amount
	var choices [][]amount
	placeOf := map[*variable]int{}
	for side, c := range []ceiling{a, b} {
		beside := s.boundsBesideTables(c.form)
		rest[side] = min(c.sign*beside.low, c.sign*beside.high) / c.size
		for _, t := range c.tables {
			if t.chosen != nil {
				rest[side] += c.sign * t.amounts[t.chosen.place] / c.size
				continue
			}
			if _, isKnown := placeOf[t.variable]; !isKnown {
				placeOf[t.variable] = len(choices)
				choices = append(choices, make([]amount, t.open))
			}
			amounts := choices[placeOf[t.variable]]
			for _, o := range t.options {
				if !o.isStruck {
					amounts[0][side] = c.sign * t.amounts[o.place] / c.size
					amounts = amounts[1:]
				}
			}
		}
	}
	weight := 0.5
	for step := range halvings {
		mean := func(x amount) float64 { return weight*x[0] + (1-weight)*x[1] }
		total := rest
		for _, amounts := range choices {
			least := amount{math.Inf(1), math.Inf(1)}
			for _, x := range amounts {
				if mean(x) < mean(least) {
					least = x
				}
			}
			total = amount{total[0] + least[0], total[1] + least[1]}
			s.steps += len(amounts) / 2
		}
		if mean(total) > 0 || max(total[0], total[1]) <= 0 {
			return mean(total) > 0
		}
		weight += math.Copysign(math.Ldexp(0.25, -step), total[0]-total[1])
	}
	return false
}
