// Package diagram places the nodes of a tree and the columns of its combination table, and
// draws both in the notation of the classification tree method.
package diagram

import (
	"sort"
	"strings"

	"espalier/draw/paint"
	"espalier/tree"
)

// Sizes at a zoom of 1.
const (
	fontSize      = 13
	captionSize   = 10.5
	lineHeight    = 16
	captionHeight = 13
	levelGap      = 20
	siblingGap    = 4
	branchGap     = 10 // between classifications, on top of siblingGap
	// Margin lies around the tree.
	Margin = 12

	widestClass, widestBox = 96, 170
	narrowestClass         = 26
	narrowestCaptioned     = 42
	narrowestBadInput      = 52
	narrowestWithBoth      = 88 // "bad input" and a figure
	maxLines               = 3
)

// Box is a node that is shown.
type Box struct {
	paint.Rect
	Node  *tree.Node
	Lines []string
	Depth int
	// Collapsed says that the node has children, which are hidden.
	Collapsed bool

	children    []int
	left, width float32 // of the whole branch
}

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

	boxOf   map[tree.NodeID]int
	levels  []level
	measure paint.Measure
}

type level struct{ top, height float32 }

// Typesetter lays out trees, and remembers how it has wrapped each name.
type Typesetter struct {
	Measure paint.Measure
	// WholeNames wraps a long name over as many lines as it needs, instead of cutting it short.
	WholeNames bool
	names      map[nameKey]wrappedName
}

type nameKey struct {
	name  string
	font  paint.Font
	width float32
}

type wrappedName struct {
	lines []string
	width float32
}

// Options says how to lay out a tree.
type Options struct {
	Collapsed map[tree.NodeID]bool
	// Captions leaves room for a figure under every class.
	Captions bool
}

func fontOf(node *tree.Node) paint.Font {
	return paint.Font{Size: fontSize, Bold: node.Kind == tree.Composition}
}

func (ts *Typesetter) nameOf(node *tree.Node) wrappedName {
	key := nameKey{node.Name, fontOf(node), widestBox}
	if node.Kind == tree.Class {
		key.width = widestClass
	}
	if name, ok := ts.names[key]; ok {
		return name
	}
	if ts.names == nil {
		ts.names = map[nameKey]wrappedName{}
	}
	name := ts.wrap(key)
	ts.names[key] = name
	return name
}

func (ts *Typesetter) wrap(key nameKey) wrappedName {
	const longWord = 1.4 // how much wider a name may be to keep a word whole
	room := key.width
	for word := range strings.FieldsSeq(key.name) {
		if width := ts.Measure(word, key.font); width <= longWord*widestClass {
			room = max(room, width)
		}
	}
	lines := maxLines
	if ts.WholeNames {
		lines = len(key.name)
	}
	name := wrappedName{lines: ts.Measure.Wrap(key.name, key.font, room, lines)}
	for _, line := range name.lines {
		name.width = max(name.width, ts.Measure(line, key.font))
	}
	return name
}

// LayOut gives every leaf a horizontal range of its own, and centres each parent over its children.
func (ts *Typesetter) LayOut(root *tree.Node, options Options) *Tree {
	t := &Tree{measure: ts.Measure, boxOf: map[tree.NodeID]int{}}
	t.add(ts, root, 0, options)
	top := float32(Margin)
	for i := range t.levels {
		t.levels[i].top = top
		top += t.levels[i].height + levelGap
	}
	t.Size = paint.Point{X: t.Boxes[0].width + 2*Margin, Y: top - levelGap + Margin}
	t.place(0, Margin)
	return t
}

// newBox returns a box that is large enough for a node's name and caption, but not yet placed.
func (ts *Typesetter) newBox(node *tree.Node, depth int, options Options) Box {
	const boxPaddingX, boxPaddingY = 18, 10
	const classPaddingX, classPaddingY = 8, 4 // less, because a class has no border
	name := ts.nameOf(node)
	textHeight := float32(len(name.lines)) * lineHeight
	box := Box{Node: node, Lines: name.lines, Depth: depth}
	box.Collapsed = len(node.Children) > 0 && options.Collapsed[node.ID]
	if node.Kind != tree.Class {
		box.W = name.width + boxPaddingX
		box.H = textHeight + boxPaddingY
		return box
	}
	box.W = max(name.width+classPaddingX, minClassWidth(node, options))
	box.H = textHeight + classPaddingY
	if options.Captions || node.Invalid {
		box.H += captionHeight
	}
	return box
}

func minClassWidth(class *tree.Node, options Options) float32 {
	switch {
	case options.Captions && class.Invalid:
		return narrowestWithBoth
	case class.Invalid:
		return narrowestBadInput
	case options.Captions:
		return narrowestCaptioned
	default:
		return narrowestClass
	}
}

func (t *Tree) add(ts *Typesetter, node *tree.Node, depth int, options Options) int {
	box := ts.newBox(node, depth, options)
	if depth == len(t.levels) {
		t.levels = append(t.levels, level{})
	}
	t.levels[depth].height = max(t.levels[depth].height, box.H)
	at := len(t.Boxes)
	t.Boxes = append(t.Boxes, box)
	t.boxOf[node.ID] = at
	if !box.Collapsed {
		for _, child := range node.Children {
			box.children = append(box.children, t.add(ts, child, depth+1, options))
		}
	}
	box.width = max(box.W, t.childrenWidth(box))
	t.Boxes[at] = box
	return at
}

func gapUnder(node *tree.Node) float32 {
	if node.Kind == tree.Classification {
		return siblingGap
	}
	return siblingGap + branchGap
}

func (t *Tree) childrenWidth(box Box) float32 {
	width := -gapUnder(box.Node)
	for _, child := range box.children {
		width += t.Boxes[child].width + gapUnder(box.Node)
	}
	return width
}

func (t *Tree) place(at int, left float32) {
	box := &t.Boxes[at]
	box.left = left
	box.Y = t.levels[box.Depth].top
	center := left + box.width/2
	next := center - t.childrenWidth(*box)/2
	for _, child := range box.children {
		t.place(child, next)
		next += t.Boxes[child].width + gapUnder(box.Node)
	}
	if first, last, ok := t.childCenters(box); ok {
		center = (first + last) / 2
	}
	box.X = min(max(center-box.W/2, left), left+box.width-box.W)
	if box.Collapsed || box.Node.IsLeaf() {
		t.Columns = append(t.Columns, Column{box.Center().X, box.Node, at})
	}
}

// childCenters returns the centres of the first and the last child of a box.
func (t *Tree) childCenters(box *Box) (first, last float32, ok bool) {
	if len(box.children) == 0 {
		return 0, 0, false
	}
	return t.Boxes[box.children[0]].Center().X, t.Boxes[box.children[len(box.children)-1]].Center().X, true
}

// Box returns the box of a node, or nil if the node is hidden.
func (t *Tree) Box(id tree.NodeID) *Box {
	if at, ok := t.boxOf[id]; ok {
		return &t.Boxes[at]
	}
	return nil
}

// Beside returns the next box on the same level, to the right (+1) or left (-1), or nil.
func (t *Tree) Beside(box *Box, direction int) *Box {
	for at := t.boxOf[box.Node.ID] + direction; at >= 0 && at < len(t.Boxes); at += direction {
		if t.Boxes[at].Depth == box.Depth {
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
