package ui

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"espalier/draw/paint"
	"espalier/ui/kit"
)

// helpLine is a key with what it does; without keys it is a heading.
type helpLine struct{ keys, does string }

// boardHelp is the keys and gestures that are no menu's.
var boardHelp = []helpLine{
	{"", "In the tree"},
	{"Arrows", "Go to the parent, a child or a neighbour"}, {"Shift+Arrows, Ctrl+click", "Select several"},
	{"Shift+Tab", "Add a node one level up"}, {"Typing", "Rename; after a new node, add the next"},
	{"Drag a node", "Reorder it, or give it another parent"}, {"Drag the background", "Pan"}, {"Ctrl+wheel", "Zoom"},
	{"Escape", "Cancel, or select nothing"},
	{"", "In the table"},
	{"Down from a leaf", "Go to the tests"}, {"Space, click", "Set or clear a mark"}, {"Enter", "Add a test"}, {"Drag an ID", "Move tests"},
	{"", "In the preview of an import"},
	{"Left, Right, then Space", "Say what a column is"}, {"Up, Down, then Space", "Read a row, or leave it out"},
}

func describeShortcut(shortcut fyne.KeyboardShortcut) string {
	var keys []string
	if shortcut.Mod()&fyne.KeyModifierShortcutDefault != 0 {
		keys = append(keys, "Ctrl")
	}
	if shortcut.Mod()&fyne.KeyModifierShift != 0 {
		keys = append(keys, "Shift")
	}
	return strings.Join(append(keys, strings.Replace(string(shortcut.Key()), "Return", "Enter", 1)), "+")
}

func (w *Window) helpLines() []helpLine {
	lines := append([]helpLine(nil), boardHelp...)
	for _, m := range w.actions.menus {
		lines = append(lines, helpLine{"", m.title})
		for _, a := range m.actions {
			if a != nil && a.shortcut != nil {
				lines = append(lines, helpLine{describeShortcut(a.shortcut), a.label})
			}
		}
	}
	for i := 0; i < len(lines) && runtime.GOOS == "darwin"; i++ {
		lines[i].keys = strings.ReplaceAll(lines[i].keys, "Ctrl", "Cmd")
	}
	return lines
}

func (w *Window) showShortcuts() {
	lines := w.helpLines()
	list := kit.NewRows(22, func() int { return len(lines) }, func(p paint.Painter, row int, area paint.Rect) {
		line := lines[row]
		y := area.Center().Y
		label := paint.Label{Font: kit.Body, Color: kit.Palette().Ink}
		if line.keys == "" {
			p.Box(area, paint.Shape{Fill: kit.Tint()})
			label.Bold = true
		}
		p.Text(line.does, paint.Point{X: 10, Y: y}, label)
		label.Align = paint.Right
		p.Text(line.keys, paint.Point{X: area.W - 20, Y: y}, label)
	})
	w.showModal("Keyboard shortcuts", dialogWidth, kit.AtLeast(0, 440, list))
}

func (w *Window) showAbout() {
	w.askWith("Espalier "+w.app.Metadata().Version, container.NewVBox(
		kit.Paragraph("A classification tree editor that generates test suites with the most important combinations first."),
		kit.Remark("PPC and PPS are by Peter M. Kruse and Ina Schieferdecker, and IICBP is by Rubing Huang and colleagues. Espalier is free software under the MIT licence.")))
}
