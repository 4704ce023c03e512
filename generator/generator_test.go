package generator

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/anneal"
	"espalier/generator/arrays"
	"espalier/generator/greedy"
	"espalier/generator/search"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// uniform returns the targets of so many columns of each size, given in turn as size and count.
func uniform(t *testing.T, strength int, rules string, shape ...int) *space.Targets {
	t.Helper()
	var model strings.Builder
	column := 0
	for pair := range slices.Chunk(shape, 2) {
		for range pair[1] {
			column++
			fmt.Fprintf(&model, "p%d: v0", column)
			for v := 1; v < pair[0]; v++ {
				fmt.Fprintf(&model, ", v%d", v)
			}
			model.WriteString("\n")
		}
	}
	s, err := space.Compile(t.Context(), treetest.Parse(t, model.String()+rules), space.DefaultMemory)
	if err != nil {
		t.Fatal(err)
	}
	targets, err := s.PlainTargets(t.Context(), strength)
	if err != nil {
		t.Fatal(err)
	}
	return targets
}

func curveOf(t *testing.T, targets *space.Targets, rows []space.Row, err error) cover.Curve {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	curve, err := cover.NewCurve(t.Context(), targets, rows)
	if err != nil {
		t.Fatal(err)
	}
	return curve
}

func TestSmallestReachesKnownSizes(t *testing.T) {
	for _, c := range []struct {
		strength, most int
		shape          []int
	}{
		{2, 9, []int{3, 4}}, {2, 25, []int{5, 6}}, {2, 15, []int{3, 13}}, {2, 10, []int{2, 100}},
		{2, 24, []int{3, 100}}, {2, 180, []int{10, 20}}, {2, 64, []int{8, 2, 7, 2, 6, 2, 2, 4}},
		{2, 11, []int{3, 5}}, {3, 125, []int{5, 6}}, {3, 12, []int{2, 6}}, {4, 16, []int{2, 5}},
	} {
		targets := uniform(t, c.strength, "", c.shape...)
		rows, err := Smallest(t.Context(), targets, Options{Seed: 1})
		if curve := curveOf(t, targets, rows, err); !curve.IsComplete() || len(rows) > c.most {
			t.Errorf("%v at strength %d: %d tests, complete: %v; want at most %d",
				c.shape, c.strength, len(rows), curve.IsComplete(), c.most)
		}
	}
}

func TestAWidenedArrayCoversAllPairs(t *testing.T) {
	const symbols, width = 3, 12
	a := widened(t.Context(), arrays.Product(arrays.NewField(symbols), 1, 4), symbols, width, 1_000_000, Options{})
	targets := uniform(t, 2, "", symbols, width)
	rows := make([]space.Row, len(a))
	for r := range a {
		for c, symbol := range a[r] {
			rows[r] = append(rows[r], targets.Space.Leaves(space.Column(c))[symbol])
		}
	}
	if curve := curveOf(t, targets, rows, nil); !curve.IsComplete() || len(rows) != 15 {
		t.Errorf("%d rows with %d pairs missing, want 15 rows", len(rows), curve.Missing())
	}
}

const someRules = "[p1] <> [p2] OR [p3] = \"v0\";\n[p4] = \"v0\" OR [p5] <> \"v1\";\n"

func TestTheNumberOfCoresChangesNoSuite(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, targets := range []*space.Targets{uniform(t, 2, someRules, 3, 7), uniform(t, 2, "", 6, 2, 5, 3, 3, 2)} {
		for _, generate := range []method{Smallest, Early} {
			var first []space.Row
			for _, cores := range []int{1, 2, 7} {
				runtime.GOMAXPROCS(cores)
				rows, err := generate(t.Context(), targets, Options{Seed: 3})
				if first == nil {
					first = rows
				}
				if diff := cmp.Diff(first, rows); diff != "" || err != nil {
					t.Errorf("on %d cores: %v\n%s", cores, err, diff)
				}
			}
		}
	}
}

func TestEarlyBeatsItsGreedyStart(t *testing.T) {
	targets := uniform(t, 2, someRules, 5, 4, 4, 3)
	rows, err := greedy.Rows(t.Context(), targets, nil, search.NewRandom(1), Options{})
	start := curveOf(t, targets, rows, err)
	rows, err = Early(t.Context(), targets, Options{Seed: 1})
	whole := curveOf(t, targets, rows, err)
	if !whole.IsComplete() || whole.Tests() >= start.Tests() || anneal.Lateness(whole) >= anneal.Lateness(start) {
		t.Errorf("%d tests with a lateness of %g, against %d and %g",
			whole.Tests(), anneal.Lateness(whole), start.Tests(), anneal.Lateness(start))
	}
	const budget = 20
	rows, err = Early(t.Context(), targets, Options{Seed: 1, MaxTests: budget})
	best := curveOf(t, targets, rows, err)
	if len(rows) != budget || best.Steps[budget].Count <= start.Steps[budget].Count {
		t.Errorf("%d tests cover %v, and the greedy ones %v", len(rows), best.Steps[len(rows)], start.Steps[budget])
	}
	enough := start.Steps[start.Tests()-4].Weight
	rows, err = Early(t.Context(), targets, Options{Seed: 1, Enough: enough})
	fewest := curveOf(t, targets, rows, err)
	if fewest.Steps[len(rows)].Weight < enough || len(rows) >= start.Tests()-4 {
		t.Errorf("%d tests cover %v of %d, for which greedy takes %d",
			len(rows), fewest.Steps[len(rows)], enough, start.Tests()-4)
	}
}

func TestShorteningKeepsTheEarlyLevels(t *testing.T) {
	targets := targetsOf(t, flat(t, []int{5, 5, 4, 4, 3, 3}, ""), "threewise(*)", tree.ByUsage)
	e := newEarly(t.Context(), targets, Options{Seed: 1})
	rows, err := greedy.Rows(t.Context(), targets, nil, search.NewRandom(1), Options{})
	if err != nil {
		t.Fatal(err)
	}
	long := e.measure(rows)
	short := e.shortened(long, long, 0, Options{Seed: 1})
	if !short.IsComplete() || len(short.Rows) >= len(long.Rows) {
		t.Errorf("%d tests have become %d; complete: %v", len(long.Rows), len(short.Rows), short.IsComplete())
	}
	for _, level := range anneal.Levels {
		before, _ := long.Curve.TestsToReach(level)
		if after, _ := short.Curve.TestsToReach(level); level <= keptLevel && after > before {
			t.Errorf("level %g takes %d tests, and took %d", level, after, before)
		}
	}
}
