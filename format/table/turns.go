package table

import (
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/tree"
)

// Call lets a test keep the name that its cell has for a class whose names take turns.
// The cell may have PICT's mark for bad input, or be what a spreadsheet has made of the name.
func Call(test *tree.Test, class *tree.Node, cell string) {
	if !class.TakesTurns {
		return
	}
	name := strings.TrimSpace(cell)
	names := append([]string{class.Name}, class.Aliases...)
	if !slices.Contains(names, name) {
		name = strings.TrimPrefix(name, sheet.BadInputMark)
	}
	if !slices.Contains(names, name) {
		if at := slices.IndexFunc(names, func(other string) bool { return mayBecome(other, name) }); at >= 0 {
			name = names[at]
		}
	}
	test.Call(class, name)
}

// mayBecome reports whether a spreadsheet may convert a name to a cell.
func mayBecome(name, cell string) bool {
	ofName := meaningsOfName(name)
	return slices.ContainsFunc(meaningsOfCell(cell), func(m meaning) bool {
		return slices.ContainsFunc(ofName, func(other meaning) bool { return other.key == m.key })
	})
}
