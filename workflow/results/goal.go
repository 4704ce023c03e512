package results

import (
	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/tree"
)

// goalIn returns the cover expression and the condition that the sheets of an exported workbook state.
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
			case sheet.WeightsLabel: // further down, a rule or a node may be named like a label
				return goal
			}
		}
	}
	return tree.Settings{}
}
