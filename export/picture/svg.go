package picture

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"

	"espalier/draw/paint"
)

// WriteSVG writes the picture as SVG.
func WriteSVG(w io.Writer, drawing Drawing) error {
	out := svg{bufio.NewWriter(w), newFonts().measure}
	s := drawing.LayOut(out.measure)
	unit := ""
	if s.IsPage {
		unit = "pt"
	}
	out.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f%s" height="%.0f%s"`,
		s.Size.X, unit, s.Size.Y, unit)
	out.printf(` viewBox="0 0 %.0f %.0f"`, s.Size.X, s.Size.Y)
	out.printf(` font-family="Arial, Helvetica, 'Liberation Sans', sans-serif" stroke-linecap="round">` + "\n<title>")
	out.escape(s.Title)
	out.printf("</title>\n")
	out.Box(paint.Rect{W: s.Size.X, H: s.Size.Y}, paint.Shape{Fill: paint.Light.Paper})
	s.Paint(out)
	out.printf("</svg>\n")
	return out.Flush()
}

// svg is a [paint.Painter]. Flush reports the first error of its writes.
type svg struct {
	*bufio.Writer
	measure paint.Measure
}

func (s svg) printf(format string, args ...any) { _, _ = fmt.Fprintf(s, format, args...) }

func (s svg) escape(text string) { _ = xml.EscapeText(s, []byte(text)) }

func colorAttribute(name string, c paint.Color) string {
	attribute := fmt.Sprintf(` %s="%s"`, name, paint.Hex(c))
	if c.A < 0xff {
		attribute += fmt.Sprintf(` %s-opacity="%.2f"`, name, float32(c.A)/0xff)
	}
	return attribute
}

func (s svg) Line(from, to paint.Point, width float32, color paint.Color) {
	s.printf(`<path d="M%.1f %.1fL%.1f %.1f" stroke-width="%g"%s/>`+"\n",
		from.X, from.Y, to.X, to.Y, width, colorAttribute("stroke", color))
}

func (s svg) Box(r paint.Rect, shape paint.Shape) {
	r = r.Grown(-shape.Width / 2)
	s.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%g"%s`,
		r.X, r.Y, r.W, r.H, shape.Radius, colorAttribute("fill", shape.Fill))
	if shape.Width > 0 {
		s.printf(` stroke-width="%g"%s`, shape.Width, colorAttribute("stroke", shape.Stroke))
	}
	s.printf("/>\n")
}

func (s svg) Text(text string, at paint.Point, label paint.Label) {
	anchor := [...]string{paint.Left: "start", paint.Center: "middle", paint.Right: "end"}[label.Align]
	s.printf(`<text x="%.1f" y="%.1f" font-size="%g" text-anchor="%s"%s`,
		at.X, baseline(at.Y, label.Font), label.Size, anchor, colorAttribute("fill", label.Color))
	if label.Bold {
		s.printf(` font-weight="bold"`)
	}
	// The reader may lack our fonts. In a wider one, the text would leave its box or the picture.
	s.printf(` textLength="%.1f" lengthAdjust="spacingAndGlyphs"`, s.measure(text, label.Font))
	s.printf(">")
	s.escape(text)
	s.printf("</text>\n")
}
