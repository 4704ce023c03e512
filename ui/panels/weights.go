package panels

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// WeightsHost is what the table of weights needs of its window.
type WeightsHost interface {
	Do(edit.Edit) bool
	parts.InputHost
}

// Weights has the usage, error and cost of every class, and is used like a spreadsheet.
// Its row is the editor's selected class.
type Weights struct {
	kit.Rows
	Content fyne.CanvasObject

	editor *editor.Editor
	host   WeightsHost
	header *kit.Painted

	classes []tree.NodeID
	figures *diagram.Figures
	column  int // of tree.Figures
	// tabbed is how many columns Tab has gone right, which Enter goes back as in a spreadsheet.
	tabbed int
	// field is shown while a cell of the class editing is typed.
	field   *kit.Field
	input   *parts.Input
	editing tree.NodeID
}

var _ interface {
	fyne.Focusable
	fyne.Tabbable
	fyne.DoubleTappable
} = (*Weights)(nil)

// NewWeights returns the table of weights, hidden.
func NewWeights(e *editor.Editor, host WeightsHost) *Weights {
	t := &Weights{editor: e, host: host, field: kit.NewField("")}
	t.Init(t, 24, func() int { return len(t.classes) }, t.paintRow)
	t.OnPress = t.press
	t.Above = []fyne.CanvasObject{t.field}
	t.Empty = func() string { return "The tree has no classes yet." }
	t.field.Hide()
	t.field.OnKey = t.fieldKey
	t.field.WantsTab = t.AcceptsTab
	t.input = parts.NewInput(e, host, t.field)
	t.input.OnLeft = t.field.Hide
	t.header = kit.NewPainted(fyne.NewSize(0, 26), t.paintHeader)
	hint := kit.Note("Type 70%, 0.7 or a count. Paste columns from a spreadsheet, " +
		"with or without the names of the classes. Numbers in brackets are derived.")
	t.Content = container.NewBorder(t.header, hint, nil, nil, t)
	t.Content.Hide()
	return t
}

// Update implements [Panel].
func (t *Weights) Update(change editor.Change) {
	e := t.editor
	if change.Has(editor.TreeChanged | editor.TermsChanged) {
		t.classes = t.classes[:0]
		t.figures = diagram.NewFigures(e.State().Index, e.Weights(), e.Terms().Weights)
		for _, classification := range e.State().Index.Classifications() {
			for _, class := range classification.Children {
				t.classes = append(t.classes, class.ID)
			}
		}
	}
	if t.field.Visible() && !slices.Contains(t.classes, t.editing) {
		t.host.Canvas().Focus(t)
	}
	if t.Content.Visible() && change.Has(editor.TreeChanged|editor.TermsChanged|editor.SelectionChanged) {
		t.header.Refresh()
		t.Reveal(t.row())
	}
}

// row returns the row of the selected class, or else the first.
func (t *Weights) row() int {
	node := t.editor.NodeOrRoot()
	if node.Kind == tree.Classification && len(node.Children) > 0 {
		node = node.Children[0]
	}
	return max(slices.Index(t.classes, node.ID), 0)
}

// The columns: classification, class, the three figures, and the resulting weight.
const (
	nameColumns = 2
	figureWidth = 92
	cellPadding = 9
)

func (t *Weights) cell(row paint.Rect, column int) paint.Rect {
	name := min((row.W-4*figureWidth-40-t.sourceWidth(row))/nameColumns, 200)
	row.X = name * float32(column)
	row.W = name
	if column >= nameColumns {
		row.X = nameColumns*name + figureWidth*float32(column-nameColumns)
		row.W = figureWidth
	}
	return row
}

func (t *Weights) write(p paint.Painter, text string, row paint.Rect, column int, label paint.Label) {
	cell := t.cell(row, column)
	at := paint.Point{X: cell.X + cellPadding, Y: cell.Center().Y}
	if column >= nameColumns {
		at.X = cell.Right() - cellPadding
		label.Align = paint.Right
	}
	kit.FitText(p, text, at, cell.W-cellPadding-2, label)
}

