package tree

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
)

// MaxDuration is the longest duration of a test, and the longest time limit.
const MaxDuration = 10_000 * time.Hour

// mostNumerals is one for each unit, from hours to nanoseconds.
const mostNumerals = 6

var (
	numeral      = lazyregexp.New(`[\d.,]+(?:[\pZ'’][\d.,]+)*`)
	clockTime    = lazyregexp.New(`^(\d+):([0-5]\d):([0-5]\d)$`)
	spelledUnits = strings.NewReplacer(" ", "",
		"hours", "h", "hour", "h", "hrs", "h", "minutes", "m", "minute", "m", "mins", "m", "min", "m",
		"seconds", "s", "second", "s", "secs", "s", "sec", "s")
)

// ParseDuration reads a duration as people write it: 90s, 1h 30m, 2.5 min or 0:01:30.
// A bare number counts in the given unit, and is an error if that is zero.
func ParseDuration(text string, unit time.Duration) (time.Duration, error) {
	plain := width.Fold.String(strings.TrimSpace(text))
	for _, written := range numeral.FindAllString(plain, mostNumerals) {
		number, err := decimal.Normalize(written)
		if err != nil {
			return 0, fmt.Errorf("the duration %w", err)
		}
		plain = strings.Replace(plain, written, number, 1)
	}
	plain = clockTime.ReplaceAllString(plain, "${1}h${2}m${3}s")
	plain = spelledUnits.Replace(strings.ToLower(plain))
	duration, err := time.ParseDuration(plain)
	count, numberErr := strconv.ParseFloat(plain, 64)
	if numberErr == nil && count > 0 && count*float64(unit) <= float64(MaxDuration) {
		duration = time.Duration(count * float64(unit))
		err = nil
	}
	if err != nil || duration <= 0 || duration > MaxDuration {
		return 0, fmt.Errorf(
			"%q is not a valid duration; write one above zero with its unit, such as 90s, 5m or 1h30m", text)
	}
	return duration, nil
}

// ParseTimeLimit reads the duration of a search, in which a bare number is seconds.
func ParseTimeLimit(text string) (time.Duration, error) { return ParseDuration(text, time.Second) }

// ParseTimeBudget reads the time that there is for a suite, which needs its unit.
func ParseTimeBudget(text string) (time.Duration, error) { return ParseDuration(text, 0) }

// FormatDuration writes a duration without empty units, as 5m or 1h30m. Zero gives nothing.
func FormatDuration(duration time.Duration) string {
	if duration == 0 {
		return ""
	}
	return strings.Replace(strings.Replace(duration.String(), "m0s", "m", 1), "h0m", "h", 1)
}
