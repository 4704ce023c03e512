package script

import (
	"strconv"
	"strings"
)

// ExpectedInState picks what one state, counted from 1, expects out of the expected result of a whole sequence.
func ExpectedInState(expected string, state int) string {
	for line := range strings.Lines(expected) {
		if text, isOfState := strings.CutPrefix(line, strconv.Itoa(state)+". "); isOfState {
			return strings.TrimSpace(text)
		}
	}
	return ""
}
