package board

import (
	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/tree/runs"
	"espalier/ui/kit"
)

// The gutter's columns, from the left: a pin, the ID, any name, any status, and coverage or a flag.
const (
	idLeft, nameLeft = 19, 62
	coverageWidth    = 60

	narrowGutter, wideGutter = 128, 250 // without names of tests, and with the longest that are shown unasked
	nameGap                  = 10
)

// gutter is what decides the width of the gutter.
type gutter struct {
	// names and status are the room that those need, and chosen is the width that the user has set, if any.
	names, status, chosen float32
}

func (b *Board) gutterWidth() float32 {
	const namesShare, largestShare = 0.06, 0.6 // of the board
	const narrowestNames = 70
	if !b.hasTable() {
		return 0
	}
	narrowest := narrowGutter + b.gutter.status
	if b.gutter.chosen == 0 && b.isPlain {
		return narrowest + b.gutter.names
	}
	if b.gutter.chosen == 0 { // the tree needs the room more
		return narrowest + min(b.gutter.names, float32(int(max(namesShare*b.Size().Width, narrowestNames))))
	}
	return max(narrowest, min(b.gutter.chosen, float32(int(largestShare*b.Size().Width))))
}

// measureGutter makes room for the names of the first tests that have one, and for statuses.
func (b *Board) measureGutter() {
	const sampled = 50 // measuring every name would slow down each edit of a large suite
	b.gutter.names = b.namesWidth(sampled, wideGutter-narrowGutter)
	b.gutter.status = 0
	if len(b.editor.Round().Runs) > 0 {
		b.gutter.status = statusWidth
	}
}

// namesWidth returns the room for so many names of tests, each cut to a width.
func (b *Board) namesWidth(count int, widest float32) float32 {
	var width float32
	tests := b.editor.Tests()
	for i := 0; i < len(tests) && count > 0; i++ {
		if tests[i].Name != "" {
			name := kit.Measure.Shorten(tests[i].Name, kit.Small, widest)
			width = max(width, nameGap+kit.Measure(name, kit.Small))
			count--
		}
	}
	return float32(int(width))
}

// fittingGutter returns the width at which no name is cut.
func (b *Board) fittingGutter() float32 {
	return narrowGutter + b.gutter.status + b.namesWidth(len(b.editor.Tests()), b.areas.whole.W)
}

// gutterColumns is where the last two columns of the gutter start. Without statuses, that is the same place.
type gutterColumns struct{ status, coverage float32 }

func (b *Board) gutterColumns() gutterColumns {
	coverage := b.areas.gutter.Right() - coverageWidth - 4
	return gutterColumns{status: coverage - b.gutter.status, coverage: coverage}
}

func (b *Board) paintGutter(p paint.Painter) {
	palette := kit.Palette()
	columns := b.gutterColumns()
	b.eachRow(b.areas.gutter, func(row int, test *runs.Test, r paint.Rect, selected bool) {
		if selected {
			kit.PaintSelected(p, r)
		}
		y := r.Center().Y
		if test.Pinned {
			p.Line(paint.Point{X: 11, Y: y}, paint.Point{X: 11, Y: y + 6}, 1, palette.Ink)
			p.Box(paint.Point{X: 11.5, Y: y - 2}.Around(3.5), paint.Shape{Fill: palette.Accent, Radius: 4})
		}
		p.Text(test.ID.String(), paint.Point{X: idLeft, Y: y}, kit.Ink(kit.Small))
		if test.HasStatus() {
			paintStanding(p, test, paint.Point{X: columns.coverage - 2 - statusWidth/2, Y: y})
		}
		b.paintTestName(p, test.Name, r, columns.status-nameLeft-4)
		bar := paint.Rect{X: columns.coverage, Y: r.Y + 2, W: coverageWidth, H: r.H - 4}
		if flag := flagOf(test); flag != "" {
			paintFlag(p, flag, bar)
		} else {
			b.paintCoverage(p, b.editor.Shown().Place(row), test, bar)
		}
	})
}

func (b *Board) paintTestName(p paint.Painter, name string, row paint.Rect, room float32) {
	if room < 2*nameGap {
		kit.AddTip(p, row, name)
		return
	}
	kit.FitText(p, name, paint.Point{X: nameLeft, Y: row.Center().Y}, room, kit.Ink(kit.Small))
}

// paintCoverage shows what a test and those before it cover, or why it does not count in full.
func (b *Board) paintCoverage(p paint.Painter, at int, test *runs.Test, r paint.Rect) {
	inspection := b.editor.Insights.Inspection
	palette := kit.Palette()
	if inspection == nil || at >= inspection.Coverage.Tests() {
		return
	}
	end := paint.Point{X: r.Right() - 4, Y: r.Center().Y}
	label := paint.Label{Font: kit.Small, Color: palette.Ink, Align: paint.Right}
	if b.violationOf(test) != "" {
		label.Font = kit.Head
		label.Color = palette.Danger
		p.Text("invalid", end, label)
		return
	}
	share := inspection.Coverage.WeightCoverage(at + 1)
	covered := paint.Rect{X: r.X, Y: r.Y, W: r.W * float32(share), H: r.H}
	p.Box(covered, paint.Shape{Fill: paint.Faded(palette.Accent, 0.2)})
	p.Text(analysis.Percent(share, 1), end, label)
	if inspection.Unfinished[test.ID] {
		p.Text("?", paint.Point{X: r.X + 4, Y: end.Y}, paint.Label{Font: kit.Head, Color: palette.Ink})
	}
}
