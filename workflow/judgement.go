package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"espalier/analysis"
	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
)

// Judgement is how good a suite is, and how much better it could be.
type Judgement struct {
	*Inspection
	Strengths analysis.Strengths
	// Invalid tests cover nothing. Redundant ones can all be removed, and the others still cover the same.
	Invalid, Redundant []Objection
	// Missing lists the heaviest combinations that are in no test.
	Missing []analysis.Combination
	// Reordered has the same tests in a better order, and Regenerated a new suite for the tree.
	// They are nil if the suite is too large for that.
	Reordered, Regenerated *Result
	// Remarks says what was left out, and how to get it.
	Remarks []string
}

// Objection is a test, with what speaks against it.
type Objection struct {
	Test tree.Test
	// Label is the ID that the suite came with, or else ours.
	Label, Cause string
}

// listedMissing is how many of the missing combinations a judgement has.
const listedMissing = 100

// Judge measures a suite, and compares it with a reordered and with a new one.
// What terms leaves open comes from the suite's settings.
func (j Job) Judge(ctx context.Context, doc *tree.Document, at int, terms Terms) (*Judgement, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	suite := doc.Suites[at]
	j.listsFaults = true
	in, err := j.Inspect(ctx, doc, suite, terms)
	if err != nil {
		return nil, err
	}
	judgement := &Judgement{Inspection: in}
	for _, test := range suite.Tests {
		if fault := in.Violations[test.ID]; fault != "" {
			judgement.Invalid = append(judgement.Invalid, Objection{test, in.judged.ids.Of(test.ID), fault})
		}
	}
	if !in.Coverage.IsComplete() {
		judgement.Missing = in.heaviest(covering(ctx, in.judged.targets, in.judged.rows).Open, listedMissing)
	}
	j.stage("Measuring at each strength")
	judgement.Strengths, err = in.strengths(ctx)
	if err != nil {
		return nil, err
	} else if judgement.Strengths.Remark != "" {
		judgement.Remarks = append(judgement.Remarks, judgement.Strengths.Remark)
	}
	if err := j.quiet().improve(ctx, doc, at, judgement); errors.As(err, new(*space.MemoryError)) {
		judgement.Remarks = append(judgement.Remarks, "Some of the comparison is left out: "+err.Error()+".")
	} else if err != nil {
		return nil, err
	}
	return judgement, nil
}

// The most work that a judgement spends on each part, as combinations times tests. Each takes a second or two.
const (
	mostOrderingWork           = 5e7
	mostGeneratingWork         = 2e8
	mostWeightedGeneratingWork = 2e7
)

// improve finds the redundant tests and the better suites, as far as that is cheap.
func (j Job) improve(ctx context.Context, doc *tree.Document, at int, judgement *Judgement) error {
	judged, coverage := judgement.judged, judgement.Coverage
	inOneTest := tuplesInTest(judged.targets.Space, coverage.Strength)
	if inOneTest*float64(len(judged.rows)) > mostOrderingWork {
		judgement.Remarks = append(judgement.Remarks, "Reordering and the search for redundant tests are left out, as they would take long for a suite of this size. Ask for them on their own.")
	} else {
		needed, err := j.needed(ctx, judged)
		if err != nil {
			return err
		}
		judgement.Redundant = redundant(doc.Suites[at], needed, coverage.Nouns())
		reordered, err := j.reorder(ctx, doc, at, judged, tree.OrderPPS, DefaultSeed)
		if err != nil {
			return err
		}
		judgement.Reordered = &reordered
	}
	if work := float64(judged.targets.Size()) * float64(judgement.LowerBound); work > mostGeneratingWork || coverage.IsWeighted() && work > mostWeightedGeneratingWork {
		judgement.Remarks = append(judgement.Remarks, "The comparison with a new suite is left out, as generating one would take long for a tree of this size.")
		return nil
	}
	settings := tree.Settings{Strength: coverage.Strength, Weights: coverage.Weights, Effort: tree.Quick, Seed: DefaultSeed}
	regenerated, err := j.Generate(ctx, doc, Request{Settings: settings})
	if err == nil {
		judgement.Regenerated = &regenerated
	}
	return err
}

// redundant lists the tests whose places are not among the needed ones, which ascend.
func redundant(suite tree.Suite, needed []int, nouns string) (objections []Objection) {
	twins := map[string]tree.Test{}
	ids := tree.OwnIDsOf(suite)
	for _, place := range slices.Backward(needed) {
		twins[fmt.Sprint(suite.Tests[place].Classes)] = suite.Tests[place]
	}
	for place, test := range suite.Tests {
		if _, isNeeded := slices.BinarySearch(needed, place); isNeeded {
			continue
		}
		cause := "other tests cover all its " + nouns
		if twin, found := twins[fmt.Sprint(test.Classes)]; found {
			cause = "it is the same as " + ids.Of(twin.ID)
		}
		objections = append(objections, Objection{test, ids.Of(test.ID), cause})
	}
	return objections
}

// Series has the curve of the suite as it is, and those of the better ones.
func (j *Judgement) Series() []analysis.Series {
	all := []analysis.Series{{Name: "As it is", Coverage: j.Coverage}}
	if j.Reordered != nil {
		all = append(all, analysis.Series{Name: "Reordered", Coverage: j.Reordered.Coverage})
	}
	if j.Regenerated != nil {
		all = append(all, analysis.Series{Name: "Regenerated", Coverage: j.Regenerated.Coverage})
	}
	return all
}

// JudgedLevels are the levels of weight coverage at which a judgement compares its series.
var JudgedLevels = []float64{0.8, 0.9, 0.95, 1}

// Outlook says in a sentence how soon the better suites get as far as this one ever does. It may be empty.
func (j *Judgement) Outlook() string {
	own := j.Coverage.Steps[j.Coverage.Tests()].Weight
	var parts []string
	for _, series := range j.Series()[1:] {
		if tests := slices.IndexFunc(series.Steps, func(step cover.Gain) bool { return step.Weight >= own }); tests > 0 {
			parts = append(parts, fmt.Sprintf("%s when %s", humanize.Comma(int64(tests)), strings.ToLower(series.Name)))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return fmt.Sprintf("The suite takes %s to reach its %s; it takes %s.", wording.Count(j.Coverage.Useful(), "test"),
		analysis.Percent(j.Coverage.WeightCoverage(j.Coverage.Tests()), 1), strings.Join(parts, ", and "))
}

// APCC returns that of the suite at each strength from 1 up to its own.
func (in *Inspection) APCC(ctx context.Context) ([]float64, error) {
	return prioritizer.APCC(ctx, in.judged.targets.Space, in.Coverage.Strength, in.judged.rows)
}
