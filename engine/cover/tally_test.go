package cover_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"espalier/engine/cover"
	"espalier/engine/space"
)

// talliesOf returns one that counts and one that compares, of random rows and of what they cover.
func talliesOf(t *testing.T, all *space.Targets, rows []space.Row) (tallies [2]*cover.Tally) {
	counter := cover.NewCounter(all)
	counter.AddAll(rows)
	covered := slices.Clone(all.Wanted)
	for i := range covered {
		covered[i] &^= counter.Open[i]
	}
	targets := all.Only(covered, counter.Covered.Count, counter.Covered.Weight)
	for i := range tallies {
		var err error
		if tallies[i], err = cover.NewTallyAs(t.Context(), targets, rows, i == 1); err != nil {
			t.Fatal(err)
		}
	}
	return tallies
}

func TestComparingRowsGivesWhatCountingGives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for strength, width := range map[int]int{3: 70, 4: 12} {
		targets := wideTargets(t, strength, append(slices.Repeat([]int{2}, width-4), 3, 9, 4, 5)...)
		tallies := talliesOf(t, targets, randomRows(targets.Space, 200, random))
		for r, row := range randomRows(targets.Space, 5, random) {
			tallies[0].Replace(r*40, row)
			tallies[1].Replace(r*40, row)
		}
		if counted, compared := len(tallies[0].Gaps), len(tallies[1].Gaps); counted != compared || counted == 0 {
			t.Errorf("strength %d has %d gaps by counting and %d by comparing", strength, counted, compared)
		}
		for r := range tallies[0].Rows {
			if counted, compared := tallies[0].Losses(r), tallies[1].Losses(r); !slices.Equal(counted, compared) {
				t.Fatalf("row %d loses %v by counting and %v by comparing", r, counted, compared)
			}
		}
	}
}

func TestNearGainsAreTheGapsThatAChangeWouldClose(t *testing.T) {
	targets := wideTargets(t, 3, 6, 5, 5, 4, 4, 3, 2)
	s := targets.Space
	tally := talliesOf(t, targets, randomRows(s, 150, rand.New(rand.NewPCG(1, 2))))[0]
	for r := range 10 {
		tally.Replace(r*15, s.NewRow())
	}
	for _, gap := range tally.Gaps {
		near := tally.AppendNear(nil, gap.Leaves())
		gains := tally.NearGains(gap.Leaves(), near)
		for _, n := range near {
			leaf := gap.Leaves()[n.Lacks]
			row := slices.Clone(tally.Rows[n.Row])
			s.Put(row, leaf)
			var want int64
			for _, other := range tally.Gaps {
				if s.Holds(row, other.Leaves()) && slices.Contains(other.Leaves(), leaf) {
					want++
				}
			}
			if gains[n.Row] != want {
				t.Fatalf("row %d gains %d with %v, want %d", n.Row, gains[n.Row], gap.Leaves(), want)
			}
		}
	}
}
