package generator

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"espalier/engine/space"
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
	// along[i] has the suspects that are in every row with suspect i. Its own bit goes once it is in two rows.
	along  []suspectSet
	fitter *space.Fitter
	random *rand.Rand
}

// TellApart returns at most so many valid rows that part the suspects which explain the same
// failures: each occurs without each other one, as far as the rules allow. Whichever is at fault,
// the others are then in a row that passes. The failed rows must be finished and valid.
func TellApart(ctx context.Context, s *space.Space, suspects [][]space.Value, failed []space.Row, most int) ([]space.Row, error) {
	p := &parting{space: s, suspects: suspects[:min(len(suspects), MostApart)], random: newRandom(1)}
	p.learn(failed)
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

// learn notes what the failed rows have parted already. It gives up a suspect whose failures are
// only some of another's, since that one explains more.
func (p *parting) learn(failed []space.Row) {
	p.along = slices.Repeat([]suspectSet{1<<len(p.suspects) - 1}, len(p.suspects))
	var seen, lesser suspectSet
	for _, row := range failed {
		held := p.held(row)
		for rest := held; rest != 0; rest &= rest - 1 {
			p.along[bits.TrailingZeros64(rest)] &= held &^ (rest & -rest & seen)
		}
		seen |= held
	}
	for i, along := range p.along {
		for rest := along &^ (1 << i); rest != 0; rest &= rest - 1 {
			if p.along[bits.TrailingZeros64(rest)]&(1<<i) == 0 {
				lesser |= 1 << i
			}
		}
	}
	for rest := lesser; rest != 0; rest &= rest - 1 {
		p.along[bits.TrailingZeros64(rest)] = 0
	}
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

// gain counts the pairs of suspects that a row would part. A suspect that rests on one failure
// counts by itself too, as a second row confirms or clears it.
func (p *parting) gain(row space.Row) int {
	held, gain := p.held(row), 0
	for rest := held; rest != 0; rest &= rest - 1 {
		gain += bits.OnesCount64(p.along[bits.TrailingZeros64(rest)] &^ (held &^ (rest & -rest)))
	}
	return gain
}

// climb puts suspects into the row and changes single cells, and keeps whatever is no worse.
func (p *parting) climb(start space.Row) (space.Row, int) {
	row := slices.Clone(start)
	gain := p.gain(start)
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
