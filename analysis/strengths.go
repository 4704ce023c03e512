package analysis

import (
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"espalier/engine/measure"
	"espalier/engine/space"
	"espalier/tree"
)

// Strengths is a suite's coverage at several strengths.
type Strengths struct {
	Rows []StrengthRow
	// Note says why higher strengths are left out, or is empty.
	Note string
}

// StrengthRow is the weight coverage of all tests, of the executed and of the passed ones, at one strength.
type StrengthRow struct {
	Strength, Combinations    int
	Planned, Executed, Passed float64
	// Covered counts the combinations in all tests.
	Covered int
}

// Coverage is the share of the combinations that all tests cover, whatever their weights.
func (r StrengthRow) Coverage() float64 { return float64(r.Covered) / float64(r.Combinations) }

// Name is what the row's combinations are called, such as "Pairs".
func (r StrengthRow) Name() string {
	names := [...]string{"Single classes", "Pairs", "Triples", "Sets of four", "Sets of five", "Sets of six"}
	return names[r.Strength-1]
}

// Share is one of the three kinds of coverage.
type Share struct {
	Name  string
	Value float64
}

// Shares lists the planned coverage and, for a suite with results, the executed and the passed.
func (r StrengthRow) Shares(hasResults bool) []Share {
	if !hasResults {
		return []Share{{"Planned", r.Planned}}
	}
	return []Share{{"Planned", r.Planned}, {"Executed", r.Executed}, {"Passed", r.Passed}}
}

// What a strength above the suite's own may cost, so that measuring takes a second or two: the combinations
// to find, fewer where the rules have to be asked about them, and those to look at in all tests.
const (
	mostFreeTuples    = 3e6
	mostRuledTuples   = 2e5
	mostTuplesInTests = 2e9
)

// Strengths measures the suite at the strengths from 1 to a little above its own, as far as that is cheap.
func (in *Inspection) Strengths(ctx context.Context) (Strengths, error) {
	const usuallyUpTo = 4 // few failures need more classes together
	const leftOut = "Strengths from %d up are left out: at %s combinations, " +
		"measuring would take too long or too much memory."
	var found Strengths
	s, own := in.Targets.Space, in.Coverage.Strength
	highest := min(max(own+1, usuallyUpTo), s.Width(), tree.MaxStrength)
	for strength := 1; strength <= highest; strength++ {
		note := fmt.Sprintf(leftOut, strength, humanize.Commaf(s.Tuples(strength)))
		if strength > max(own, 1) && isCostly(s, strength, in.Coverage.States()) {
			found.Note = note
			break
		}
		row, err := in.atStrength(ctx, strength)
		if errors.As(err, new(*space.MemoryError)) {
			found.Note = note
			break
		} else if err != nil {
			return found, err
		}
		found.Rows = append(found.Rows, row)
	}
	return found, nil
}

func isCostly(s *space.Space, strength, tests int) bool {
	most := mostFreeTuples
	for column := range space.Column(s.Width()) {
		if len(s.Linked(column)) > 0 {
			most = mostRuledTuples
		}
	}
	return s.Tuples(strength) > most || space.Binomial(s.Width(), strength)*float64(tests) > mostTuplesInTests
}

func (in *Inspection) atStrength(ctx context.Context, strength int) (StrengthRow, error) {
	if in.isPlain(strength) {
		return StrengthRow{
			Strength:     strength,
			Combinations: in.Coverage.Total.Count,
			Covered:      in.Coverage.Total.Count - in.Coverage.Missing(),
			Planned:      in.Progress.Planned,
			Executed:     in.Progress.Executed,
			Passed:       in.Progress.Passed,
		}, nil
	}
	targets, err := in.Targets.Space.UngroupedTargets(ctx, strength, in.Coverage.Weights)
	if err != nil {
		return StrengthRow{}, err
	}
	traces, passed, executed := in.byResult()
	curve, err := measure.NewCurve(ctx, measure.OfCombinations(targets), traces)
	if err != nil {
		return StrengthRow{}, err
	}
	return StrengthRow{
		Strength:     strength,
		Combinations: targets.Count,
		Covered:      targets.Count - curve.Missing(),
		Planned:      curve.WeightCoverage(len(traces)),
		Executed:     curve.WeightCoverage(executed),
		Passed:       curve.WeightCoverage(passed),
	}, nil
}
