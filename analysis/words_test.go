package analysis_test

import (
	"testing"

	"espalier/analysis"
)

func TestAShareIsNeverRoundedUpToALevelThatItMisses(t *testing.T) {
	for share, want := range map[float64]string{
		0: "0.0%", 0.4999999999999: "50.0%", 0.7996: "79.9%", 0.8896: "89.0%",
		0.9497: "94.9%", 0.95: "95.0%", 0.99999: "99.9%", 1: "100%",
	} {
		if got := analysis.Percent(share, 1); got != want {
			t.Errorf("%g is %s, want %s", share, got, want)
		}
	}
}
