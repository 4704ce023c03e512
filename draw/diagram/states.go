package diagram

import (
	"math"

	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
)

// Standing is what is known of a change from one class to another.
type Standing uint8

// The standings.
const (
	Forbidden Standing = iota
	Uncovered
	Covered
	Unreachable
)

// Color tells the standings apart. The lines and signs for them differ too.
func (s Standing) Color(palette *paint.Palette) paint.Color {
	switch s {
	case Covered:
		return palette.Accent
	case Unreachable:
		return palette.Danger
	default:
		return palette.Branch
	}
}

// StateDiagram shows the classes of a classification, with an arrow for each transition.
type StateDiagram struct {
	Classification *tree.Node
	StandingOf     func(tree.Transition) Standing
	// IsUnreachable says that no sequence gets to a class.
	IsUnreachable func(class tree.NodeID) bool
	// Focus is drawn stronger. Where there are too many classes for a ring, only its From and the
	// neighbours of that are drawn.
	Focus   tree.Transition
	Palette *paint.Palette
	Measure paint.Measure
}

const (
	// mostInRing is how many classes are drawn all together.
	mostInRing  = 12
	stateHeight = 26
	// startLength is the room for the dot and the arrow that mark the start.
	startLength = 26
)

var stateFont = paint.Font{Size: 12}

// stateBox is a class where it is drawn.
type stateBox struct {
	paint.Rect
	class *tree.Node
	name  string
	// outward is a unit vector to the side that has no arrows.
	outward paint.Point
}

// Paint draws the diagram into an area.
func (d StateDiagram) Paint(p paint.Painter, area paint.Rect) {
	if len(d.Classification.Children) <= mostInRing {
		d.paintRing(p, area)
	} else {
		d.paintNeighbours(p, area)
	}
}

func (d StateDiagram) boxAt(class *tree.Node, center paint.Point, widest float32) stateBox {
	const padding, narrowest = 9, 44
	name := d.Measure.Shorten(class.Name, stateFont, widest-2*padding)
	width := max(d.Measure(name, stateFont)+2*padding, narrowest)
	r := paint.Rect{X: center.X - width/2, Y: center.Y - stateHeight/2, W: width, H: stateHeight}
	return stateBox{Rect: r, class: class, name: name}
}

// ring places the classes clockwise on an ellipse, from its left end or its top.
func (d StateDiagram) ring(area paint.Rect) []stateBox {
	const radiusForEach, smallestRadius = 34, 120 // so that a few classes stay together
	classes := d.Classification.Children
	count := float32(len(classes))
	widest := min(130, area.W/(1.6+count/4))
	room := max(smallestRadius, radiusForEach*count)
	radius := paint.Point{
		X: min(1.15*room, (area.W-widest)/2),
		Y: min(room, area.H/2-stateHeight/2-startLength-2),
	}
	first := -math.Pi / 2
	if len(classes) <= 2 {
		first = math.Pi
	}
	direction := func(i int) (sin, cos float64) { return math.Sincos(first + 2*math.Pi*float64(i)/float64(count)) }
	center := func(i int) paint.Point {
		sin, cos := direction(i)
		return plus(area.Center(), paint.Point{X: radius.X * float32(cos), Y: radius.Y * float32(sin)})
	}
	var boxes []stateBox
	for i, class := range classes {
		sin, cos := direction(i)
		width := widest
		for _, neighbour := range []int{i - 1, i + 1} {
			const gap = 16 // for the arrow between them
			if apart := minus(center(neighbour), center(i)); max(apart.Y, -apart.Y) < stateHeight {
				width = min(width, max(apart.X, -apart.X)-gap)
			}
		}
		box := d.boxAt(class, center(i), width)
		box.outward = paint.Point{Y: -1}
		if sin > 0.01 {
			box.outward.Y = 1
		}
		if len(classes) > 8 && math.Abs(cos) > 0.6 { // where the next box is too near above or below
			box.outward = unit(paint.Point{X: float32(cos) / 2, Y: box.outward.Y})
		}
		boxes = append(boxes, box)
	}
	return boxes
}

func (d StateDiagram) paintRing(p paint.Painter, area paint.Rect) {
	const inward = 0.5 // how far a curve is drawn to the middle, so that it passes inside the boxes between its ends
	boxes := d.ring(area)
	var arrows []arrow
	for i, from := range boxes {
		for j, to := range boxes {
			a, exists := d.arrowBetween(from, to)
			if !exists {
				continue
			}
			if apart := max(i-j, j-i); len(boxes) > 5 && apart > 1 && apart < len(boxes)-1 {
				middle := along(from.Center(), to.Center(), 0.5)
				a.bend = plus(a.bend, minus(along(middle, area.Center(), inward), middle))
			}
			arrows = append(arrows, a)
		}
	}
	d.paintArrows(p, arrows)
	for _, box := range boxes {
		d.paintState(p, box)
	}
}

