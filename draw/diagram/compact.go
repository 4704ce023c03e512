package diagram

import (
	"sort"

	"espalier/draw/paint"
	"espalier/tree"
)

// In the compact layout, siblings form a staircase: each is one step lower and further right than the one before.
// A name then reaches over the columns that follow, since their lines start below it. A staircase that has used up
// the height ends, and the next one starts at the top, beside it.
const (
	// inset is how far from a box's left edge its trunk or column runs, and stub how far a box is from its trunk.
	inset, stub = 4, 4
	// columnGap lies between a column and the next box.
	columnGap = 8
	// textInset is the room before a name, and captionGap that between a name and its caption.
	textInset, captionGap = 8, 4
	// stepGap lies above and below a box with a border, and barGap above and below a bar.
	stepGap, barGap = 2, 7
	staircaseGap    = 6
	// lowestCompact keeps the classes of a usual classification in one staircase.
	lowestCompact = 360
)

// NarrowestColumn is the least room that a column takes, in any layout.
const NarrowestColumn = inset + columnGap

// CompactHeightFor returns the lowest [Options.CompactHeight] at which a tree fits the width of a room.
// If there is none, it returns the room's height.
func (ts *Typesetter) CompactHeightFor(top *tree.Node, options Options, room paint.Point) float32 {
	options.CompactHeight = max(room.Y, 1)
	t := ts.LayOut(top, options)
	if t.Size.X > room.X || room.Y <= lowestCompact {
		return options.CompactHeight
	}
	heightAt := func(steps int) float32 { return room.Y - float32(steps)*lineHeight }
	isTooWide := func(steps int) bool {
		t.options.CompactHeight = heightAt(steps + 1)
		t.placeCompact()
		return t.Size.X > room.X
	}
	return heightAt(sort.Search(int(room.Y-lowestCompact)/lineHeight, isTooWide))
}

// block is the room that a branch takes.
type block struct {
	size paint.Point
	// advance is how far right of the block's left edge the next step of a staircase starts.
	advance float32
}

func (t *Tree) placeCompact() {
	whole := t.stack(&t.Boxes[0], t.options.CompactHeight-2*Margin)
	t.Size = paint.Point{X: whole.size.X + 2*Margin, Y: whole.size.Y + 2*Margin}
	t.Boxes[0].left, t.Boxes[0].Y = 0, 0
	t.settle(&t.Boxes[0], paint.Point{X: Margin, Y: Margin})
}

// sizeCompact makes a box large enough for its name, and for a caption beside that.
func (t *Tree) sizeCompact(box *Box) {
	const paddingRight, boxPaddingY = 2, 4
	box.W = textInset + box.name.width + paddingRight
	box.H = box.name.height()
	if caption := t.captionWidth(box); caption > 0 {
		box.W += captionGap + caption
	}
	if box.Node.Kind != tree.Class {
		box.W += textInset - paddingRight
		box.H += boxPaddingY
	}
}

// stack arranges a branch within a height, if it can. It places each child relative to the branch's top left corner.
func (t *Tree) stack(box *Box, height float32) block {
	t.sizeCompact(box)
	own := block{size: paint.Point{X: box.W, Y: box.H}, advance: NarrowestColumn}
	if len(box.Node.Children) > 0 {
		own.size.X += 2 * handleRadius
	}
	if len(box.children) > 0 {
		below := t.stackChildren(box, height)
		own.size = paint.Point{X: max(own.size.X, below.size.X), Y: below.size.Y}
		own.advance = below.advance
	}
	box.width = own.size.X
	return own
}

func (t *Tree) stackChildren(box *Box, height float32) block {
	top := box.H + 2*barGap
	blocks := make([]block, len(box.children))
	for i, child := range box.children {
		blocks[i] = t.stack(&t.Boxes[child], height-top)
	}
	room := t.evenHeight(box.children, blocks, height-top)
	var all block
	for first := 0; first < len(blocks); {
		end := first + t.stepsWithin(box.children[first:], blocks[first:], room)
		corner := paint.Point{Y: top}
		if first > 0 {
			corner.X = all.size.X + staircaseGap
		} else if end == len(blocks) { // the only staircase needs no bar
			corner.Y = box.H + gapAbove(&t.Boxes[box.children[0]])
		}
		isStacked := end-first > 1 || len(blocks) == 1
		staircase := t.placeSteps(box.children[first:end], blocks[first:end], corner, isStacked)
		all.size = paint.Point{X: staircase.size.X, Y: max(all.size.Y, staircase.size.Y)}
		all.advance = staircase.advance
		first = end
	}
	return all
}

func gapAbove(box *Box) float32 {
	switch {
	case box.Node.Kind == tree.Class:
		return 0
	case box.Node.IsUse():
		return 3 * stepGap // for its second border
	default:
		return stepGap
	}
}

// evenHeight returns the lowest height at which some siblings need no more staircases than at the highest.
// So the last of them does not stand alone.
func (t *Tree) evenHeight(siblings []int, blocks []block, highest float32) float32 {
	staircases := func(height float32) int {
		count := 0
		for first := 0; first < len(blocks); first += t.stepsWithin(siblings[first:], blocks[first:], height) {
			count++
		}
		return count
	}
	fewest := staircases(highest)
	if fewest == 1 {
		return highest
	}
	lowest := sort.Search(int(highest), func(height int) bool { return staircases(float32(height)) == fewest })
	return min(float32(lowest), highest)
}

// stepsWithin returns how many of some siblings fit into one staircase, at least one.
func (t *Tree) stepsWithin(siblings []int, blocks []block, height float32) int {
	used := blocks[0].size.Y
	for i := 1; i < len(blocks); i++ {
		used += gapAbove(&t.Boxes[siblings[i]]) + blocks[i].size.Y
		if used > height {
			return i
		}
	}
	return len(blocks)
}

// placeSteps makes a staircase of siblings. It returns the room from their parent's corner to the staircase's end.
func (t *Tree) placeSteps(siblings []int, blocks []block, corner paint.Point, isStacked bool) block {
	all := block{size: corner, advance: corner.X}
	if isStacked {
		all.advance += inset + stub
	}
	for i, at := range siblings {
		box := &t.Boxes[at]
		if i > 0 {
			all.size.Y += gapAbove(box)
		}
		box.IsStacked = isStacked
		box.trunk = corner.X + inset
		box.left = all.advance
		box.Y = all.size.Y
		all.size.X = max(all.size.X, box.left+blocks[i].size.X)
		all.size.Y += blocks[i].size.Y
		all.advance += blocks[i].advance
	}
	return all
}

// settle turns places that are relative to the parent's corner into those of the tree.
func (t *Tree) settle(box *Box, corner paint.Point) {
	box.left += corner.X
	box.trunk += corner.X
	box.Y += corner.Y
	box.X, box.leftmost, box.rightmost = box.left, box.left, box.left
	box.port = inset
	box.bar = box.Bottom()
	if len(box.children) == 0 {
		return
	}
	for _, child := range box.children {
		t.settle(&t.Boxes[child], paint.Point{X: box.left, Y: box.Y})
	}
	if first, last := t.joints(box); last > first {
		box.bar += barGap
		box.centerOver(first, last)
	}
}
