package table

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"espalier/tree"
)

// durationHeader matches "Duration" and the like, with a unit such as "(s)" or "in minutes".
var durationHeader = regexp.MustCompile(`(?i)^(?:(?:test[ _]?)?duration|(?:execution|run)[ _]?time)(?:[ _(\[]+(?:in )?(ms|s|sec|seconds|m|min|minutes|h|hours)[)\]]?)?$`)

// durationUnit returns what a bare number means in a column, if its header announces durations.
func (r *reader) durationUnit(column int) (time.Duration, bool) {
	match := durationHeader.FindStringSubmatch(strings.TrimSpace(r.header.Cell(column)))
	if match == nil {
		return 0, false
	}
	unit, _ := tree.ParseDuration("1"+match[1], time.Minute) // the pattern admits only units
	return unit, true
}

// holdsDurations reports whether a column's header and most of its cells speak of durations.
func (r *reader) holdsDurations(column int) bool {
	unit, announced := r.durationUnit(column)
	if !announced {
		return false
	}
	cells, _, _ := r.distinct(column)
	others := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool {
		_, err := tree.ParseDuration(cell, unit)
		return err == nil
	})
	return 2*len(others) <= len(cells)
}

// readDurations takes the durations of the tests from the first extra column that has them.
// The column is still carried along as it was written.
func (r *reader) readDurations(tests []tree.Test) {
	for i, column := range r.columns {
		if column == nil || !column.IsExtra() || !r.holdsDurations(i) {
			continue
		}
		unit, _ := r.durationUnit(i)
		noted := false
		for n, row := range r.rows {
			var err error
			if tests[n].Duration, err = tree.ParseDuration(row.Cell(i), unit); err != nil && !noted && strings.TrimSpace(row.Cell(i)) != "" {
				r.notes, noted = append(r.notes, row.Position(i).Problemf("%v; such cells count as unknown", err)), true
			}
		}
		return
	}
}
