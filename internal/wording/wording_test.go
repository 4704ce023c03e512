package wording_test

import (
	"strconv"
	"testing"

	"espalier/internal/wording"
)

func TestWording(t *testing.T) {
	for want, got := range map[string]string{
		"1 class":             wording.Count(1, "class"),
		"1,024 classes":       wording.Count(1024, "class"),
		"1, 2":                wording.List([]int{1, 2}, 2, strconv.Itoa),
		"0, 0 and 1,000 more": wording.List(make([]int, 1002), 2, strconv.Itoa),
		"a b c":               wording.OneLine(" a\r\n\tb  c "),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
