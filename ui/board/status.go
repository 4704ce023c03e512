package board

import (
	"espalier/draw/paint"
	"espalier/tree/runs"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// statusWidth is the room that the gutter gives to statuses, once a test has one.
const statusWidth = 18

// paintStanding draws the status of a test, or else that of its outdated run.
func paintStanding(p paint.Painter, test *runs.Test, at paint.Point) {
	if count := len(test.Outdated); count > 0 {
		parts.PaintStatus(p, test.Outdated[count-1].Status, false, at)
	} else {
		parts.PaintStatus(p, test.Result.Status, true, at)
	}
}

// flagOf returns a word for a test whose runs have to be settled, or nothing.
func flagOf(test *runs.Test) string {
	switch {
	case len(test.Conflict) > 0:
		return "conflict"
	case len(test.Outdated) > 0:
		return "outdated"
	default:
		return ""
	}
}

func paintFlag(p paint.Painter, flag string, r paint.Rect) {
	p.Box(r, paint.Shape{Fill: paint.Faded(kit.Palette().Heat, 0.55), Radius: 4})
	p.Text(flag, r.Center(), paint.Label{Font: kit.Small, Color: kit.Palette().Ink, Align: paint.Center})
}
