package board

import (
	"slices"
	"strings"

	"espalier/draw/diagram"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
)

// digest is what the one line of a folded sequence shows. It is too slow to work out for each frame.
type digest struct {
	states []tree.State
	// row has every class of any state.
	row diagram.Row
	// courses has, for each classification, the first classes that it goes through.
	courses map[tree.NodeID][]tree.NodeID
	// arrivals counts, by class, the states that change to it or start with it.
	arrivals []int
}

// listedInCourse is how many classes of a course are named.
const listedInCourse = 12

func (b *Board) digestOf(sequence *tree.Test) digest {
	choices := b.currentChoices()
	if known := b.digests[sequence.ID]; edit.IsShared(known.states, sequence.States) {
		return known
	}
	index := b.editor.State().Index
	d := digest{states: sequence.States, courses: map[tree.NodeID][]tree.NodeID{}}
	d.row.Kind = diagram.FoldedRow
	var before tree.Test
	for at := range sequence.States {
		marks := choices.WithOutputs(sequence.Line(at))
		for _, class := range marks.Classes {
			if !before.Has(class) {
				d.arrive(index, class)
			}
		}
		before = marks
	}
	slices.Sort(d.row.Marks.Classes)
	b.digests[sequence.ID] = d
	return d
}

func (d *digest) arrive(index *tree.Index, class tree.NodeID) {
	if lacking := int(class) + 1 - len(d.arrivals); lacking > 0 {
		d.arrivals = append(d.arrivals, make([]int, lacking)...)
	}
	d.arrivals[class]++
	if d.arrivals[class] == 1 {
		d.row.Marks.Classes = append(d.row.Marks.Classes, class)
	}
	if d.arrivals[class] <= listedInCourse { // or else that many are listed already
		classification := index.Parent(class).ID
		d.courses[classification] = append(d.courses[classification], class)
	}
}

// courseOf names the first classes that a classification goes through, and counts its changes.
func (d digest) courseOf(index *tree.Index, classification *tree.Node) (text string, changes int) {
	changes = -1
	for _, class := range classification.Children {
		if d.row.Marks.Has(class.ID) {
			changes += d.arrivals[class.ID]
		}
	}
	var names []string
	for _, class := range d.courses[classification.ID][:min(changes+1, listedInCourse)] {
		names = append(names, wording.OneLine(index.Node(class).Name))
	}
	if changes >= listedInCourse {
		names = append(names, "…")
	}
	return strings.Join(names, " › "), changes
}

// onceForEachSequence is for the text of a column that needs a look at all states. The columns last for one document.
func onceForEachSequence(text func(*runs.Test) string) func(*runs.Test) string {
	known := map[tree.TestID]string{}
	return func(test *runs.Test) string {
		if !test.IsSequence() {
			return text(test)
		}
		if _, isKnown := known[test.ID]; !isKnown {
			known[test.ID] = text(test)
		}
		return known[test.ID]
	}
}
