// Package diagram places the nodes of a tree and the columns of its combination table, and
// draws both in the notation of the classification tree method.
package diagram

import (
	"sort"

	"espalier/draw/paint"
	"espalier/tree"
)

// Margin lies around the tree. Like all sizes of a layout, it is for a zoom of 1.
const Margin = 12

// Options says how to lay out a tree.
type Options struct {
	Collapsed map[tree.NodeID]bool
	// Captions leaves room for a figure with every class. Without it, a weight shows only as a colour.
	Captions bool
	// IsBranch says that the top node is not the document's root, so that it keeps the look of its kind.
	IsBranch bool
	// CompactHeight asks for the compact layout, and is the height that it may use. The higher, the narrower.
	// Zero gives the wide layout.
	CompactHeight float32
}

// IsCompact reports whether the options ask for the compact layout.
func (o Options) IsCompact() bool { return o.CompactHeight > 0 }

// Box is a node that is shown.
type Box struct {
	paint.Rect
	Node  *tree.Node
	Depth int
	// Collapsed says that the node has children, which are hidden.
	Collapsed bool
	// IsStacked says that the box hangs on a trunk at its left, in a staircase with some of its siblings.
	IsStacked bool

	name        wrappedName
	isOutput    bool // or a class of one
	children    []int
	left, width float32 // of the whole branch
	// port is how far from the left edge the lines up and down meet the box.
	port float32
	// trunk is the x of the line that a stacked box hangs on, and bar the y of the line above the children.
	trunk, bar float32
	// leftmost and rightmost are how far X may slide.
	leftmost, rightmost float32
}

// IsCut reports whether only a part of the name is shown.
func (b *Box) IsCut() bool { return b.name.isCut }

// HasColumn reports whether a line runs from the box down to the table.
func (b *Box) HasColumn() bool { return b.Collapsed || b.Node.IsLeaf() }

// Column is a vertical line of the combination table: a leaf class, or a collapsed branch.
type Column struct {
	X    float32
	Node *tree.Node
	box  int
}

// Tree is a tree laid out top-down, at a zoom of 1.
type Tree struct {
	// Boxes has parents before their children; Columns runs from left to right.
	Boxes   []Box
	Columns []Column
	Size    paint.Point

	options Options
	// boxOf has the place of each node's box, by its ID. It is zero for a hidden node, as for the top one.
	boxOf   []int32
	measure paint.Measure
}

// LayOut places a node with all that is under it. Every leaf gets a column that runs through no other node.
func (ts *Typesetter) LayOut(top *tree.Node, options Options) *Tree {
	count := 0
	var lastID tree.NodeID
	for node := range top.All() {
		count++
		lastID = max(lastID, node.ID)
	}
	t := &Tree{options: options, measure: ts.Measure}
	t.Boxes = make([]Box, 0, count)
	t.boxOf = make([]int32, lastID+1)
	t.Columns = make([]Column, 0, count)
	t.add(ts, Box{Node: top, name: ts.nameOf(top, false), isOutput: top.IsOutput})
	if options.IsCompact() {
		t.placeCompact()
	} else {
		t.placeWide()
	}
	for at := range t.Boxes {
		if box := &t.Boxes[at]; box.HasColumn() {
			t.Columns = append(t.Columns, Column{box.X + box.port, box.Node, at})
		}
	}
	return t
}

func (t *Tree) add(ts *Typesetter, box Box) int {
	node := box.Node
	box.Collapsed = len(node.Children) > 0 && t.options.Collapsed[node.ID]
	at := len(t.Boxes)
	t.Boxes = append(t.Boxes, box)
	t.boxOf[node.ID] = int32(at)
	if !box.Collapsed {
		children := make([]int, len(node.Children))
		for i, child := range node.Children {
			name := ts.nameOf(child, child.Name != "" && child.Name == node.Changes.Start)
			isOutput := box.isOutput || child.IsOutput
			children[i] = t.add(ts, Box{Node: child, Depth: box.Depth + 1, name: name, isOutput: isOutput})
		}
		t.Boxes[at].children = children
	}
	return at
}

// centerOver puts a box over the middle of a range, within its branch, and lets it slide along that range.
func (b *Box) centerOver(first, last float32) {
	xAt := func(center float32) float32 { return min(max(center-b.W/2, b.left), b.left+b.width-b.W) }
	b.port = b.W / 2
	b.X = xAt((first + last) / 2)
	b.leftmost = xAt(first)
	b.rightmost = xAt(last)
}

// joint returns the x at which the line to a box leaves its parent's bar.
func (b *Box) joint() float32 {
	if b.IsStacked {
		return b.trunk
	}
	return b.X + b.port
}

// joints returns where the lines to the first and to the last child leave a box's bar.
func (t *Tree) joints(box *Box) (first, last float32) {
	return t.Boxes[box.children[0]].joint(), t.Boxes[box.children[len(box.children)-1]].joint()
}

// Box returns the box of a node, or nil if the node is hidden.
func (t *Tree) Box(id tree.NodeID) *Box {
	if int(id) < len(t.boxOf) && t.Boxes[t.boxOf[id]].Node.ID == id {
		return &t.Boxes[t.boxOf[id]]
	}
	return nil
}

func (t *Tree) placeOf(box *Box) int { return int(t.boxOf[box.Node.ID]) }

// Beside returns the next box of the same depth, to the right (+1) or left (-1), or nil.
func (t *Tree) Beside(box *Box, direction int) *Box {
	for at := t.placeOf(box) + direction; at >= 0 && at < len(t.Boxes); at += direction {
		if t.Boxes[at].Depth == box.Depth {
			return &t.Boxes[at]
		}
	}
	return nil
}

// Below returns a box's first child, or the next step of its staircase, or nil.
func (t *Tree) Below(box *Box) *Box {
	if at := t.placeOf(box) + 1; at < len(t.Boxes) && t.Boxes[at].Y > box.Y {
		return &t.Boxes[at]
	}
	return nil
}

// Above returns the step before a box in its staircase, or else its parent, or nil.
func (t *Tree) Above(box *Box) *Box {
	at := t.placeOf(box)
	if at > 0 && t.Boxes[at-1].Y < box.Y {
		return &t.Boxes[at-1]
	}
	for ; at >= 0; at-- {
		if t.Boxes[at].Depth < box.Depth {
			return &t.Boxes[at]
		}
	}
	return nil
}

// ColumnsFrom returns the place of the first column at or right of x.
func (t *Tree) ColumnsFrom(x float32) int {
	return sort.Search(len(t.Columns), func(i int) bool { return t.Columns[i].X >= x })
}

// NearestColumn returns the place of the column nearest to x. There must be one.
func (t *Tree) NearestColumn(x float32) int {
	at := min(t.ColumnsFrom(x), len(t.Columns)-1)
	if at > 0 && x-t.Columns[at-1].X < t.Columns[at].X-x {
		return at - 1
	}
	return at
}
