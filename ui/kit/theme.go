// Package kit holds the general widgets that the window is built from, and its theme.
package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"espalier/draw/paint"
)

// Appearance is the user's choice of theme.
type Appearance string

// The appearances.
const (
	System Appearance = "System"
	Light  Appearance = "Light"
	Dark   Appearance = "Dark"
)

// Theme is Fyne's own, made denser and given our colours.
type Theme struct{ Appearance Appearance }

var _ fyne.Theme = Theme{}

const colorNamePaper fyne.ThemeColorName = "paper"

// Palette returns the colours of the theme in use.
func Palette() *paint.Palette {
	if theme.Color(colorNamePaper) == color.Color(paint.Dark.Paper) {
		return &paint.Dark
	}
	return &paint.Light
}

// Color implements [fyne.Theme].
func (t Theme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	p := &paint.Light
	if t.Appearance == Dark || t.Appearance != Light && variant == theme.VariantDark {
		p = &paint.Dark
		variant = theme.VariantDark
	} else {
		variant = theme.VariantLight
	}
	switch name {
	case colorNamePaper, theme.ColorNameInputBackground:
		return p.Paper
	case theme.ColorNameBackground, theme.ColorNameOverlayBackground, theme.ColorNameMenuBackground:
		return p.Panel
	case theme.ColorNameForeground:
		return readableInMenus(p.Ink)
	case theme.ColorNameShadow:
		return paint.Color{A: 0x28}
	case theme.ColorNamePlaceHolder:
		return p.Faint
	case theme.ColorNameDisabled:
		return paint.Faded(p.Faint, 0.7)
	case theme.ColorNameButton:
		return paint.Faded(p.Ruling, 0.75)
	case theme.ColorNameDisabledButton:
		return paint.Faded(p.Ruling, 0.3)
	case theme.ColorNameSeparator:
		return p.Ruling
	case theme.ColorNameInputBorder:
		return paint.Faded(p.Branch, 0.6)
	case theme.ColorNamePrimary, theme.ColorNameHyperlink:
		return p.Accent
	case theme.ColorNameForegroundOnPrimary:
		return p.OnAccent
	case theme.ColorNameFocus, theme.ColorNameSelection:
		return paint.Faded(p.Accent, 0.25)
	case theme.ColorNameError:
		return p.Danger
	default:
		return theme.DefaultTheme().Color(name, variant)
	}
}

// readableInMenus makes a colour very slightly transparent. Fyne draws a menu's shortcuts with the
// low byte of 95% of the foreground's 16-bit opacity, which is nearly invisible for an opaque one.
func readableInMenus(c paint.Color) color.Color {
	const opacity = 0xff76 // 95% of which ends in 0xb0
	return color.RGBA64{R: uint16(c.R) * 0x101, G: uint16(c.G) * 0x101, B: uint16(c.B) * 0x101, A: opacity}
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:           13,
	theme.SizeNameCaptionText:    11.5,
	theme.SizeNameSubHeadingText: 16,
	theme.SizeNameHeadingText:    26,
	theme.SizeNamePadding:        3,
	theme.SizeNameInnerPadding:   6,
	theme.SizeNameInlineIcon:     17,
	theme.SizeNameLineSpacing:    2,
	theme.SizeNameInputRadius:    4,
	theme.SizeNameScrollBar:      10,
}

// Size implements [fyne.Theme].
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return theme.DefaultTheme().Size(name)
}

// Font implements [fyne.Theme].
func (Theme) Font(style fyne.TextStyle) fyne.Resource { return theme.DefaultTheme().Font(style) }

// Icon implements [fyne.Theme].
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

// The fonts of drawn widgets.
var (
	Body  = paint.Font{Size: 13}
	Small = paint.Font{Size: 11.5}
	Head  = paint.Font{Size: 11.5, Bold: true}
)

// Measure measures text in the window's font.
var Measure paint.Measure = func(text string, font paint.Font) float32 { return textSize(text, font).Width }

func textSize(text string, font paint.Font) fyne.Size {
	return fyne.MeasureText(text, font.Size, fyne.TextStyle{Bold: font.Bold, Italic: font.Italic})
}
