package table

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/internal/lazyregexp"
	"espalier/tree"
)

var (
	sentenceEnd = lazyregexp.New(`\S \S+ \S*\pL{2}[.!]$|[。！]$`)
	// notInName is what logs and source code have.
	notInName = lazyregexp.New(`\d:\d\d:\d\d|[{;]$|^(//|/\*|<[a-z/])`)
)

func isSentence(text string) bool { return sentenceEnd.MatchString(text) }

// isName reports whether a text could name a classification.
func isName(text string) bool {
	isBalanced := func(open, end string) bool { return strings.Count(text, open) <= strings.Count(text, end) }
	return text != "" && !isNumber(text) && !notInName.MatchString(text) && isBalanced("(", ")") && isBalanced("{", "}")
}

// findClearHeader is findHeader for a file of which nobody has said that it is a table.
func (r *reader) findClearHeader() error {
	err := r.findHeader()
	if len(r.rows) == 0 || r.namedClassifications(r.Header) > 0 {
		return err
	}
	cause := r.whyNoTable()
	if cause == "" {
		return err
	}
	problem := r.Header.Start.Problemf("this is neither a known kind of model nor clearly a table: %s", cause)
	return problem.WithRemedy(tree.ConfirmTable)
}

// whyNoTable tells a table from other text that happens to have commas. It returns nothing for a table.
func (r *reader) whyNoTable() string {
	rows := r.rows[:min(len(r.rows), sampledRows)]
	hasColumns := func(row grid.Row) bool { return row.Filled() > 1 }
	if r.headerWidth < 2 && 2*count(rows, hasColumns) <= len(rows) {
		return "it has only one column"
	}
	if r.Sheet.Name != "" || r.options.HeaderRow > 0 {
		return ""
	}
	isNoHeader := func(cell string) bool {
		cell = strings.TrimSpace(cell)
		return cell != "" && !isNumber(cell) && (!isName(cell) || isSentence(cell))
	}
	if at := slices.IndexFunc(r.Header.Cells, isNoHeader); at >= 0 {
		return listed([]string{textOf(r.Header, at)}) + " does not look like a header"
	}
	// Empty cells at the end of a line are often left out, most of all in a table of classes.
	isSplit := func(row grid.Row) bool { return len(row.Cells) > 1 }
	widens := func(a, b grid.Row) int { return len(b.Cells) - len(a.Cells) }
	narrows := slices.IsSortedFunc(rows, widens) && len(rows) > 1 && hasColumns(rows[1])
	if !narrows && 2*count(rows, isSplit) < len(rows) {
		return "most of its lines are not split into cells"
	}
	return ""
}
