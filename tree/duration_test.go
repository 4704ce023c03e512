package tree_test

import (
	"errors"
	"testing"
	"time"

	"espalier/internal/decimal"
	"espalier/tree"
)

func TestDurationsAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"90s": "1m30s", "1h 30m": "1h30m", "2,5 min": "2m30s", "0:01:30": "1m30s",
		"2 Hours": "2h", "10": "10m", "250ms": "250ms",
		"1,200": "", "1,200 s": "", "1h 1,200s": "", "0,125 s": "125ms", "1,200.5 s": "20m0.5s", "1 200 s": "20m",
		"９０ｓ": "1m30s", "1h0m5s": "1h5s", "0": "", "-1s": "", "soon": "", "1e30": "", "NaN": "", "": "",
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

func TestAPercentageWithTwoReadingsIsRefused(t *testing.T) {
	if _, err := tree.ParseCoverage("1,200 %"); !errors.Is(err, decimal.ErrAmbiguous) {
		t.Errorf("got %v", err)
	}
	if got, err := tree.ParseCoverage("99,5 %"); got != 99.5 {
		t.Errorf("got %v, %v", got, err)
	}
}
