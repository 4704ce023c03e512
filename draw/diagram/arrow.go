package diagram

import (
	"math"
	"sort"

	"espalier/draw/paint"
)

// arrow is a transition, drawn as a curve from the edge of one box to that of another.
type arrow struct {
	from, to paint.Rect
	// bend leads from the middle between the boxes to the point that draws the curve to it.
	bend     paint.Point
	standing Standing
	isFocus  bool
}

func plus(a, b paint.Point) paint.Point  { return paint.Point{X: a.X + b.X, Y: a.Y + b.Y} }
func minus(a, b paint.Point) paint.Point { return paint.Point{X: a.X - b.X, Y: a.Y - b.Y} }

func scaled(a paint.Point, by float32) paint.Point { return paint.Point{X: a.X * by, Y: a.Y * by} }

func along(a, b paint.Point, share float32) paint.Point { return plus(a, scaled(minus(b, a), share)) }

func length(a paint.Point) float32 { return float32(math.Hypot(float64(a.X), float64(a.Y))) }

func unit(a paint.Point) paint.Point { return scaled(a, 1/max(length(a), 1e-6)) }

// at returns the point a share of the way from the middle of one box to that of the other.
func (a arrow) at(share float32) paint.Point {
	from, to := a.from.Center(), a.to.Center()
	control := plus(along(from, to, 0.5), a.bend)
	return along(along(from, control, share), along(control, to, share), share)
}

// ends returns the shares of the way at which the curve leaves one box and enters the other.
func (a arrow) ends() (start, end float32) {
	const steps, gap = 1000, 2
	isIn := func(box paint.Rect, step int) bool { return box.Grown(gap).Contains(a.at(float32(step) / steps)) }
	first := sort.Search(steps, func(step int) bool { return !isIn(a.from, step) })
	last := sort.Search(steps, func(step int) bool { return isIn(a.to, step) })
	return float32(first) / steps, float32(last) / steps
}

// paint draws a covered transition thick, and one that cannot be reached in dashes.
func (a arrow) paint(p paint.Painter, palette *paint.Palette) {
	const dash, piece = 4, 14 // lengths of the straight lines that make the curve
	color := a.standing.Color(palette)
	width := float32(1.2)
	if a.standing == Covered {
		width = 2
	}
	if a.isFocus {
		width += 1.4
	}
	if a.isFocus && a.standing == Uncovered {
		color = palette.Ink
	}
	start, end := a.ends()
	distance := length(minus(a.at(end), a.at(start)))
	pieces, step := int(distance/piece)+1, 1
	if a.standing == Unreachable {
		pieces, step = int(distance/dash)|1, 2
	} else if a.bend == (paint.Point{}) {
		pieces = 1
	}
	point := func(i int) paint.Point { return a.at(start + (end-start)*float32(i)/float32(pieces)) }
	for i := 0; i < pieces; i += step {
		p.Line(point(i), point(i+1), width, color)
	}
	paintHead(p, point(pieces-1), point(pieces), width, color)
}

// paintHead draws the head of an arrow that comes from a point.
func paintHead(p paint.Painter, from, tip paint.Point, width float32, color paint.Color) {
	const long, wide = 8, 3.6
	direction := unit(minus(tip, from))
	base := minus(tip, scaled(direction, long))
	side := paint.Point{X: -direction.Y * wide, Y: direction.X * wide}
	p.Line(plus(base, side), tip, max(width, 1.5), color)
	p.Line(minus(base, side), tip, max(width, 1.5), color)
}
