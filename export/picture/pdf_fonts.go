package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

const (
	// glyphUnits is the size of a font in the units of its glyphs.
	glyphUnits = 1000
	// A font has the codes of one byte, less those that some readers take for a space or a control character.
	firstCode, glyphsPerFont = 33, 223
)

// glyph is a shape of a font, and the text that it stands for. Of several shapes for one letter, only one has text.
type glyph struct {
	face *font.Face
	id   font.GID
	text string
}

func (g glyph) scale() float32 { return glyphUnits / float32(g.face.Upem()) }

func (g glyph) width() int {
	return int(math.Round(float64(g.face.HorizontalAdvance(g.id) * g.scale())))
}

// pdfFonts embeds the glyphs that are used, as Type 3 fonts. Those are made of outlines, so any font of the
// system serves, whatever its kind of file. PDF libraries for Go embed only TrueType, and do not shape text.
type pdfFonts struct {
	all    []*pdfFont
	latest map[*font.Face]*pdfFont
	places map[glyph]glyphPlace
}

type pdfFont struct {
	name   string
	glyphs []glyph
}

type glyphPlace struct {
	font *pdfFont
	code int
}

func newPDFFonts() *pdfFonts {
	return &pdfFonts{latest: map[*font.Face]*pdfFont{}, places: map[glyph]glyphPlace{}}
}

func (f *pdfFonts) placeOf(g glyph) glyphPlace {
	if place, ok := f.places[g]; ok {
		return place
	}
	latest := f.latest[g.face]
	if latest == nil || len(latest.glyphs) == glyphsPerFont {
		latest = &pdfFont{name: fmt.Sprintf("F%d", len(f.all)+1)}
		f.all = append(f.all, latest)
		f.latest[g.face] = latest
	}
	f.places[g] = glyphPlace{font: latest, code: firstCode + len(latest.glyphs)}
	latest.glyphs = append(latest.glyphs, g)
	return f.places[g]
}

// write adds the fonts to a file, and returns their names with their objects.
func (f *pdfFonts) write(file *pdfFile) string {
	var entries strings.Builder
	for _, embedded := range f.all {
		fmt.Fprintf(&entries, "/%s %s", embedded.name, embedded.write(file))
	}
	return entries.String()
}

func (f *pdfFont) write(file *pdfFile) pdfObject {
	var names, shapes, widths strings.Builder
	for i, g := range f.glyphs {
		fmt.Fprintf(&names, "/g%d", i)
		fmt.Fprintf(&shapes, "/g%d %s", i, file.addStream([]byte(g.outline())))
		fmt.Fprintf(&widths, "%d ", g.width())
	}
	texts := file.addStream([]byte(f.texts()))
	return file.add("<</Type/Font/Subtype/Type3/Name/%s/FontBBox[0 -250 1000 950]/FontMatrix[.001 0 0 .001 0 0]"+
		"/FirstChar %d/LastChar %d/Widths[%s]/Encoding<</Differences[%[2]d%[5]s]>>/CharProcs<<%s>>/ToUnicode %s>>",
		f.name, firstCode, firstCode+len(f.glyphs)-1, &widths, &names, &shapes, texts)
}

// texts returns the table from codes to text, by which readers search and copy.
func (f *pdfFont) texts() string {
	const (
		mostInGroup = 100
		noText      = "\u200b" // every code needs some text, and searches pass over this one
	)
	var lines []string
	for i, g := range f.glyphs {
		lines = append(lines, fmt.Sprintf("<%02x><%s>\n", firstCode+i, utf16Hex(cmp.Or(g.text, noText))))
	}
	var groups strings.Builder
	for group := range slices.Chunk(lines, mostInGroup) {
		fmt.Fprintf(&groups, "%d beginbfchar\n%sendbfchar\n", len(group), strings.Join(group, ""))
	}
	return "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n" +
		"/CIDSystemInfo <</Registry(Adobe)/Ordering(UCS)/Supplement 0>> def\n" +
		"/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n1 begincodespacerange <00><ff> endcodespacerange\n" +
		groups.String() + "endcmap CMapName currentdict /CMap defineresource pop end end\n"
}

// outline returns the operators that draw the glyph in the colour of its text.
func (g glyph) outline() string {
	outline, _ := g.face.GlyphData(g.id).(font.GlyphOutline) // fonts.ResolveFace passes over any other kind
	var path strings.Builder
	var pen, low, high opentype.SegmentPoint
	for _, segment := range outline.Segments {
		points := segment.ArgsSlice()
		if segment.Op == opentype.SegmentOpQuadTo {
			points = []opentype.SegmentPoint{handle(pen, points[0]), handle(points[1], points[0]), points[1]}
		}
		for _, point := range points {
			x, y := point.X*g.scale(), point.Y*g.scale()
			fmt.Fprintf(&path, "%.0f %.0f ", x, y)
			low = opentype.SegmentPoint{X: min(low.X, x), Y: min(low.Y, y)}
			high = opentype.SegmentPoint{X: max(high.X, x), Y: max(high.Y, y)}
			pen = point
		}
		path.WriteString(pathOperators[segment.Op])
	}
	if path.Len() > 0 {
		path.WriteString("f\n")
	}
	return fmt.Sprintf("%d 0 %.0f %.0f %.0f %.0f d1\n%s", g.width(), low.X, low.Y, high.X, high.Y, &path)
}

var pathOperators = map[opentype.SegmentOp]string{
	opentype.SegmentOpMoveTo: "m\n",
	opentype.SegmentOpLineTo: "l\n",
	opentype.SegmentOpQuadTo: "c\n",
	opentype.SegmentOpCubeTo: "c\n",
}

// handle returns the handle at one end of the cubic curve that equals a quadratic one.
func handle(end, control opentype.SegmentPoint) opentype.SegmentPoint {
	return opentype.SegmentPoint{X: (end.X + 2*control.X) / 3, Y: (end.Y + 2*control.Y) / 3}
}
