package board

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis/listing"
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// part is a kind of thing that the mouse can be on.
type part uint8

const (
	onNothing part = iota
	onNode
	onHandle
	onRow
	onFoldArrow
	onCell
	onHeading
	onGutterEdge
	onColumnEdge
	onPath
	onMinimap
)

// spot is what lies under the mouse.
type spot struct {
	part part
	node tree.NodeID
	// row is a place in [editor.Lines].
	row, column int
	sortsBy     listing.Column
}

func (s spot) isEdge() bool { return s.part == onGutterEdge || s.part == onColumnEdge }

func (b *Board) spotAt(p paint.Point) spot {
	switch heading := b.headingSpotAt(p); {
	case heading.part != onNothing:
		return heading
	case b.areas.path.Contains(p):
		return b.pathSpotAt(p)
	case b.areas.minimap.Contains(p):
		return spot{part: onMinimap}
	case p.Y >= b.areas.grid.Y:
		return b.tableSpotAt(p)
	default:
		return b.treeSpotAt(p)
	}
}

func (b *Board) treeSpotAt(p paint.Point) spot {
	if b.areas.top.Contains(p) && !b.isPlain {
		if box := b.view().HandleAt(p); box != nil && (box.Depth > 0 || box.Collapsed) {
			return spot{part: onHandle, node: box.Node.ID}
		}
		if box := b.view().BoxAt(p, 2); box != nil {
			return spot{part: onNode, node: box.Node.ID}
		}
	}
	return spot{}
}

func (b *Board) tableSpotAt(p paint.Point) spot {
	row := b.rows().At(p.Y)
	if row < 0 || row >= b.editor.Lines().Len() {
		return spot{}
	}
	isHeading := b.editor.Lines().At(row).IsHeading()
	if isHeading && p.X < b.gutter.idLeft() {
		return spot{part: onFoldArrow, row: row}
	}
	if b.areas.grid.Contains(p) && b.columns() > 0 && !isHeading {
		column := b.plainColumnAt(p.X)
		if !b.isPlain {
			column = b.layout.NearestColumn(b.view().TreeX(p.X))
		}
		if column < b.columns() && b.cell(row, column).Grown(4).Contains(p) {
			return spot{part: onCell, row: row, column: column}
		}
	}
	return spot{part: onRow, row: row}
}

// MouseDown implements [desktop.Mouseable]. It selects at once, as a tap waits for a second one.
func (b *Board) MouseDown(event *desktop.MouseEvent) {
	b.FinishNaming()
	b.host.Canvas().Focus(b)
	b.tip.Hide()
	p := kit.PointOf(event.Position)
	b.gesture = gesture{
		kind:  pressed,
		from:  p,
		spot:  b.spotAt(p),
		plain: event.Modifier == 0 && event.Button == desktop.MouseButtonPrimary,
	}
	b.naming.chained = false
	b.presses = [2]paint.Point{b.presses[1], p}
	for _, scroller := range b.scrollers() {
		grabbed := scroller.Grab(p)
		if grabbed {
			b.gesture.kind = scrolling
			b.gesture.scroller = scroller
			b.Refresh()
			return
		}
	}
	switch spot := b.gesture.spot; {
	case event.Button == desktop.MouseButtonTertiary:
		b.gesture.kind = panning
	case spot.part == onMinimap && b.gesture.plain:
		b.gesture.kind = usingMinimap
		b.centerOn(p)
		b.Refresh()
	case spot.isEdge() && b.gesture.plain:
		b.gesture.kind = resizing
	case spot.part == onNode:
		b.pressNode(spot.node, event.Modifier)
	case spot.part == onFoldArrow:
		b.gesture.test = b.editor.Lines().At(spot.row).Test.ID
	case spot.part == onRow || spot.part == onCell:
		b.gesture.test = b.editor.Lines().At(spot.row).Test.ID
		b.pressRow(spot.row, event.Modifier)
	}
}

// extendModifiers are the keys that make a click extend the selection.
const extendModifiers = fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift

func (b *Board) pressNode(id tree.NodeID, modifiers fyne.KeyModifier) {
	selection := b.editor.State().Nodes
	index := b.editor.State().Index
	isSibling := len(selection) > 0 && selection[0] != id && index.Parent(selection[0]) == index.Parent(id)
	switch {
	case modifiers&fyne.KeyModifierShift != 0 && isSibling:
		var siblings []tree.NodeID
		for _, sibling := range index.Parent(id).Children {
			siblings = append(siblings, sibling.ID)
		}
		b.editor.SelectNodes(between(siblings, selection[0], id)...)
	case modifiers&extendModifiers != 0:
		b.editor.SelectNodes(editor.Toggled(selection, id)...)
	case !slices.Contains(selection, id): // a selected node may be dragged with the others
		b.editor.SelectNodes(id)
	}
}

