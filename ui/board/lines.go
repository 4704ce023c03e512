package board

import (
	"slices"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/engine/verify"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/ui/editor"
)

// shownLine is a line of the table that is in view.
type shownLine struct {
	editor.Line
	// standing is the test with its status, and with the classes that it ran with.
	standing runs.Test
	// validity is set for a state.
	validity   verify.StateValidity
	area       paint.Rect
	isSelected bool
	// isTopmost says that the line before it cannot be read.
	isTopmost bool
}

// eachLine visits the lines in view, each with its part of an area.
func (b *Board) eachLine(area paint.Rect, visit func(*shownLine)) {
	grid := b.rows()
	lines := b.editor.Lines()
	tests := b.editor.State().Tests
	states := b.editor.SelectedStates().Places
	first, end := grid.Visible()
	for at := first; at < end; at++ {
		line := shownLine{Line: lines.At(at)}
		line.standing = b.editor.Standing(*line.Test)
		if line.IsState() {
			line.validity = b.editor.JudgeState(line.Test, line.State-1)
		}
		line.area = paint.Rect{X: area.X, Y: grid.Middle(at) - grid.Height/2, W: area.W, H: grid.Height}
		line.isTopmost = grid.Middle(at-1) < grid.Area.Y
		line.isSelected = slices.Contains(tests, line.Test.ID) &&
			(len(states) == 0 || slices.Contains(states, line.State-1))
		visit(&line)
	}
}

func (b *Board) currentChoices() *tree.Choices {
	if index := b.editor.State().Index; index != b.choicesIndex {
		b.choices, b.choicesIndex = tree.NewChoices(index), index
		b.digests = map[tree.TestID]digest{}
	}
	return b.choices
}

// marksOf returns the marks of a test (0) or of one of its states, with the outputs.
func (b *Board) marksOf(test *tree.Test, state int) diagram.Row {
	if test.IsSequence() && b.editor.IsFolded(test.ID) {
		return b.digestOf(test).row
	}
	return diagram.RowOf(b.currentChoices(), test, state)
}

// rowsInView returns the marks of the lines in view.
func (b *Board) rowsInView() diagram.Rows {
	grid := b.rows()
	first, _ := grid.Visible()
	rows := diagram.Rows{Top: grid.Top + float32(first)*grid.Height, Height: grid.Height, Area: grid.Area}
	b.eachLine(grid.Area, func(line *shownLine) {
		rows.Rows = append(rows.Rows, b.marksOf(&line.standing.Test, line.State))
	})
	return rows
}

// cursorMarks returns the classes in the line that keys act on.
func (b *Board) cursorMarks() []tree.NodeID {
	at := b.editor.TestPlace()
	if at < 0 {
		return nil
	}
	standing := b.editor.Standing(b.editor.Tests()[at])
	return b.marksOf(&standing.Test, b.editor.StatePlace()+1).Marks.Classes
}

// linesOfSuite counts the lines that the suite in view has without a filter or folding, up to a number.
func (b *Board) linesOfSuite(most int) int {
	tests := b.editor.Tests()
	count := len(tests)
	for i := 0; i < len(tests) && count < most; i++ {
		count += len(tests[i].States)
	}
	return min(count, most)
}
