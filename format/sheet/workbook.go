package sheet

import "espalier/internal/lazyregexp"

// The sheets of a workbook that Espalier exports.
const (
	SummarySheet      = "Summary"
	TestsSheet        = "Tests"
	CoverageSheet     = "Coverage"
	ModelSheet        = "Model"
	RequirementsSheet = "Requirements"
	PrintoutSheet     = "Printout"
)

// ReadOnlySheets lists those sheets of a workbook in which testers type nothing.
var ReadOnlySheets = []string{SummarySheet, CoverageSheet, ModelSheet, RequirementsSheet, PrintoutSheet}

var (
	figureHeader = lazyregexp.New(`^(Test )*(Added weight|Cumulative (transition )?\w+ coverage|Requirement keys)$`)
	rankHeader   = lazyregexp.New(`^(Test )*Rank$`)
)

// IsFigureHeader reports whether a header is that of a column which a workbook works out from its tests.
func IsFigureHeader(header string) bool { return figureHeader.MatchString(header) }

// IsRankHeader reports whether a header is that of a workbook's first column.
func IsRankHeader(header string) bool { return rankHeader.MatchString(header) }