func (t *Weights) paintHeader(p paint.Painter, area paint.Rect) {
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	titles := []string{"Classification", "Class", "Usage", "Error", "Cost"}
	if t.figures != nil {
		titles = append(titles, "By "+string(t.editor.Terms().Weights))
	}
	for column, title := range titles {
		t.write(p, title, area, column, kit.Faint(kit.Head))
	}
	t.writeSource(p, parts.Sentence(string(tree.Figures[t.column]))+" is from", area, kit.Faint(kit.Head))
}

// sourceWidth is the room for the last column, which says where the figure in the cursor's column came from.
func (t *Weights) sourceWidth(row paint.Rect) float32 {
	const widest = 230
	if !t.editor.Weights().HasEvidence() {
		return 0
	}
	return min(row.W/4, widest)
}

func (t *Weights) writeSource(p paint.Painter, text string, row paint.Rect, label paint.Label) {
	if width := t.sourceWidth(row); width > 0 {
		kit.FitText(p, text, paint.Point{X: row.W - width, Y: row.Center().Y}, width-kit.ScrollerWidth, label)
	}
}

func (t *Weights) paintRow(p paint.Painter, row int, area paint.Rect) {
	e := t.editor
	palette := kit.Palette()
	class := e.State().Index.Node(t.classes[row])
	classification := e.State().Index.Parent(t.classes[row])
	plain := kit.Ink(kit.Body)
	faint := kit.Faint(kit.Body)
	if row == t.row() {
		kit.PaintSelected(p, area)
		cursor := paint.Shape{Fill: palette.Paper, Stroke: palette.Accent, Width: 2, Radius: 3}
		p.Box(t.cell(area, nameColumns+t.column), cursor)
	}
	if isFirst := classification.Children[0] == class; isFirst || area.Y <= 0 {
		t.write(p, e.State().Index.Path(classification.ID), area, 0, kit.Ink(paint.Font{Size: 13, Bold: true}))
		p.Line(paint.Point{Y: area.Y + 1}, paint.Point{X: area.W, Y: area.Y + 1}, 1, palette.Ruling)
	}
	t.write(p, class.Name, area, 1, plain)
	for i, figure := range tree.Figures {
		if weight := class.Weight(figure); weight.Set {
			t.write(p, weight.String(), area, nameColumns+i, plain)
		} else {
			t.write(p, cmp.Or(derivedWeight(e.Weights(), class, figure), "–"), area, nameColumns+i, faint)
		}
	}
	t.writeSource(p, e.Weights().Source(class.ID, tree.Figures[t.column]).String(), area, kit.Faint(kit.Small))
	if t.figures != nil {
		last := nameColumns + len(tree.Figures)
		text, heat := t.figures.Of(class)
		t.write(p, text, area, last, plain)
		left := t.cell(area, last).Right()
		longest := min(area.W-left-20-t.sourceWidth(area), 160)
		bar := paint.Rect{X: left, Y: area.Y + 6, W: max(1, heat*longest), H: area.H - 12}
		p.Box(bar, paint.Shape{Fill: palette.Heat})
	}
}

func (t *Weights) press(row int, at paint.Point, _ *desktop.MouseEvent) {
	t.host.Canvas().Focus(t)
	for i := range tree.Figures {
		if t.cell(t.RowArea(row), nameColumns+i).Contains(at) {
			t.column = i
			t.tabbed = 0
		}
	}
	t.editor.SelectNodes(t.classes[row])
}

func (t *Weights) current() edit.WeightCell {
	class := t.editor.State().Index.Node(t.classes[t.row()])
	figure := tree.Figures[t.column]
	return edit.WeightCell{Class: class.ID, Figure: figure, Text: class.Weight(figure).String()}
}

// Copy returns the text of the current cell.
func (t *Weights) Copy() string {
	if len(t.classes) == 0 {
		return ""
	}
	return t.current().Text
}

// PasteEdit returns the edit that pastes text from the current cell on. It reports false if there is no cell.
func (t *Weights) PasteEdit(text string, leniency edit.PasteOptions) (edit.Edit, bool) {
	if len(t.classes) == 0 {
		return edit.Edit{}, false
	}
	return edit.PasteWeights(slices.Clone(t.classes[t.row():]), tree.Figures[t.column], text, leniency), true
}

// Clear empties the current cell.
func (t *Weights) Clear() {
	if t.Copy() != "" {
		cell := t.current()
		cell.Text = ""
		t.host.Do(edit.SetWeights(cell))
	}
}
