package board

import (
	"strings"

	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/kit"
)

// MouseIn implements [desktop.Hoverable].
func (b *Board) MouseIn(event *desktop.MouseEvent) { b.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (b *Board) MouseMoved(event *desktop.MouseEvent) {
	p := kit.PointOf(event.Position)
	s := b.spotAt(p)
	b.setHover(s)
	if b.gesture.kind == idle {
		b.tip.Point(b, event, b.tipAt(s, p))
	}
}

// MouseOut implements [desktop.Hoverable].
func (b *Board) MouseOut() {
	b.tip.Hide()
	b.setHover(spot{})
}

func (b *Board) setHover(s spot) {
	if s.part == onRow || s.part == onFoldArrow || s.part == onMinimap || s.part == onCell && b.isPlain {
		s = spot{} // which looks the same, and saves painting
	}
	if s != b.hover {
		b.hover = s
		b.Refresh()
	}
}

// forgetHover is for when what is under the mouse has moved.
func (b *Board) forgetHover() {
	b.hover = spot{}
	b.tip.Hide()
}

// hoveredNode returns the node under the mouse, or that of the column under it, or zero.
func (b *Board) hoveredNode() tree.NodeID {
	switch s := b.hover; {
	case s.part == onCell && s.column < len(b.layout.Columns):
		return b.layout.Columns[s.column].Node.ID
	case s.part == onNode || s.part == onHandle:
		return s.node
	default:
		return 0
	}
}

// nodeTip has a node's name if that is cut, a class's weights, and the condition of an output's class.
func (b *Board) nodeTip(box *diagram.Box) string {
	var lines []string
	if box.IsCut() {
		lines = append(lines, box.Node.Name)
	}
	if box.Node.Kind == tree.Class && b.takesMarks(box.Node.ID) {
		lines = append(lines, b.weightTip(box.Node)...)
	}
	if box.Node.When != "" {
		lines = append(lines, "When "+box.Node.When)
	}
	return strings.Join(lines, "\n")
}

// weightTip has a class's figure if that is hidden, and says where its weights come from.
func (b *Board) weightTip(class *tree.Node) []string {
	var lines []string
	if b.figures != nil && b.form.hidesFigures {
		figure, _ := b.figures.Of(class)
		lines = append(lines, "Weight by "+string(b.editor.Terms().Weights)+": "+figure)
	}
	if weights := b.editor.Weights(); b.figures != nil || weights.HasEvidence() {
		lines = append(lines, weights.Sources(class.ID))
	}
	return lines
}

// tipAt returns the full text of what is cut short at a point.
func (b *Board) tipAt(s spot, p paint.Point) string {
	switch {
	case s.part == onMinimap:
		return b.minimapTip(p)
	case s.part == onNode:
		return b.nodeTip(b.layout.Box(s.node))
	case s.isEdge():
		return "Drag to resize, or double-click to fit"
	}
	for _, surface := range b.surfaces {
		if tip := surface.TipAt(p); tip != "" {
			return tip
		}
	}
	return ""
}
