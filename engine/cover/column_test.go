package cover_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// wideTargets returns those of a tree with classifications of these sizes. Each seventh class is a bad input.
func wideTargets(t *testing.T, strength int, sizes ...int) *space.Targets {
	root := &tree.Node{ID: 1, Kind: tree.Composition}
	last := root.ID
	for _, size := range sizes {
		last++
		classification := &tree.Node{ID: last, Kind: tree.Classification}
		for i := range size {
			last++
			class := &tree.Node{ID: last, Kind: tree.Class, Invalid: i > 0 && last%7 == 0}
			classification.Children = append(classification.Children, class)
		}
		root.Children = append(root.Children, classification)
	}
	s, err := space.Compile(t.Context(), &tree.Document{Root: root}, space.DefaultMemory)
	if err != nil {
		t.Fatal(err)
	}
	targets, err := s.PlainTargets(t.Context(), strength)
	if err != nil {
		t.Fatal(err)
	}
	return targets
}

// randomRows returns valid rows of a tree without rules. Some have a bad input.
func randomRows(s *space.Space, count int, random *rand.Rand) []space.Row {
	rows := make([]space.Row, count)
	for r := range rows {
		rows[r] = s.NewRow()
		for _, c := range random.Perm(s.Width()) {
			values := s.Values(space.Column(c))
			v := values[random.IntN(len(values))]
			if s.IsBadInput(v) && (r%3 > 0 || s.BadInput(rows[r]) != 0) {
				v = values[0]
			}
			rows[r][c] = v
		}
	}
	return rows
}

type failer interface {
	Fatalf(format string, args ...any)
}

// checkColumns compares a column counter with the definition of covering.
func checkColumns(t failer, targets *space.Targets, rows []space.Row) {
	s := targets.Space
	open := make([][][]space.Value, s.Width())
	for number := range targets.Wanted.Range(0, targets.Size()) {
		tuple := targets.Tuple(number)
		c := s.ColumnOf(tuple[len(tuple)-1])
		open[c] = append(open[c], tuple)
	}
	counter := cover.NewColumnCounter(targets)
	for c := range space.Column(s.Width()) {
		counter.Begin(c)
		for _, row := range rows {
			cells := slices.Concat(row[:c+1], s.NewRow()[c+1:])
			gains := slices.Clone(counter.Gains(cells))
			before := len(open[c])
			open[c] = slices.DeleteFunc(open[c], func(tuple []space.Value) bool {
				return s.Holds(cells, tuple) && s.BadInput(cells) == s.BadInput(tuple)
			})
			want := before - len(open[c])
			at := slices.Index(s.Leaves(c), row[c])
			if added := counter.Add(cells); added != want || at >= 0 && gains[at] != want {
				t.Fatalf("%v has the gains %v and adds %d, want %d", cells, gains, added, want)
			}
		}
		var listed [][]space.Value
		for tuple := range counter.Uncovered() {
			listed = append(listed, slices.Clone(tuple))
		}
		slices.SortFunc(listed, slices.Compare)
		slices.SortFunc(open[c], slices.Compare)
		if !slices.EqualFunc(listed, open[c], slices.Equal) {
			t.Fatalf("column %d lists %d uncovered targets, want %d", c, len(listed), len(open[c]))
		}
	}
}

func TestAColumnCounterCountsWhatEndsInItsColumn(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		targets, valid := drawGrid(t)
		checkColumns(t, targets, valid[:min(len(valid), rapid.IntRange(1, 30).Draw(t, "size"))])
	})
}

func TestAColumnCounterTakesMoreLeavesThanAWordHas(t *testing.T) {
	for strength := 1; strength <= 4; strength++ {
		targets := wideTargets(t, strength, 63, 4, 3, 3, 2, 2, 2)
		checkColumns(t, targets, randomRows(targets.Space, 60, rand.New(rand.NewPCG(1, 2))))
	}
}
