package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"espalier/analysis"
	"espalier/engine/cover"
	"espalier/engine/sequence"
	"espalier/engine/verify"
	"espalier/generator"
	"espalier/generator/tour"
	"espalier/internal/bitset"
	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
)

// checkForSequences refuses the settings that only single tests can have.
func checkForSequences(settings tree.Settings) error {
	switch {
	case settings.Method != "":
		return fmt.Errorf("sequences have a method of their own, so they cannot be made with %s", settings.Method)
	case settings.Strength != 0 || settings.Cover != "":
		return errors.New("sequences cover classes or transitions, so they take no strength and no cover expression")
	case settings.EachClass:
		return errors.New("sequences cannot put each class first; generate sequences for the classes, " +
			"and keep them in a second suite for the transitions")
	}
	return nil
}

// searchSequences is [Job.search] for a suite of sequences.
func (j Job) searchSequences(ctx context.Context, doc *tree.Document, request Request) (candidate, error) {
	if err := checkForSequences(request.Settings); err != nil {
		return candidate{}, err
	}
	g, err := j.goal(ctx, doc, request.Terms())
	if err != nil {
		return candidate{}, err
	}
	j.note(analysis.NotesOnReach(g.Sequences)...)
	c := candidate{Goal: g, settings: g.Terms.Into(request.Settings)}
	c.settings.Effort = cmp.Or(c.settings.Effort, tree.Normal)
	if j.savesSetups(g) {
		c.settings.Order = cmp.Or(c.settings.Order, tree.OrderPPS)
		j.notef("set-up times decide only the order of the sequences, and not their states")
	}
	c.settings.Order = cmp.Or(c.settings.Order, tree.OrderNone)
	c.kept, _, err = j.keep(ctx, doc, g, request)
	if err != nil {
		return candidate{}, err
	}
	// A state takes as long as a test, so this counts the kept tests and then states.
	c.most, err = analysis.MostTests(doc, c.kept, tree.Settings{MaxDuration: c.settings.MaxDuration})
	if err != nil {
		return candidate{}, err
	}
	walks, err := j.missingWalks(ctx, c)
	for _, walk := range walks {
		c.sequences = append(c.sequences, walk.Test())
	}
	return c, err
}

// uncovered returns the targets that some tests leave, and the weight that they cover.
func uncovered(targets *sequence.Targets, tests []tree.Test) (left bitset.Set, covered int64) {
	left = slices.Clone(targets.Wanted)
	for _, test := range tests {
		for _, hit := range targets.CoveredBy(test) {
			if left.Has(hit.Target) {
				left.Remove(hit.Target)
				covered += targets.Weights[hit.Target]
			}
		}
	}
	return left, covered
}

// missingWalks generates sequences for what the candidate's kept tests leave of the targets and the budgets.
func (j Job) missingWalks(ctx context.Context, c candidate) ([]sequence.Walk, error) {
	settings := c.settings
	left, covered := uncovered(c.Sequences, c.kept)
	options := tour.Options{Options: generator.Options{Seed: settings.Seed, Effort: settings.Effort}}
	options.MaxTests = cmp.Or(settings.MaxTests, tree.MaxTests) - len(c.kept)
	options.AllStates = cmp.Or(c.most, tree.MaxTests) - len(c.kept)
	options.Enough = max(cover.WeightFor(cmp.Or(settings.Coverage, 100)/100, c.Sequences.Total), 1) - covered
	if options.MaxTests < 0 || options.AllStates < 0 {
		j.notef("the %s alone are more than the budget allows", wording.Count(len(c.kept), "kept test"))
	}
	if options.MaxTests <= 0 || options.AllStates <= 0 || options.Enough <= 0 {
		return nil, nil
	}
	options.Progress = j.stage("Generating")
	return tour.Generate(ctx, c.Sequences, left, options)
}

// concludeSequences is [Job.orderCutAndVerify] for a suite of sequences.
func (j Job) concludeSequences(ctx context.Context, doc *tree.Document, request Request, c candidate) (Result, error) {
	tests := slices.Concat(c.kept, c.sequences)
	order, err := j.orderUnlessStopped(ctx, &c, c.TracesOf(tests), tests)
	if err != nil {
		return Result{}, err
	}
	tests = analysis.StatesWithin(doc, prioritizer.Apply(order, tests), len(c.kept), c.settings.MaxDuration)
	coverage, err := j.coverage(ctx, c.Goal, c.TracesOf(tests))
	if err != nil {
		return Result{}, err
	}
	if coverage.Useful() == 0 && len(c.kept) == 0 {
		return Result{}, fmt.Errorf("not even the first %s fits into %s; allow more time",
			coverage.Noun(), tree.FormatDuration(c.settings.MaxDuration))
	}
	unconfirmed, err := j.verifySequences(ctx, c, tests, coverage.Noun())
	if err != nil {
		return Result{}, err
	}
	for i := len(c.kept); i < len(tests); i++ {
		tests[i].IsGenerated = true
	}
	suite := tree.Suite{Name: doc.FreeSuiteName(request.name(c.settings)), Settings: c.settings, Tests: tests}
	request.carryColumns(c.Targets.Space.Index(), &suite)
	doc = doc.WithSuite(suite)
	return Result{
		Document: doc, Suite: doc.LastSuite().Fingerprint, Violations: map[tree.TestID]string{},
		Coverage: coverage, Kept: len(c.kept), Unconfirmed: unconfirmed,
	}, nil
}

// verifySequences has the sequences walked by code that shares nothing with the generator.
// It returns for how many targets that code cannot confirm that they are out of reach.
func (j Job) verifySequences(ctx context.Context, c candidate, tests []tree.Test, noun string) (int, error) {
	j.stage("Verifying")
	targets := c.Sequences
	claim := verify.SequenceGoal{Kind: targets.Kind, MaxStates: targets.Longest(), Kept: len(c.kept)}
	left, _ := uncovered(targets, tests)
	for number, target := range targets.All {
		if left.Has(number) || targets.Reach[number] == sequence.Undecided {
			claim.Open = append(claim.Open, target)
		} else if targets.Wanted.Has(number) {
			claim.Covered = append(claim.Covered, target)
		}
	}
	confirming, release := j.untilStopped(ctx)
	defer release()
	report, err := verify.NewChecker(c.Restricted, targets.Space().Index()).Sequences(confirming, tests, claim)
	if ctx.Err() != nil {
		return 0, ctx.Err()
	} else if err != nil {
		return 0, failedVerification(err)
	}
	if report.Undecided > 0 {
		j.notef("for %s out of reach, the proof could not be confirmed a second way in reasonable time",
			wording.Count(report.Undecided, noun))
	}
	return report.Undecided, nil
}
