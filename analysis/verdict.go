package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"espalier/engine/cover"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// Criterion is one thing that the document asks of a round, with how the round stands.
type Criterion struct {
	// Key is that of the document, as "passed_coverage".
	Key string
	// Name, Goal and Figure are as "Passed coverage", "at least 90%" and "74.2%".
	Name, Goal, Figure string
	// Detail names what stands in the way, as "T3, T7". It may be empty.
	Detail string
	IsMet  bool
}

// String is one line such as "Open failures: 2 (T3, T7); wanted: none".
func (c Criterion) String() string {
	figure := c.Figure
	if c.Detail != "" {
		figure += " (" + c.Detail + ")"
	}
	return fmt.Sprintf("%s: %s; wanted: %s", c.Name, figure, c.Goal)
}

// Verdict has each criterion of a document. It is empty if the document has none.
type Verdict []Criterion

// IsMet reports whether there are criteria, and all of them are met.
func (v Verdict) IsMet() bool { return len(v) > 0 && len(v.Unmet()) == 0 }

// Unmet lists the criteria that are not met.
func (v Verdict) Unmet() []Criterion {
	return slices.DeleteFunc(slices.Clone(v), func(c Criterion) bool { return c.IsMet })
}

// Headline is "The criteria are met", or one such as "2 of 3 criteria are not met".
func (v Verdict) Headline() string {
	switch unmet := len(v.Unmet()); {
	case len(v) == 0:
		return "There are no criteria"
	case unmet == 0:
		return "The criteria are met"
	case unmet == len(v):
		return "The criteria are not met"
	case unmet == 1:
		return fmt.Sprintf("1 of %d criteria is not met", len(v))
	default:
		return fmt.Sprintf("%d of %d criteria are not met", unmet, len(v))
	}
}

// Verdict judges the round by the criteria of its document. Only passed tests count towards a criterion,
// so tests that are blocked, outdated or in conflict cannot meet one.
func (in *Inspection) Verdict() Verdict {
	criteria := in.Document.Criteria
	var verdict Verdict
	if criteria.PassedCoverage > 0 {
		verdict = append(verdict, coverageCriterion(criteria, in.Progress.Passed))
	}
	if criteria.LimitsFailed {
		verdict = append(verdict, in.failureCriterion(criteria.MostFailed))
	}
	if criteria.AllRequirements {
		verdict = append(verdict, in.requirementCriterion())
	}
	return verdict
}

func coverageCriterion(criteria tree.Criteria, passed float64) Criterion {
	const mostDecimals = 8 // they show any difference beyond the tolerance
	level := criteria.PassedCoverage / 100
	c := Criterion{Key: "passed_coverage", Name: "Passed coverage", Goal: "at least " + criteria.CoverageText()}
	c.IsMet = passed >= level-cover.Tolerance
	if level == 1 { // the smallest gap counts
		c.Goal = criteria.CoverageText()
		c.IsMet = passed == 1
	}
	// Rounding must not make the figure contradict the verdict.
	for decimals := 1; decimals <= mostDecimals; decimals++ {
		c.Figure = Percent(passed, decimals)
		shown, _ := strconv.ParseFloat(strings.TrimSuffix(c.Figure, "%"), 64)
		if (shown >= criteria.PassedCoverage) == c.IsMet {
			break
		}
	}
	return c
}

func (in *Inspection) failureCriterion(most int) Criterion {
	open := in.OpenFailures()
	c := Criterion{
		Key:    "failed",
		Name:   "Open failures",
		Goal:   "at most " + wording.Number(most),
		Figure: wording.Number(len(open)),
		Detail: ListIDs(in.ids.OfAll(open)),
		IsMet:  len(open) <= most,
	}
	if most == 0 {
		c.Goal = "none"
	}
	if c.IsMet && in.Progress.Counts.Executed() == 0 {
		c.Detail = "but no test has been executed"
		c.IsMet = false
	}
	return c
}

// RequirementState is how a requirement stands in a round, in words.
type RequirementState string

// The states. A requirement is met if one of its tests has passed, and none has an open failure.
const (
	RequirementMet      RequirementState = "Met"
	RequirementFailing  RequirementState = "Open failure"
	RequirementUnproven RequirementState = "No pass yet"
	RequirementUntested RequirementState = "No test"
)

// RequirementStates returns a function that says how a requirement stands in the round of a record.
func RequirementStates(record *runs.Record) func(Requirement) RequirementState {
	isOpen := map[tree.TestID]bool{}
	for _, id := range record.OpenFailures() {
		isOpen[id] = true
	}
	return func(r Requirement) RequirementState {
		isFailing := func(id tree.TestID) bool { return isOpen[id] && !slices.Contains(r.unreached, id) }
		switch {
		case slices.ContainsFunc(r.Tests, isFailing):
			return RequirementFailing
		case len(r.Tests) == 0:
			return RequirementUntested
		case r.Counts.Passed() == 0:
			return RequirementUnproven
		default:
			return RequirementMet
		}
	}
}

func (in *Inspection) requirementCriterion() Criterion {
	stateOf := RequirementStates(in.Record)
	all := in.requirements()
	var failing, untested []string
	for _, requirement := range all {
		if state := stateOf(requirement); state == RequirementFailing {
			failing = append(failing, wording.OneLine(requirement.Tag))
		} else if state != RequirementMet {
			untested = append(untested, wording.OneLine(requirement.Tag))
		}
	}
	var details []string
	if len(failing) > 0 {
		details = append(details, "an open failure in "+ListIDs(failing))
	}
	if len(untested) > 0 {
		details = append(details, "no passed test for "+ListIDs(untested))
	}
	if len(all) == 0 {
		details = append(details, "the document has no requirement tags")
	}
	return Criterion{
		Key:    "requirements",
		Name:   "Requirements met",
		Goal:   "all",
		Figure: wording.Number(len(all)-len(failing)-len(untested)) + " of " + wording.Number(len(all)),
		Detail: strings.Join(details, "; "),
		IsMet:  len(details) == 0,
	}
}
