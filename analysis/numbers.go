package analysis

import (
	"math"

	"espalier/engine/cover"
	"espalier/internal/wording"
)

// Shown returns a share as it may be displayed with so many decimals of a percent:
// unchanged, unless it is below 1 and would be rounded up to 100%.
func Shown(share float64, decimals int) float64 {
	if share >= 1 {
		return 1
	}
	return min(share, 1-math.Pow10(-decimals-2))
}

// Percent writes a share in percent. It never rounds up to one of the usual levels, so it agrees with the milestones.
func Percent(share float64, decimals int) string {
	if share >= 1 {
		return "100%"
	}
	for _, level := range UsualLevels {
		if share < level-cover.Tolerance {
			share = min(share, level-math.Pow10(-decimals-2))
		}
	}
	return wording.Percent(Shown(share, decimals), decimals)
}

// TickStep returns the smallest of 1, 2, 5, 10, 20, … that divides an axis of so many tests into at most so many parts.
func TickStep(tests, parts int) int {
	for scale := 1; ; scale *= 10 {
		for _, step := range []int{scale, 2 * scale, 5 * scale} {
			if step*max(parts, 1) >= tests {
				return step
			}
		}
	}
}
