package analysis

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"espalier/internal/wording"
)

// Series is one of several curves on a chart.
type Series struct {
	Name string
	Coverage
	// EveryClass is how many of the first tests have all classes. It is zero if they never do, or if that is unknown.
	EveryClass int
}

// ComparisonNote explains the methods, and why IICBP may seem to be poor.
func ComparisonNote(c Coverage) string {
	const methods = "Early and PPC generate by weight; PPS and IICBP reorder the unsorted suite."
	return methods + " " + IICBPNote(c)
}

// IICBPNote says what IICBP is for.
func IICBPNote(c Coverage) string {
	if c.IsWeighted() {
		return "IICBP ignores weights: it aims to test every class first."
	}
	return "IICBP aims to test every class first."
}

// ComparedLevels are the levels of coverage at which methods are compared.
var ComparedLevels = []float64{0.5, 0.8, 0.95, 1}

// Need is how many tests reach a level. It is zero if the suite never does.
type Need struct {
	Tests int
	// IsFewest says that no other suite needs fewer.
	IsFewest bool
}

func (n Need) String() string {
	if n.Tests == 0 {
		return "–"
	}
	return wording.Number(n.Tests)
}

// ComparedUnit is the word for a step of some curves. Beside sequences, a test is one state.
func ComparedUnit(all []Series) string {
	if slices.ContainsFunc(all, func(s Series) bool { return s.isByState }) {
		return "state"
	}
	return "test"
}

// NeedsHeading heads the names beside [TestsNeeded], as "Tests to reach".
func NeedsHeading(all []Series) string {
	unit := ComparedUnit(all)
	return strings.ToUpper(unit[:1]) + unit[1:] + "s to reach"
}

// NeedHeaders heads the columns of [TestsNeeded].
func NeedHeaders(all []Series, levels []float64) []string {
	var headers []string
	for _, level := range levels {
		headers = append(headers, Percent(level, 0))
	}
	if slices.ContainsFunc(all, func(s Series) bool { return s.EveryClass > 0 }) {
		headers = append(headers, "All classes")
	}
	return headers
}

// TestsNeeded has a row for each series, and a column for each level. A last one is for every class, if that is known.
func TestsNeeded(all []Series, levels []float64) [][]Need {
	table := make([][]Need, len(all))
	for column := range NeedHeaders(all, levels) {
		fewest := math.MaxInt
		for row, series := range all {
			tests := series.EveryClass
			if column < len(levels) {
				tests = series.testsFor(levels[column])
			}
			table[row] = append(table[row], Need{Tests: tests})
			fewest = min(fewest, cmp.Or(tests, fewest))
		}
		for _, needs := range table {
			needs[column].IsFewest = needs[column].Tests == fewest
		}
	}
	return table
}

func (s Series) testsFor(level float64) int {
	if tests, ok := s.TestsToReach(level); ok {
		return tests
	}
	return 0
}

// ComparedTests is the length of an axis on which every series gets as far as it ever does.
func ComparedTests(all []Series) int {
	tests := 0
	for _, series := range all {
		tests = max(tests, series.Useful())
	}
	return tests
}

// ComparisonWithSuite returns the comparison with the report's suite in it: as the method whose curve
// it shares, or else as a series of its own.
func (r *Report) ComparisonWithSuite() []Series {
	if len(r.Comparison) == 0 || r.Coverage.Tests() == 0 {
		return r.Comparison
	}
	all := slices.Clone(r.Comparison)
	if r.Coverage.HasSequences() { // a sequence would seem to be one very good test
		return append(all, Series{Name: "This suite", Coverage: r.Coverage.eachState()})
	}
	if at := slices.IndexFunc(all, func(s Series) bool { return slices.Equal(s.Steps, r.Coverage.Steps) }); at >= 0 {
		all[at].Name += " (this suite)"
		return all
	}
	return append(all, Series{"This suite", r.Coverage, r.EveryClass})
}
