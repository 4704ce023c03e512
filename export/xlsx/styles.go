package xlsx

import (
	"cmp"
	"strings"

	"github.com/xuri/excelize/v2"

	"espalier/draw/paint"
	"espalier/tree"
)

// fontFamily is on every system, or a font of the same widths is, so that text fits everywhere alike.
const fontFamily = "Arial"

// These are the colours of the window and the report.
var (
	green     = hex(paint.Light.Accent)
	paleGreen = hex(paint.Mix(paint.Light.Paper, paint.Light.Accent, 0.1))
	red       = hex(paint.Light.Danger)
	blue      = hex(paint.Light.Series[1])
	ink       = hex(paint.Light.Ink)
	grey      = hex(paint.Light.Faint)
	ruling    = hex(paint.Light.Ruling)
	white     = hex(paint.Light.Paper)
)

// These mark what testers fill in.
const ochre, cream = "8A6410", "FFFBEB"

func hex(color paint.Color) string { return strings.ToUpper(strings.TrimPrefix(paint.Hex(color), "#")) }

// tint is the colours of a status: in a cell, and in a chart.
type tint struct{ text, fill, slice string }

var tints = map[tree.Status]tint{
	tree.NotRun:  {grey, "", "D5D9D7"},
	tree.Passed:  {"17562F", "C9EBD3", "3C9A5F"},
	tree.Failed:  {"8F1810", "F9CFCB", "D0453A"},
	tree.Blocked: {"7A4A00", "FDE0A8", "EDA22C"},
	tree.Skipped: {"3A4A5E", "DCE3EC", "7F93AD"},
}

// These mark tests whose runs need a second look. No status has their colours.
var (
	conflictTint = tint{text: "5B2A86", fill: "E9DAF7"}
	outdatedTint = tint{text: "0B5563", fill: "CDEEF3"}
)

const (
	// textFormat keeps 007 text even when the cell is edited.
	textFormat  = "@"
	countFormat = "#,##0"
	dateFormat  = "yyyy-mm-dd"
	// percentDecimals goes with percentFormat.
	percentDecimals = 1
	percentFormat   = "0.0%"
)

// styleID is excelize's number for a style.
type styleID = int

// look is how a cell is shown. The zero look is plain text at the left.
type look struct {
	size                     float64
	bold, italic, underlined bool
	color, fill              string
	right, top               bool
	indent                   int
	wraps, ruled             bool
	format                   string
}

const bodySize = 10

var (
	titleLook     = look{size: 18, bold: true, color: green, wraps: true}
	headingLook   = look{size: 12, bold: true, color: green, wraps: true}
	paragraphLook = look{wraps: true}
	noteLook      = look{size: 9, color: grey, wraps: true}
	headerLook    = look{bold: true, color: white, fill: green, indent: 1, wraps: true}
	textLook      = look{indent: 1, wraps: true, ruled: true}
	labelLook     = textLook.in(grey)
	numberLook    = look{right: true, ruled: true}
	countLook     = numberLook.as(countFormat)
	shareLook     = numberLook.as(percentFormat)
)

func (l look) in(color string) look {
	l.color = color
	return l
}

func (l look) on(fill string) look {
	l.fill = fill
	return l
}

func (l look) tinted(t tint) look { return l.in(t.text).on(t.fill) }

func (l look) as(format string) look {
	l.format = format
	return l
}

func (l look) bolder() look {
	l.bold = true
	return l
}

// atRight drops the indent, which LibreOffice shows on that side in only some cells.
func (l look) atRight() look {
	l.right = true
	l.indent = 0
	return l
}

func (l look) points() float64 { return cmp.Or(l.size, bodySize) }

func (b *workbook) style(l look) styleID {
	if id, known := b.styles[l]; known {
		return id
	}
	style := excelize.Style{
		Font: &excelize.Font{
			Family: fontFamily,
			Size:   l.points(),
			Bold:   l.bold,
			Italic: l.italic,
			Color:  cmp.Or(l.color, ink),
		},
		Alignment: &excelize.Alignment{Horizontal: "left", Vertical: "center", Indent: l.indent, WrapText: l.wraps},
		Fill:      solid(l.fill),
	}
	if l.underlined {
		style.Font.Underline = "single"
	}
	if l.right {
		style.Alignment.Horizontal = "right"
	}
	if l.top {
		style.Alignment.Vertical = "top"
	}
	if l.ruled {
		style.Border = []excelize.Border{{Type: "bottom", Color: ruling, Style: 1}}
	}
	if l.format == textFormat {
		style.NumFmt = 49 // Excel's own number for it
	} else if l.format != "" {
		style.CustomNumFmt = &l.format
	}
	id, err := b.file.NewStyle(&style)
	b.check(err)
	b.styles[l] = id
	return id
}

func solid(color string) excelize.Fill {
	if color == "" {
		return excelize.Fill{}
	}
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{color}}
}

// colourByText gives the cells of an area the colours of a status while they hold its word.
func (b *workbook) colourByText(sheet string, cells area, words map[tree.Status]string) {
	var rules []excelize.ConditionalFormatOptions
	for _, status := range tree.Statuses {
		word, ok := words[status]
		if !ok {
			continue
		}
		format, err := b.file.NewConditionalStyle(&excelize.Style{
			Font: &excelize.Font{Color: tints[status].text},
			Fill: solid(tints[status].fill),
		})
		b.check(err)
		rules = append(rules, excelize.ConditionalFormatOptions{
			Type:     "cell",
			Criteria: "==",
			Value:    quoted(word),
			Format:   &format,
		})
	}
	b.check(b.file.SetConditionalFormat(sheet, cells.String(), rules))
}
