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
	mostLines              = 3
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
	left, width float32 // of all that lies under it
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

// Typesetter lays out trees, and remembers how it has set each name.
type Typesetter struct {
	Measure paint.Measure
	// WholeNames wraps a long name over as many lines as it needs, instead of cutting it short.
	WholeNames bool
	names      map[nameStyle]setName
}

type nameStyle struct {
	name  string
	font  paint.Font
	width float32
}

type setName struct {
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

func (ts *Typesetter) set(node *tree.Node) setName {
	style := nameStyle{node.Name, fontOf(node), widestBox}
	if node.Kind == tree.Class {
		style.width = widestClass
	}
	name, ok := ts.names[style]
	if !ok {
		const longWord = 1.4 // how much wider a name may be to keep a word whole
		for word := range strings.FieldsSeq(node.Name) {
			if width := ts.Measure(word, style.font); width > style.width && width <= longWord*widestClass {
				name.width = max(name.width, width)
			}
		}
		lines := mostLines
		if ts.WholeNames {
			lines = len(node.Name)
		}
		name.lines = ts.Measure.Wrap(node.Name, style.font, max(style.width, name.width), lines)
		name.width = 0
		for _, line := range name.lines {
			name.width = max(name.width, ts.Measure(line, style.font))
		}
		if ts.names == nil {
			ts.names = map[nameStyle]setName{}
		}
		ts.names[style] = name
	}
	return name
}

// LayOut gives every leaf a stretch of its own, and centres each parent over its children.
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

func (t *Tree) add(ts *Typesetter, node *tree.Node, depth int, options Options) int {
	name := ts.set(node)
	box := Box{Node: node, Lines: name.lines, Depth: depth, Collapsed: len(node.Children) > 0 && options.Collapsed[node.ID]}
	box.W = name.width + 18
	box.H = float32(len(name.lines))*lineHeight + 10
	if node.Kind == tree.Class {
		box.W = max(name.width+8, narrowestClass)
		box.H -= 6
		if options.Captions || node.Invalid {
			box.W = max(box.W, narrowestCaptioned)
			box.H += captionHeight
		}
		if node.Invalid {
			box.W = max(box.W, narrowestBadInput)
		}
		if options.Captions && node.Invalid {
			box.W = max(box.W, narrowestWithBoth)
		}
	}
	if depth == len(t.levels) {
		t.levels = append(t.levels, level{})
	}
	t.levels[depth].height = max(t.levels[depth].height, box.H)
	at := len(t.Boxes)
	t.Boxes = append(t.Boxes, box)
	t.boxOf[node.ID] = at
	for i := 0; i < len(node.Children) && !box.Collapsed; i++ {
		box.children = append(box.children, t.add(ts, node.Children[i], depth+1, options))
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
	box.left, box.Y = left, t.levels[box.Depth].top
	center := left + box.width/2
	next := center - t.childrenWidth(*box)/2
	for _, child := range box.children {
		t.place(child, next)
		next += t.Boxes[child].width + gapUnder(box.Node)
	}
	if first, last, ok := t.reach(box); ok {
		center = (first + last) / 2
	}
	box.X = min(max(center-box.W/2, left), left+box.width-box.W)
	if box.Collapsed || box.Node.IsLeaf() {
		t.Columns = append(t.Columns, Column{box.Center().X, box.Node, at})
	}
}

// reach returns the middles of the first and the last child of a box.
func (t *Tree) reach(box *Box) (first, last float32, ok bool) {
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
