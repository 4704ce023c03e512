package kit

import "espalier/draw/paint"

// ScrollerWidth is the thickness of the strip in which a scroll bar can be grabbed.
const ScrollerWidth = 11

// Scroller is the scroll position along one axis, with its bar.
type Scroller struct {
	Offset     float32
	Horizontal bool

	content float32
	area    paint.Rect
}

// Fit says how long the content is, and in which area it shows.
func (s *Scroller) Fit(content float32, area paint.Rect) {
	s.content = content
	s.area = area
	s.By(0)
}

func (s *Scroller) length() float32 {
	if s.Horizontal {
		return s.area.W
	}
	return s.area.H
}

// CanScroll reports whether some of the content is out of view.
func (s *Scroller) CanScroll() bool { return s.content > s.length()+1 }

// By scrolls as far as it can.
func (s *Scroller) By(distance float32) {
	s.Offset = max(0, min(s.Offset+distance, s.content-s.length()))
}

// Reveal scrolls just enough to bring a range of the content into view.
func (s *Scroller) Reveal(start, end float32) {
	s.By(min(max(s.Offset, end-s.length()), start) - s.Offset)
}

func (s *Scroller) thumbLength() float32 {
	const shortest = 28 // a shorter thumb is hard to grab
	return max(shortest, s.length()*s.length()/s.content)
}

func (s *Scroller) track() paint.Rect {
	if s.Horizontal {
		return paint.Rect{X: s.area.X, Y: s.area.Bottom() - ScrollerWidth, W: s.area.W, H: ScrollerWidth}
	}
	return paint.Rect{X: s.area.Right() - ScrollerWidth, Y: s.area.Y, W: ScrollerWidth, H: s.area.H}
}

func (s *Scroller) thumb() paint.Rect {
	thumb := s.track()
	start := s.Offset / s.ratio()
	if s.Horizontal {
		thumb.X += start
		thumb.W = s.thumbLength()
	} else {
		thumb.Y += start
		thumb.H = s.thumbLength()
	}
	return thumb
}

// ratio is how far the content moves when the thumb moves by one.
func (s *Scroller) ratio() float32 {
	return (s.content - s.length()) / max(1, s.length()-s.thumbLength())
}

// Grab reports whether a point lies on the bar. If it lies beside the thumb, the thumb jumps there.
func (s *Scroller) Grab(p paint.Point) bool {
	if !s.CanScroll() || !s.track().Contains(p) {
		return false
	}
	if thumb := s.thumb(); !thumb.Contains(p) {
		s.Drag(paint.Point{X: p.X - thumb.Center().X, Y: p.Y - thumb.Center().Y})
	}
	return true
}

// Drag moves the thumb.
func (s *Scroller) Drag(by paint.Point) {
	if s.Horizontal {
		by.Y = by.X
	}
	s.By(by.Y * s.ratio())
}

// Paint draws the bar, if there is anything to scroll.
func (s *Scroller) Paint(p paint.Painter) {
	if s.CanScroll() {
		p.Box(s.thumb().Grown(-2), paint.Shape{Fill: paint.Faded(Palette().Faint, 0.55), Radius: ScrollerWidth})
	}
}
