package shrink

import (
	"math"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/generator/search"
	"espalier/tree"
)

// shrinker drops rows from a complete suite, and closes the gaps by changing cells of the others.
// A gap that no change closes at a profit grows more urgent until one does.
type shrinker struct {
	search.Worker
	tally *cover.Tally
	rows  int
	head  head
	// firstRow is the first that the present step may change.
	firstRow int
	// cautious prefers moves that lose nothing to raising urgencies, and varies the row that it drops.
	cautious bool

	move       int
	changedAt  []int // by cell: the move that last changed it
	near       []cover.Near
	candidates []candidate
	best       space.Row
}

// candidate is a row that could take a gap, and the highest profit that this could have.
type candidate struct {
	row, age int
	profit   int64
}

func (a candidate) beats(b candidate) bool {
	return a.profit > b.profit || a.profit == b.profit && a.age > b.age
}

func newShrinker(tally *cover.Tally, w search.Worker, cautious bool) *shrinker {
	return &shrinker{
		Worker:    w,
		tally:     tally,
		rows:      len(tally.Rows),
		move:      tenure,
		cautious:  cautious,
		changedAt: make([]int, len(tally.Rows)*w.Space.Width()),
	}
}

func (s *shrinker) spent() int { return s.tally.Steps + s.Oracle.Steps + s.head.steps() }

// dropRow removes the row that covers least by itself, among those whose bad-input class, or lack
// of one, has rows to spare. It returns that class, or false if only rows of the head are left.
func (s *shrinker) dropRow(spare map[tree.NodeID]int) (tree.NodeID, bool) {
	cheapest := -1
	least := int64(math.MaxInt64)
	for r, row := range s.tally.Rows {
		var loss int64
		for _, cell := range s.tally.Losses(r) {
			loss += cell
		}
		if s.cautious {
			loss += s.Random.Int64N(loss/2 + 2) // up to about half as much again
		}
		if r >= s.head.size() && row[0] != space.Free && loss < least && spare[s.tally.BadInput(r)] > 0 {
			cheapest, least = r, loss
		}
	}
	s.tally.Steps += len(s.changedAt)
	if cheapest < 0 {
		return 0, false
	}
	badInput := s.tally.BadInput(cheapest)
	s.tally.Replace(cheapest, s.Space.NewRow())
	s.rows--
	return badInput, true
}

const (
	// tenure is for how many moves a cell keeps its new value.
	tenure = 2
	// One step in so many also looks at the rows that need several changes.
	farEvery = 16
	// One step in so many that find no row at all rebuilds one.
	rebuildEvery = 32
	// Few changes to the head are allowed, so only one step in so many tries them.
	headEvery = 4
	// A cautious search raises an urgency for one in so many moves that gain nothing.
	cautiousEvery = 1000
)

// What each piece of work counts as, in steps. Steps stand in for time.
const (
	stepsPerMove       = 60
	stepsPerNearRow    = 8
	stepsPerFarCell    = 5
	stepsPerFit        = 20
	stepsPerComparison = 2
)

// step tries to close one gap.
func (s *shrinker) step() {
	t := s.tally
	at := s.Random.IntN(len(t.Gaps))
	gap := t.Gaps[at]
	t.Steps += stepsPerMove
	s.firstRow = s.head.size()
	if s.firstRow > 0 && s.Random.IntN(headEvery) == 0 {
		s.firstRow = 0
	}
	s.listNear(gap.Leaves())
	if len(s.candidates) == 0 || s.Random.IntN(farEvery) == 0 {
		s.listFar(gap)
	}
	best, possible := s.bestCandidate(gap.Leaves())
	if best.profit < 0 || best.profit == 0 && (!s.cautious || s.Random.IntN(cautiousEvery) == 0) {
		t.Gaps[at].Urgency = min(gap.Urgency+1, cover.MaxUrgency)
	}
	switch {
	case best.row >= 0:
		s.apply(best.row, s.best)
	case possible: // wait for the urgency to rise
	case s.Random.IntN(rebuildEvery) == 0:
		r := s.Random.IntN(len(t.Rows))
		if row := t.Rows[r]; r >= s.head.size() && row[0] != space.Free {
			s.apply(r, s.Rebuild(row, gap.Leaves()))
		}
	default:
		s.move++ // so that the tenure of cells ends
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
	s.head.replace(r, row)
}

// listNear lists the rows that lack one leaf of a tuple.
func (s *shrinker) listNear(tuple []space.Value) {
	t := s.tally
	badInput := s.Space.BadInput(tuple)
	s.near = t.AppendNear(s.near[:0], tuple)
	s.candidates = s.candidates[:0]
	gains := t.NearGains(tuple, s.near)
	for _, near := range s.near {
		c := s.Space.ColumnOf(tuple[near.Lacks])
		age := s.move - s.changedAt[near.Row*s.Space.Width()+int(c)]
		if near.Row >= s.firstRow && age >= tenure && t.BadInput(near.Row) == badInput {
			s.candidates = append(s.candidates, candidate{near.Row, age, gains[near.Row] - t.Losses(near.Row)[c]})
		}
	}
	t.Steps += stepsPerNearRow * len(s.near)
}

// listFar adds the rows that lack more of a gap's leaves.
func (s *shrinker) listFar(gap cover.Gap) {
	t := s.tally
	badInput := s.Space.BadInput(gap.Leaves())
	for r, row := range t.Rows {
		cand := candidate{r, math.MaxInt, int64(gap.Urgency)}
		lacking := 0
		for _, leaf := range gap.Leaves() {
			if c := s.Space.ColumnOf(leaf); row[c] != leaf {
				cand.profit -= t.Losses(r)[c]
				cand.age = min(cand.age, s.move-s.changedAt[r*len(row)+int(c)])
				lacking++
			}
		}
		if r >= s.firstRow && lacking > 1 && cand.age >= tenure && row[0] != space.Free && t.BadInput(r) == badInput {
			s.candidates = append(s.candidates, cand)
		}
	}
	t.Steps += stepsPerFarCell * len(t.Rows) * len(gap.Leaves())
}

// bestCandidate returns the candidate with the highest profit once the rules are met, and leaves its
// cells in s.best. If all would lose, its row is -1, and possible says whether one might be taken
// at a higher urgency.
func (s *shrinker) bestCandidate(tuple []space.Value) (best candidate, possible bool) {
	best = candidate{row: -1, profit: -1, age: math.MaxInt}
	for len(s.candidates) > 0 {
		top := 0
		for i, cand := range s.candidates {
			if cand.beats(s.candidates[top]) {
				top = i
			}
		}
		cand := s.candidates[top]
		last := len(s.candidates) - 1
		s.candidates[top] = s.candidates[last]
		s.candidates = s.candidates[:last]
		s.tally.Steps += stepsPerFit + stepsPerComparison*len(s.candidates)
		if !cand.beats(best) {
			return best, true
		}
		losses := s.tally.Losses(cand.row)
		if !s.Fit(s.tally.Rows[cand.row], tuple, losses) {
			continue
		}
		for _, c := range s.Changed {
			if !slices.Contains(tuple, s.Trial[c]) {
				cand.profit -= losses[c]
			}
		}
		if cand.beats(best) && s.head.allows(cand.row, s.Trial) {
			best = cand
			s.best = append(s.best[:0], s.Trial...)
		}
		possible = true
	}
	return best, possible
}
