package table

import (
	"slices"

	"espalier/format/sheet"
	"espalier/tree"
)

func (r *reader) shape() Shape {
	switch {
	case r.model != nil:
		return Tests
	case r.options.ClassesOnly:
		return Model
	case r.options.Shape != "":
		return r.options.Shape
	case r.numbering != nil:
		return Tests
	case r.looksLikeModel() || r.options.Expected == Model && r.repeatsNothing():
		r.noteRemedy(tree.ReadAsTests, r.Header.Start, "this is read as a model, since no column repeats a class")
		return Model
	case r.repeatsNothing() && len(r.rows) > 1 && len(r.columns) > 1:
		r.noteRemedy(tree.ReadAsModel, r.Header.Start,
			"each row is read as a test, although no column repeats a class")
	}
	return Tests
}

// repeatsNothing reports whether each column is a list of different cells from the top down,
// and none has IDs or results.
func (r *reader) repeatsNothing() bool {
	return !slices.ContainsFunc(r.columns, func(c *column) bool {
		if c.field == sheet.Status && c.has(statusCell.MatchString) || c.field == sheet.ID && c.has(isTestID) {
			return true
		}
		return c.Header != "" && !c.isBesideModel() && (len(c.values) < c.filled || c.end > c.filled)
	})
}

func (r *reader) looksLikeModel() bool {
	var lengths []int
	for _, c := range r.columns {
		if c.field == "" && c.filled > 0 && !commentHeader.MatchString(c.Header) {
			lengths = append(lengths, c.filled)
		}
	}
	// Two tests of which the second lacks a choice are no less likely than such a small model.
	return len(lengths) > 0 && slices.Min(lengths) < slices.Max(lengths) && len(r.rows) > 2 && r.repeatsNothing()
}
