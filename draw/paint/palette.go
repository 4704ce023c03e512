package paint

import "math"

// Palette is the colours of a theme.
type Palette struct {
	// Paper is behind the tree, Panel behind the controls around it.
	Paper, Panel Color
	// Ink is for text and marks, Faint for minor text, Branch for the lines of the tree, Ruling for grids.
	Ink, Faint, Branch, Ruling Color
	Accent, OnAccent           Color
	Heat, Danger               Color
	// Series tells the lines of a chart apart, as their markers do too.
	Series [6]Color
}

func rgb(hex uint32) Color {
	return Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Light and Dark are the two palettes.
var (
	Light = Palette{
		Paper: rgb(0xffffff), Panel: rgb(0xf3f5f3),
		Ink: rgb(0x1f2623), Faint: rgb(0x66706b), Branch: rgb(0x7d8883), Ruling: rgb(0xd5dbd7),
		Accent: rgb(0x26734f), OnAccent: rgb(0xffffff), Heat: rgb(0xf2a42c), Danger: rgb(0xbf2e24),
		Series: [6]Color{rgb(0x26734f), rgb(0x1b6fc2), rgb(0xd1620f), rgb(0x9a4bb0), rgb(0xa88400), rgb(0x66706b)},
	}
	Dark = Palette{
		Paper: rgb(0x191d1b), Panel: rgb(0x242927),
		Ink: rgb(0xe6ebe8), Faint: rgb(0x9eaaa4), Branch: rgb(0x7f8b85), Ruling: rgb(0x3b433f),
		Accent: rgb(0x5cc492), OnAccent: rgb(0x0f1a15), Heat: rgb(0xb8741a), Danger: rgb(0xff8578),
		Series: [6]Color{rgb(0x5cc492), rgb(0x6db3f5), rgb(0xf59a52), rgb(0xd095e3), rgb(0xe0c44a), rgb(0x9eaaa4)},
	}
)

func (p *Palette) colors() []Color {
	return append([]Color{p.Paper, p.Panel, p.Ink, p.Faint, p.Branch, p.Ruling, p.Accent, p.Heat, p.Danger},
		p.Series[:]...)
}

// Counterpart returns what another palette has for one of this palette's colours, or for its mix with the paper.
func (p *Palette) Counterpart(c Color, other *Palette) Color {
	const steps = 100
	var best Color
	least := math.MaxInt
	theirs := other.colors()
	for step := steps; step > 0; step-- { // a pure colour goes before a mix that looks the same
		share := float32(step) / steps
		for i, own := range p.colors() {
			if apart := distance(c, Mix(p.Paper, own, share)); apart < least {
				least = apart
				best = Mix(other.Paper, theirs[i], share)
			}
		}
	}
	return best
}

func distance(a, b Color) int {
	r, g, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return r*r + g*g + blue*blue
}
