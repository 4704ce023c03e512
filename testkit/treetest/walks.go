package treetest

import (
	"espalier/tree"
)

// Path is a class, a transition or two successive transitions, as their classes. The rest is zero.
type Path = [3]tree.NodeID

// StateGraph has every position that sequences can get to in a [Machine], and each step between them.
// Position 0 is the one before the first state, and none is nearer to it than an earlier one.
type StateGraph struct {
	Steps [][]Step
	// Fewest has the fewest states that cover each path that can be reached.
	Fewest map[Path]int
}

// Step leads to a position.
type Step struct {
	To     int
	Covers []Path
}

// position is the number of a valid state, and the class from which each classification came.
type position struct {
	state int
	came  [mostClassifications]tree.NodeID
}

// StateGraph works out the graph for a kind of target. It returns nil if that has more than so many positions.
func (m *Machine) StateGraph(kind tree.SequenceTargets, most int) *StateGraph {
	states := append([]Choices{nil}, m.ValidTests()...)
	if len(states) > most {
		return nil
	}
	g := &StateGraph{Fewest: map[Path]int{}}
	positions, depths := []position{{}}, []int{0}
	numbers := map[position]int{}
	for from := 0; from < len(positions); from++ {
		if len(positions) > most {
			return nil
		}
		g.Steps = append(g.Steps, nil)
		before := states[positions[from].state]
		for i := 1; i < len(states); i++ {
			if !m.MayFollow(before, states[i]) {
				continue
			}
			next := position{i, positions[from].came}
			covers := m.covers(kind, before, states[i], &next)
			if numbers[next] == 0 {
				numbers[next] = len(positions)
				positions = append(positions, next)
				depths = append(depths, depths[from]+1)
			}
			g.Steps[from] = append(g.Steps[from], Step{numbers[next], covers})
			for _, path := range covers {
				if g.Fewest[path] == 0 {
					g.Fewest[path] = depths[from] + 1
				}
			}
		}
	}
	return g
}

// covers lists the paths of one step, and brings the past of a position up to date.
func (m *Machine) covers(kind tree.SequenceTargets, before, now Choices, at *position) []Path {
	var paths []Path
	for i, classification := range m.classifications {
		from, to := before[classification], now[classification]
		counts := to != nil && m.BadInputClasses(now) == 0
		for above := to; above != nil; above = m.parents[above] {
			counts = counts || above.Invalid
		}
		if kind == tree.EachClass && counts && len(to.Children) == 0 {
			paths = append(paths, Path{to.ID})
		}
		if kind == tree.EachClass || from == to {
			continue
		}
		came := at.came[i]
		at.came[i] = 0
		if !counts || from == nil || !classification.Changes.IsRestricted {
			continue
		}
		paths = append(paths, Path{from.ID, to.ID})
		if came != 0 {
			paths = append(paths, Path{came, from.ID, to.ID})
		}
		if kind == tree.EachTransitionPair {
			at.came[i] = from.ID
		}
	}
	return paths
}

// Shortest returns the fewest states of any sequences that together cover some paths, which must be reachable.
// Its work doubles with each path.
func (g *StateGraph) Shortest(paths []Path) int {
	bits := map[Path]int{}
	for i, path := range paths {
		bits[path] = 1 << i
	}
	type progress struct{ position, covered int }
	steps := make([][]progress, len(g.Steps))
	for from := range g.Steps {
		for _, step := range g.Steps[from] {
			p := progress{position: step.To}
			for _, path := range step.Covers {
				p.covered |= bits[path]
			}
			steps[from] = append(steps[from], p)
		}
	}
	isSeen := make([]bool, len(steps)<<len(paths))
	frontier := []progress{{}}
	for states := 0; len(frontier) > 0; states++ {
		var next []progress
		for _, p := range frontier {
			if p.covered == 1<<len(paths)-1 {
				return states
			}
			for _, from := range []int{p.position, 0} { // the sequence goes on, or a new one begins
				for _, step := range steps[from] {
					step.covered |= p.covered
					if key := step.position<<len(paths) | step.covered; !isSeen[key] {
						isSeen[key] = true
						next = append(next, step)
					}
				}
			}
		}
		frontier = next
	}
	return -1
}
