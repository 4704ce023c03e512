package panels

import (
	"unicode"

	"fyne.io/fyne/v2"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// FocusGained implements [fyne.Focusable].
func (*Weights) FocusGained() {}

// FocusLost implements [fyne.Focusable].
func (*Weights) FocusLost() {}

// AcceptsTab implements [fyne.Tabbable].
func (t *Weights) AcceptsTab() bool { return len(t.classes) > 0 }

// DoubleTapped implements [fyne.DoubleTappable].
func (t *Weights) DoubleTapped(*fyne.PointEvent) { t.startEditing() }

// Scrolled implements [fyne.Scrollable].
func (t *Weights) Scrolled(event *fyne.ScrollEvent) {
	if t.field.Visible() {
		t.host.Canvas().Focus(t)
	}
	t.Rows.Scrolled(event)
}

// TypedRune implements [fyne.Focusable].
func (t *Weights) TypedRune(r rune) {
	if !unicode.IsSpace(r) && len(t.classes) > 0 && t.editor.CanEdit() {
		t.startEditing()
		t.field.TypedRune(r)
	}
}

// TypedKey implements [fyne.Focusable].
func (t *Weights) TypedKey(event *fyne.KeyEvent) {
	switch key := event.Name; {
	case key == fyne.KeyF2 || kit.IsEnter(key):
		t.startEditing()
	case key == fyne.KeyDelete || key == fyne.KeyBackspace:
		t.Clear()
	default:
		t.move(key)
	}
}

func (t *Weights) move(key fyne.KeyName) {
	columns := len(tree.Figures)
	page := int(t.Size().Height / t.RowHeight)
	cells := map[fyne.KeyName]int{
		fyne.KeyLeft: -1, fyne.KeyRight: 1, fyne.KeyTab: 1, fyne.KeyUp: -columns, fyne.KeyDown: columns,
		fyne.KeyReturn: columns, fyne.KeyEnter: columns,
		fyne.KeyPageUp: -page * columns, fyne.KeyPageDown: page * columns,
	}[key]
	if key == fyne.KeyTab && kit.Held(fyne.KeyModifierShift) {
		cells = -1
	}
	if cells == 0 || len(t.classes) == 0 {
		return
	}
	if kit.IsEnter(key) {
		cells -= t.tabbed
	}
	at := t.row()*columns + t.column + cells
	t.tabbed = max(t.tabbed+cells, 0)
	if key != fyne.KeyTab || at/columns != t.row() {
		t.tabbed = 0
	}
	t.column = (at%columns + columns) % columns
	t.editor.SelectNodes(t.classes[min(max(at/columns, 0), len(t.classes)-1)])
}

func (t *Weights) startEditing() {
	if len(t.classes) == 0 || !t.editor.CanEdit() {
		return
	}
	cell := t.current()
	t.editing = cell.Class
	t.editor.SelectNodes(cell.Class)
	t.input.Show(weightTarget(t.editor, cell.Figure, cell.Class), cell.Text)
	kit.Place(t.field, t.cell(t.RowArea(t.row()), nameColumns+t.column).Grown(3))
	t.field.Show()
	t.host.Canvas().Focus(t.field)
	t.field.SelectAll()
}

// weightTarget returns the target for a figure of some classes, which is named after the last.
func weightTarget(e *editor.Editor, figure tree.Figure, classes ...tree.NodeID) editor.Target {
	title := "the " + string(figure) + " of " + e.Quoted(classes[len(classes)-1])
	return e.Target(title, func(text string) edit.Edit {
		var cells []edit.WeightCell
		for _, class := range classes {
			cells = append(cells, edit.WeightCell{Class: class, Figure: figure, Text: text})
		}
		return edit.SetWeights(cells...)
	})
}

func (t *Weights) fieldKey(key fyne.KeyName) bool {
	switch {
	case key == fyne.KeyEscape:
		t.field.Revert()
		t.host.Canvas().Focus(t)
	case !kit.IsEnter(key) && key != fyne.KeyTab && key != fyne.KeyUp && key != fyne.KeyDown:
		return false
	case t.field.Commit(kit.ByEnter):
		t.host.Canvas().Focus(t)
		t.move(key)
	}
	return true
}
