package tour_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/sequence"
	"espalier/generator/tour"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// graph has the successors of each node.
type graph = [][]int

func graphOf(classification *tree.Node) graph {
	g := make(graph, len(classification.Children))
	numberOf := func(id tree.NodeID) int {
		return slices.IndexFunc(classification.Children, func(class *tree.Node) bool { return class.ID == id })
	}
	for _, t := range classification.Transitions() {
		g[numberOf(t.From)] = append(g[numberOf(t.From)], numberOf(t.To))
	}
	return g
}

func distancesIn(g graph) [][]int {
	distances := make([][]int, len(g))
	for from := range g {
		distances[from] = slices.Repeat([]int{len(g)}, len(g))
		distances[from][from] = 0
		for _, to := range g[from] {
			distances[from][to] = 1
		}
	}
	for via := range g {
		for from := range g {
			for to := range g {
				distances[from][to] = min(distances[from][to], distances[from][via]+distances[via][to])
			}
		}
	}
	return distances
}

// postman returns the states of the shortest walk from a node that takes every arc. The walk must leave each node
// as often as it enters, so it tries every way to match the surplus entries with the surplus exits and one end.
func postman(g graph, start int) int {
	surplus, states := make([]int, len(g)), 1
	surplus[start]++
	for from, next := range g {
		for _, to := range next {
			surplus[from]--
			surplus[to]++
			states++
		}
	}
	var entries, exits []int
	for node, n := range surplus {
		entries = append(entries, slices.Repeat([]int{node}, max(n, 0))...)
		exits = append(exits, slices.Repeat([]int{node}, max(-n, 0))...)
	}
	distances := distancesIn(g)
	least := make([]int, 1<<len(entries)) // by the set of entries that the first exits are matched with
	for used := 1; used < len(least); used++ {
		least[used] = math.MaxInt
		exit := bits.OnesCount(uint(used)) - 1
		for i, entry := range entries {
			if used&(1<<i) != 0 && exit < len(exits) {
				least[used] = min(least[used], least[used^1<<i]+distances[entry][exits[exit]])
			} else if used&(1<<i) != 0 {
				least[used] = min(least[used], least[used^1<<i])
			}
		}
	}
	return states + least[len(least)-1]
}

func TestIndependentClassificationsTakeNoMoreThanTheLongestPostmanWalk(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		size := treetest.MachineSize{
			Classifications: rapid.IntRange(1, 5).Draw(t, "classifications"),
			Classes:         rapid.IntRange(2, 10).Draw(t, "classes"),
			Transitions:     rapid.IntRange(2, 30).Draw(t, "transitions"),
		}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		doc := treetest.Parse(t, size.Text(random.Uint64()))
		longest := 0
		for _, classification := range doc.Root.Children {
			g := graphOf(classification)
			shortest := postman(g, 0)
			if random.IntN(3) == 0 {
				classification.Changes.Start = ""
				for start := range g {
					shortest = min(shortest, postman(g, start))
				}
			}
			longest = max(longest, shortest)
		}
		targets := targetsOf(t, doc, sequence.Options{Kind: tree.EachTransition})
		if states := generate(t, doc, targets, tour.Options{}); states > longest {
			t.Fatalf("%d states, but %d are enough for\n%s", states, longest, treetest.Describe(doc))
		}
	})
}
