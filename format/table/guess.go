package table

import (
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// actualWords head the column for what a tester saw.
const actualWords = `actual([ _]?(result|outcome|output)s?)?|ist-?ergebnis|tatsächliches ergebnis|` +
	`実際の結果|实际结果|實際結果|실제 ?결과`

var (
	// commentHeader has what testers keep beside the fields that Espalier knows. $ starts PICT's result parameters.
	commentHeader = lazyregexp.New(`(?i)^(test[ _]?)?(` + actualWords + `|expected[ _].*|` +
		`pre-?conditions?|objective|summary|assignee|assigned to|jira.*|pass ?/ ?fail|` +
		`pairings|vorbedingung(en)?|前提条件|事前条件|前置条件|사전 ?조건|\$\pL.*):?$`)
	actualHeader = lazyregexp.New(`(?i)^(test[ _]?)?(` + actualWords + `):?$`)
	// commonHeader has the headers of fields that are as likely to name a classification.
	commonHeader = lazyregexp.New(`(?i)^(status|ステータス|状态|狀態|상태|date|datum|日付|日期|날짜)$`)
	// planningHeader has those that are as likely to name a classification, unless the table is a test plan.
	planningHeader = lazyregexp.New(`(?i)^(test[ _]?)?(priority|prio|owner|author|automated|ticket|estimate|` +
		`priorität|優先度|优先级|우선 ?순위):?$`)
	statusCell = lazyregexp.New(`(?i)^(pass(ed)?|not run|no run|untested)$`)
	dateCell   = lazyregexp.New(
		`^(\d{1,4}|\pL{3,9})[-./ ]+(\d{1,2}|\pL{3,9})[-./, ]+\d{2,4}|^\d{5}(\.\d+)?$`)
	markCell = lazyregexp.New(`^[xX×•●✓✔]$`)
)

func (r *reader) guessRoles(columns []*column) {
	// Exports put "Test " before a header of theirs that a classification has taken.
	taken := map[string]bool{}
	for _, c := range columns {
		if rest, ok := strings.CutPrefix(strings.ToLower(c.Header), "test "); ok && c.field != "" {
			taken[rest] = true
		}
	}
	isPlan := slices.ContainsFunc(columns, func(c *column) bool {
		return c.field == sheet.Tester || c.field == sheet.Status && c.holdsResults()
	})
	isPastStamps := false // where testers add columns to our sheets
	for _, c := range columns {
		isCandidate := c.Header != "" && c.filled > 0 && !isPastStamps
		if isCandidate && (!r.holdsNoClasses(c, isPlan) || taken[strings.ToLower(c.Header)]) {
			c.Use = Classes
		}
		isPastStamps = isPastStamps || c.holdsStamps()
	}
}

func (r *reader) holdsNoClasses(c *column, isPlan bool) bool {
	switch {
	case !r.Shape.HasTests():
		return r.Turned == nil && c.isBesideModel()
	case r.isAboutSequences(c):
		return true
	case c.Place < len(r.listed) && r.listed[c.Place] != nil:
		return c.field == sheet.Expected || c.field == sheet.Status && c.holdsResults()
	case r.isExported:
		return c.isMetadata(isPlan) || c.field == sheet.Name && c.filled < len(r.rows)
	}
	return c.isMetadata(isPlan) || isPlan && planningHeader.MatchString(c.Header)
}

// isMetadata reports whether a column is about the tests rather than part of them.
// Headers like Status are also common for classifications, so there the cells must agree.
func (c *column) isMetadata(isPlan bool) bool {
	isBare := commonHeader.MatchString(c.Header)
	switch c.field {
	case "":
		return commentHeader.MatchString(c.Header) || c.holdsDurations() || c.holdsSentences()
	case sheet.ID:
		return c.isUnique() || c.has(isTestID)
	case sheet.Name:
		return c.isUnique() || strings.Contains(strings.ToLower(c.Header), "test")
	case sheet.Status:
		return !isBare || c.holdsResults()
	case sheet.Date:
		return !isBare || c.share(dateCell.MatchString) > 0.5 && (isPlan || c.isUnique())
	case sheet.Duration:
		return c.holdsDurations()
	case sheet.Fingerprint:
		return c.holdsStamps()
	case sheet.History:
		return c.holdsHistory()
	}
	return true
}

func (c *column) holdsSentences() bool {
	const (
		longestName = 30 // bytes; few classes have longer names
		fewCells    = 5  // so few may all be different by chance
	)
	isLong := func(cell string) bool { return len(cell) > longestName }
	return c.filled > fewCells && c.isUnique() && c.share(isLong) > 0.5
}

func (c *column) holdsResults() bool {
	return c.has(statusCell.MatchString) || !c.has(func(cell string) bool {
		_, err := tree.ParseStatus(cell)
		return err != nil
	})
}

// isBesideModel reports whether a column of a model numbers its rows, or comments on them.
func (c *column) isBesideModel() bool {
	if c.Place == 0 && namesWord.MatchString(c.Header) && c.share(classesWord.MatchString) == 1 {
		return true
	}
	if c.field == sheet.ID {
		return c.Place == 0 && (c.filled == 0 || c.values[0].text == "1" || isTestID(c.values[0].text))
	}
	return c.field == sheet.Comment || c.field == sheet.Description
}
