package panels

import (
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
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
	ShowRule(tree.RuleID)
	EditSteps()
	// Replace makes a replacement, after any question about it, and then calls done.
	Replace(replacement edit.Replacement, done func())
}

// Outline lists the tree's nodes. During a search it lists the hits instead, under what they belong to.
type Outline struct {
	Content fyne.CanvasObject

	editor *editor.Editor
	host   OutlineHost
	finder *finder
	list   *kit.Rows
	rows   []outlineRow
}

// outlineRow is a node, a hit or a heading. The row of a node is also the hit in its name.
type outlineRow struct {
	node    *tree.Node
	heading string
	depth   int
	// hit is a place among the finder's hits, or noHit.
	hit int
}

const noHit = -1

// NewOutline returns the outline.
func NewOutline(e *editor.Editor, host OutlineHost) *Outline {
	o := &Outline{editor: e, host: host}
	o.list = kit.NewRows(kit.LineHeight, func() int { return len(o.rows) }, o.paintRow)
	o.finder = newFinder(e, host, func() {
		o.listRows()
		o.list.Reveal(o.selectedRow())
	})
	o.list.OnPress = o.press
	o.list.Keys = kit.RowKeys{Selected: o.selectedRow, Select: o.selectRow, Skips: o.isOnlyContext, OnKey: o.key}
	o.list.Empty = func() string {
		if o.finder.isSearching() {
			return "Nothing found"
		}
		return ""
	}
	o.Content = container.NewBorder(o.finder.content, nil, nil, nil, o.list)
	return o
}

// Find moves the focus to the search field.
func (o *Outline) Find() {
	o.host.Canvas().Focus(o.finder.search)
	o.finder.search.SelectAll()
}

// OfferReplace shows the field for a replacement.
func (o *Outline) OfferReplace() { o.finder.showReplace(true) }

func (o *Outline) isOnlyContext(row int) bool {
	return o.finder.isSearching() && o.rows[row].hit == noHit
}

func (o *Outline) selectedRow() int {
	if o.finder.isSearching() {
		current := o.finder.current
		return slices.IndexFunc(o.rows, func(row outlineRow) bool { return row.hit == current && current != noHit })
	}
	node := o.editor.Node()
	return slices.IndexFunc(o.rows, func(row outlineRow) bool { return row.node == node })
}

func (o *Outline) selectRow(at int) {
	if row := o.rows[at]; row.hit != noHit {
		o.finder.goTo(row.hit)
	} else if row.node != nil {
		o.editor.SelectNodes(row.node.ID)
	}
}

func (o *Outline) key(at int, key fyne.KeyName) bool {
	switch {
	case at < 0:
		return false
	case kit.IsEnter(key):
		o.open(o.rows[at])
	case o.finder.isSearching():
		return false
	case key == fyne.KeyLeft || key == fyne.KeyRight:
		o.editor.Collapse(key == fyne.KeyLeft, o.rows[at].node.ID)
	default:
		return false
	}
	return true
}

// open goes to where a row can be edited.
func (o *Outline) open(row outlineRow) {
	o.host.FocusView()
	if row.hit != noHit && o.finder.hits[row.hit].Owner == edit.OfScript && !o.editor.IsReadOnly() {
		o.host.EditSteps()
	}
}

// Update implements [Panel].
func (o *Outline) Update(change editor.Change) {
	if change.Has(editor.Replaced) {
		o.finder.close()
	}
	isFoundAgain := o.finder.isSearching() && change.Has(editor.DocumentChanged)
	if isFoundAgain {
		o.finder.find()
	}
	if isFoundAgain || change.Has(editor.TreeChanged|editor.FoldingChanged) {
		o.listRows()
	}
	if isFoundAgain || change.Has(editor.TreeChanged|editor.FoldingChanged|editor.SelectionChanged) {
		o.list.Reveal(o.selectedRow())
	}
}

func (o *Outline) listRows() {
	root := o.editor.State().Doc.Root
	o.rows = o.rows[:0]
	if !o.finder.isSearching() {
		o.listNodes(root, 0)
		return
	}
	heading := ""
	for at := o.listHitsIn(root, 0, 0); at < len(o.finder.hits); at++ {
		if title := o.headingOf(o.finder.hits[at]); title != heading {
			heading = title
			o.rows = append(o.rows, outlineRow{heading: title, hit: noHit})
		}
		o.rows = append(o.rows, outlineRow{hit: at})
	}
}

func (o *Outline) listNodes(parent *tree.Node, depth int) {
	for _, node := range parent.Children {
		o.rows = append(o.rows, outlineRow{node: node, depth: depth, hit: noHit})
		if !o.editor.Collapsed[node.ID] {
			o.listNodes(node, depth+1)
		}
	}
}

// listHitsIn lists the hits in a branch, which start at first, with the nodes above them. It returns the next hit.
func (o *Outline) listHitsIn(node *tree.Node, depth, first int) (next int) {
	hits := o.finder.hits
	own := len(o.rows)
	o.rows = append(o.rows, outlineRow{node: node, depth: depth, hit: noHit})
	for next = first; next < len(hits) && hits[next].Node == node.ID; next++ {
		if hits[next].Role == edit.AsName {
			o.rows[own].hit = next
		} else {
			o.rows = append(o.rows, outlineRow{depth: depth + 1, hit: next})
		}
	}
	for _, child := range node.Children {
		next = o.listHitsIn(child, depth+1, next)
	}
	if next == first {
		o.rows = o.rows[:own]
	}
	return next
}

