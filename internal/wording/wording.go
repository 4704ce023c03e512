// Package wording writes numbers, lists and names in the same way for every message, page and sheet.
package wording

import (
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Number writes a whole number as "1,024".
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count writes a number with its noun, as "1,024 tests".
func Count(n int, noun string) string { return Number(n) + " " + english.PluralWord(n, noun, "") }

// List names at most so many items, and counts the others: "T1, T4 and 12 more".
func List[T any](items []T, most int, name func(T) string) string {
	names := make([]string, min(len(items), most))
	for i := range names {
		names[i] = name(items[i])
	}
	if more := len(items) - most; more > 0 {
		return strings.Join(names, ", ") + " and " + Number(more) + " more"
	}
	return strings.Join(names, ", ")
}

// OneLine returns text with each run of spaces and line breaks as one space, and none around it.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Percent writes a share in percent, rounded to so many decimals: 0.256 is "25.6%" with one.
func Percent(share float64, decimals int) string {
	return strconv.FormatFloat(100*share, 'f', decimals, 64) + "%"
}
