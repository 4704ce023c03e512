package anneal

import "espalier/engine/cover"

// goal is to reach a level with so many tests. Tests are whole, so a little more weight may save one.
type goal struct {
	level float64
	tests int
	// cost is added to the delay of what is still uncovered after those tests.
	cost float64
	// unproven says that no suite has met the goal yet.
	unproven bool
}

const (
	// The cost changes by the factor goalCostGrowth in each round, between these limits.
	minGoalCost, maxGoalCost = 0.05, 30
	goalCostGrowth           = 1.15
	// withinReach is the largest part of a test's weight that the earlier tests are asked to take over.
	withinReach = 0.7
	// manyTests is how many earlier tests can take over one whole test more than that.
	manyTests = 60
)

// newGoals returns a goal for each level below top, which best reaches.
func newGoals(best cover.Curve, top float64) []goal {
	var goals []goal
	for _, level := range Levels {
		if level >= top {
			break
		}
		g := goal{level: level, cost: minGoalCost}
		g.tighten(best)
		goals = append(goals, g)
	}
	return goals
}

// tighten sets the goal to what the best suite does, or to one test less if that is within reach.
func (g *goal) tighten(best cover.Curve) {
	tests, part := needed(best, g.level)
	g.tests = tests
	g.unproven = tests > 1 && part < withinReach+float64(tests)/manyTests
	if g.unproven {
		g.tests--
	}
}

// adjust raises the cost while the present suite misses the goal, and gives up one that asks too much.
func (g *goal) adjust(present, best cover.Curve) {
	achieved, _ := needed(best, g.level)
	if achieved < g.tests || g.unproven && achieved == g.tests {
		g.tighten(best)
	}
	if tests, ok := present.TestsToReach(g.level); ok && tests <= g.tests {
		g.cost = max(g.cost/goalCostGrowth, minGoalCost)
		return
	}
	g.cost = min(g.cost*goalCostGrowth, maxGoalCost)
	if g.cost == maxGoalCost && g.unproven {
		g.tests = achieved
		g.cost = minGoalCost
		g.unproven = false
	}
}
