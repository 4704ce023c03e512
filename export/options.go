package export

import (
	"slices"

	"espalier/draw/chart"
	"espalier/export/picture"
	"espalier/tree"
)

// Options says what goes into the files of an export. Its zero value is the default.
type Options struct {
	// Chart is what pictures show.
	Chart chart.Name
	// Branch is the node whose branch a picture of the tree shows. Zero is the whole tree.
	Branch tree.NodeID
	// Paper spreads pictures over pages. Without it, a PDF has A4 pages, and other pictures any size.
	Paper picture.Paper
	// First and IsOnlyShown ask the window for less than the whole suite: for so many of its first tests,
	// or for those that its filter shows, in the order of its sorting.
	First       int
	IsOnlyShown bool
	// HasPurposes gives workbooks a column that says which combinations each test is there for.
	HasPurposes bool
	// Comparing says whether reports and workbooks compare the methods.
	Comparing Comparing
	// IsPassedThrough says that the suite is a user's table and goes into no document,
	// so CSV needs no columns for results.
	IsPassedThrough bool
}

// Comparing says when to compare the methods, which takes as long as generating three suites.
type Comparing string

// The choices.
const (
	CompareIfQuick Comparing = "auto"
	CompareAlways  Comparing = "always"
	CompareNever   Comparing = "never"
)

// Comparings lists the choices.
var Comparings = []Comparing{CompareIfQuick, CompareAlways, CompareNever}

// NeedsSuite reports whether the format has nothing to show of a tree alone.
func (o Options) NeedsSuite(f Format) bool {
	return f.Has(NeedsTests) || f.IsPicture() && o.Chart.NeedsSuite()
}

// ShowsTests reports whether the format lists or draws tests, or shows what they cover.
func (o Options) ShowsTests(f Format) bool {
	return o.NeedsSuite(f) || f.IsPicture() && !o.Chart.IsChart() && o.Chart != chart.TreeAlone
}

// NeedsMeasuring reports whether the format shows coverage.
func (o Options) NeedsMeasuring(f Format) bool {
	return f.Has(ShowsCoverage) || f.IsPicture() && o.Chart.IsChart()
}

// Draws reports whether one of the formats is a picture of a chart.
func (o Options) Draws(name chart.Name, formats []Format) bool {
	return o.Chart == name && slices.ContainsFunc(formats, Format.IsPicture)
}

// Shows reports whether one of the formats has a chart, alone or among all others.
func (o Options) Shows(name chart.Name, formats []Format) bool {
	return o.Draws(name, formats) || AnyHas(formats, ShowsAllCharts)
}

// AnyHas reports whether one of the formats has a trait.
func AnyHas(formats []Format, trait Trait) bool {
	return slices.ContainsFunc(formats, func(f Format) bool { return f.Has(trait) })
}

// ComparedUpTo is the number of combinations up to which one of the formats compares the methods by default.
// It is zero if none shows the comparison.
func ComparedUpTo(formats []Format) int {
	limit := 0
	for _, format := range formats {
		limit = max(limit, format.entry().comparedUpTo)
	}
	return limit
}
