package board

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// paintFoldArrow points down to the states of a sequence, or to the right if they are hidden.
func (b *Board) paintFoldArrow(p paint.Painter, line *shownLine) {
	const steps, foldArrowX = 4, 10
	y := line.area.Center().Y
	for i := range steps {
		along, half := float32(i)-steps/2, steps-0.5-float32(i)
		slice := paint.Rect{X: foldArrowX - half, Y: y + along, W: 2 * half, H: 1}
		if b.editor.IsFolded(line.Test.ID) {
			slice = paint.Rect{X: foldArrowX + along, Y: y - half, W: 1, H: 2 * half}
		}
		p.Box(slice, paint.Shape{Fill: kit.Palette().Faint})
	}
	area := paint.Rect{Y: line.area.Y, W: b.gutter.idLeft(), H: line.area.H}
	kit.AddTip(p, area, "Fold or unfold the sequence (Space)")
}

// paintStateInGutter shows the number of a state, its instructions, and its time or that it is not allowed.
func (b *Board) paintStateInGutter(p paint.Painter, line *shownLine, columns gutterColumns) {
	state := line.Test.States[line.State-1]
	y := line.area.Center().Y
	label := kit.Faint(kit.Small)
	b.paintName(p, state.Description, line.area, label)
	label.Align = paint.Right
	number := strconv.Itoa(line.State)
	if line.isTopmost { // so that its heading is out of view
		number = tree.LineID{Test: line.Test.ID, State: line.State}.String()
	}
	p.Text(number, paint.Point{X: b.gutter.nameLeft() - nameGap, Y: y}, label)
	if result := line.standing.Result; result.Status != tree.NotRun && result.FailedState == line.State {
		parts.PaintStatus(p, result.Status, true, columns.statusAt(y))
	}
	end := paint.Point{X: columns.coverage + coverageWidth - 4, Y: y}
	if cause := b.causeIn(line); cause != "" {
		paintInvalid(p, end)
		kit.AddTip(p, line.area, parts.Sentence(cause))
		return
	}
	kit.FitText(p, tree.FormatDuration(state.Time), end, coverageWidth-4, label)
}

func descriptionOf(state *tree.State) string { return state.Description }

func expectedOf(state *tree.State) string { return state.Expected }

