package generator

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"espalier/tree/space"
)

const (
	// MostApart is how many suspects [TellApart] takes.
	MostApart = 64
	// A search from one row makes apartTries changes, in each of which apartMends cells may give way.
	apartTries, apartMends, apartStarts = 1500, 4, 6
)

// suspectSet has a bit for each suspect.
type suspectSet = uint64

// parting seeks rows that hold some suspects and lack others.
type parting struct {
	space    *space.Space
	suspects [][]space.Value
	// along[i] has the suspects that are in every new row with suspect i. Its own bit goes once there is such a row.
	along  []suspectSet
	fitter *space.Fitter
	random *rand.Rand
}

// TellApart returns at most so many valid rows in which each suspect occurs without each other
// one, as far as the rules allow. Whichever suspect is at fault, the others are then in a row
// that passes. The rows are changes of the failed ones, which must be finished and valid.
func TellApart(ctx context.Context, s *space.Space, suspects [][]space.Value, failed []space.Row, most int) ([]space.Row, error) {
	p := &parting{space: s, suspects: suspects[:min(len(suspects), MostApart)], random: newRandom(1)}
	p.along = slices.Repeat([]suspectSet{1<<len(p.suspects) - 1}, len(p.suspects))
	p.fitter = s.NewOracle(ctx).NewFitter(apartMends, p.random)
	var rows []space.Row
	for len(rows) < most && ctx.Err() == nil {
		var best space.Row
		bestGain, starts := 0, 0
		for i := 0; i < len(failed) && starts < apartStarts; i++ {
			if !p.isUnsettled(p.held(failed[i])) {
				continue
			}
			starts++
			if row, gain := p.climb(failed[i]); gain > bestGain {
				best, bestGain = row, gain
			}
		}
		if best == nil {
			break
		}
		held := p.held(best)
		for rest := held; rest != 0; rest &= rest - 1 {
			p.along[bits.TrailingZeros64(rest)] &= held &^ (rest & -rest)
		}
		rows = append(rows, best)
	}
	return rows, ctx.Err()
}

func (p *parting) held(row space.Row) (set suspectSet) {
	for i, suspect := range p.suspects {
		if !slices.ContainsFunc(suspect, func(v space.Value) bool { return row[p.space.ColumnOf(v)] != v }) {
			set |= 1 << i
		}
	}
	return set
}

func (p *parting) isUnsettled(set suspectSet) bool {
	for ; set != 0; set &= set - 1 {
		if p.along[bits.TrailingZeros64(set)] != 0 {
			return true
		}
	}
	return false
}

// gain counts the pairs of suspects that a row would part. A lone suspect has none to be parted
// from, so the first row to hold it counts too, as it confirms or clears it.
func (p *parting) gain(row space.Row) int {
	held, gain := p.held(row), 0
	for rest := held; rest != 0; rest &= rest - 1 {
		gain += bits.OnesCount64(p.along[bits.TrailingZeros64(rest)] &^ (held &^ (rest & -rest)))
	}
	return gain
}

// climb puts suspects into the row and changes single cells, and keeps whatever is no worse.
func (p *parting) climb(start space.Row) (space.Row, int) {
	row, gain := slices.Clone(start), p.gain(start)
	for try := range apartTries {
		values := p.suspects[p.random.IntN(len(p.suspects))]
		if try%2 == 0 {
			column := p.space.ColumnOf(values[p.random.IntN(len(values))])
			if len(p.suspects) == 1 {
				column = space.Column(p.random.IntN(len(row)))
			}
			choices := p.space.Values(column)
			values = choices[p.random.IntN(len(choices)):][:1]
		}
		if p.fitter.Fit(row, values, nil) {
			if tried := p.gain(p.fitter.Trial); tried >= gain {
				gain = tried
				copy(row, p.fitter.Trial)
			}
		}
	}
	return row, gain
}
