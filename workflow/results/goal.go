package results

import (
	"slices"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/tree"
)

// goalIn returns what the sheets of an exported workbook say that its suite covers.
func goalIn(sheets []grid.Sheet) (goal tree.Settings) {
	for _, s := range sheets {
		if s.Name != sheet.ModelSheet {
			continue
		}
		for _, row := range s.Rows {
			switch row.Cell(0) {
			case sheet.CoverLabel:
				goal.Cover = row.Cell(1)
			case sheet.WhereLabel:
				goal.Where = row.Cell(1)
			case sheet.SequencesLabel:
				if targets := tree.SequenceTargets(row.Cell(1)); slices.Contains(tree.AllSequenceTargets, targets) {
					goal.Sequences = targets
				}
			case sheet.WeightsLabel: // further down, a rule or a node may be named like a label
				return goal
			}
		}
	}
	return tree.Settings{}
}
