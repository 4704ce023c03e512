package table

import (
	"errors"
	"strings"
	"time"

	"golang.org/x/text/width"

	"espalier/format/sheet"
	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// durationHeader matches "Duration" and the like, with a unit such as "(s)" or "in minutes".
var durationHeader = lazyregexp.New(`(?i)^(?:(?:test[ _]?)*duration|(?:execution|run)[ _]?time)` +
	`(?:[ _(\[]+(?:in )?(ms|s|sec|seconds|m|min|minutes|h|hours)[)\]]?)?:?$`)

// durationUnit returns what a bare number means in a column, if its header announces durations.
func (c *column) durationUnit() (time.Duration, bool) {
	match := durationHeader.FindStringSubmatch(width.Fold.String(c.Header))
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

var firstNumeral = lazyregexp.New(`\d[\d.,]*`)

// checkPoints refuses a duration such as 1.200 in a column that also has one such as 2,5.
func (r *reader) checkPoints(c fieldColumn) error {
	if c.unit == 0 && c.field != sheet.Duration {
		return nil
	}
	withComma := ""
	for _, row := range r.rows {
		if number := firstNumeral.FindString(row.Cell(c.Place)); decimal.ShowsDecimalComma(number) {
			withComma = number
		}
	}
	if withComma == "" {
		return nil
	}
	for _, row := range r.rows {
		if number := firstNumeral.FindString(row.Cell(c.Place)); decimal.MayGroupDigits(number) {
			return row.Position(c.Place).Problemf("the duration %s is ambiguous beside %s; write %s, "+
				"or use decimal points in the whole column", number, withComma, strings.Replace(number, ".", "", 1))
		}
	}
	return nil
}