// firstTextsOfStates returns a sample of the texts that the states of the suite have, for the width of a column.
func (b *Board) firstTextsOfStates(textOf func(*tree.State) string) []string {
	const sampled = 20
	var texts []string
	tests := b.editor.Tests()
	for i := range tests {
		for at := 0; at < len(tests[i].States) && len(texts) < sampled; at++ {
			if text := textOf(&tests[i].States[at]); text != "" {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// causeIn says why a line is invalid, or nothing.
func (b *Board) causeIn(line *shownLine) string {
	if line.IsState() {
		return line.validity.Violation
	}
	if inspection := b.editor.Insights.Inspection; inspection != nil {
		return inspection.Violations[line.Test.ID]
	}
	return ""
}

// paintHeadingText says what a sequence is, in the room that its marks would have.
func (b *Board) paintHeadingText(p paint.Painter, line *shownLine, width float32) {
	const padding = 5
	at := paint.Point{X: line.area.X + plainPadding, Y: line.area.Center().Y}
	width -= 2 * plainPadding
	label := kit.Faint(kit.Small)
	text := parts.DescribeSequence(line.Test, b.editor.State().Doc)
	if cause := b.causeIn(line); cause != "" {
		label.Color = kit.Palette().Danger
		text += " · " + cause
	}
	if width <= 0 {
		return
	}
	ground := paint.Rect{X: at.X - padding, Y: line.area.Y, H: line.area.H}
	ground.W = min(kit.Measure(text, label.Font), width) + 2*padding
	p.Box(ground, paint.Shape{Fill: paint.Mix(kit.Palette().Paper, b.groundOf(line), 1)}) // hides the columns
	kit.FitText(p, text, at, width, label)
}

// paintOverSequences writes the headings, and rings the marks that are not allowed.
func (b *Board) paintOverSequences(p paint.Painter) {
	b.eachLine(b.areas.grid, func(line *shownLine) {
		switch {
		case line.IsState():
			b.paintFault(p, line)
		case line.IsHeading() && !b.editor.IsFolded(line.Test.ID):
			b.paintHeadingText(p, line, line.area.W-kit.ScrollerWidth)
		}
	})
}

func (b *Board) paintFault(p paint.Painter, line *shownLine) {
	if line.validity.Violation == "" {
		return
	}
	kit.AddTip(p, line.area, parts.Sentence(line.validity.Violation))
	for _, class := range line.Test.States[line.State-1].Classes {
		isAtFault := slices.Contains(line.validity.Classifications, b.editor.State().Index.Parent(class).ID)
		if box := b.layout.Box(class); isAtFault && box != nil && box.HasColumn() {
			ring := paint.Point{X: b.view().Foot(box).X, Y: line.area.Center().Y}.Around(max(4, 8*min(b.zoom, 1)))
			p.Box(ring, paint.Shape{Stroke: kit.Palette().Danger, Width: 2, Radius: ring.W})
		}
	}
}

// courseCell names the classes that a folded sequence goes through. If they do not fit a cell, it counts the changes.
func (b *Board) courseCell(p paint.Painter, sequence *tree.Test, c plainColumn, cell paint.Rect) (string, paint.Label) {
	text, changes := b.digestOf(sequence).courseOf(b.editor.State().Index, c.classification)
	if changes < 1 || kit.Measure(text, kit.Body) <= cell.W-2*plainPadding {
		return text, c.styled(kit.Ink(kit.Body))
	}
	kit.AddTip(p, cell, text)
	return wording.Count(changes, "change"), kit.Faint(kit.Small)
}

// plainCell returns the text of a line in a column, and its style. In a sequence, what changes stands out.
func (b *Board) plainCell(line *shownLine, row *diagram.Row, c plainColumn) (string, paint.Label) {
	label := c.styled(kit.Ink(kit.Body))
	test := line.standing
	nameIn := func(marks tree.Test) string {
		test.Test = marks
		return c.text(&test)
	}
	switch {
	case row.Kind == diagram.TestRow:
		return nameIn(row.Marks), label
	case c.ofState != nil && line.IsState():
		return c.ofState(&line.Test.States[line.State-1]), label
	case c.classification == nil && line.IsState():
		return "", label
	case c.classification == nil:
		return c.text(&test), label
	}
	name := nameIn(row.Marks)
	if row.Before != nil && nameIn(*row.Before) == name {
		label.Color = paint.Faded(label.Color, 0.62)
	} else {
		label.Bold = row.Before != nil
	}
	if slices.Contains(line.validity.Classifications, c.classification.ID) {
		label.Color = kit.Palette().Danger
	}
	return name, label
}

// pressState selects a state. With a modifier, it extends the selection within the sequence.
func (b *Board) pressState(line editor.Line, modifiers fyne.KeyModifier) {
	id, place := line.Test.ID, line.State-1
	var selection []int
	if states := b.editor.SelectedStates(); states.Sequence == id {
		selection = states.Places
	}
	switch {
	case modifiers&fyne.KeyModifierShift != 0 && len(selection) > 0:
		b.editor.SelectStatesFrom(selection[0], place)
	case modifiers&extendModifiers != 0:
		b.editor.SelectStates(edit.States{Sequence: id, Places: editor.Toggled(selection, place)})
	case !slices.Contains(selection, place): // a selected state may be dragged with the others
		b.editor.SelectStates(edit.StateOf(id, place))
	}
}

// stateDrop moves the selected states to the gap under the mouse, within their sequence.
func (b *Board) stateDrop(gap int) (edit.Edit, paint.Rect) {
	row := b.editor.TestRow()
	lines := b.editor.Lines()
	first := lines.Start(row) + 1
	gap = min(max(gap, first), lines.Start(row+1))
	return edit.MoveStates(b.editor.SelectedStates(), gap-first), b.gapHint(gap)
}

// shiftStates moves the selected states past another: back (-1) or forward (+1).
func (b *Board) shiftStates(places []int, direction int) {
	first, last := slices.Min(places), slices.Max(places)
	switch {
	case direction < 0 && first > 0:
		b.host.Do(edit.MoveStates(b.editor.SelectedStates(), first-1))
	case direction > 0 && last < len(b.editor.Sequence().States)-1:
		b.host.Do(edit.MoveStates(b.editor.SelectedStates(), last+2))
	}
}

func (b *Board) toggleFolded(id tree.TestID) { b.editor.Fold(!b.editor.IsFolded(id), id) }