func (b *Board) pressRow(row int, modifiers fyne.KeyModifier) {
	selection := b.editor.State().Tests
	line := b.editor.Lines().At(row)
	id := line.Test.ID
	hasStates := !b.editor.SelectedStates().IsEmpty()
	extends := modifiers&extendModifiers != 0 && len(selection) > 0
	switch {
	case line.IsState() && (!extends || hasStates && selection[0] == id):
		b.pressState(line, modifiers)
	case modifiers&fyne.KeyModifierShift != 0 && len(selection) > 0:
		b.editor.SelectTests(between(b.editor.Shown().IDs(), selection[0], id)...)
	case modifiers&extendModifiers != 0:
		b.editor.SelectTests(editor.Toggled(selection, id)...)
	case !slices.Contains(selection, id) || hasStates:
		b.editor.SelectTests(id)
	}
}

// selectLine selects one test or one state.
func (b *Board) selectLine(row int) {
	if line := b.editor.Lines().At(row); line.IsState() {
		b.editor.SelectStates(edit.StateOf(line.Test.ID, line.State-1))
	} else {
		b.editor.SelectTests(line.Test.ID)
	}
}

// between returns the ids from one to another, in that direction. It may reverse ids.
func between[ID comparable](ids []ID, from, to ID) []ID {
	if slices.Index(ids, from) > slices.Index(ids, to) {
		slices.Reverse(ids)
	}
	return ids[max(slices.Index(ids, from), 0) : slices.Index(ids, to)+1]
}

// MouseUp implements [desktop.Mouseable].
func (b *Board) MouseUp(*desktop.MouseEvent) {
	g := b.gesture
	if g.kind == movingNodes || g.kind == movingTests {
		b.DragEnd()
	} else if g.kind == pressed && g.plain {
		b.click(g.spot)
	}
	b.gesture = gesture{}
}

func (b *Board) click(s spot) {
	switch s.part {
	case onNothing:
		b.editor.SelectNodes()
	case onHeading:
		b.sortBy(s.sortsBy)
	case onPath:
		b.ShowBranch(b.editor.State().Index.Node(s.node))
	case onHandle:
		b.editor.Collapse(!b.editor.Collapsed[s.node], s.node)
	case onNode:
		if len(b.editor.State().Nodes) > 1 {
			b.editor.SelectNodes(s.node)
		}
	case onFoldArrow:
		b.toggleFolded(b.editor.Lines().At(s.row).Test.ID)
	case onRow, onCell:
		if len(b.editor.State().Tests) > 1 || len(b.editor.SelectedStates().Places) > 1 && s.part == onRow {
			b.selectLine(s.row)
		}
		if s.part == onCell {
			b.cursor = s.column
			b.actOnCell(s.row, s.column)
		}
	}
}

func (b *Board) actOnCell(row, column int) {
	line := b.editor.Lines().At(row)
	if line.IsHeading() {
		b.toggleFolded(line.Test.ID)
		return
	}
	if b.isPlain {
		b.offerClasses(row, column)
		return
	}
	node := b.layout.Columns[column].Node
	switch {
	case b.editor.Collapsed[node.ID]:
		b.editor.Collapse(false, node.ID)
	case b.takesMarks(node.ID):
		b.host.Do(b.editor.Toggle(line, node.ID))
	default:
		b.host.ShowHint(outputHint)
	}
}

// DoubleTapped implements [fyne.DoubleTappable].
func (b *Board) DoubleTapped(event *fyne.PointEvent) {
	// Quick clicks on two different things arrive as a double tap too.
	p := kit.PointOf(event.Position)
	if !b.presses[0].Around(dragThreshold).Contains(p) || kit.Held(extendModifiers) {
		return
	}
	switch s := b.spotAt(p); {
	case s.isEdge():
		b.fitColumn(s)
	case s.part == onNode || s.part == onRow && b.areas.gutter.Contains(p):
		b.Rename()
	}
}

// TappedSecondary implements [fyne.SecondaryTappable].
func (b *Board) TappedSecondary(event *fyne.PointEvent) {
	widget.ShowPopUpMenuAtPosition(b.host.ContextMenu(), b.host.Canvas(), event.AbsolutePosition)
}

// Scrolled implements [fyne.Scrollable].
func (b *Board) Scrolled(event *fyne.ScrollEvent) {
	p := kit.PointOf(event.Position)
	by := paint.Point{X: -event.Scrolled.DX * kit.WheelSpeed, Y: -event.Scrolled.DY * kit.WheelSpeed}
	if kit.Held(fyne.KeyModifierShortcutDefault) {
		b.zoomAround(cmp.Compare(0, by.Y), p)
		return
	}
	hasNoHeight := !b.verticalScroller(p).CanScroll() && !b.areas.grid.Contains(p)
	if kit.Held(fyne.KeyModifierShift) || hasNoHeight || b.areas.minimap.Contains(p) {
		by = paint.Point{X: by.X + by.Y}
	}
	b.pan(p, by)
}

// verticalScroller returns what scrolls vertically at a point: the tree or the tests.
func (b *Board) verticalScroller(p paint.Point) *kit.Scroller {
	if p.Y < b.areas.grid.Y {
		return &b.scrollTree
	}
	return &b.scrollTests
}

func (b *Board) pan(at, by paint.Point) {
	b.scrollX.By(by.X)
	b.verticalScroller(at).By(by.Y)
	b.forgetHover()
	b.Refresh()
}
