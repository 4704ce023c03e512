package setup_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/engine/setup"
	"espalier/prioritizer"
	"espalier/testkit/treetest"
	"espalier/tree"
)

const rig = `espalier: 2
duration: 5m
tree:
  - {classification: Rack, setup: 1h, classes: [r1, r2, r3]}
  - {classification: Radio, setup: 20m, classes: [w1, w2, w3]}
  - {classification: Power, setup: 7m, classes: [mains, battery]}
`

// drawTests returns tests and sequences, in whose lines any classification may have no class.
func drawTests(t *rapid.T, doc *tree.Document) []tree.Test {
	line := rapid.Custom(func(t *rapid.T) (state tree.State) {
		for _, classification := range doc.Root.Children {
			if at := rapid.IntRange(0, len(classification.Children)).Draw(t, "class"); at > 0 {
				state.Classes = append(state.Classes, classification.Children[at-1].ID)
			}
		}
		return state
	})
	longest := rapid.SampledFrom([]int{1, 3}).Draw(t, "longest")
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) tree.Test {
		return tree.Test{States: rapid.SliceOfN(line, 1, longest).Draw(t, "states")}
	}), 2, 6).Draw(t, "tests")
}

func TestEveryChangeOfARouteCostsWhatTheClockSays(t *testing.T) {
	doc := treetest.Parse(t, rig)
	model := setup.NewModel(tree.NewIndex(doc.Root), doc.Duration)
	treetest.Check(t, func(t *rapid.T) {
		tests := drawTests(t, doc)
		route := model.RouteOf(tests)
		clock := func() setup.Time {
			return setup.TimeOf(analysis.TimeOf(doc, prioritizer.Apply(route.Items(), tests)).Total())
		}
		random := rand.New(rand.NewPCG(1, 1))
		next := route.Moves(random)
		for range 20 {
			m, before, items := next(), clock(), route.Items()
			rise := route.Moving(m)
			route.Apply(m)
			if clock() != before+rise || route.Total() != clock() {
				t.Fatalf("%+v: %d + %d is %d and %d", m, before, rise, clock(), route.Total())
			}
			moved := slices.Clone(route.Stops[m.From:m.To])
			route.Apply(m.Undoing())
			if !slices.Equal(route.Items(), items) || route.Replacing(m.From, m.To, moved) != rise {
				t.Fatalf("%+v is not undone, or costs something else as a replacement", m)
			}
		}
		least := quickest(route, 0)
		route.Shorten(t.Context(), random)
		if clock() != least {
			t.Fatalf("the route takes %d, and the best %d", clock(), least)
		}
	})
}

// quickest tries every order of the stops from one place on.
func quickest(route *setup.Route, from int) setup.Time {
	least, stops := route.Total(), route.Stops
	for i := from; i < len(stops); i++ {
		stops[from], stops[i] = stops[i], stops[from]
		least = min(least, quickest(route, from+1))
		stops[from], stops[i] = stops[i], stops[from]
	}
	return least
}
