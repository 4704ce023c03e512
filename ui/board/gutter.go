package board

import (
	"espalier/analysis"
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// The gutter's columns, from the left: any arrow to fold, a pin, the ID, any name, any status, and coverage or a flag.
const (
	arrowWidth, pinWidth, idWidth = 11, 19, 43
	coverageWidth                 = 60

	narrowGutter, wideGutter = 128, 250 // without names of tests, and with the longest that are shown unasked
	nameGap                  = 10
)

// gutter is what decides the width of the gutter.
type gutter struct {
	// arrows, names and status are the room that those need, and chosen is the width that the user has set, if any.
	arrows, names, status, chosen float32
}

func (g gutter) idLeft() float32    { return g.arrows + pinWidth }
func (g gutter) nameLeft() float32  { return g.idLeft() + idWidth }
func (g gutter) narrowest() float32 { return g.arrows + narrowGutter + g.status }

func (b *Board) gutterWidth() float32 {
	const namesShare, largestShare = 0.06, 0.6 // of the board
	const narrowestNames = 70
	if !b.hasTable() {
		return 0
	}
	narrowest := b.gutter.narrowest()
	if b.gutter.chosen == 0 && b.isPlain {
		return narrowest + b.gutter.names
	}
	if b.gutter.chosen == 0 { // the tree needs the room more
		return narrowest + min(b.gutter.names, float32(int(max(namesShare*b.Size().Width, narrowestNames))))
	}
	return max(narrowest, min(b.gutter.chosen, float32(int(largestShare*b.Size().Width))))
}

// measureGutter makes room for the names of the first tests that have one, and for statuses and arrows.
func (b *Board) measureGutter() {
	const sampled = 50 // measuring every name would slow down each edit of a large suite
	b.gutter.names = b.namesWidth(sampled, wideGutter-narrowGutter)
	b.gutter.arrows, b.gutter.status = 0, 0
	if b.editor.HasSequences() {
		b.gutter.arrows = arrowWidth
	}
	if len(b.editor.Round().Runs) > 0 {
		b.gutter.status = statusWidth
	}
}

// namesWidth returns the room for so many names of tests and some instructions of states, each cut to a width.
func (b *Board) namesWidth(count int, widest float32) float32 {
	names := b.firstTextsOfStates(descriptionOf)
	tests := b.editor.Tests()
	for i := 0; i < len(tests) && count > 0; i++ {
		if tests[i].Name != "" {
			names = append(names, tests[i].Name)
			count--
		}
	}
	var width float32
	for _, name := range names {
		width = max(width, nameGap+kit.Measure(kit.Measure.Shorten(name, kit.Small, widest), kit.Small))
	}
	return float32(int(width))
}

// fittingGutter returns the width at which no name is cut.
func (b *Board) fittingGutter() float32 {
	return b.gutter.narrowest() + b.namesWidth(len(b.editor.Tests()), b.areas.whole.W)
}

// gutterColumns is where the last two columns of the gutter start. Without statuses, that is the same place.
type gutterColumns struct{ status, coverage float32 }

func (b *Board) gutterColumns() gutterColumns {
	coverage := b.areas.gutter.Right() - coverageWidth - 4
	return gutterColumns{status: coverage - b.gutter.status, coverage: coverage}
}

// statusAt returns the middle of the column for statuses.
func (c gutterColumns) statusAt(y float32) paint.Point {
	return paint.Point{X: c.coverage - 2 - statusWidth/2, Y: y}
}

func (b *Board) paintGutter(p paint.Painter) {
	columns := b.gutterColumns()
	b.eachLine(b.areas.gutter, func(line *shownLine) {
		if line.isSelected {
			kit.PaintSelected(p, line.area)
		} else if line.IsHeading() {
			p.Box(line.area, paint.Shape{Fill: diagram.HeadingColor(kit.Palette())})
		}
		if line.IsState() {
			b.paintStateInGutter(p, line, columns)
		} else {
			b.paintTestInGutter(p, line, columns)
		}
	})
}

func (b *Board) paintTestInGutter(p paint.Painter, line *shownLine, columns gutterColumns) {
	test := &line.standing
	r := line.area
	y := r.Center().Y
	label := kit.Ink(kit.Small)
	if line.IsHeading() {
		b.paintFoldArrow(p, line)
		label.Bold = true
	}
	if test.Pinned {
		paintPin(p, paint.Point{X: b.gutter.idLeft() - 8, Y: y})
	}
	p.Text(test.ID.String(), paint.Point{X: b.gutter.idLeft(), Y: y}, label)
	if test.HasStatus() {
		paintStanding(p, test, columns.statusAt(y))
	}
	b.paintName(p, test.Name, r, kit.Ink(kit.Small))
	bar := paint.Rect{X: columns.coverage, Y: r.Y + 2, W: coverageWidth, H: r.H - 4}
	if flag := flagOf(test); flag != "" {
		paintFlag(p, flag, bar)
	} else {
		b.paintCoverage(p, line, bar)
	}
}

func paintPin(p paint.Painter, at paint.Point) {
	p.Line(at, paint.Point{X: at.X, Y: at.Y + 6}, 1, kit.Palette().Ink)
	p.Box(paint.Point{X: at.X + 0.5, Y: at.Y - 2}.Around(3.5), paint.Shape{Fill: kit.Palette().Accent, Radius: 4})
}

func (b *Board) paintName(p paint.Painter, name string, row paint.Rect, label paint.Label) {
	left := b.gutter.nameLeft()
	room := b.gutterColumns().status - left - 4
	if room < 2*nameGap {
		kit.AddTip(p, row, name)
		return
	}
	kit.FitText(p, name, paint.Point{X: left, Y: row.Center().Y}, room, label)
}

func paintInvalid(p paint.Painter, end paint.Point) {
	p.Text("invalid", end, paint.Label{Font: kit.Head, Color: kit.Palette().Danger, Align: paint.Right})
}

// paintCoverage shows what a test and those before it cover, or why it does not count in full.
func (b *Board) paintCoverage(p paint.Painter, line *shownLine, r paint.Rect) {
	at := b.editor.Shown().Place(line.Row)
	inspection := b.editor.Insights.Inspection
	palette := kit.Palette()
	if inspection == nil || at >= inspection.Coverage.Tests() {
		return
	}
	end := paint.Point{X: r.Right() - 4, Y: r.Center().Y}
	if cause := b.causeIn(line); cause != "" {
		paintInvalid(p, end)
		kit.AddTip(p, r, parts.Sentence(cause))
		return
	}
	share := inspection.Coverage.WeightCoverage(at + 1)
	covered := paint.Rect{X: r.X, Y: r.Y, W: r.W * float32(share), H: r.H}
	p.Box(covered, paint.Shape{Fill: paint.Faded(palette.Accent, 0.2)})
	p.Text(analysis.Percent(share, 1), end, paint.Label{Font: kit.Small, Color: palette.Ink, Align: paint.Right})
	if inspection.Unfinished[line.Test.ID] {
		p.Text("?", paint.Point{X: r.X + 4, Y: end.Y}, paint.Label{Font: kit.Head, Color: palette.Ink})
	}
}
