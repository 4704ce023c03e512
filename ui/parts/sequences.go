package parts

import (
	"espalier/internal/wording"
	"espalier/tree"
)

// DescribeSequence counts the states of a sequence, and says how long it takes if that is known.
func DescribeSequence(sequence *tree.Test, doc *tree.Document) string {
	text := wording.Count(len(sequence.States), "state")
	if total := sequence.DurationOr(doc.Duration); total > 0 {
		text += " in " + tree.FormatDuration(total)
	}
	return text
}
