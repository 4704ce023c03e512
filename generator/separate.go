package generator

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"espalier/engine/space"
	"espalier/generator/search"
)

const (
	// MaxSuspects is how many suspects [SeparateSuspects] takes: the bits of a suspectSet.
	MaxSuspects = 64
	// Each new row is the best of the searches from separationStarts failed rows. A search tries
	// separationMoves changes, and each may repair separationRepairs other cells.
	separationStarts  = 6
	separationMoves   = 1500
	separationRepairs = 4
)

// suspectSet has a bit for each suspect.
type suspectSet = uint64

// separator searches for rows that hold some suspects and lack others.
type separator struct {
	space    *space.Space
	suspects [][]space.Value
	// alwaysWith[i] has the suspects that are in every row with suspect i.
	// Its own bit is cleared once it is in two rows.
	alwaysWith []suspectSet
	fitter     *space.Fitter
	random     *rand.Rand
}

// SeparateSuspects returns at most so many valid rows that separate the suspects which explain the same
// failures: each is tested without each of the others, as far as the rules allow. Whichever is the
// cause, the others are then in a row that passes. The failed rows must be finished and valid.
func SeparateSuspects(
	ctx context.Context, s *space.Space, suspects [][]space.Value, failed []space.Row, most int,
) ([]space.Row, error) {
	sep := &separator{space: s, suspects: suspects[:min(len(suspects), MaxSuspects)], random: search.NewRandom(1)}
	sep.learn(failed)
	sep.fitter = s.NewOracle(ctx).NewFitter(separationRepairs, sep.random)
	var rows []space.Row
	for len(rows) < most && ctx.Err() == nil {
		best := sep.nextRow(failed)
		if best == nil {
			break
		}
		held := sep.held(best)
		for rest := held; rest != 0; rest &= rest - 1 {
			sep.alwaysWith[bits.TrailingZeros64(rest)] &= held &^ (rest & -rest)
		}
		rows = append(rows, best)
	}
	return rows, ctx.Err()
}

// nextRow returns the best row that it finds from the failed rows, or nil if none separates anything.
func (sep *separator) nextRow(failed []space.Row) space.Row {
	var best space.Row
	bestGain := 0
	starts := 0
	for _, start := range failed {
		if !sep.needsSeparation(sep.held(start)) {
			continue
		}
		row, gain := sep.improve(start)
		if gain > bestGain {
			best, bestGain = row, gain
		}
		starts++
		if starts == separationStarts {
			break
		}
	}
	return best
}

// learn notes what the failed rows have separated already. It gives up a suspect whose failures are
// only some of another's, since that one explains more.
func (sep *separator) learn(failed []space.Row) {
	sep.alwaysWith = slices.Repeat([]suspectSet{1<<len(sep.suspects) - 1}, len(sep.suspects))
	var seen, weaker suspectSet
	for _, row := range failed {
		held := sep.held(row)
		for rest := held; rest != 0; rest &= rest - 1 {
			sep.alwaysWith[bits.TrailingZeros64(rest)] &= held &^ (rest & -rest & seen)
		}
		seen |= held
	}
	for i, alwaysWith := range sep.alwaysWith {
		for rest := alwaysWith &^ (1 << i); rest != 0; rest &= rest - 1 {
			if sep.alwaysWith[bits.TrailingZeros64(rest)]&(1<<i) == 0 {
				weaker |= 1 << i
			}
		}
	}
	for rest := weaker; rest != 0; rest &= rest - 1 {
		sep.alwaysWith[bits.TrailingZeros64(rest)] = 0
	}
}

func (sep *separator) held(row space.Row) (set suspectSet) {
	for i, suspect := range sep.suspects {
		if sep.space.Holds(row, suspect) {
			set |= 1 << i
		}
	}
	return set
}

func (sep *separator) needsSeparation(set suspectSet) bool {
	for ; set != 0; set &= set - 1 {
		if sep.alwaysWith[bits.TrailingZeros64(set)] != 0 {
			return true
		}
	}
	return false
}

// gain counts the pairs of suspects that a row would separate. A suspect that is in only one failed row
// counts by itself too, as a second row confirms or clears it.
func (sep *separator) gain(row space.Row) int {
	held := sep.held(row)
	gain := 0
	for rest := held; rest != 0; rest &= rest - 1 {
		gain += bits.OnesCount64(sep.alwaysWith[bits.TrailingZeros64(rest)] &^ (held &^ (rest & -rest)))
	}
	return gain
}

// improve puts suspects into the row and changes single cells, and keeps whatever is no worse.
func (sep *separator) improve(start space.Row) (space.Row, int) {
	row := slices.Clone(start)
	gain := sep.gain(start)
	for try := range separationMoves {
		values := sep.suspects[sep.random.IntN(len(sep.suspects))]
		if try%2 == 0 {
			column := sep.space.ColumnOf(values[sep.random.IntN(len(values))])
			if len(sep.suspects) == 1 {
				column = space.Column(sep.random.IntN(len(row)))
			}
			choices := sep.space.Values(column)
			values = choices[sep.random.IntN(len(choices)):][:1]
		}
		if sep.fitter.Fit(row, values, nil) {
			if tried := sep.gain(sep.fitter.Trial); tried >= gain {
				gain = tried
				copy(row, sep.fitter.Trial)
			}
		}
	}
	return row, gain
}
