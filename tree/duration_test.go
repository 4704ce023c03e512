package tree_test

import (
	"testing"
	"time"

	"espalier/tree"
)

func TestDurationsAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"90s": "1m30s", "1h 30m": "1h30m", "2,5 min": "2m30s", "0:01:30": "1m30s",
		"2 Hours": "2h", "10": "10m", "250ms": "250ms",
		"1h0m5s": "1h5s", "0": "", "-1s": "", "soon": "", "1e30": "", "NaN": "", "": "",
	} {
		duration, err := tree.ParseDuration(text, time.Minute)
		if got := tree.FormatDuration(duration); got != want || (err != nil) != (want == "") {
			t.Errorf("%q is %q, %v; want %q", text, got, err, want)
		}
	}
	if _, err := tree.ParseDuration("10", 0); err == nil {
		t.Error("a bare number was read without a unit")
	}
}
