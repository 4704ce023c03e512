package ui

import (
	"cmp"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/internal/decimal"
	"espalier/internal/spelling"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// weightsTable has the usage, error and cost of every class, and is worked like a spreadsheet.
// Its row is the editor's selected class.
type weightsTable struct {
	kit.Rows
	window  *Window
	content fyne.CanvasObject
	header  *kit.Painted

	classes []tree.NodeID
	figures *diagram.Figures
	column  int // of tree.Figures
	// tabbed is how many columns Tab has gone right, which Enter goes back as in a spreadsheet.
	tabbed int
	field  *kit.Field
	// editing is the cell that the field is for, while it is shown.
	editing edit.WeightCell
}

var _ interface {
	fyne.Focusable
	fyne.Tabbable
	fyne.DoubleTappable
} = (*weightsTable)(nil)

func newWeightsTable(w *Window) *weightsTable {
	t := &weightsTable{window: w, field: kit.NewField("")}
	t.Init(t, 24, func() int { return len(t.classes) }, t.paintRow)
	t.OnPress = t.press
	t.Above = []fyne.CanvasObject{t.field}
	t.Empty = func() string { return "The tree has no classes to weigh yet." }
	t.field.Hide()
	t.field.OnKey, t.field.WantsTab = t.fieldKey, t.AcceptsTab
	t.field.OnCommit = func(string) { t.accept() }
	t.field.OnLeave = t.endEditing
	t.header = kit.NewPainted(fyne.NewSize(0, 26), t.paintHeader)
	hint := kit.Remark("Type 70%, 0.7 or a count. Paste columns from a spreadsheet, with or without the names of the classes. Figures in brackets are derived.")
	t.content = container.NewBorder(t.header, hint, nil, nil, t)
	t.content.Hide()
	return t
}

// Update implements [panel].
func (t *weightsTable) Update(change editor.Change) {
	e := t.window.editor
	if change.Has(editor.TreeChanged | editor.TermsChanged) {
		t.classes = t.classes[:0]
		t.figures = diagram.NewFigures(e.State().Index, e.Weights(), e.Terms().Weights)
		for _, classification := range e.State().Index.Classifications() {
			for _, class := range classification.Children {
				t.classes = append(t.classes, class.ID)
			}
		}
	}
	if t.field.Visible() && !slices.Contains(t.classes, t.editing.Class) {
		t.fieldKey(fyne.KeyEscape)
	}
	if t.content.Visible() && change.Has(editor.TreeChanged|editor.TermsChanged|editor.SelectionChanged) {
		t.header.Refresh()
		t.Reveal(t.row())
	}
}

// row returns the row of the selected class, or else the first.
func (t *weightsTable) row() int {
	node := t.window.editor.NodeOrRoot()
	if node.Kind == tree.Classification && len(node.Children) > 0 {
		node = node.Children[0]
	}
	return max(slices.Index(t.classes, node.ID), 0)
}

// The columns: classification, class, the three figures, and the weight in force.
const (
	nameColumns = 2
	figureWidth = 92
	cellPadding = 9
)

func (t *weightsTable) cell(row paint.Rect, column int) paint.Rect {
	name := min((row.W-4*figureWidth-40)/nameColumns, 200)
	row.X, row.W = name*float32(column), name
	if column >= nameColumns {
		row.X = nameColumns*name + figureWidth*float32(column-nameColumns)
		row.W = figureWidth
	}
	return row
}

func (t *weightsTable) write(p paint.Painter, text string, row paint.Rect, column int, label paint.Label) {
	cell := t.cell(row, column)
	at := paint.Point{X: cell.X + cellPadding, Y: cell.Center().Y}
	if column >= nameColumns {
		at.X = cell.Right() - cellPadding
		label.Align = paint.Right
	}
	p.Text(kit.Measure.Shorten(text, label.Font, cell.W-cellPadding-2), at, label)
}

func (t *weightsTable) paintHeader(p paint.Painter, area paint.Rect) {
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	titles := []string{"Classification", "Class", "Usage", "Error", "Cost"}
	if t.figures != nil {
		titles = append(titles, "By "+string(t.window.editor.Terms().Weights))
	}
	for column, title := range titles {
		t.write(p, title, area, column, paint.Label{Font: kit.Head, Color: kit.Palette().Faint})
	}
}

func (t *weightsTable) paintRow(p paint.Painter, row int, area paint.Rect) {
	e, palette := t.window.editor, kit.Palette()
	class := e.State().Index.Node(t.classes[row])
	classification := e.State().Index.Parent(t.classes[row])
	plain := paint.Label{Font: kit.Body, Color: palette.Ink}
	faint := paint.Label{Font: kit.Body, Color: palette.Faint}
	if row == t.row() {
		kit.PaintSelected(p, area)
		p.Box(t.cell(area, nameColumns+t.column), paint.Shape{Fill: palette.Paper, Stroke: palette.Accent, Width: 2, Radius: 3})
	}
	if isFirst := classification.Children[0] == class; isFirst || area.Y <= 0 {
		t.write(p, e.State().Index.Path(classification.ID), area, 0, paint.Label{Font: paint.Font{Size: 13, Bold: true}, Color: palette.Ink})
		p.Line(paint.Point{Y: area.Y + 1}, paint.Point{X: area.W, Y: area.Y + 1}, 1, palette.Ruling)
	}
	t.write(p, class.Name, area, 1, plain)
	for i, figure := range tree.Figures {
		if weight := class.Weight(figure); weight.Set {
			t.write(p, weight.String(), area, nameColumns+i, plain)
		} else {
			t.write(p, cmp.Or(derived(e.Weights(), class, figure), "–"), area, nameColumns+i, faint)
		}
	}
	if t.figures != nil {
		last := nameColumns + len(tree.Figures)
		text, heat := t.figures.Of(class)
		t.write(p, text, area, last, plain)
		left := t.cell(area, last).Right()
		p.Box(paint.Rect{X: left, Y: area.Y + 6, W: max(1, heat*min(area.W-left-20, 160)), H: area.H - 12}, paint.Shape{Fill: palette.Heat})
	}
}

func (t *weightsTable) press(row int, at paint.Point, _ *desktop.MouseEvent) {
	t.window.Canvas().Focus(t)
	for i := range tree.Figures {
		if t.cell(t.RowArea(row), nameColumns+i).Contains(at) {
			t.column, t.tabbed = i, 0
		}
	}
	t.window.editor.SelectNodes(t.classes[row])
}

func (t *weightsTable) current() edit.WeightCell {
	class := t.window.editor.State().Index.Node(t.classes[t.row()])
	figure := tree.Figures[t.column]
	return edit.WeightCell{Class: class.ID, Figure: figure, Text: class.Weight(figure).String()}
}

func (t *weightsTable) copy() string {
	if len(t.classes) == 0 {
		return ""
	}
	return t.current().Text
}

func (t *weightsTable) clear() {
	if t.copy() != "" {
		cell := t.current()
		cell.Text = ""
		t.window.Do(edit.SetWeights(cell))
	}
}

// paste sets all of the weights or none. Where the user can settle what is unclear, it asks.
func (t *weightsTable) paste(text string, leniency edit.Leniency) {
	const refused = "Nothing was pasted"
	if len(t.classes) == 0 {
		return
	}
	w := t.window
	again := func() { t.paste(text, leniency) }
	switch err := w.editor.Do(edit.PasteWeights(slices.Clone(t.classes[t.row():]), tree.Figures[t.column], text, leniency)); {
	case err == nil:
		w.Advise("Pasted the weights.")
	case errors.Is(err, decimal.ErrAmbiguous):
		leniency.CommasGroupDigits = true
		w.ask(refused, sentence(err.Error())+".", answer{"Commas mark thousands", again})
	case errors.As(err, new(*spelling.UnknownError)):
		leniency.SkipUnknown = true
		w.ask(refused, sentence(err.Error()), answer{"Skip all unknown names", again})
	default:
		w.ask(refused, sentence(err.Error())+".")
	}
}
