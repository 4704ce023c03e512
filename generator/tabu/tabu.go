// Package tabu searches for the single valid row that covers most, by tabu search.
package tabu

import (
	"math"
	"math/rand/v2"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
)

const (
	// A cell keeps its new value for a few moves, so that the search leaves a local optimum.
	shortestTenure = 2
	tenureSpread   = 5
	// stepsPerQuestion is what asking the oracle counts as, for each linked column.
	stepsPerQuestion = 12
)

// Search finds rows with a high score on the targets that a counter leaves uncovered.
type Search struct {
	space  *space.Space
	oracle *space.Oracle
	scores *cover.RowScores
	random *rand.Rand

	pinned    []bool // by column
	tabuUntil []int  // by value: the move from which it may be taken again
	move      int
	order     []space.Column
	trial     space.Row
}

// New returns a search. The counter may change between its calls, but not during one.
func New(counter *cover.Counter, oracle *space.Oracle, scoring cover.Scoring, random *rand.Rand) *Search {
	s := counter.Targets.Space
	return &Search{
		space:     s,
		oracle:    oracle,
		scores:    counter.NewRowScores(scoring),
		random:    random,
		pinned:    make([]bool, s.Width()),
		tabuUntil: make([]int, s.ValueCount()),
		order:     s.NewRow().FreeColumns(),
	}
}

// Steps counts the work done so far.
func (s *Search) Steps() int { return s.scores.Steps }

// BestRow builds a row around a coverable tuple, and improves it for so many steps or moves.
// It changes neither the pinned leaves nor a bad input. It returns the best row and its score.
func (s *Search) BestRow(tuple, pinned []space.Value, steps, moves int) (space.Row, int64) {
	scores := s.scores
	clear(s.pinned)
	clear(s.tabuUntil)
	for _, leaf := range tuple {
		s.pinned[s.space.ColumnOf(leaf)] = slices.Contains(pinned, leaf) || s.space.IsBadInput(leaf)
	}
	scores.Start(tuple)
	s.random.Shuffle(len(s.order), func(i, j int) { s.order[i], s.order[j] = s.order[j], s.order[i] })
	for _, column := range s.order {
		if scores.Row[column] == space.Free {
			scores.Set(column, s.bestAllowed(scores.Row, column))
		}
	}
	best := slices.Clone(scores.Row)
	bestScore := scores.Score
	lastStep := scores.Steps + steps
	for s.move = 0; s.move < moves && scores.Steps < lastStep; s.move++ {
		if v := s.bestChange(bestScore); v != space.Free {
			s.change(v)
		}
		if scores.Score > bestScore {
			bestScore = scores.Score
			copy(best, scores.Row)
		}
	}
	return best, bestScore
}

func (s *Search) canSet(row space.Row, v space.Value) bool {
	s.scores.Steps += stepsPerQuestion * len(s.space.Linked(s.space.ColumnOf(v)))
	return s.oracle.CanSet(row, v)
}

// bestAllowed returns the value with the best score that a free cell of row can take.
func (s *Search) bestAllowed(row space.Row, column space.Column) space.Value {
	values := s.space.Values(column)
	of := s.scores.Of
	best := space.Free
	from := s.random.IntN(len(values))
	for _, part := range [][]space.Value{values[from:], values[:from]} {
		for _, v := range part {
			if (best == space.Free || of[v] > of[best]) && s.canSet(row, v) {
				best = v
			}
		}
	}
	return best
}

// bestChange returns the value that would add most to the row. A tabu one must beat the best score so far.
func (s *Search) bestChange(bestScore int64) space.Value {
	scores := s.scores
	best := space.Free
	bestDelta := int64(math.MinInt64)
	ties := 0
	for column, current := range scores.Row {
		if s.pinned[column] || current == space.Free {
			continue
		}
		for _, v := range s.space.Values(space.Column(column)) {
			delta := scores.Of[v] - scores.Of[current]
			if delta < bestDelta || v == current || s.isForbidden(v, scores.Score+delta > bestScore) {
				continue
			}
			ties++
			if delta > bestDelta {
				ties = 1
			}
			if ties == 1 || s.random.IntN(ties) == 0 {
				best, bestDelta = v, delta
			}
		}
	}
	scores.Steps += len(scores.Of)
	return best
}

func (s *Search) isForbidden(v space.Value, beatsBest bool) bool {
	if s.space.IsBadInput(v) && s.space.BadInput([]space.Value{v}) != s.space.BadInput(s.scores.Row) {
		return true
	}
	// A linked value may score less than expected, because other cells may have to change with it.
	return s.tabuUntil[v] > s.move && (!beatsBest || s.space.Linked(s.space.ColumnOf(v)) != nil)
}

// change puts v into the row, and repairs the linked cells if they do not go with it.
func (s *Search) change(v space.Value) {
	scores := s.scores
	column := s.space.ColumnOf(v)
	if s.canSet(scores.Row, v) {
		s.set(column, v)
		return
	}
	linked := s.space.Linked(column)
	s.tabuUntil[v] = s.move + shortestTenure + len(linked) + s.random.IntN(len(scores.Of))
	if !s.repairAround(v, linked) {
		s.tabuUntil[v] = math.MaxInt
		return
	}
	for _, other := range linked {
		s.set(other, s.trial[other])
	}
}

// repairAround makes trial a valid row with v, the pinned cells, and as many others as fit.
func (s *Search) repairAround(v space.Value, linked []space.Column) bool {
	row := s.scores.Row
	s.trial = append(s.trial[:0], row...)
	for _, column := range linked {
		if !s.pinned[column] {
			s.trial[column] = space.Free
		}
	}
	if !s.canSet(s.trial, v) {
		return false
	}
	s.space.Put(s.trial, v)
	from := s.random.IntN(len(linked))
	for i := range linked {
		column := linked[(from+i)%len(linked)]
		if s.trial[column] == space.Free && row[column] != space.Free && s.canSet(s.trial, row[column]) {
			s.trial[column] = row[column]
		}
	}
	for _, column := range linked {
		if s.trial[column] == space.Free {
			s.trial[column] = s.bestAllowed(s.trial, column)
		}
	}
	return true
}

func (s *Search) set(column space.Column, v space.Value) {
	if old := s.scores.Row[column]; old != v && old != space.Free {
		s.tabuUntil[old] = s.move + 1 + shortestTenure + s.random.IntN(tenureSpread)
	}
	s.scores.Set(column, v)
}
