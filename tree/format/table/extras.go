package table

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"espalier/tree"
	"espalier/tree/sheet"
)

// readExtras gives the tests the cells that are carried along, and the fields that those stand for.
// A cell that only repeats its field is stored empty, so that it cannot go stale.
func (r *reader) readExtras(suite tree.Suite) {
	columns := r.columnsOf(Carried)
	fields := sheet.FieldsOf(slices.DeleteFunc(slices.Clone(suite.Columns), func(c tree.Column) bool { return !c.IsExtra() }))
	for n, c := range columns {
		field, isStamps := fields[n], c.holdsStamps()
		unit, hasUnit := c.durationUnit()
		hasUnit = hasUnit && field == "" && !slices.Contains(fields, sheet.Duration) && c.holdsDurations()
		hasFault := false
		for i, row := range r.rows {
			test, cell := &suite.Tests[i], row.Cell(c.Place)
			err := field.Read(cell, test)
			if hasUnit && strings.TrimSpace(cell) != "" {
				test.Duration, err = tree.ParseDuration(cell, unit)
			}
			if err != nil && !hasFault {
				r.notef(row.Position(c.Place), "%v; such cells are only carried along", err)
				hasFault = true
			}
			if isStamps || field.Text(*test) == cell {
				cell = ""
			}
			if test.Extra == nil {
				test.Extra = make([]string, len(columns))
			}
			test.Extra[n] = cell
		}
	}
}

// durationHeader matches "Duration" and the like, with a unit such as "(s)" or "in minutes".
var durationHeader = regexp.MustCompile(`(?i)^(?:(?:test[ _]?)*duration|(?:execution|run)[ _]?time)(?:[ _(\[]+(?:in )?(ms|s|sec|seconds|m|min|minutes|h|hours)[)\]]?)?:?$`)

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
		return err == nil
	}) >= 0.5
}
