package dialogs

import (
	"fyne.io/fyne/v2/container"

	"espalier/draw/paint"
	"espalier/ui/kit"
)

// HelpLine is a shortcut with what it does. Without keys it is a heading.
type HelpLine struct{ Keys, Does string }

// ShowShortcuts lists the keyboard shortcuts.
func ShowShortcuts(s *Stack, lines []HelpLine) {
	count := func() int { return len(lines) }
	list := kit.NewRows(kit.LineHeight, count, func(p paint.Painter, row int, area paint.Rect) {
		line := lines[row]
		y := area.Center().Y
		label := kit.Ink(kit.Body)
		if line.Keys == "" {
			p.Box(area, paint.Shape{Fill: kit.Tint()})
			label.Bold = true
		}
		p.Text(line.Does, paint.Point{X: 10, Y: y}, label)
		label.Align = paint.Right
		p.Text(line.Keys, paint.Point{X: area.W - 20, Y: y}, label)
	})
	s.show("Keyboard shortcuts", Width, kit.AtLeast(0, 440, list))
}

// ShowAbout says what the program is, and who invented its methods.
func ShowAbout(s *Stack, version string) {
	s.askWith("Espalier "+version, Width, container.NewVBox(
		kit.Paragraph("A classification tree editor that generates test suites "+
			"with the most important combinations first."),
		kit.Note("PPC and PPS are by Peter M. Kruse and Ina Schieferdecker, and IICBP is by Rubing Huang "+
			"and colleagues. Espalier is free software under the MIT licence.")))
}
