package analysis

import (
	"slices"

	"espalier/internal/wording"
)

// Series is one of several curves on a chart.
type Series struct {
	Name string
	Coverage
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

// TestsNeeded has a row for each series, and a column for each level.
func TestsNeeded(all []Series, levels []float64) [][]Need {
	table := make([][]Need, len(all))
	for row, series := range all {
		for _, level := range levels {
			var need Need
			if tests, ok := series.TestsToReach(level); ok {
				need = Need{tests, !slices.ContainsFunc(all, func(other Series) bool {
					theirs, reaches := other.TestsToReach(level)
					return reaches && theirs < tests
				})}
			}
			table[row] = append(table[row], need)
		}
	}
	return table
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
	if at := slices.IndexFunc(all, func(s Series) bool { return slices.Equal(s.Steps, r.Coverage.Steps) }); at >= 0 {
		all[at].Name += " (this suite)"
		return all
	}
	return append(all, Series{"This suite", r.Coverage})
}
