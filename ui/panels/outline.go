package panels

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

// OutlineHost is what the outline needs of its window.
type OutlineHost interface {
	// FinishNaming ends the typing of a name on the board. It reports whether that removed a new node.
	FinishNaming() bool
	FocusView()
	ContextMenu() *fyne.Menu
	Canvas() fyne.Canvas
}

// Outline lists the tree's nodes, or those that match a search with the nodes above them.
type Outline struct {
	Content fyne.CanvasObject

	editor *editor.Editor
	host   OutlineHost
	search *kit.Field
	list   *kit.Rows
	rows   []outlineRow
}

type outlineRow struct {
	node    *tree.Node
	depth   int
	matches bool
}

// NewOutline returns the outline.
func NewOutline(e *editor.Editor, host OutlineHost) *Outline {
	o := &Outline{editor: e, host: host, search: kit.NewField("Find in the tree")}
	o.list = kit.NewRows(kit.LineHeight, func() int { return len(o.rows) }, o.paintRow)
	o.list.OnPress = o.press
	o.list.Empty = func() string {
		if o.search.Text != "" {
			return "Nothing found"
		}
		return ""
	}
	o.search.OnChanged = func(text string) {
		o.search.Load(text) // a search is no unfinished edit, so Undo and Redo go on working on the document
		o.Update(editor.FoldingChanged)
	}
	o.search.OnKey = o.searchKey
	o.Content = container.NewBorder(container.NewPadded(o.search), nil, nil, nil, o.list)
	return o
}

// Find moves the focus to the search field.
func (o *Outline) Find() {
	o.host.Canvas().Focus(o.search)
	o.search.SelectAll()
}

// searchKey goes to the next match on Enter, and back to the tree on Escape.
func (o *Outline) searchKey(key fyne.KeyName) bool {
	if key == fyne.KeyEscape {
		o.search.SetText("")
	}
	if !kit.IsEnter(key) && key != fyne.KeyDown {
		return false
	}
	next := o.selectedRow() + 1
	for step := range o.rows {
		if row := o.rows[(next+step)%len(o.rows)]; row.matches {
			o.editor.SelectNodes(row.node.ID)
			break
		}
	}
	return true
}

func (o *Outline) selectedRow() int {
	node := o.editor.Node()
	return slices.IndexFunc(o.rows, func(row outlineRow) bool { return row.node == node })
}

// Update implements [Panel].
func (o *Outline) Update(change editor.Change) {
	if change.Has(editor.Replaced) && o.search.Text != "" {
		o.search.SetText("")
	}
	if change.Has(editor.TreeChanged | editor.FoldingChanged) {
		o.rows = o.rows[:0]
		o.collect(o.editor.State().Doc.Root, 0, strings.ToLower(strings.TrimSpace(o.search.Text)))
	}
	if change.Has(editor.TreeChanged | editor.FoldingChanged | editor.SelectionChanged) {
		o.list.Reveal(o.selectedRow())
	}
}

func (o *Outline) collect(parent *tree.Node, depth int, query string) {
	for _, node := range parent.Children {
		at := len(o.rows)
		matches := query != "" && strings.Contains(strings.ToLower(node.Name), query)
		o.rows = append(o.rows, outlineRow{node, depth, matches})
		if query != "" || !o.editor.Collapsed[node.ID] {
			o.collect(node, depth+1, query)
		}
		if query != "" && !o.rows[at].matches && len(o.rows) == at+1 {
			o.rows = o.rows[:at]
		}
	}
}

func (row outlineRow) textLeft() float32 { return 20 + 11*float32(row.depth) }

func (o *Outline) paintRow(p paint.Painter, at int, area paint.Rect) {
	row := o.rows[at]
	palette := kit.Palette()
	y := area.Center().Y
	if slices.Contains(o.editor.State().Nodes, row.node.ID) {
		kit.PaintSelected(p, area)
	}
	label := kit.Ink(compactFont)
	label.Bold = row.node.Kind != tree.Class
	if row.node.Kind == tree.Composition || o.search.Text != "" && !row.matches {
		label.Color = palette.Faint
	}
	kit.FitText(p, row.node.Name, paint.Point{X: row.textLeft(), Y: y}, area.W-row.textLeft()-10, label)
	if len(row.node.Children) > 0 {
		x := row.textLeft() - 9
		ends := [2]paint.Point{{X: x - 3.5, Y: y - 2}, {X: x + 3.5, Y: y - 2}}
		tip := paint.Point{X: x, Y: y + 2}
		if o.editor.Collapsed[row.node.ID] {
			ends = [2]paint.Point{{X: x - 2, Y: y - 3.5}, {X: x - 2, Y: y + 3.5}}
			tip = paint.Point{X: x + 2, Y: y}
		}
		p.Line(ends[0], tip, 1.5, palette.Faint)
		p.Line(ends[1], tip, 1.5, palette.Faint)
	}
}

func (o *Outline) press(at int, p paint.Point, event *desktop.MouseEvent) {
	row := o.rows[at]
	o.host.FinishNaming()
	o.host.FocusView()
	if o.editor.State().Index.Node(row.node.ID) == nil {
		return // it was new, and was removed because it got no name
	}
	switch selection := o.editor.State().Nodes; {
	case event.Button == desktop.MouseButtonSecondary:
		if !slices.Contains(selection, row.node.ID) {
			o.editor.SelectNodes(row.node.ID)
		}
		widget.ShowPopUpMenuAtPosition(o.host.ContextMenu(), o.host.Canvas(), event.AbsolutePosition.AddXY(2, 2))
	case p.X < row.textLeft() && len(row.node.Children) > 0:
		o.editor.Collapse(!o.editor.Collapsed[row.node.ID], row.node.ID)
	case event.Modifier != 0:
		o.editor.SelectNodes(editor.Toggled(selection, row.node.ID)...)
	default:
		o.editor.SelectNodes(row.node.ID)
	}
}
