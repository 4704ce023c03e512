package generator

import (
	"math"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/tree"
)

// shrinker drops rows from a complete suite, and closes the gaps by changing cells of the others.
// A gap that no change closes at a profit grows more urgent until one does.
type shrinker struct {
	mender
	tally *cover.Tally
	rows  int
	// cautious prefers moves that lose nothing to raising urgencies, and varies the row that it drops.
	cautious bool

	move      int
	changedAt []int // by cell: the move that last changed it
	near      []cover.Near
	offers    []offer
	sharing   [][]cover.Gap // for each leaf of the gap at hand, the gaps that have it
	best      space.Row
}

// offer is a row that could take a gap, and the most that this would earn.
type offer struct {
	row, age int
	profit   int64
}

func (a offer) beats(b offer) bool {
	return a.profit > b.profit || a.profit == b.profit && a.age > b.age
}

func newShrinker(tally *cover.Tally, m mender, cautious bool) *shrinker {
	return &shrinker{
		mender: m, tally: tally, rows: len(tally.Rows), move: tenure, cautious: cautious,
		changedAt: make([]int, len(tally.Rows)*m.space.Width()), sharing: make([][]cover.Gap, m.space.Width()),
	}
}

func (s *shrinker) spent() int { return s.tally.Steps + s.oracle.Steps }

// dropRow removes the row that covers least by itself, among those whose invalid class, or lack
// of one, has rows to spare. It returns that class.
func (s *shrinker) dropRow(spare map[tree.NodeID]int) tree.NodeID {
	cheapest, least := 0, int64(math.MaxInt64)
	for r, row := range s.tally.Rows {
		var loss int64
		for _, cell := range s.tally.Losses(r) {
			loss += cell
		}
		if s.cautious {
			loss += s.random.Int64N(loss/2 + 2)
		}
		if row[0] != space.Free && loss < least && spare[s.tally.BadInput(r)] > 0 {
			cheapest, least = r, loss
		}
	}
	s.tally.Steps += len(s.changedAt)
	fault := s.tally.BadInput(cheapest)
	s.tally.Replace(cheapest, s.space.NewRow())
	s.rows--
	return fault
}

const (
	// tenure is for how many moves a cell keeps its new value.
	tenure = 2
	// One step in so many also looks at the rows that need several changes.
	farEvery = 16
	// One step in so many that find no row at all rebuilds one.
	rebuildEvery = 32
	// A cautious search raises an urgency for one in so many moves that gain nothing.
	cautiousEvery = 1000
)

// step tries to close one gap.
func (s *shrinker) step() {
	t := s.tally
	at := s.random.IntN(len(t.Gaps))
	gap := t.Gaps[at]
	t.Steps += 60
	s.offerNear(gap.Leaves())
	if len(s.offers) == 0 || s.random.IntN(farEvery) == 0 {
		s.offerFar(gap)
	}
	best, possible := s.bestOffer(gap.Leaves())
	if best.profit < 0 || best.profit == 0 && (!s.cautious || s.random.IntN(cautiousEvery) == 0) {
		t.Gaps[at].Urgency = min(gap.Urgency+1, math.MaxInt32-1)
	}
	switch {
	case best.row >= 0:
		s.apply(best.row, s.best)
	case possible:
	case s.random.IntN(rebuildEvery) == 0:
		r := s.random.IntN(len(t.Rows))
		if row := t.Rows[r]; row[0] != space.Free {
			s.apply(r, s.rebuild(row, gap.Leaves()))
		}
	default:
		s.move++ // so that cells come free again
	}
}

func (s *shrinker) apply(r int, row space.Row) {
	s.move++
	for c, v := range row {
		if s.tally.Rows[r][c] != v {
			s.changedAt[r*len(row)+c] = s.move
		}
	}
	s.tally.Replace(r, row)
}

// offerNear lists the rows that lack one leaf of a tuple.
func (s *shrinker) offerNear(tuple []space.Value) {
	t, fault := s.tally, s.space.BadInput(tuple)
	for k, leaf := range tuple {
		s.sharing[k] = s.sharing[k][:0]
		for i := range t.Gaps {
			if slices.Contains(t.Gaps[i].Leaves(), leaf) {
				s.sharing[k] = append(s.sharing[k], t.Gaps[i])
			}
		}
	}
	t.Steps += 3 * len(tuple) * len(t.Gaps)
	s.near = t.AppendNear(s.near[:0], tuple)
	s.offers = s.offers[:0]
	for _, near := range s.near {
		row, leaf := t.Rows[near.Row], tuple[near.Lacks]
		c := s.space.ColumnOf(leaf)
		age := s.move - s.changedAt[near.Row*len(row)+int(c)]
		if age < tenure || t.BadInput(near.Row) != fault {
			continue
		}
		profit := -t.Losses(near.Row)[c]
		for i := range s.sharing[near.Lacks] {
			if gap := &s.sharing[near.Lacks][i]; s.wouldHold(row, leaf, gap.Leaves()) {
				profit += int64(gap.Urgency)
			}
		}
		t.Steps += 8 + 5*len(s.sharing[near.Lacks])
		s.offers = append(s.offers, offer{near.Row, age, profit})
	}
}

func (s *shrinker) wouldHold(row space.Row, with space.Value, tuple []space.Value) bool {
	for _, leaf := range tuple {
		if leaf != with && row[s.space.ColumnOf(leaf)] != leaf {
			return false
		}
	}
	return true
}

// offerFar adds the rows that lack more of a gap's leaves.
func (s *shrinker) offerFar(gap cover.Gap) {
	t := s.tally
	fault := s.space.BadInput(gap.Leaves())
	for r, row := range t.Rows {
		o := offer{r, math.MaxInt, int64(gap.Urgency)}
		lacking := 0
		for _, leaf := range gap.Leaves() {
			if c := s.space.ColumnOf(leaf); row[c] != leaf {
				o.profit -= t.Losses(r)[c]
				o.age = min(o.age, s.move-s.changedAt[r*len(row)+int(c)])
				lacking++
			}
		}
		if lacking > 1 && o.age >= tenure && row[0] != space.Free && t.BadInput(r) == fault {
			s.offers = append(s.offers, o)
		}
	}
	t.Steps += 5 * len(t.Rows) * len(gap.Leaves())
}

// bestOffer returns the offer that earns most once the rules are met, and leaves its row in best.
// If all would lose, it has no row, and possible says whether any might be taken at a higher urgency.
func (s *shrinker) bestOffer(tuple []space.Value) (best offer, possible bool) {
	best = offer{row: -1, profit: -1, age: math.MaxInt}
	for len(s.offers) > 0 {
		top := 0
		for i, o := range s.offers {
			if o.beats(s.offers[top]) {
				top = i
			}
		}
		o := s.offers[top]
		s.offers[top], s.offers = s.offers[len(s.offers)-1], s.offers[:len(s.offers)-1]
		s.tally.Steps += 20 + 2*len(s.offers)
		if !o.beats(best) {
			return best, true
		}
		losses := s.tally.Losses(o.row)
		if !s.Fit(s.tally.Rows[o.row], tuple, losses) {
			continue
		}
		for _, c := range s.Changed {
			if !slices.Contains(tuple, s.Trial[c]) {
				o.profit -= losses[c]
			}
		}
		if o.beats(best) {
			best = o
			s.best = append(s.best[:0], s.Trial...)
		}
		possible = true
	}
	return best, possible
}
