package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
)

// Judgement is how good a suite is, and how much better it could be.
type Judgement struct {
	*Inspection
	Strengths Strengths
	// Invalid tests cover nothing. Redundant ones can all be removed, and the others still cover the same.
	Invalid, Redundant []FlaggedTest
	// Missing lists the most important combinations that are in no test.
	Missing []Combination
	// Better has the curves of the suites that it is compared with.
	Better []Series
	// Notes says what was left out, and how to get it.
	Notes []string
}

// FlaggedTest is a test, with what is wrong with it.
type FlaggedTest struct {
	Test tree.Test
	// Label is the ID that the suite came with, or else ours.
	Label, Cause string
}

// listedMissing is how many of the missing combinations a judgement has; nobody reads more.
const listedMissing = 100

// JudgedLevels are the levels of weight coverage at which a judgement compares its series.
var JudgedLevels = []float64{0.8, 0.9, 0.95, 1}

// Judge returns the judgement of the suite by itself, without redundant tests and better suites.
func (in *Inspection) Judge(ctx context.Context) (*Judgement, error) {
	strengths, err := in.Strengths(ctx)
	if err != nil {
		return nil, err
	}
	j := &Judgement{Inspection: in, Strengths: strengths}
	if strengths.Note != "" {
		j.Notes = append(j.Notes, strengths.Note)
	}
	for _, test := range in.Tests {
		if in.IsInvalid(test.ID) {
			j.Invalid = append(j.Invalid, FlaggedTest{test.Test, in.ids.Of(test.ID), in.Violations[test.ID]})
		}
	}
	if !in.Coverage.IsComplete() {
		j.Missing = in.gaps(ctx, in.Traces, listedMissing)
	}
	return j, nil
}

// The most work that a judgement spends on each part, as combinations times tests. Each takes a second or two.
const (
	mostOrderingWork           = 5e7
	mostGeneratingWork         = 2e8
	mostWeightedGeneratingWork = 2e7
	mostSequenceTargets        = 500
)

// IsQuickToReorder reports whether a judgement can afford to reorder the suite.
func (in *Inspection) IsQuickToReorder() bool {
	inOneTest := space.Binomial(in.Targets.Space.Width(), in.Targets.Strength)
	if in.Coverage.Mixed && in.Sequences == nil {
		inOneTest += float64(in.Targets.Count) / float64(max(in.LowerBound, 1))
	}
	return inOneTest*float64(in.Coverage.States()) <= mostOrderingWork
}

// IsQuickToRegenerate reports whether a judgement can afford to generate a new suite.
func (in *Inspection) IsQuickToRegenerate() bool {
	if in.Sequences != nil {
		return in.Sequences.Count <= mostSequenceTargets
	}
	work := float64(in.Targets.Size()) * float64(in.LowerBound)
	if in.Coverage.IsWeighted() {
		return work <= mostWeightedGeneratingWork
	}
	return work <= mostGeneratingWork
}

// Needed returns the ascending places of the tests that are not redundant. Pinned and invalid tests never are.
// Nor is a sequence that alone makes a transition, or any sequence among combinations, which say nothing of changes.
func (s CheckedSuite) Needed(ctx context.Context, progress func(done float64)) (prioritizer.Order, error) {
	var staying, others prioritizer.Order
	for i, test := range s.Tests {
		if test.Pinned || s.IsInvalid(test.ID) || test.IsSequence() && s.Sequences == nil {
			staying = append(staying, i)
		} else {
			others = append(others, i)
		}
	}
	places := slices.Concat(staying, others)
	options := prioritizer.Options{Fixed: len(staying), Progress: progress}
	needed, err := prioritizer.Needed(ctx, s.Counted(), prioritizer.Apply(places, s.Traces), options)
	if err != nil {
		return nil, err
	}
	needed = prioritizer.Apply(needed, places)
	if s.Sequences != nil && s.Terms.Sequences != tree.EachTransition {
		needed = s.withEveryTransition(needed)
	}
	return slices.Sorted(slices.Values(needed)), nil
}

// withEveryTransition adds to some places those of the tests that make further transitions.
func (s CheckedSuite) withEveryTransition(places prioritizer.Order) prioritizer.Order {
	isMade := map[tree.Transition]bool{}
	makesMore := func(place int) (more bool) {
		test := s.Tests[place].Test
		for at := 1; at < len(test.States) && !s.IsInvalid(test.ID); at++ {
			for _, change := range changesInto(s.Index, test, at) {
				more = more || !isMade[change] && s.Index.Parent(change.To).Changes.IsRestricted
				isMade[change] = true
			}
		}
		return more
	}
	for _, place := range places {
		makesMore(place)
	}
	for place := range s.Tests {
		if makesMore(place) {
			places = append(places, place)
		}
	}
	return places
}

// marksOf is the same for tests that have the same classes in the same states.
func marksOf(test tree.Test) string {
	var text strings.Builder
	for _, line := range test.Lines() {
		fmt.Fprint(&text, line.Classes)
	}
	return text.String()
}

// FlagRedundant lists the tests whose places are not among the needed ones, which ascend.
func (j *Judgement) FlagRedundant(needed []int) {
	byClasses := map[string]tree.TestID{}
	for _, place := range slices.Backward(needed) {
		byClasses[marksOf(j.Tests[place].Test)] = j.Tests[place].ID
	}
	for place, test := range j.Tests {
		if _, isNeeded := slices.BinarySearch(needed, place); isNeeded {
			continue
		}
		cause := "other tests cover all its " + j.Coverage.Nouns()
		if same, found := byClasses[marksOf(test.Test)]; found {
			cause = "it is the same as " + j.ids.Of(same)
		}
		j.Redundant = append(j.Redundant, FlaggedTest{test.Test, j.ids.Of(test.ID), cause})
	}
}

// Series has the curve of the suite as it is, and those of the better ones.
// With sequences they count states, since tests then differ in length.
func (j *Judgement) Series() []Series {
	all := append([]Series{{Name: "As it is", Coverage: j.Coverage}}, j.Better...)
	for i := 0; i < len(all) && (j.Coverage.HasSequences() || j.Sequences != nil); i++ {
		all[i].Coverage = all[i].eachState()
	}
	return all
}

// Outlook says in a sentence how soon the better suites get as far as this one ever does. It may be empty.
func (j *Judgement) Outlook() string {
	own := j.Coverage.Steps[j.Coverage.Tests()].Weight
	var parts []string
	all := j.Series()
	for _, series := range all[1:] {
		tests := slices.IndexFunc(series.Steps, func(step cover.Gain) bool { return step.Weight >= own })
		if tests > 0 {
			parts = append(parts, wording.Number(tests)+" when "+strings.ToLower(series.Name))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	reached := Percent(j.Coverage.WeightCoverage(j.Coverage.Tests()), 1)
	return fmt.Sprintf("The suite takes %s to reach its %s; it takes %s.",
		wording.Count(all[0].Useful(), all[0].Unit()), reached, strings.Join(parts, ", and "))
}
