package parts

import (
	"time"

	"espalier/internal/wording"
	"espalier/tree"
)

// DescribeSequence counts the states of a sequence, and adds up their times.
func DescribeSequence(sequence *tree.Test) string {
	var total time.Duration
	for i := range sequence.States {
		total += sequence.States[i].Time
	}
	text := wording.Count(len(sequence.States), "state")
	if total > 0 {
		text += " in " + tree.FormatDuration(total)
	}
	return text
}

// SequenceTitles says what a suite of sequences covers.
var SequenceTitles = map[tree.SequenceTargets]string{
	tree.EachClass:          "Each class",
	tree.EachTransition:     "Each transition",
	tree.EachTransitionPair: "Each pair of transitions",
}
