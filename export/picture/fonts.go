package picture

import (
	"bytes"
	"io"
	"log"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"

	"espalier/draw/paint"
)

// unitsPerPixel is the scale of [fixed.Int26_6].
const unitsPerPixel = 64

// fonts shapes text in the Go font, and in the system's fonts where that lacks a letter.
type fonts struct {
	regular, bold *font.Face
	current       *font.Face
	system        *fontscan.FontMap // loaded on first need, which is slow
	// needsOutlines passes over letters that a font has only as a picture, as it may have emoji.
	needsOutlines bool
	// missing has the letters that no font had.
	missing []rune
	// widths has the texts that were measured, in thousandths of their size.
	widths map[styledText]float32

	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
}

type styledText struct {
	text   string
	isBold bool
}

func newFonts() *fonts {
	return &fonts{regular: builtIn(goregular.TTF), bold: builtIn(gobold.TTF), widths: map[styledText]float32{}}
}

func builtIn(ttf []byte) *font.Face {
	face, err := font.ParseTTF(bytes.NewReader(ttf))
	if err != nil {
		panic(err) // the font is part of the program
	}
	return face
}

// ResolveFace implements [shaping.Fontmap].
func (f *fonts) ResolveFace(r rune) *font.Face {
	if _, ok := f.current.NominalGlyph(r); ok {
		return f.current
	}
	if f.system == nil {
		f.system = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = f.system.UseSystemFonts("") // without any, the letter is drawn as a box
		f.system.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
	}
	if face := f.system.ResolveFace(r); face != nil && f.canDraw(face, r) {
		return face
	}
	if !slices.Contains(f.missing, r) && unicode.IsGraphic(r) {
		f.missing = append(f.missing, r)
	}
	return f.current
}

func (f *fonts) canDraw(face *font.Face, r rune) bool {
	id, ok := face.NominalGlyph(r)
	if ok && f.needsOutlines {
		_, ok = face.GlyphData(id).(font.GlyphOutline)
	}
	return ok
}

func (f *fonts) shape(text string, style paint.Font) []shaping.Output {
	if text == "" { // on which the shaper would fail
		return nil
	}
	f.current = f.regular
	if style.Bold {
		f.current = f.bold
	}
	runes := []rune(text)
	whole := shaping.Input{
		Text:      runes,
		RunEnd:    len(runes),
		Direction: di.DirectionLTR,
		Size:      fixed.Int26_6(style.Size * unitsPerPixel),
	}
	var runs []shaping.Output
	for _, run := range f.segmenter.Split(whole, f) {
		runs = append(runs, f.shaper.Shape(run))
	}
	return runs
}

// measure shapes in a large size, because the shaper rounds small ones up to whole pixels.
func (f *fonts) measure(text string, style paint.Font) float32 {
	key := styledText{text, style.Bold}
	width, isKnown := f.widths[key]
	if !isKnown {
		for _, run := range f.shape(text, paint.Font{Size: glyphUnits, Bold: style.Bold}) {
			width += float32(run.Advance) / unitsPerPixel
		}
		f.widths[key] = width
	}
	return width * style.Size / glyphUnits
}
