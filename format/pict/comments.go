package pict

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"espalier/internal/lazyregexp"
)

// PICT has no comments after values: it reads C#, #fff and "y # note" alike as values.
// Here the last of them has a comment, as its author meant.

// verdict is what a # or // after a space is taken for.
type verdict uint8

const (
	partOfValue verdict = iota
	// probablyPartOfValue gets a note.
	probablyPartOfValue
	startOfComment
	// undecided gets an error.
	undecided
)

var (
	commentMark = lazyregexp.New(`([\t\pZ]+)(?:#+|//)`)
	quotedValue = lazyregexp.New(`^~?"[^"]*"$`)
)

// findComment returns the first mark in a list of values that is not surely a part of a value, and its place.
func findComment(list string) (verdict, int) {
	marks := commentMark.FindAllStringSubmatchIndex(list, -1)
	start, end := 0, -1
	isLiteral := false
	for _, mark := range marks {
		if mark[0] > end { // the mark is in another value than the one before it
			start = afterLastComma(list[:mark[0]])
			end = mark[1] + indexOrEnd(list[mark[1]:], ",")
			isLiteral = isMarkedAsValue(strings.TrimSpace(list[start:end]))
		}
		if isLiteral {
			continue
		}
		found := judgeMark(mark[0] == start, list[mark[2]:mark[3]], list[mark[1]:], end < len(list))
		if found > probablyPartOfValue || found == probablyPartOfValue && len(marks) == 1 {
			return found, mark[3]
		}
	}
	return partOfValue, len(list)
}

// judgeMark goes by the gap before a mark, and by the rest of the line after it.
func judgeMark(startsValue bool, gap, rest string, commaFollows bool) verdict {
	text := strings.TrimLeftFunc(rest, unicode.IsSpace)
	first, _ := utf8.DecodeRuneInString(text)
	standsAlone := text != rest
	startsSentence := standsAlone && unicode.IsLetter(first)
	switch {
	case startsValue && !startsSentence:
		return partOfValue
	case gap == "\t" || utf8.RuneCountInString(gap) > 1:
		return startOfComment
	case startsSentence && (startsValue || commaFollows):
		return undecided
	case startsSentence:
		return startOfComment
	case standsAlone || unicode.IsLetter(first):
		return probablyPartOfValue
	default:
		return partOfValue
	}
}

// isMarkedAsValue reports whether a weight or quotes show where a value ends.
func isMarkedAsValue(text string) bool {
	return weighted.MatchString(text) || quotedValue.MatchString(text)
}

func withoutComment(list string) string {
	if found, at := findComment(list); found == startOfComment {
		return strings.TrimSpace(list[:at])
	}
	return list
}

func afterLastComma(text string) int {
	return len(strings.TrimRightFunc(text, func(r rune) bool { return !strings.ContainsRune(commas, r) }))
}

func indexOrEnd(text, part string) int {
	before, _, _ := strings.Cut(text, part)
	return len(before)
}
