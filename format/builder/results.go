package builder

import (
	"espalier/tree"
	"espalier/tree/runs"
)

// WithResults returns the document with runs in the first round of its last suite, which has just been imported.
// results has one for each test, which is empty if the file has none.
// extras has further cells for some, by place.
func WithResults(
	doc *tree.Document, index *tree.Index, results []tree.Result, extras map[int][]tree.Cell,
) *tree.Document {
	suite := doc.LastSuite()
	var entries []runs.Entry
	for i, result := range results {
		if entry := (runs.Entry{Test: suite.Tests[i], Result: result, Extra: extras[i]}); !entry.IsEmpty() {
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		return doc
	}
	return doc.WithRound(runs.Enter(doc, index, doc.CurrentRound(suite.Fingerprint), entries))
}
