package board

import (
	"maps"
	"slices"
	"strings"

	"espalier/draw/diagram"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
)

// digest is what the one line of a folded sequence shows. It is too slow to work out for each frame.
type digest struct {
	states []tree.State
	// row has every class of any state.
	row diagram.Row
	// courses has, for each classification, the classes that it goes through.
	courses map[tree.NodeID][]tree.NodeID
}

func (b *Board) digestOf(sequence *tree.Test) digest {
	choices := b.currentChoices()
	if known := b.digests[sequence.ID]; edit.IsShared(known.states, sequence.States) {
		return known
	}
	index := b.editor.State().Index
	d := digest{states: sequence.States, courses: map[tree.NodeID][]tree.NodeID{}}
	visited := map[tree.NodeID]bool{}
	var before tree.Test
	for at := range sequence.States {
		marks := choices.WithOutputs(sequence.Line(at))
		for _, class := range marks.Classes {
			if !before.Has(class) {
				classification := index.Parent(class).ID
				d.courses[classification] = append(d.courses[classification], class)
				visited[class] = true
			}
		}
		before = marks
	}
	d.row = diagram.Row{Kind: diagram.FoldedRow, Marks: tree.Test{Classes: slices.Sorted(maps.Keys(visited))}}
	b.digests[sequence.ID] = d
	return d
}

// describeCourse names the first classes of a course.
func describeCourse(index *tree.Index, course []tree.NodeID) string {
	const listed = 12
	var names []string
	for _, class := range course[:min(len(course), listed)] {
		names = append(names, wording.OneLine(index.Node(class).Name))
	}
	if len(course) > listed {
		names = append(names, "…")
	}
	return strings.Join(names, " › ")
}
