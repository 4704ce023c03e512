package ui

import (
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"espalier/ui/dialogs"
)

// helpLines lists every shortcut, by menu.
func helpLines(menus []menu) []dialogs.HelpLine {
	lines := slices.Clone(boardHelp)
	for _, m := range menus {
		lines = append(lines, dialogs.HelpLine{Does: m.title})
		for _, a := range m.actions {
			if a != nil && a.shortcut != nil {
				lines = append(lines, dialogs.HelpLine{Keys: describeShortcut(a.shortcut), Does: a.label})
			}
		}
	}
	for i := range lines {
		lines[i].Keys = forThisSystem(lines[i].Keys)
	}
	return lines
}

func forThisSystem(keys string) string {
	if runtime.GOOS == "darwin" {
		return strings.ReplaceAll(keys, "Ctrl", "Cmd")
	}
	return keys
}

// boardHelp is the keys and gestures that are not in any menu.
var boardHelp = []dialogs.HelpLine{
	{Does: "In the tree"},
	{Keys: "Arrows", Does: "Go to the parent, a child or a neighbour"},
	{Keys: "Shift+Arrows, Ctrl+click", Does: "Select several"},
	{Keys: "Shift+Tab", Does: "Add a node one level up"},
	{Keys: "Typing", Does: "Rename; after a new node, add the next"},
	{Keys: "Drag a node", Does: "Reorder it, or give it another parent"},
	{Keys: "Drag the background", Does: "Pan"},
	{Keys: "Ctrl+wheel", Does: "Zoom"},
	{Keys: "Escape", Does: "Cancel, or select nothing"},
	{Does: "In the table"},
	{Keys: "Down from a leaf", Does: "Go to the tests"},
	{Keys: "Space, click", Does: "Set or clear a mark"},
	{Keys: "Enter", Does: "Add a test"},
	{Keys: "Drag an ID", Does: "Move tests"},
	{Does: "In a sequence"},
	{Keys: "Enter", Does: "Add a state, as a copy of the selected one"},
	{Keys: "F2", Does: "Set the time of the selected states"},
	{Keys: "Drag a number", Does: "Move states"},
	{Keys: "Space on its first line", Does: "Fold or unfold it"},
	{Does: "In a list"},
	{Keys: "Up, Down, Home, End", Does: "Go to a row"},
	{Keys: "Space", Does: "Do what a click on the row does"},
	{Keys: "Tab, Shift+Tab", Does: "Go to the next or the previous control"},
	{Keys: "Escape", Does: "Go back to the tree"},
	{Does: "In the preview of an import"},
	{Keys: "Left, Right, then Space", Does: "Choose the role of a column"},
	{Keys: "Up, Down, then Space", Does: "Read a row, or leave it out"},
}

func describeShortcut(shortcut fyne.KeyboardShortcut) string {
	var keys []string
	if shortcut.Mod()&fyne.KeyModifierShortcutDefault != 0 {
		keys = append(keys, forThisSystem("Ctrl"))
	}
	if shortcut.Mod()&fyne.KeyModifierShift != 0 {
		keys = append(keys, "Shift")
	}
	return strings.Join(append(keys, strings.Replace(string(shortcut.Key()), "Return", "Enter", 1)), "+")
}
