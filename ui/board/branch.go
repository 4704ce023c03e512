package board

import (
	"cmp"
	"slices"

	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/kit"
)

// pathHeight is that of the strip above a branch, with the path from the root to it.
const pathHeight = 28

// Branch returns the node that is shown alone with all that is under it, or nil for the whole tree.
func (b *Board) Branch() *tree.Node {
	if b.branch == 0 {
		return nil
	}
	return b.editor.State().Index.Node(b.branch)
}

// top returns the highest node that is shown.
func (b *Board) top() *tree.Node { return cmp.Or(b.Branch(), b.editor.State().Doc.Root) }

// nodeOrTop returns the node that keys act on.
func (b *Board) nodeOrTop() *tree.Node { return cmp.Or(b.editor.Node(), b.top()) }

func (b *Board) isInBranch(id tree.NodeID) bool {
	return b.branch == 0 || b.editor.State().Index.IsWithin(id, b.branch)
}

// CanShowAlone reports whether a node, which may be nil, is the top of a branch other than the one in view.
func (b *Board) CanShowAlone(node *tree.Node) bool {
	return node != nil && len(node.Children) > 0 && node != b.top()
}

// ShowBranch shows a node alone with all that is under it. The root brings back the whole tree.
func (b *Board) ShowBranch(node *tree.Node) {
	b.FinishNaming()
	state := b.editor.State()
	if state.Index.Node(node.ID) == nil { // it was new, and got no name
		return
	}
	if b.editor.Collapsed[node.ID] {
		b.editor.Collapse(false, node.ID)
	}
	isOutside := func(id tree.NodeID) bool { return !state.Index.IsWithin(id, node.ID) }
	if slices.ContainsFunc(state.Nodes, isOutside) {
		b.editor.SelectNodes(node.ID)
	}
	b.setBranch(node.ID)
	b.Refresh()
	b.OnRearranged()
}

func (b *Board) setBranch(id tree.NodeID) {
	b.branch = id
	if id == b.editor.State().Doc.Root.ID {
		b.branch = 0
	}
	b.cursor = 0
	b.gesture = gesture{}
	b.scrollX.Offset = 0
	b.scrollTree.Offset = 0
	b.layOut()
	b.layOutPlain()
	b.fitting.startOver()
}

// leaveBranchIfNeeded shows the whole tree when the branch is gone or hidden, or a node outside it is selected.
func (b *Board) leaveBranchIfNeeded() {
	isOutside := func(id tree.NodeID) bool { return !b.isInBranch(id) }
	if b.branch != 0 && (b.Branch() == nil || slices.ContainsFunc(b.editor.State().Nodes, isOutside)) {
		b.setBranch(0)
	}
}

// pathStep is a name in the path to the branch.
type pathStep struct {
	node *tree.Node
	area paint.Rect
}

const pathPadding, pathSeparator = 6, 12

// path returns the steps from the root to the branch. Their names are cut as far as the room demands.
func (b *Board) path() []pathStep {
	var steps []pathStep
	for node := b.Branch(); node != nil; node = b.editor.State().Index.Parent(node.ID) {
		steps = append(steps, pathStep{node: node})
	}
	slices.Reverse(steps)
	left := float32(pathPadding)
	for i := range steps {
		share := (b.areas.path.W-left)/float32(len(steps)-i) - pathSeparator
		width := kit.Measure(b.stepName(steps[i].node), b.stepFont(steps[i].node)) + 2*pathPadding + 1
		steps[i].area = paint.Rect{X: left, Y: 3, W: min(width, share), H: pathHeight - 6}
		left = steps[i].area.Right() + pathSeparator
	}
	return steps
}

func (b *Board) stepName(node *tree.Node) string {
	if node == b.editor.State().Doc.Root {
		return "Whole tree"
	}
	return node.Name
}

func (b *Board) stepFont(node *tree.Node) paint.Font {
	return paint.Font{Size: kit.Body.Size, Bold: node.ID == b.branch}
}

func (b *Board) pathSpotAt(p paint.Point) spot {
	for _, step := range b.path() {
		if step.area.Contains(p) && step.node.ID != b.branch {
			return spot{part: onPath, node: step.node.ID}
		}
	}
	return spot{}
}

func (b *Board) paintPath(p paint.Painter) {
	if b.branch == 0 {
		return
	}
	p.Box(b.areas.path, paint.Shape{Fill: kit.Palette().Panel})
	for _, step := range b.path() {
		y := step.area.Center().Y
		label := kit.Ink(b.stepFont(step.node))
		if step.node.ID != b.branch {
			label.Color = kit.Palette().Accent
		}
		if b.hover == (spot{part: onPath, node: step.node.ID}) {
			p.Box(step.area, paint.Shape{Fill: kit.Tint(), Radius: 4})
		}
		at := paint.Point{X: step.area.X + pathPadding, Y: y}
		kit.FitText(p, b.stepName(step.node), at, step.area.W-2*pathPadding, label)
		if step.node.ID != b.branch {
			separator := paint.Label{Font: kit.Body, Color: kit.Palette().Faint, Align: paint.Center}
			p.Text("›", paint.Point{X: step.area.Right() + pathSeparator/2, Y: y}, separator)
		}
	}
}
