package grid

import (
	"slices"
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

var (
	configurationStart = lazyregexp.New(`(?m)^Configuration #\d+:\s*\n\s*1 = `)
	assignment         = lazyregexp.New(`^\s*\d+ = ([^=]+)=(.*)$`)
)

// ListsConfigurations reports whether text is ACTS's output with a paragraph for each test.
func ListsConfigurations(text string) bool {
	const inspected = 1 << 12 // bytes; only a short summary comes before the first test
	return configurationStart.MatchString(text[:min(len(text), inspected)])
}

// configurations turns such output into a header and a row for each test. ACTS writes the parameters
// in the same order each time, and (don't care) where any value will do.
func configurations(file, text string) []Row {
	rows := []Row{{Start: tree.Position{File: file, Line: 1, Column: 1}}}
	for i, line := range strings.Split(text, "\n") {
		if strings.HasPrefix(line, "Configuration #") {
			rows = append(rows, Row{Start: tree.Position{File: file, Line: i + 1, Column: 1}})
		} else if match := assignment.FindStringSubmatch(line); match != nil && len(rows) > 1 {
			row := &rows[len(rows)-1]
			if len(row.Cells) == len(rows[0].Cells) {
				rows[0].Cells = append(rows[0].Cells, match[1])
			}
			if value := strings.TrimSpace(match[2]); value == "*" || value == "(don't care)" {
				match[2] = ""
			}
			row.Cells = append(row.Cells, match[2])
		}
	}
	return slices.DeleteFunc(rows, func(row Row) bool { return row.Filled() == 0 })
}