// arrowBetween returns the arrow of a transition. It bends aside if there is one in the other direction too.
func (d StateDiagram) arrowBetween(from, to stateBox) (a arrow, exists bool) {
	const aside = 16
	transition := tree.Transition{From: from.class.ID, To: to.class.ID}
	a = arrow{from: from.Rect, to: to.Rect, standing: d.StandingOf(transition), isFocus: transition == d.Focus}
	if d.StandingOf(tree.Transition{From: transition.To, To: transition.From}) != Forbidden {
		direction := unit(minus(to.Center(), from.Center()))
		a.bend = paint.Point{X: aside * direction.Y, Y: -aside * direction.X}
	}
	return a, a.standing != Forbidden
}

// paintNeighbours draws one class, with those that lead to it at its left and those that it leads to at its right.
func (d StateDiagram) paintNeighbours(p paint.Painter, area paint.Rect) {
	focus := d.Classification.Children[0]
	for _, class := range d.Classification.Children {
		if class.ID == d.Focus.From {
			focus = class
		}
	}
	widest := area.W / 4
	middle := d.boxAt(focus, area.Center(), widest)
	middle.outward = paint.Point{Y: -1}
	var arrows []arrow
	boxes := []stateBox{middle}
	for _, isBefore := range []bool{true, false} {
		transitionWith := func(class *tree.Node) tree.Transition {
			if isBefore {
				return tree.Transition{From: class.ID, To: focus.ID}
			}
			return tree.Transition{From: focus.ID, To: class.ID}
		}
		column := paint.Rect{X: area.Right() - widest, Y: area.Y, W: widest, H: area.H}
		if isBefore {
			column.X = area.X
		}
		for _, box := range d.paintColumn(p, column, transitionWith) {
			transition := transitionWith(box.class)
			a := arrow{from: middle.Rect, to: box.Rect, standing: d.StandingOf(transition)}
			a.isFocus = transition == d.Focus
			a.to.W = 0 // so that it ends at the near side, and crosses no other box
			if isBefore {
				a.from, a.to = a.to, a.from
				a.from.X = box.Right()
			}
			arrows = append(arrows, a)
			boxes = append(boxes, box)
		}
	}
	d.paintArrows(p, arrows)
	for _, box := range boxes {
		d.paintState(p, box)
	}
}

// paintColumn places as many of the classes with a transition as fit an area, and says how many more there are.
func (d StateDiagram) paintColumn(
	p paint.Painter, area paint.Rect, transitionWith func(*tree.Node) tree.Transition,
) []stateBox {
	const step = stateHeight + 8
	var classes []*tree.Node
	focus := 0
	for _, class := range d.Classification.Children {
		if transition := transitionWith(class); d.StandingOf(transition) != Forbidden {
			if transition == d.Focus {
				focus = len(classes)
			}
			classes = append(classes, class)
		}
	}
	all := len(classes)
	lines := min(all, max(int(area.H/step), 2))
	at := paint.Point{X: area.Center().X, Y: area.Center().Y - step*float32(lines-1)/2}
	if lines < all {
		first := max(0, focus-lines+2)
		classes = classes[first : first+lines-1]
		label := paint.Label{Font: stateFont, Color: d.Palette.Faint, Align: paint.Center}
		last := paint.Point{X: at.X, Y: at.Y + step*float32(lines-1)}
		p.Text("and "+wording.Number(all-len(classes))+" more", last, label)
	}
	var boxes []stateBox
	for _, class := range classes {
		box := d.boxAt(class, at, area.W)
		box.X, box.W = area.X, area.W
		boxes = append(boxes, box)
		at.Y += step
	}
	return boxes
}

func (d StateDiagram) paintState(p paint.Painter, box stateBox) {
	palette := d.Palette
	shape := paint.Shape{Fill: palette.Panel, Stroke: palette.Branch, Width: 1, Radius: 9}
	label := paint.Label{Font: stateFont, Color: palette.Ink, Align: paint.Center}
	if d.IsUnreachable(box.class.ID) {
		shape.Stroke, label.Color = palette.Danger, palette.Danger
		label.Italic = true
	}
	if box.class.ID == d.Focus.From {
		shape.Width = 2
	}
	if box.class == d.Classification.Start() && box.outward != (paint.Point{}) {
		const dotRadius = 4
		edge := plus(box.Center(), scaled(box.outward, stateHeight/2/max(box.outward.Y, -box.outward.Y)))
		dot := plus(edge, scaled(box.outward, startLength-dotRadius))
		p.Line(dot, edge, 1.2, palette.Ink)
		paintHead(p, dot, edge, 1.2, palette.Ink)
		p.Box(dot.Around(dotRadius), paint.Shape{Fill: palette.Ink, Radius: dotRadius})
	}
	p.Box(box.Rect, shape)
	p.Text(box.name, box.Center(), label)
}

// paintArrows draws the focus last, so that no other arrow hides it.
func (d StateDiagram) paintArrows(p paint.Painter, arrows []arrow) {
	for _, isFocus := range []bool{false, true} {
		for _, a := range arrows {
			if a.isFocus == isFocus {
				a.paint(p, d.Palette)
			}
		}
	}
}
