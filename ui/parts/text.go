// Package parts holds the controls and texts that several panels and dialogs share.
package parts

import (
	"errors"
	"unicode"
	"unicode/utf8"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/editor"
)

// Sentence starts a message with a capital letter.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Explain describes an error without its position in a file, which does not help in the window.
func Explain(err error) string {
	if errors.As(err, new(*space.ContradictionError)) {
		return "No test can satisfy the rules. See Problems for the rules that cause this."
	}
	if problem, ok := errors.AsType[tree.Problem](err); ok {
		return Sentence(problem.Message)
	}
	return Sentence(err.Error())
}

// DescribeNeeds says how much there is to cover.
func DescribeNeeds(inspection *analysis.Inspection) string {
	return DescribeTargets(inspection.Coverage, inspection.LowerBound)
}

// DescribeTargets is [DescribeNeeds] for a goal that has no suite yet.
func DescribeTargets(c analysis.Coverage, lowerBound int) string {
	text := wording.Count(c.Total.Count, c.Noun()) + " to cover"
	if lowerBound == 0 {
		return text
	}
	return text + ", which takes at least " + wording.Count(lowerBound, "test")
}

// DescribeDraft says which document a recovery draft belongs to, and how old it is.
func DescribeDraft(draft editor.Draft) string {
	when := draft.Time.Format("2 January at 15:04")
	return "“" + draft.Name + "” had unsaved changes when Espalier ended on " + when + "."
}

// OrderTitles describes the orders of tests.
var OrderTitles = map[tree.Order]string{
	tree.OrderIICBP:    "IICBP, classes first, then pairs",
	tree.OrderICBP:     "ICBP, most new combinations first",
	tree.OrderPPS:      "PPS, most new weight first",
	tree.OrderWeighted: "weighted, by weight per duration",
	tree.OrderRandom:   "random",
}

// DescribeRemovedFailures names the tests that failed in a round, and are no longer in its suite.
func DescribeRemovedFailures(tests []tree.TestID) string {
	return "Failed in this round, but no longer in the suite: " + analysis.ListIDs(tests) + "."
}
