package html

import (
	"slices"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/tree"
)

// The opening names only so many defects, or reasons for blocked tests, and so many tests for each.
const maxObstacles, maxNamed = 5, 12

// obstacle is some tests that failed or are blocked for the same reason.
type obstacle struct {
	Defect, Comment string
	// A test's link has no ID if the report does not list it.
	Tests        excerpt[link]
	Requirements string
}

// obstacles has the first few, and counts the tests of the others.
type obstacles struct {
	Items        []obstacle
	FurtherTests int
}

// Defects returns the open failures, those that touch the most requirements first.
func (p page) Defects() obstacles {
	defects := slices.Clone(p.Open)
	slices.SortStableFunc(defects, func(a, b analysis.OpenDefect) int {
		return len(b.Requirements) - len(a.Requirements)
	})
	return p.obstacles(defects)
}

// Blocked returns the blocked tests, by their reasons.
func (p page) Blocked() obstacles { return p.obstacles(p.Blockages()) }

// BlockedTests counts them.
func (p page) BlockedTests() int { return p.Progress.Counts[tree.Blocked] }

func (p page) obstacles(all []analysis.OpenDefect) obstacles {
	const longestComment = 200
	own := tree.OwnIDsOf(p.Suite)
	listed := slices.Concat(p.Failed.Items, p.Gone.Items)
	linkTo := func(id tree.TestID) link {
		if slices.ContainsFunc(listed, func(row testRow) bool { return row.Key == id }) {
			return link{"failure-" + id.String(), own.Of(id)}
		}
		return link{Text: own.Of(id)}
	}
	named := excerptOf(all, maxObstacles, func(defect analysis.OpenDefect) obstacle {
		return obstacle{
			Defect:       defect.Defect,
			Comment:      wording.Clip(wording.OneLine(defect.Comment), longestComment),
			Tests:        excerptOf(defect.Tests, maxNamed, linkTo),
			Requirements: wording.List(defect.Requirements, maxNamed, wording.OneLine),
		}
	})
	list := obstacles{Items: named.Items}
	for _, defect := range all[len(named.Items):] {
		list.FurtherTests += len(defect.Tests)
	}
	return list
}

// finding is a section that lists tests with their steps and their runs.
type finding struct {
	ID, Title, Caption string
	Tests              excerpt[testRow]
	// Noun is for the tests that are not listed. IsLinked says that the opening leads to each test.
	Noun     string
	IsLinked bool
}

// Findings returns those that have a test.
func (p page) Findings() []finding {
	return slices.DeleteFunc([]finding{
		{ID: "failed", Title: "Failed tests", Tests: p.Failed, Noun: "more failed test", IsLinked: true},
		{
			ID: "removed", Title: "Failed, and no longer in the suite", Tests: p.Gone, Noun: "more removed test",
			Caption:  "These tests add to no coverage, but their defects may still be there.",
			IsLinked: true,
		},
		{
			ID: "conflicts", Title: "Conflicting results", Tests: p.Conflicting, Noun: "more conflicting test",
			Caption: "Each of these tests counts as its worst result, " +
				"until someone picks a run or runs the test again.",
		},
		{
			ID: "outdated", Title: "Outdated results", Tests: p.Changed, Noun: "more outdated test",
			Caption: "These tests have changed since they were run. " +
				"Each counts as not run, until it is run again or someone accepts the old run.",
		},
		{
			ID: "retested", Title: "Failed earlier in this round", Tests: p.Retested, Noun: "more retested test",
			Caption: "These tests count as their latest result.",
		},
	}, func(f finding) bool { return f.Tests.Total() == 0 })
}
