package diagram

import "espalier/tree"

const (
	levelGap   = 20
	siblingGap = 4
	branchGap  = 10 // between classifications, on top of siblingGap
	// figureWidth is the room for a weight.
	figureWidth = 34
)

// placeWide puts each depth on one level, gives every leaf a horizontal range of its own, and centres
// each parent over its children.
func (t *Tree) placeWide() {
	var heights []float32 // of the levels
	for at := range t.Boxes {
		box := &t.Boxes[at]
		t.sizeWide(box)
		if box.Depth == len(heights) {
			heights = append(heights, 0)
		}
		heights[box.Depth] = max(heights[box.Depth], box.H)
	}
	tops := []float32{Margin}
	for depth, height := range heights {
		tops = append(tops, tops[depth]+height+levelGap)
	}
	for at := len(t.Boxes) - 1; at >= 0; at-- { // children first
		const barHeight = 0.4 * levelGap // above the children, which leaves room for the parent's handle
		box := &t.Boxes[at]
		box.width = max(box.W, t.childrenWidth(box))
		box.Y = tops[box.Depth]
		box.bar = tops[box.Depth+1] - barHeight
	}
	t.Size.X = t.Boxes[0].width + 2*Margin
	t.Size.Y = tops[len(heights)] - levelGap + Margin
	t.spread(&t.Boxes[0], Margin)
}

// sizeWide makes a box large enough for its name, and for a caption under that.
func (t *Tree) sizeWide(box *Box) {
	const boxPaddingX, boxPaddingY = 18, 10
	const classPaddingX, classPaddingY = 8, 4 // less, because a class has no border
	const narrowestClass = 26
	caption := t.captionWidth(box)
	box.W = max(box.name.width, caption)
	box.H = box.name.height()
	if caption > 0 {
		box.H += captionHeight
	}
	if box.Node.Kind == tree.Class {
		box.W = max(box.W+classPaddingX, narrowestClass)
		box.H += classPaddingY
	} else {
		box.W += boxPaddingX
		box.H += boxPaddingY
	}
}

// captionWidth is the room that the note and the figure of a box need.
func (t *Tree) captionWidth(box *Box) float32 {
	if t.options.Captions && box.Node.Kind == tree.Class && !box.isOutput {
		return box.name.noteWidth + figureWidth
	}
	return box.name.noteWidth
}

func gapUnder(node *tree.Node) float32 {
	if node.Kind == tree.Classification {
		return siblingGap
	}
	return siblingGap + branchGap
}

func (t *Tree) childrenWidth(box *Box) float32 {
	width := -gapUnder(box.Node)
	for _, child := range box.children {
		width += t.Boxes[child].width + gapUnder(box.Node)
	}
	return width
}

func (t *Tree) spread(box *Box, left float32) {
	box.left = left
	center := left + box.width/2
	if len(box.children) == 0 {
		box.centerOver(center, center)
		return
	}
	next := center - t.childrenWidth(box)/2
	for _, child := range box.children {
		t.spread(&t.Boxes[child], next)
		next += t.Boxes[child].width + gapUnder(box.Node)
	}
	box.centerOver(t.joints(box))
}
