package parts

import (
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/kit"
)

// PaintStatus draws a tick, a cross, a barred square or a dash, so that colour is not the only sign.
// A status that does not count is grey.
func PaintStatus(p paint.Painter, status tree.Status, counts bool, at paint.Point) {
	palette := kit.Palette()
	passed, failed, blocked := palette.Accent, palette.Danger, palette.Heat
	if !counts {
		passed, failed, blocked = palette.Branch, palette.Branch, palette.Branch
	}
	line := func(x0, y0, x1, y1 float32, color paint.Color) {
		p.Line(paint.Point{X: at.X + x0, Y: at.Y + y0}, paint.Point{X: at.X + x1, Y: at.Y + y1}, 2, color)
	}
	switch status {
	case tree.Passed:
		line(-4, 0, -1, 3.5, passed)
		line(-1, 3.5, 4.5, -4, passed)
	case tree.Failed:
		line(-4, -4, 4, 4, failed)
		line(-4, 4, 4, -4, failed)
	case tree.Blocked:
		p.Box(at.Around(5), paint.Shape{Fill: blocked, Radius: 2})
		line(-3, 0, 3, 0, palette.Paper)
	case tree.Skipped:
		line(-4, 0, 4, 0, palette.Faint)
	}
}
