package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/ui/kit"
)

// action is something that the user can do. Menus, buttons and the list of shortcuts are made from actions.
type action struct {
	label    string
	shortcut fyne.KeyboardShortcut
	run      func()
	// enabled, checked and title may be nil: for always, for no check mark, and for the label.
	enabled, checked func() bool
	title            func() string

	isBoardKey bool
	window     *Window
	item       *fyne.MenuItem
	buttons    []*widget.Button
}

func (a *action) key(shortcut fyne.KeyboardShortcut) *action {
	a.shortcut = shortcut
	return a
}

// boardKey is a shortcut that changes the selection, which nobody means while typing in a field.
func (a *action) boardKey(shortcut fyne.KeyboardShortcut) *action {
	a.isBoardKey = true
	return a.key(shortcut)
}

func (a *action) when(enabled func() bool) *action {
	a.enabled = enabled
	return a
}

func (a *action) isEnabled() bool { return a.enabled == nil || a.enabled() }

func (a *action) text() string {
	if a.title != nil {
		return a.title()
	}
	return a.label
}

// trigger runs the action, once what is being typed has been taken in. A text field gets
// its own editing shortcuts, which menus see first.
func (a *action) trigger() {
	w := a.window
	field, isTyping := w.Canvas().Focused().(*kit.Field)
	if isTyping && a.editText(field) || w.Canvas().Overlays().Top() != nil { // a dialog or a menu is open
		return
	}
	if isTyping {
		field.Flush()
	}
	dropped := w.board.FinishNaming()
	if a.isEnabled() && (!dropped || a != w.actions.undo) { // dropping a nameless new node was the undo
		a.run()
	}
}

func (a *action) editText(field *kit.Field) bool {
	clipboard := a.window.app.Clipboard()
	switch a.shortcut.(type) {
	case *fyne.ShortcutCopy:
		field.TypedShortcut(&fyne.ShortcutCopy{Clipboard: clipboard})
	case *fyne.ShortcutCut:
		field.TypedShortcut(&fyne.ShortcutCut{Clipboard: clipboard})
	case *fyne.ShortcutPaste:
		field.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
	case *fyne.ShortcutSelectAll:
		field.SelectAll()
	case *fyne.ShortcutUndo, *fyne.ShortcutRedo:
		if !field.IsChanged() {
			return false
		}
		field.TypedShortcut(a.shortcut)
	default:
		return a.isBoardKey && kit.Held(fyne.KeyModifierShortcutDefault)
	}
	return true
}

func (a *action) menuItem() *fyne.MenuItem {
	item := fyne.NewMenuItem(a.text(), a.trigger)
	item.Disabled = !a.isEnabled()
	item.Checked = a.checked != nil && a.checked()
	if a.shortcut != nil {
		item.Shortcut = a.shortcut
	}
	return item
}

// button returns a quiet button that follows the action.
func (a *action) button(label string, icon fyne.Resource) *widget.Button {
	button := widget.NewButtonWithIcon(label, icon, a.trigger)
	button.Importance, a.buttons = widget.LowImportance, append(a.buttons, button)
	return button
}

func (a *action) update() {
	enabled := a.isEnabled()
	for _, button := range a.buttons {
		kit.EnableIf(button, enabled)
	}
	if a.item != nil { // a menu reads its items when it opens
		a.item.Label, a.item.Disabled, a.item.Checked = a.text(), !enabled, a.checked != nil && a.checked()
	}
}

// menuOf returns a menu of actions, in which nil is a separator.
func menuOf(list ...*action) *fyne.Menu {
	menu := fyne.NewMenu("")
	for _, a := range list {
		if a == nil {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		} else {
			menu.Items = append(menu.Items, a.menuItem())
		}
	}
	return menu
}

// menuButton returns a button that drops down a menu.
func (w *Window) menuButton(label string, icon fyne.Resource, list ...*action) *widget.Button {
	button := &widget.Button{Text: label, Icon: icon, IconPlacement: widget.ButtonIconTrailingText, Importance: widget.LowImportance}
	button.OnTapped = func() {
		widget.ShowPopUpMenuAtRelativePosition(menuOf(list...), w.Canvas(), fyne.NewPos(0, button.Size().Height), button)
	}
	return button
}

func withModifier(modifier fyne.KeyModifier, key fyne.KeyName) fyne.KeyboardShortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: modifier}
}

func ctrl(key fyne.KeyName) fyne.KeyboardShortcut {
	return withModifier(fyne.KeyModifierShortcutDefault, key)
}

func ctrlShift(key fyne.KeyName) fyne.KeyboardShortcut {
	return withModifier(fyne.KeyModifierShortcutDefault|fyne.KeyModifierShift, key)
}

// bare is a key that the board handles itself. Menus only show it.
func bare(key fyne.KeyName) fyne.KeyboardShortcut { return withModifier(0, key) }
