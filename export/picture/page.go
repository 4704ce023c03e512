package picture

import (
	"cmp"
	"fmt"

	"espalier/draw/paint"
)

// Paper is the size of a page, and the way that it is turned.
type Paper string

// The papers. Trees are wide, so the plain names are landscape.
const (
	A4             Paper = "a4"
	A4Portrait     Paper = "a4-portrait"
	Letter         Paper = "letter"
	LetterPortrait Paper = "letter-portrait"
)

// Papers lists every paper.
var Papers = []Paper{A4, A4Portrait, Letter, LetterPortrait}

// All sizes on a page are in points, of which an inch has 72.
const (
	pointsPerInch = 72
	pageMargin    = 36
	headerHeight  = 40
	footerHeight  = 18
)

var paperSizes = map[Paper]paint.Point{
	A4:             {X: 841.89, Y: 595.28},
	A4Portrait:     {X: 595.28, Y: 841.89},
	Letter:         {X: 792, Y: 612},
	LetterPortrait: {X: 612, Y: 792},
}

func (p Paper) size() paint.Point { return paperSizes[cmp.Or(p, A4)] }

// body is the part of a page between its header and its footer.
func (p Paper) body() paint.Rect {
	body := paint.Rect{W: p.size().X, H: p.size().Y}.Grown(-pageMargin)
	body.Y += headerHeight
	body.H -= headerHeight + footerHeight
	return body
}

// page is a [Drawing] of the size of a sheet of paper.
type page struct {
	paper           Paper
	title, subtitle string
	number, total   int
	blocks          []block
}

// block is a drawing on a page, under a caption.
type block struct {
	caption string
	drawing Drawing
	// top is counted from the top of the page's body.
	top, scale float32
}

// PageOf returns a page that a drawing fills. The drawing has its own title.
func PageOf(drawing Drawing, paper Paper) Drawing { return fitted{drawing, paper} }

type fitted struct {
	drawing Drawing
	paper   Paper
}

func (f fitted) LayOut(measure paint.Measure) paint.Scene {
	scene := f.drawing.LayOut(measure)
	size := f.paper.size()
	scale := min((size.X-pageMargin)/scene.Size.X, (size.Y-pageMargin)/scene.Size.Y)
	corner := paint.Point{X: (size.X - scale*scene.Size.X) / 2, Y: pageMargin / 2}
	return paint.Scene{Title: scene.Title, Size: size, IsPage: true, Paint: func(p paint.Painter) {
		scene.Paint(paint.Placed{On: p, Origin: corner, Scale: scale})
	}}
}

// LayOut implements [Drawing].
func (pg page) LayOut(measure paint.Measure) paint.Scene {
	return paint.Scene{Title: pg.title, Size: pg.paper.size(), IsPage: true, Paint: func(p paint.Painter) {
		pg.paintFrame(p, measure)
		body := pg.paper.body()
		for _, b := range pg.blocks {
			top := body.Y + b.top
			p.Text(b.caption, paint.Point{X: body.X, Y: top + captionHeight/2}, minorText)
			corner := paint.Point{X: body.X, Y: top + captionHeight}
			b.drawing.LayOut(measure).Paint(paint.Placed{On: p, Origin: corner, Scale: b.scale})
		}
	}}
}

var (
	titleText = paint.Label{Font: paint.Font{Size: 13, Bold: true}, Color: paint.Light.Ink}
	minorText = paint.Label{Font: paint.Font{Size: 8.5}, Color: paint.Light.Faint}
)

func (pg page) paintFrame(p paint.Painter, measure paint.Measure) {
	const titleY, subtitleY, lineY = pageMargin + 4, pageMargin + 21, pageMargin + 32
	body := pg.paper.body()
	p.Text(measure.Shorten(pg.title, titleText.Font, body.W), paint.Point{X: body.X, Y: titleY}, titleText)
	p.Text(measure.Shorten(pg.subtitle, minorText.Font, body.W), paint.Point{X: body.X, Y: subtitleY}, minorText)
	p.Line(paint.Point{X: body.X, Y: lineY}, paint.Point{X: body.Right(), Y: lineY}, 0.5, paint.Light.Branch)
	numberText := minorText
	numberText.Align = paint.Right
	number := fmt.Sprintf("Page %d of %d", pg.number, pg.total)
	p.Text(number, paint.Point{X: body.Right(), Y: body.Bottom() + footerHeight}, numberText)
}
