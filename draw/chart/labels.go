package chart

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"espalier/internal/wording"
)

// Apart shortens names until they fit, and keeps the words in which each differs from the others.
func Apart(names []string, fits func(label string) bool) []string {
	all := make([][]rune, len(names))
	for i, name := range names {
		all[i] = []rune(wording.OneLine(name))
	}
	labels := make([]string, len(names))
	for i, name := range all {
		labels[i] = abridged(name, partings(name, all), fits)
		if slices.Contains(labels[:i], labels[i]) { // the differences alone are too long
			number := fmt.Sprintf(" (%d)", i+1)
			labels[i] = abridged(name, nil, func(label string) bool { return fits(label + number) }) + number
		}
	}
	return labels
}

// partings lists the places at which a name first differs from one of the others, the last first.
func partings(name []rune, others [][]rune) []int {
	var places []int
	for _, other := range others {
		at := 0
		for at < min(len(name), len(other)) && name[at] == other[at] {
			at++
		}
		if at < len(name) {
			places = append(places, at)
		}
	}
	slices.Sort(places)
	slices.Reverse(places)
	return slices.Compact(places)
}

// abridged keeps, as far as there is room: the letters at the partings, their words, the name's start,
// what follows the last parting, and then more of the start.
func abridged(name []rune, partings []int, fits func(string) bool) string {
	const shortestStart = 8 // enough to recognise a classification
	if fits(string(name)) {
		return string(name)
	}
	isKept := make([]bool, len(name))
	// keep goes from a letter in a direction, for as long as the letters are wanted and fit.
	keep := func(from, direction int, isWanted func(at int) bool) {
		for at := from; at >= 0 && at < len(name) && isWanted(at); at += direction {
			was := isKept[at]
			isKept[at] = true
			if !was && !fits(withGaps(name, isKept)) {
				isKept[at] = false
				return
			}
		}
	}
	always := func(int) bool { return true }
	for _, parting := range partings {
		keep(parting, 1, func(at int) bool { return at == parting })
	}
	for _, parting := range partings {
		isInWord := func(at int) bool {
			return !unicode.IsSpace(name[at]) && max(at-parting, parting-at) < shortestStart
		}
		keep(parting, 1, isInWord)
		keep(parting, -1, isInWord)
	}
	keep(0, 1, func(at int) bool { return at < shortestStart })
	if len(partings) > 0 {
		keep(partings[0], 1, always)
	}
	keep(0, 1, always)
	return withGaps(name, isKept)
}

// withGaps writes an ellipsis for each run of letters that is left out.
func withGaps(name []rune, isKept []bool) string {
	var label strings.Builder
	for at, letter := range name {
		if isKept[at] {
			label.WriteRune(letter)
		} else if at == 0 || isKept[at-1] {
			label.WriteRune('…')
		}
	}
	return label.String()
}

// apart is [Apart] for small labels of a width.
func (s Style) apart(names []string, width float32) []string {
	return Apart(names, func(label string) bool { return s.Measure(label, s.Small) <= width })
}
