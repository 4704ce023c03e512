package workflow

import (
	"context"
	"fmt"
	"slices"

	"espalier/analysis"
	"espalier/format/native"
	"espalier/tree"
	"espalier/tree/runs"
)

// KnownRounds has the figures of finished rounds, so that a later trend need not measure them again.
// It is never changed, so goroutines may share it.
type KnownRounds map[tree.RoundID]knownRound

type knownRound struct {
	round   tree.Round
	figures analysis.RoundFigures
}

func (k KnownRounds) figuresOf(round tree.Round) (analysis.RoundFigures, bool) {
	known, ok := k[round.RoundID]
	isSame := ok && known.round.Frozen == round.Frozen && slices.Equal(known.round.Runs, round.Runs)
	return known.figures.Named(round), isSame
}

// Trend returns the figures of an inspected round, and of the rounds before it. known may be nil.
// A finished round that cannot be measured is left out, with a note.
func (j Job) Trend(
	ctx context.Context, in *analysis.Inspection, known KnownRounds,
) (analysis.Trend, KnownRounds, error) {
	rounds := slices.DeleteFunc(in.Document.RoundsUpTo(in.Round.RoundID), func(round tree.Round) bool {
		hasResults := slices.ContainsFunc(round.Runs, func(run *tree.Run) bool { return run.Status != tree.NotRun })
		return !hasResults || !round.IsFinished() && round.RoundID != in.Round.RoundID
	})
	trend := analysis.Trend{
		Earlier: max(len(rounds)-analysis.MostTrendRounds, 0),
		Level:   in.Document.Criteria.PassedCoverage / 100,
	}
	measured := KnownRounds{}
	past := pastRounds{job: j.quiet()} // notes on an old tree would only confuse
	for _, round := range rounds[trend.Earlier:] {
		if round.RoundID == in.Round.RoundID {
			trend.Rounds = append(trend.Rounds, in.Figures())
			continue
		}
		figures, isKnown := known.figuresOf(round)
		if !isKnown {
			var err error
			figures, err = past.measure(ctx, round)
			if ctx.Err() != nil {
				return analysis.Trend{}, known, ctx.Err()
			} else if err != nil {
				j.notef("the trend leaves out %q: %v", round.Title(), err)
				continue
			}
		}
		measured[round.RoundID] = knownRound{round, figures}
		trend.Rounds = append(trend.Rounds, figures)
	}
	return trend, measured, nil
}

// pastRounds measures finished rounds. Successive ones mostly have the same tree and suite, which it reads only once.
type pastRounds struct {
	job    Job
	frozen tree.Frozen
	doc    *tree.Document
	goal   analysis.Goal
}

func (p *pastRounds) measure(ctx context.Context, round tree.Round) (analysis.RoundFigures, error) {
	if round.Frozen != p.frozen {
		doc, err := native.Thaw(round)
		if err != nil {
			return analysis.RoundFigures{}, err
		}
		goal, err := p.job.goal(ctx, doc, analysis.Terms{}.Or(doc.Suite(round.Suite).Settings))
		if err != nil {
			return analysis.RoundFigures{}, fmt.Errorf("its tree cannot be measured: %w", err)
		}
		p.frozen = round.Frozen
		p.doc = doc
		p.goal = goal
	}
	record := runs.NewRecord(p.doc.WithRound(round), p.goal.Targets.Space.Index(), p.doc.Suite(round.Suite))
	checked, err := analysis.CheckSuite(ctx, record, p.goal)
	if err != nil {
		return analysis.RoundFigures{}, err
	}
	in, err := analysis.Inspect(ctx, checked)
	if err != nil {
		return analysis.RoundFigures{}, err
	}
	return in.Figures(), nil
}
