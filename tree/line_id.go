package tree

import (
	"strconv"
	"strings"
)

// LineID names a line of the combination table: a test as "T3", or a state of a sequence as "T3.2".
type LineID struct {
	Test TestID
	// State counts from 1. It is zero for the test as a whole.
	State int
}

func (id LineID) String() string {
	if id.State == 0 {
		return id.Test.String()
	}
	return id.Test.String() + "." + strconv.Itoa(id.State)
}

// ParseLineID returns zero for a text that names no line.
func ParseLineID(text string) LineID {
	test, state, hasState := strings.Cut(text, ".")
	var id LineID
	id.Test, _ = ParseTestID(test)
	if hasState {
		id.State, _ = ParseStateNumber(state)
	}
	if id.Test == 0 || hasState && id.State == 0 {
		return LineID{}
	}
	return id
}
