package native

import (
	"strings"

	"espalier/tree"
)

var cellEscaper = strings.NewReplacer(`\`, `\\`, `|`, `\|`)

// joinCells writes a test's cells as "a | b | | d". No space is added where the text
// would start or end with it, since YAML would then need quotes.
func joinCells(cells []string) string {
	var text strings.Builder
	for i, cell := range cells {
		if i > 0 {
			text.WriteByte('|')
			if cell != "" || i < len(cells)-1 {
				text.WriteByte(' ')
			}
		}
		text.WriteString(cellEscaper.Replace(cell))
		if cell != "" && i < len(cells)-1 {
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
