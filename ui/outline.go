package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// outline lists the tree's nodes, or those that match a search with the nodes above them.
type outline struct {
	window  *Window
	content fyne.CanvasObject
	search  *kit.Field
	list    *kit.Rows
	rows    []outlineRow
}

type outlineRow struct {
	node    *tree.Node
	depth   int
	matches bool
}

func newOutline(w *Window) *outline {
	o := &outline{window: w, search: kit.NewField("Find in the tree")}
	o.list = kit.NewRows(22, func() int { return len(o.rows) }, o.paintRow)
	o.list.OnPress = o.press
	o.list.Empty = func() string {
		if o.search.Text != "" {
			return "Nothing found"
		}
		return ""
	}
	o.search.OnChanged = func(string) { o.Update(editor.FoldingChanged) }
	o.search.OnKey = o.searchKey
	o.content = container.NewBorder(container.NewPadded(o.search), nil, nil, nil, o.list)
	return o
}

func (o *outline) find() {
	o.window.showPanel(o.window.splits.outline, o.content, true)
	o.window.Canvas().Focus(o.search)
	o.search.SelectAll()
}

// searchKey goes to the next match on Enter, and back to the tree on Escape.
func (o *outline) searchKey(key fyne.KeyName) bool {
	if key == fyne.KeyEscape {
		o.search.SetText("")
	}
	if !kit.IsEnter(key) && key != fyne.KeyDown {
		return false
	}
	for step, from := 1, o.selectedRow(); step <= len(o.rows); step++ {
		if row := o.rows[(from+step)%len(o.rows)]; row.matches {
			o.window.editor.SelectNodes(row.node.ID)
			break
		}
	}
	return true
}

func (o *outline) selectedRow() int {
	node := o.window.editor.Node()
	return slices.IndexFunc(o.rows, func(row outlineRow) bool { return row.node == node })
}

// Update implements [panel].
func (o *outline) Update(change editor.Change) {
	if change.Has(editor.Replaced) && o.search.Text != "" {
		o.search.SetText("")
	}
	if change.Has(editor.TreeChanged | editor.FoldingChanged) {
		o.rows = o.rows[:0]
		o.collect(o.window.editor.State().Doc.Root, 0, strings.ToLower(strings.TrimSpace(o.search.Text)))
	}
	if change.Has(editor.TreeChanged | editor.FoldingChanged | editor.SelectionChanged) {
		o.list.Reveal(o.selectedRow())
	}
}

func (o *outline) collect(parent *tree.Node, depth int, sought string) {
	for _, node := range parent.Children {
		at := len(o.rows)
		o.rows = append(o.rows, outlineRow{node, depth, sought != "" && strings.Contains(strings.ToLower(node.Name), sought)})
		if sought != "" || !o.window.editor.Collapsed[node.ID] {
			o.collect(node, depth+1, sought)
		}
		if sought != "" && !o.rows[at].matches && len(o.rows) == at+1 {
			o.rows = o.rows[:at]
		}
	}
}

func (row outlineRow) textLeft() float32 { return 20 + 11*float32(row.depth) }

func (o *outline) paintRow(p paint.Painter, at int, area paint.Rect) {
	row := o.rows[at]
	palette := kit.Palette()
	y := area.Center().Y
	if slices.Contains(o.window.editor.State().Nodes, row.node.ID) {
		kit.PaintSelected(p, area)
	}
	label := paint.Label{Font: paint.Font{Size: 12.5, Bold: row.node.Kind != tree.Class}, Color: palette.Ink}
	if row.node.Kind == tree.Composition || o.search.Text != "" && !row.matches {
		label.Color = palette.Faint
	}
	p.Text(kit.Measure.Shorten(row.node.Name, label.Font, area.W-row.textLeft()-10), paint.Point{X: row.textLeft(), Y: y}, label)
	if len(row.node.Children) > 0 {
		x := row.textLeft() - 9
		ends := [2]paint.Point{{X: x - 3.5, Y: y - 2}, {X: x + 3.5, Y: y - 2}}
		tip := paint.Point{X: x, Y: y + 2}
		if o.window.editor.Collapsed[row.node.ID] {
			ends = [2]paint.Point{{X: x - 2, Y: y - 3.5}, {X: x - 2, Y: y + 3.5}}
			tip = paint.Point{X: x + 2, Y: y}
		}
		p.Line(ends[0], tip, 1.5, palette.Faint)
		p.Line(ends[1], tip, 1.5, palette.Faint)
	}
}

func (o *outline) press(at int, p paint.Point, event *desktop.MouseEvent) {
	w, row := o.window, o.rows[at]
	w.board.FinishNaming()
	w.focusView()
	if w.editor.State().Index.Node(row.node.ID) == nil {
		return // it was new, and went when its naming ended
	}
	switch selection := w.editor.State().Nodes; {
	case event.Button == desktop.MouseButtonSecondary:
		if !slices.Contains(selection, row.node.ID) {
			w.editor.SelectNodes(row.node.ID)
		}
		widget.ShowPopUpMenuAtPosition(w.ContextMenu(), w.Canvas(), event.AbsolutePosition.AddXY(2, 2))
	case p.X < row.textLeft() && len(row.node.Children) > 0:
		w.editor.Collapse(!w.editor.Collapsed[row.node.ID], row.node.ID)
	case event.Modifier != 0:
		w.editor.SelectNodes(editor.Toggled(selection, row.node.ID)...)
	default:
		w.editor.SelectNodes(row.node.ID)
	}
}
