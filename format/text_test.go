package format_test

import (
	"errors"
	"testing"

	"espalier/format"
)

func TestBytesThatAreNoTextAreFoundWithOrWithoutAMark(t *testing.T) {
	for _, mark := range []string{"", "\uFEFF"} {
		for _, bad := range []string{"\xf6", "\x00", "\uFFFD"} {
			_, err := format.Read("m.pict", []byte(mark+"A: é, b\nB: x"+bad+"\x00"), format.Options{})
			if fault, ok := errors.AsType[format.EncodingError](err); !ok || fault.Position.Line != 2 || fault.Position.Column != 5 {
				t.Errorf("%q after %q: %v", bad, mark, err)
			}
		}
	}
}