func (o *Outline) headingOf(hit edit.Hit) string {
	switch hit.Owner {
	case edit.OfRule:
		return "Rules"
	case edit.OfScript:
		return "Steps and expected results"
	default:
		return o.editor.State().Doc.Suite(hit.Suite).Name
	}
}

// describe returns one line for a hit, which starts shortly before what was found.
func describe(hit edit.Hit) string {
	const lead = 12 // bytes; the panel is narrow
	text := hit.Text
	if start := hit.At - lead; start > 0 {
		start += strings.IndexByte(text[start:hit.At], ' ') + 1 // at a word, if one starts here
		for !utf8.RuneStart(text[start]) {
			start++
		}
		text = "…" + text[start:]
	}
	var labels []string
	if hit.Owner == edit.OfTest && hit.Role != edit.AsID {
		labels = append(labels, tree.LineID{Test: hit.Test, State: hit.State}.String())
	}
	if hit.Owner == edit.OfNode && hit.Role != edit.AsDescription || hit.Role == edit.AsRequirement {
		labels = append(labels, string(hit.Role))
	}
	if len(labels) == 0 {
		return wording.OneLine(text)
	}
	return strings.Join(labels, " ") + ": " + wording.OneLine(text)
}

func (o *Outline) textLeft(row outlineRow) float32 {
	if row.heading != "" || o.finder.isSearching() && row.node == o.editor.State().Doc.Root {
		return 9
	}
	if o.finder.isSearching() {
		return 9 + 11*float32(max(row.depth, 1))
	}
	return 20 + 11*float32(row.depth)
}

func (o *Outline) paintRow(p paint.Painter, at int, area paint.Rect) {
	row := o.rows[at]
	y := area.Center().Y
	isSelected := row.node != nil && slices.Contains(o.editor.State().Nodes, row.node.ID)
	if o.finder.isSearching() {
		isSelected = row.hit != noHit && row.hit == o.finder.current
	}
	if isSelected {
		kit.PaintSelected(p, area)
	}
	label := kit.Ink(compactFont)
	label.Bold = row.heading != "" || row.node != nil && row.node.Kind != tree.Class
	text := row.heading
	if row.node != nil {
		text = row.node.Name
	} else if row.hit != noHit {
		text = describe(o.finder.hits[row.hit])
	}
	if o.isOnlyContext(at) || !o.finder.isSearching() && row.node.Kind == tree.Composition {
		label.Color = kit.Palette().Faint
	}
	left := o.textLeft(row)
	kit.FitText(p, text, paint.Point{X: left, Y: y}, area.W-left-10, label)
	if o.canFold(row) {
		paintFoldMark(p, paint.Point{X: left - 9, Y: y}, o.editor.Collapsed[row.node.ID])
	}
}

func (o *Outline) canFold(row outlineRow) bool {
	return !o.finder.isSearching() && len(row.node.Children) > 0
}

func paintFoldMark(p paint.Painter, at paint.Point, isCollapsed bool) {
	x, y := at.X, at.Y
	ends := [2]paint.Point{{X: x - 3.5, Y: y - 2}, {X: x + 3.5, Y: y - 2}}
	tip := paint.Point{X: x, Y: y + 2}
	if isCollapsed {
		ends = [2]paint.Point{{X: x - 2, Y: y - 3.5}, {X: x - 2, Y: y + 3.5}}
		tip = paint.Point{X: x + 2, Y: y}
	}
	p.Line(ends[0], tip, 1.5, kit.Palette().Faint)
	p.Line(ends[1], tip, 1.5, kit.Palette().Faint)
}

func (o *Outline) press(at int, p paint.Point, event *desktop.MouseEvent) {
	row := o.rows[at]
	doc := o.editor.State().Doc
	o.host.FinishNaming()
	o.host.FocusView()
	switch isMain := event.Button != desktop.MouseButtonSecondary; {
	case row.hit != noHit && (row.node == nil || isMain && event.Modifier == 0):
		if o.editor.State().Doc == doc { // else what was being typed has changed the hits
			o.finder.goTo(row.hit)
			o.open(row)
		}
	case row.node != nil && o.editor.State().Index.Node(row.node.ID) != nil: // a new one without a name is gone
		o.pressNode(row, p, event)
	}
}

func (o *Outline) pressNode(row outlineRow, p paint.Point, event *desktop.MouseEvent) {
	id := row.node.ID
	switch selection := o.editor.State().Nodes; {
	case event.Button == desktop.MouseButtonSecondary:
		if !slices.Contains(selection, id) {
			o.editor.SelectNodes(id)
		}
		widget.ShowPopUpMenuAtPosition(o.host.ContextMenu(), o.host.Canvas(), event.AbsolutePosition.AddXY(2, 2))
	case p.X < o.textLeft(row) && o.canFold(row):
		o.editor.Collapse(!o.editor.Collapsed[id], id)
	case event.Modifier != 0:
		o.editor.SelectNodes(editor.Toggled(selection, id)...)
	default:
		o.editor.SelectNodes(id)
	}
}
