package xlsx

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"github.com/xuri/excelize/v2"
)

// pixels is a length on the screen at a zoom of 100%.
type pixels int

// characters is the unit of column widths: the width of a digit in the workbook's default font.
func (p pixels) characters() float64 { return float64(p) / digitWidth }

const (
	digitWidth         = 8 // in pixels
	indentWidth pixels = 12
	cellMargin  pixels = 10
)

// The widths of letters in Arial, in ems. They are rounded up, since cut text is worse than a wide column.
const (
	narrowLetter  = 0.31
	usualLetter   = 0.57
	capitalLetter = 0.73
	wideLetter    = 0.9
	// A letter outside ASCII takes otherLetter, and perCell for each cell that it fills in a terminal.
	otherLetter = 0.2
	perCell     = 0.45
	// boldFactor is how much wider bold text is.
	boldFactor = 1.09
)

// widthOf estimates how wide a cell must be for the longest line of a text. It may be a little too wide.
func (l look) widthOf(text string) pixels {
	var widest pixels
	for line := range strings.Lines(text) {
		widest = max(widest, l.advance(line))
	}
	return widest + l.padding()
}

func (l look) padding() pixels { return cellMargin + pixels(l.indent)*indentWidth }

func (l look) advance(text string) pixels {
	var ems float64
	for _, r := range text {
		switch {
		case r >= utf8.RuneSelf:
			ems += otherLetter + perCell*float64(uniseg.StringWidth(string(r)))
		case strings.ContainsRune(" .,:;!|'()[]/-fijlrtI\n", r):
			ems += narrowLetter
		case strings.ContainsRune("mwMW@%", r):
			ems += wideLetter
		case unicode.IsUpper(r):
			ems += capitalLetter
		default:
			ems += usualLetter
		}
	}
	if l.bold {
		ems *= boldFactor
	}
	return pixels(math.Ceil(ems * l.points() / pointsPerPixel))
}

const pointsPerPixel = 0.75

// heightOf estimates, in points, how high a row must be to show a text in a cell of some width.
func (l look) heightOf(text string, width pixels) float64 {
	const (
		leading = 1.28 // the height of a line, as a multiple of the font's size
		margin  = 5    // points above and below the text together
	)
	room := max(width-l.padding(), 1)
	lines := 0
	for line := range strings.Lines(text) {
		lines++
		var used pixels
		for word := range strings.SplitAfterSeq(line, " ") {
			needed := l.advance(strings.TrimRight(word, " \n"))
			if used > 0 && used+needed > room {
				lines++
				used = 0
			}
			broken := max(needed-1, 0) / room
			lines += int(broken)
			used = used + l.advance(word) - broken*room
		}
	}
	return min(math.Ceil(float64(lines)*l.points()*leading+margin), excelize.MaxRowHeight)
}

func sum(widths []pixels) (total pixels) {
	for _, width := range widths {
		total += width
	}
	return total
}
