package native

import (
	"strings"

	"espalier/tree"
)

var cellEscaper = strings.NewReplacer(`\`, `\\`, `|`, `\|`)

// maxSpacedCells is the most cells on a test's line that people still read. Without the spaces, the
// lines of a wider suite are smaller and much quicker to parse.
const maxSpacedCells = 30

// joinCells writes a test's cells as "a | b | | d". No space is added where the text
// would start or end with it, since YAML would then need quotes.
func joinCells(cells []string) string {
	var text strings.Builder
	size := len(cells)
	for _, cell := range cells {
		size += len(cell)
	}
	text.Grow(size)
	for i, cell := range cells {
		isLast := i == len(cells)-1
		spaced := len(cells) <= maxSpacedCells || strings.Trim(cell, " ") != cell
		if i > 0 {
			text.WriteByte('|')
			if spaced && (cell != "" || !isLast) {
				text.WriteByte(' ')
			}
		}
		text.WriteString(cellEscaper.Replace(cell))
		if spaced && cell != "" && !isLast {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// splitCells undoes joinCells. It takes off only the spaces that joinCells adds.
func splitCells(text string) []string {
	cells := tree.SplitEscaped(text, '|')
	for i := range cells {
		if i > 0 {
			cells[i] = strings.TrimPrefix(cells[i], " ")
		}
		if i < len(cells)-1 {
			cells[i] = strings.TrimSuffix(cells[i], " ")
		}
	}
	return cells
}
