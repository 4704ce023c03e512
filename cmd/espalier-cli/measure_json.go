package main

import (
	"encoding/json"
	"os"

	"espalier/analysis"
	"espalier/tree"
	"espalier/workflow"
)

type judgementJSON struct {
	Tests          int                  `json:"tests"`
	InvalidTests   int                  `json:"invalid_tests"`
	Strength       int                  `json:"strength"`
	Cover          string               `json:"cover,omitempty"`
	Where          string               `json:"where,omitempty"`
	Sequences      tree.SequenceTargets `json:"sequences,omitempty"`
	States         int                  `json:"states,omitempty"`
	Weights        tree.WeightModel     `json:"weights"`
	Tuples         int                  `json:"tuples"`
	CoveredTuples  int                  `json:"covered_tuples"`
	Coverage       float64              `json:"coverage"`
	APCC           []float64            `json:"apcc"`
	WeightCoverage struct {
		sharesJSON
		// Cumulative is the planned coverage after each test.
		Cumulative []float64 `json:"cumulative"`
		// ByState is that after each state, if there are sequences.
		ByState []float64 `json:"cumulative_by_state,omitempty"`
	} `json:"weight_coverage"`
	Time       *timeJSON         `json:"time,omitempty"`
	ByStrength []strengthJSON    `json:"by_strength"`
	Invalid    []flaggedTestJSON `json:"invalid"`
	// Redundant is null if it was left out.
	Redundant    []flaggedTestJSON `json:"redundant"`
	Missing      []missingJSON     `json:"missing"`
	TestsToReach struct {
		AsItIs      levelsJSON `json:"as_it_is"`
		Reordered   levelsJSON `json:"reordered"`
		Regenerated levelsJSON `json:"regenerated"`
	} `json:"tests_to_reach"`
	LeftOut []string `json:"left_out"`
}

// timeJSON is in seconds. Cumulative has the whole time after each test.
type timeJSON struct {
	Tests      float64   `json:"tests"`
	Setups     float64   `json:"setups"`
	Changes    int       `json:"changes"`
	Cumulative []float64 `json:"cumulative"`
}

// timeOf is nil if it is unknown how long the tests take.
func timeOf(j *workflow.Judgement) *timeJSON {
	curve, isKnown := j.OverTime()
	if !isKnown {
		return nil
	}
	whole := curve.Whole()
	out := &timeJSON{Tests: whole.Tests.Seconds(), Setups: whole.Setups.Seconds(), Changes: whole.Changes}
	for _, after := range curve.Times[1:] {
		out.Cumulative = append(out.Cumulative, after.Total().Seconds())
	}
	return out
}

type sharesJSON struct {
	Planned  float64 `json:"planned"`
	Executed float64 `json:"executed"`
	Passed   float64 `json:"passed"`
}

type strengthJSON struct {
	Strength       int        `json:"strength"`
	Tuples         int        `json:"tuples"`
	CoveredTuples  int        `json:"covered_tuples"`
	Coverage       float64    `json:"coverage"`
	WeightCoverage sharesJSON `json:"weight_coverage"`
}

type flaggedTestJSON struct {
	ID    string `json:"id"`
	Line  int    `json:"line"`
	Cause string `json:"cause"`
}

type missingJSON struct {
	Classes string  `json:"classes"`
	Share   float64 `json:"share"`
}

// levelsJSON has null for a level that is never reached.
type levelsJSON map[string]*int

func levelsOf(coverage analysis.Coverage) levelsJSON {
	levels := levelsJSON{}
	for _, level := range analysis.JudgedLevels {
		key := analysis.Percent(level, 0)
		levels[key] = nil
		if tests, isReached := coverage.TestsToReach(level); isReached {
			levels[key] = &tests
		}
	}
	return levels
}

func cumulative(c analysis.Coverage) []float64 {
	shares := make([]float64, c.Tests())
	for i := range shares {
		shares[i] = c.WeightCoverage(i + 1)
	}
	return shares
}

func flaggedTestsJSON(tests []analysis.FlaggedTest) []flaggedTestJSON {
	list := []flaggedTestJSON{}
	for _, flagged := range tests {
		list = append(list, flaggedTestJSON{flagged.Label, flagged.Test.Position.Line, flagged.Cause})
	}
	return list
}

func printJudgementJSON(j *workflow.Judgement, apcc []float64) error {
	c := j.Coverage
	out := judgementJSON{
		Tests:         c.Tests(),
		InvalidTests:  len(j.Invalid),
		Strength:      c.Strength,
		Cover:         j.Terms.Cover,
		Where:         j.Terms.Where,
		Sequences:     j.Terms.Sequences,
		Weights:       c.Weights,
		Tuples:        c.Total.Count,
		CoveredTuples: c.Steps[c.Tests()].Count,
		Coverage:      c.Coverage(c.Tests()),
		APCC:          apcc,
		Time:          timeOf(j),
		Invalid:       flaggedTestsJSON(j.Invalid),
		Missing:       []missingJSON{},
		LeftOut:       append([]string{}, j.Notes...),
	}
	out.WeightCoverage.sharesJSON = sharesJSON{j.Progress.Planned, j.Progress.Executed, j.Progress.Passed}
	out.WeightCoverage.Cumulative = cumulative(c)
	if c.HasSequences() {
		out.States = c.States()
		out.WeightCoverage.ByState = cumulative(j.Series()[0].Coverage)
	}
	for _, row := range j.Strengths.Rows {
		out.ByStrength = append(out.ByStrength, strengthJSON{
			Strength:       row.Strength,
			Tuples:         row.Combinations,
			CoveredTuples:  row.Covered,
			Coverage:       row.Coverage(),
			WeightCoverage: sharesJSON{row.Planned, row.Executed, row.Passed},
		})
	}
	for _, combination := range j.Missing {
		out.Missing = append(out.Missing, missingJSON{combination.Text, combination.Share})
	}
	out.TestsToReach.AsItIs = levelsOf(c)
	if j.Reordered != nil {
		out.Redundant = flaggedTestsJSON(j.Redundant)
		out.TestsToReach.Reordered = levelsOf(j.Reordered.Coverage)
	}
	if j.Regenerated != nil {
		out.TestsToReach.Regenerated = levelsOf(j.Regenerated.Coverage)
	}
	return printAsJSON(out)
}

func printAsJSON(out any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}
