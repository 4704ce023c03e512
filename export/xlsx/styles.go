package xlsx

import "github.com/xuri/excelize/v2"

const (
	green     = "2E6B4F"
	paleGreen = "EAF3EE"
	ink       = "222222"
	grey      = "666666"
	ruling    = "D9DEDB"

	// percentDecimals goes with percentFormat.
	percentDecimals = 1
	percentFormat   = "0.0%"
	textFormat      = 49 // Excel's built-in "@", which keeps 007 text even when the cell is edited
)

// styleID is excelize's number for a style.
type styleID = int

type styles struct {
	header, numberHeader, rightHeader styleID
	text, count, share, key           styleID
	level, title, subtitle, label     styleID
	fact, note                        styleID
}

func (b *workbook) addStyles() {
	add := func(style excelize.Style) styleID {
		id, err := b.file.NewStyle(&style)
		b.check(err)
		return id
	}
	font := func(color string, size float64, bold bool) *excelize.Font {
		return &excelize.Font{Family: "Calibri", Color: color, Size: size, Bold: bold}
	}
	aligned := func(side string) *excelize.Alignment {
		return &excelize.Alignment{Horizontal: side, Vertical: "center", WrapText: true, Indent: 1}
	}
	body, ruled := font(ink, 11, false), []excelize.Border{{Type: "bottom", Color: ruling, Style: 1}}
	header := func(side string) styleID {
		return add(excelize.Style{Font: font("FFFFFF", 11, true), Fill: solid(green), Alignment: aligned(side), NumFmt: textFormat})
	}
	b.styles = styles{
		header: header("left"), numberHeader: header("center"), rightHeader: header("right"),
		text:     add(excelize.Style{Font: body, Border: ruled, Alignment: aligned("left"), NumFmt: textFormat}),
		key:      add(excelize.Style{Font: font(green, 11, true), Border: ruled, Alignment: aligned("left"), NumFmt: textFormat}),
		count:    add(excelize.Style{Font: body, Border: ruled, Alignment: aligned("right"), CustomNumFmt: new("#,##0")}),
		level:    add(excelize.Style{Font: body, Border: ruled, Alignment: aligned("left"), CustomNumFmt: new("0%")}),
		share:    add(excelize.Style{Font: body, Border: ruled, Alignment: aligned("right"), Fill: solid(paleGreen), CustomNumFmt: new(percentFormat)}),
		title:    add(excelize.Style{Font: font(green, 18, true)}),
		subtitle: add(excelize.Style{Font: font(ink, 12, false)}),
		label:    add(excelize.Style{Font: font(grey, 11, false), Border: ruled, Alignment: aligned("left")}),
		fact:     add(excelize.Style{Font: body, Border: ruled, Alignment: aligned("right")}),
		note:     add(excelize.Style{Font: font(grey, 10, false)}),
	}
}

func solid(color string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{color}}
}
