package generator

import (
	"slices"

	"espalier/engine/space"
)

// relabelled returns rows with the leaves of each independent column exchanged for each other,
// so that the first rows are like those of a model as far as possible.
func relabelled(s *space.Space, rows, model []space.Row) []space.Row {
	to := slices.Repeat([]space.Value{space.Free}, s.ValueCount())
	taken := make([]bool, s.ValueCount())
	assign := func(from, v space.Value) {
		if to[from] == space.Free && !taken[v] {
			to[from] = v
			taken[v] = true
		}
	}
	for c := range space.Column(s.Width()) {
		values := s.Values(c)
		for _, v := range values {
			if s.Linked(c) != nil || !s.IsLeaf(v) || s.IsBadInput(v) {
				assign(v, v)
			}
		}
		var wanted, found []space.Value // in the order in which they first occur
		for _, row := range model {
			wanted = appendNew(wanted, row[c])
		}
		for _, row := range rows {
			found = appendNew(found, row[c])
		}
		isTaken := func(v space.Value) bool { return taken[v] }
		wanted = slices.DeleteFunc(appendNew(wanted, values...), isTaken)
		found = slices.DeleteFunc(appendNew(found, values...), isTaken)
		for i, from := range found {
			assign(from, wanted[i])
		}
	}
	changed := make([]space.Row, len(rows))
	for r, row := range rows {
		for _, v := range row {
			changed[r] = append(changed[r], to[v])
		}
	}
	return changed
}

func appendNew(list []space.Value, values ...space.Value) []space.Value {
	for _, v := range values {
		if !slices.Contains(list, v) {
			list = append(list, v)
		}
	}
	return list
}
