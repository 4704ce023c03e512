package wording

import (
	"strings"
	"unicode"
)

// Clip returns a text of at most so many characters, which ends in an ellipsis if it was longer.
func Clip(text string, most int) string {
	count, end := 0, 0
	for at := range text {
		count++
		if count == most {
			end = at
		} else if count > most {
			return strings.TrimRight(text[:end], " ") + "…"
		}
	}
	return text
}

// WithoutControls returns a text with a space for each character that some program takes for the end of a line,
// and for each other control character. It has no space at its ends.
func WithoutControls(text string) string {
	return strings.TrimSpace(strings.Map(func(char rune) rune {
		if unicode.In(char, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return char
	}, text))
}
