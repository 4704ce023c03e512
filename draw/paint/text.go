package paint

import (
	"sort"
	"strings"

	"espalier/internal/wording"
)

// fitting returns how many of the runes fit into a width, at least one.
func (m Measure) fitting(runes []rune, suffix string, font Font, width float32) int {
	const narrowestRune = 0.15 // of the font size; it avoids measuring all of a very long name
	most := min(len(runes), int(max(width, 0)/(narrowestRune*font.Size))+1)
	if m(string(runes[:most])+suffix, font) <= width {
		return most
	}
	isTooWide := func(last int) bool { return m(string(runes[:last+1])+suffix, font) > width }
	return max(1, sort.Search(most, isTooWide))
}

// Shorten returns text on one line, cut with an ellipsis if it is too wide.
func (m Measure) Shorten(text string, font Font, width float32) string {
	runes := []rune(wording.OneLine(text))
	if len(runes) <= 1 || m.fitting(runes, "", font, width) == len(runes) {
		return string(runes)
	}
	return strings.TrimRight(string(runes[:m.fitting(runes, "…", font, width)]), " ") + "…"
}

// Wrap breaks text into at most maxLines lines, between words where it can.
func (m Measure) Wrap(text string, font Font, width float32, maxLines int) []string {
	var lines []string
	rest := []rune(wording.OneLine(text))
	for len(lines) < maxLines-1 && len(rest) > 0 {
		end := m.fitting(rest, "", font, width)
		if end == len(rest) {
			break
		}
		for at := end; at > 0; at-- {
			if rest[at] == ' ' || strings.ContainsRune("-_/", rest[at-1]) {
				end = at
				break
			}
		}
		lines = append(lines, string(rest[:end]))
		rest = []rune(strings.TrimLeft(string(rest[end:]), " "))
	}
	return append(lines, m.Shorten(string(rest), font, width))
}
