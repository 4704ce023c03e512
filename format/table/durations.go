package table

import (
	"errors"
	"regexp"
	"time"

	"espalier/internal/decimal"
	"espalier/tree"
)

// durationHeader matches "Duration" and the like, with a unit such as "(s)" or "in minutes".
var durationHeader = regexp.MustCompile(`(?i)^(?:(?:test[ _]?)*duration|(?:execution|run)[ _]?time)` +
	`(?:[ _(\[]+(?:in )?(ms|s|sec|seconds|m|min|minutes|h|hours)[)\]]?)?:?$`)

// durationUnit returns what a bare number means in a column, if its header announces durations.
func (c *column) durationUnit() (time.Duration, bool) {
	match := durationHeader.FindStringSubmatch(c.Header)
	if match == nil {
		return 0, false
	}
	unit, _ := tree.ParseDuration("1"+match[1], time.Minute) // the pattern admits only units
	return unit, true
}

// holdsDurations reports whether a column's header and most of its cells speak of durations.
func (c *column) holdsDurations() bool {
	unit, isAnnounced := c.durationUnit()
	return isAnnounced && c.share(func(cell string) bool {
		_, err := tree.ParseDuration(cell, unit)
		return err == nil || errors.Is(err, decimal.ErrAmbiguous)
	}) >= 0.5
}
