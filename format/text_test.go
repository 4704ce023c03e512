package format_test

import (
	"errors"
	"testing"

	"espalier/format"
)

func TestBytesThatAreNotTextAreFoundWithOrWithoutAMark(t *testing.T) {
	for _, mark := range []string{"", "\uFEFF"} {
		for _, bad := range []string{"\xf6", "\x00", "\uFFFD"} {
			_, err := format.Read("m.pict", []byte(mark+"A: é, b\nB: x"+bad+"\x00"), format.Options{})
			problem, ok := errors.AsType[format.EncodingError](err)
			if !ok || problem.Position.Line != 2 || problem.Position.Column != 5 {
				t.Errorf("%q after %q: %v", bad, mark, err)
			}
		}
	}
}
