package format

import (
	"strings"

	"espalier/tree"
)

// checkMerged fails if text has the markers of a merge conflict. Some of them would read as names.
func checkMerged(path, text string) error {
	markers := []string{"<<<<<<<", ">>>>>>>"}
	advice := ""
	if isDocument(path, text) { // in other text, these may underline a title
		markers = append(markers, "=======", "|||||||")
		if strings.Contains(text, "\nrounds:") {
			advice = "; if the conflict is in the results, take the whole file of one side instead, " +
				"and merge the other side's sheets again"
		}
	}
	at := tree.Position{File: path, Column: 1}
	for line := range strings.Lines(text) {
		at.Line++
		for _, marker := range markers {
			rest, found := strings.CutPrefix(line, marker)
			if found && (rest == "" || rest[0] == ' ' || rest[0] == '\n') {
				return at.Problemf("%s in line %d marks a merge conflict, as git leaves them; keep the lines that "+
					"you want, and delete the conflict markers <<<<<<<, ======= and >>>>>>>%s", marker, at.Line, advice)
			}
		}
	}
	return nil
}
