package board

import (
	"espalier/draw/paint"
	"espalier/tree"
	"espalier/ui/kit"
)

// statusWidth is the room that the gutter gives to statuses, once a test has one.
const statusWidth = 18

// paintStatus draws a tick, a cross, a barred square or a dash, so that colour is not the only sign.
func paintStatus(p paint.Painter, status tree.Status, at paint.Point) {
	palette := kit.Palette()
	line := func(x0, y0, x1, y1 float32, color paint.Color) {
		p.Line(paint.Point{X: at.X + x0, Y: at.Y + y0}, paint.Point{X: at.X + x1, Y: at.Y + y1}, 2, color)
	}
	switch status {
	case tree.Passed:
		line(-4, 0, -1, 3.5, palette.Accent)
		line(-1, 3.5, 4.5, -4, palette.Accent)
	case tree.Failed:
		line(-4, -4, 4, 4, palette.Danger)
		line(-4, 4, 4, -4, palette.Danger)
	case tree.Blocked:
		p.Box(at.Around(5), paint.Shape{Fill: palette.Heat, Radius: 2})
		line(-3, 0, 3, 0, palette.Paper)
	case tree.Skipped:
		line(-4, 0, 4, 0, palette.Faint)
	}
}
