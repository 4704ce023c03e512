package cover_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/goal"
)

// drawTargets returns those of a strength or of a cover expression, without output classes.
func drawTargets(t *rapid.T) *space.Targets {
	var c treetest.GoalCase
	var expr goal.Expr
	var err error
	if rapid.Bool().Draw(t, "expression") {
		c = treetest.DrawGoalCase(t)
		expr, err = goal.Parse(c.Cover, tree.NewIndex(c.Doc.Root))
	} else {
		plain := treetest.DrawCase(t)
		c.Model, c.Weights = plain.Model, plain.Weights
		expr = goal.OfStrength(tree.NewIndex(c.Doc.Root), plain.Strength, c.Doc.Groups)
	}
	s, compileErr := space.Compile(t.Context(), c.Doc, space.DefaultMemory)
	if err != nil || compileErr != nil {
		t.Fatal(err, compileErr)
	}
	targets, err := s.TargetsOf(t.Context(), expr, c.Weights)
	if err != nil {
		t.Fatal(err)
	}
	return targets.Combinations()
}

// drawGrid returns targets, and all valid tests as rows in a random order.
func drawGrid(t *rapid.T) (*space.Targets, []space.Row) {
	targets := drawTargets(t)
	s := targets.Space
	var rows []space.Row
	for row := range s.NewOracle(t.Context()).Tests() {
		rows = append(rows, slices.Clone(row))
	}
	return targets, rapid.Permutation(rows).Draw(t, "rows")
}

// holders lists the rows that cover a target, straight from the definition.
func holders(s *space.Space, rows []space.Row, tuple []space.Value) []int {
	var found []int
	for r, row := range rows {
		lacks := func(leaf space.Value) bool { return row[s.ColumnOf(leaf)] != leaf }
		if !slices.ContainsFunc(tuple, lacks) && s.BadInput(row) == s.BadInput(tuple) {
			found = append(found, r)
		}
	}
	return found
}

func TestRowScoresAreTheGainsOfTheCounter(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		targets, valid := drawGrid(t)
		counter := cover.NewCounter(targets)
		counter.Add(valid[0])
		scores := counter.NewRowScores(cover.Scoring{})
		start := rapid.SampledFrom(valid).Draw(t, "start")
		scores.Start(start)
		for _, row := range valid {
			if targets.Space.BadInput(row) != targets.Space.BadInput(start) {
				continue
			}
			for c, v := range row {
				scores.Set(space.Column(c), v)
			}
			if want := counter.Gain(row).Weight; scores.Score != want {
				t.Fatalf("%v scores %d, want %d", row, scores.Score, want)
			}
		}
	})
}

func TestATallyKnowsItsGapsAndLossesAfterAnyChanges(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		targets, valid := drawGrid(t)
		s := targets.Space
		wide := len(targets.Layers) > 0 && targets.Layers[0].Strength > 2 && rapid.Bool().Draw(t, "wide")
		tally, err := cover.NewTallyAs(t.Context(), targets, valid, wide)
		if err != nil {
			t.Fatal(err)
		}
		for range 2 * len(valid) {
			row := s.NewRow()
			if rapid.Bool().Draw(t, "replace") {
				row = rapid.SampledFrom(valid).Draw(t, "row")
			}
			tally.Replace(rapid.IntRange(0, len(valid)-1).Draw(t, "place"), row)
		}
		gaps := 0
		losses := make([]int64, len(valid)*s.Width())
		for number := range targets.Wanted.Range(0, targets.Size()) {
			tuple := targets.Tuple(number)
			rows := holders(s, tally.Rows, tuple)
			listed := slices.ContainsFunc(tally.Gaps, func(gap cover.Gap) bool {
				return slices.Equal(slices.Sorted(slices.Values(gap.Leaves())), tuple)
			})
			if listed != (len(rows) == 0) {
				t.Fatalf("%v is in the rows %v, and listed as a gap: %v", tuple, rows, listed)
			}
			if listed {
				gaps++
			}
			for i := 0; len(rows) == 1 && i < len(tuple); i++ {
				losses[rows[0]*s.Width()+int(s.ColumnOf(tuple[i]))]++
			}
		}
		for r := range valid {
			want := losses[r*s.Width() : (r+1)*s.Width()]
			if !slices.Equal(tally.Losses(r), want) || len(tally.Gaps) != gaps {
				t.Fatalf("row %d loses %v, want %v; %d gaps, want %d", r, tally.Losses(r), want, len(tally.Gaps), gaps)
			}
		}
	})
}

func TestATimelinePredictsTheCostOfAChange(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		targets, valid := drawGrid(t)
		s := targets.Space
		rows := valid[:min(len(valid), rapid.IntRange(1, 70).Draw(t, "size"))]
		line := cover.NewTimeline(t.Context(), targets, rows)
		for r := range line.Delays {
			line.Delays[r] = int64(r * r)
		}
		line.Penalty = 1000
		cost := func() (sum int64) {
			gains := make([]cover.Gain, len(rows)+1)
			for number := range targets.Wanted.Range(0, targets.Size()) {
				first := append(holders(s, line.Rows, targets.Tuple(number)), len(rows))[0]
				gains[first] = gains[first].Plus(cover.Gain{Count: 1, Weight: targets.Weight(number)})
				sum += max(1, targets.Weight(number)/line.Unit) * line.Delays[first]
			}
			if !slices.Equal(line.Gains, gains) {
				t.Fatalf("the rows are said to add %v, want %v", line.Gains, gains)
			}
			return sum + line.Penalty*int64(gains[len(rows)].Count)
		}
		for range 20 {
			r := rapid.IntRange(0, len(rows)-1).Draw(t, "row")
			c := space.Column(rapid.IntRange(0, s.Width()-1).Draw(t, "column"))
			v := rapid.SampledFrom(s.Values(c)).Draw(t, "value")
			if old := line.Rows[r][c]; v == old || s.BadInputOf(v) != s.BadInputOf(old) {
				continue
			}
			want := cost() + line.Loss(r, c)
			want -= line.Profit(r, v)
			line.Set(r, c, v)
			if cost() != want {
				t.Fatalf("the cost is %d, and was predicted as %d", cost(), want)
			}
		}
	})
}
