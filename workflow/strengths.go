package workflow

import (
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"espalier/analysis"
	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/tree"
)

// What a strength above the suite's own may cost: the combinations to find, fewer where the rules
// have to be asked about them, and those to look at in all tests.
const (
	mostFreeTuples, mostRuledTuples = 3e6, 2e5
	mostTuplesInTests               = 2e9
)

// strengths measures the suite at the strengths from 1 to a little above its own, as far as that is cheap.
func (in *Inspection) strengths(ctx context.Context) (analysis.Strengths, error) {
	const usuallyUpTo = 4
	var found analysis.Strengths
	s, own := in.judged.targets.Space, in.Coverage.Strength
	for strength := 1; strength <= min(max(own+1, usuallyUpTo), s.Width(), tree.MaxStrength); strength++ {
		remark := fmt.Sprintf("Strengths from %d up are left out: at %s combinations, measuring would take too long or too much memory.", strength, humanize.Commaf(s.Tuples(strength)))
		if strength > own && isCostly(s, strength, len(in.judged.rows)) {
			found.Remark = remark
			break
		}
		row, err := in.atStrength(ctx, strength)
		if errors.As(err, new(*space.MemoryError)) {
			found.Remark = remark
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
	return s.Tuples(strength) > most || tuplesInTest(s, strength)*float64(tests) > mostTuplesInTests
}

func tuplesInTest(s *space.Space, strength int) float64 {
	tuples := 1.0
	for k := range strength {
		tuples = tuples * float64(s.Width()-k) / float64(k+1)
	}
	return tuples
}

func (in *Inspection) atStrength(ctx context.Context, strength int) (analysis.StrengthRow, error) {
	if p := in.Progress; strength == in.Coverage.Strength && !in.Coverage.Mixed {
		return analysis.StrengthRow{Strength: strength, Combinations: in.Coverage.Total.Count, Covered: in.Coverage.Total.Count - in.Coverage.Missing(), Planned: p.Planned, Executed: p.Executed, Passed: p.Passed}, nil
	}
	targets, err := in.judged.targets.Space.UngroupedTargets(ctx, strength, in.Coverage.Weights)
	if err != nil {
		return analysis.StrengthRow{}, err
	}
	// In this order, each set of tests is a start of the next.
	counts := in.Progress.Counts
	rows := append(in.judged.rowsWith(tree.Passed), in.judged.rowsWith(tree.Failed)...)
	curve, err := cover.NewCurve(ctx, targets, append(rows, in.judged.rowsWith(tree.NotRun, tree.Blocked, tree.Skipped)...))
	return analysis.StrengthRow{
		Strength: strength, Combinations: targets.Count, Covered: targets.Count - curve.Missing(),
		Planned: curve.WeightCoverage(counts.Total()), Executed: curve.WeightCoverage(counts.Executed()), Passed: curve.WeightCoverage(counts.Passed()),
	}, err
}
