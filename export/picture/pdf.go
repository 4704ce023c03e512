package picture

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/go-text/typesetting/shaping"

	"espalier/draw/paint"
)

// WritePDF writes a page for each drawing. Its text can be searched and copied, and needs no font of the reader's.
// It returns the letters that no font here has, which are drawn as boxes.
func WritePDF(ctx context.Context, w io.Writer, drawings ...Drawing) (missing []rune, err error) {
	file := newPDFFile(w)
	fonts := newFonts()
	fonts.needsOutlines = true
	embedded := newPDFFonts()
	allPages := file.reserve()
	resources := file.reserve()
	var title string
	var pages []string
	for _, drawing := range drawings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		scene := drawing.LayOut(fonts.measure)
		title = scene.Title
		page := &pdfPage{fonts: fonts, embedded: embedded}
		page.printf("1 0 0 -1 0 %.2f cm 1 J\n", scene.Size.Y) // y points down, and lines have round ends
		scene.Paint(page)
		content := file.addStream(page.Bytes())
		added := file.add("<</Type/Page/Parent %s/MediaBox[0 0 %.2f %.2f]/Resources %s/Contents %s>>",
			allPages, scene.Size.X, scene.Size.Y, resources, content)
		pages = append(pages, added.String())
	}
	file.set(resources, "<</Font<<%s>>>>", embedded.write(file))
	file.set(allPages, "<</Type/Pages/Count %d/Kids[%s]>>", len(pages), strings.Join(pages, " "))
	catalog := file.add("<</Type/Catalog/Pages %s>>", allPages)
	info := file.add("<</Title<FEFF%s>/Producer(Espalier)>>", utf16Hex(title))
	return fonts.missing, file.finish(catalog, info)
}

// pdfPage is a [paint.Painter] that collects the operators of a page.
type pdfPage struct {
	bytes.Buffer
	fonts    *fonts
	embedded *pdfFonts
}

func (p *pdfPage) printf(format string, args ...any) { _, _ = fmt.Fprintf(p, format, args...) }

// pdfColor returns a colour as it looks on white paper, which spares printers any transparency.
func pdfColor(c paint.Color) string {
	share := float32(c.A) / 0xff
	c.A = 0xff
	c = paint.Mix(paint.Light.Paper, c, share)
	return fmt.Sprintf("%.3f %.3f %.3f", float32(c.R)/0xff, float32(c.G)/0xff, float32(c.B)/0xff)
}

func (p *pdfPage) Line(from, to paint.Point, width float32, color paint.Color) {
	p.printf("%s RG %.2f w %.2f %.2f m %.2f %.2f l S\n", pdfColor(color), width, from.X, from.Y, to.X, to.Y)
}

func (p *pdfPage) Box(r paint.Rect, shape paint.Shape) {
	r = r.Grown(-shape.Width / 2)
	if shape.Fill.A > 0 {
		p.printf("%s rg %s f\n", pdfColor(shape.Fill), boxPath(r, shape.Radius))
	}
	if shape.Width > 0 {
		p.printf("%s RG %.2f w %s S\n", pdfColor(shape.Stroke), shape.Width, boxPath(r, shape.Radius))
	}
}

func boxPath(r paint.Rect, radius float32) string {
	const handleShare = 0.4477 // of the radius, from the corner: a curve with such handles is a quarter circle
	radius = min(radius, r.W/2, r.H/2)
	if radius <= 0 {
		return fmt.Sprintf("%.2f %.2f %.2f %.2f re", r.X, r.Y, r.W, r.H)
	}
	// Each corner, clockwise, with the direction of the side that leads to it.
	corners := []struct{ x, y, dx, dy float32 }{
		{r.Right(), r.Y, 1, 0}, {r.Right(), r.Bottom(), 0, 1}, {r.X, r.Bottom(), -1, 0}, {r.X, r.Y, 0, -1},
	}
	var path strings.Builder
	fmt.Fprintf(&path, "%.2f %.2f m", r.X+radius, r.Y)
	for _, c := range corners {
		before := func(by float32) string { return fmt.Sprintf("%.2f %.2f", c.x-c.dx*by, c.y-c.dy*by) }
		after := func(by float32) string { return fmt.Sprintf("%.2f %.2f", c.x-c.dy*by, c.y+c.dx*by) }
		handle := radius * handleShare
		fmt.Fprintf(&path, " %s l %s %s %s c", before(radius), before(handle), after(handle), after(radius))
	}
	return path.String() + " h"
}

// Text shapes in thousandths of the font's size, which is the unit of PDF's fonts.
func (p *pdfPage) Text(text string, at paint.Point, label paint.Label) {
	left := label.Left(at.X, p.fonts.measure(text, label.Font))
	p.printf("%s rg BT 1 0 0 -1 %.2f %.2f Tm\n", pdfColor(label.Color), left, baseline(at.Y, label.Font))
	line := pdfLine{page: p, size: label.Size}
	label.Size = glyphUnits
	runes := []rune(text)
	for _, run := range p.fonts.shape(text, label.Font) {
		for i, shaped := range run.Glyphs {
			drawn := glyph{face: run.Face, id: shaped.GlyphID}
			if i == 0 || run.Glyphs[i-1].ClusterIndex != shaped.ClusterIndex {
				drawn.text = string(runes[shaped.ClusterIndex:][:shaped.RuneCount])
			}
			line.add(drawn, shaped)
		}
	}
	line.endArray()
	p.printf("ET\n")
}

// pdfLine writes the glyphs of one line, in as few arrays as their fonts allow.
type pdfLine struct {
	page *pdfPage
	size float32
	// font is that of the open array, or nil.
	font *pdfFont
	// behind is how far the pen has to move on before the next glyph.
	behind int
}

func (l *pdfLine) add(g glyph, shaped shaping.Glyph) {
	place := l.page.embedded.placeOf(g)
	isRaised := shaped.YOffset != 0
	if place.font != l.font || isRaised {
		l.endArray()
		l.font = place.font
		rise := float32(shaped.YOffset.Round()) * l.size / glyphUnits
		l.page.printf("/%s %.2f Tf %.2f Ts[", place.font.name, l.size, rise)
	}
	if move := l.behind + shaped.XOffset.Round(); move != 0 {
		l.page.printf("%d", -move)
	}
	l.page.printf("<%02x>", place.code)
	l.behind = shaped.XAdvance.Round() - shaped.XOffset.Round() - g.width()
	if isRaised {
		l.endArray()
	}
}

func (l *pdfLine) endArray() {
	if l.font != nil {
		l.page.printf("]TJ 0 Ts\n")
	}
	l.font = nil
}
