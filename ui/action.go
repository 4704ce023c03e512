package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/ui/kit"
	"espalier/ui/panels"
)

// action is something that the user can do. Menus, buttons and the list of shortcuts are made from actions.
type action struct {
	label    string
	shortcut fyne.KeyboardShortcut
	run      func()
	// enabled, checked and title may be nil: for always, for no check mark, and for the label.
	enabled, checked func() bool
	title            func() string

	// submenu is the title of the menu inside a menu that has the action, if any.
	submenu    string
	isBoardKey bool
	// isEdit turns the action off while a finished round is in view.
	isEdit  bool
	table   *actionTable
	item    *fyne.MenuItem
	buttons []*kit.Button
}

func (a *action) key(shortcut fyne.KeyboardShortcut) *action {
	a.shortcut = shortcut
	return a
}

// alsoOn adds shortcuts that menus do not show.
func (a *action) alsoOn(shortcuts ...fyne.KeyboardShortcut) *action {
	for _, shortcut := range shortcuts {
		a.table.view.canvas.AddShortcut(shortcut, func(fyne.Shortcut) { a.trigger() })
	}
	return a
}

// boardKey is a shortcut that changes the selection, and so is ignored while the user types in a field.
func (a *action) boardKey(shortcut fyne.KeyboardShortcut) *action {
	a.isBoardKey = true
	return a.key(shortcut)
}

func (a *action) when(enabled func() bool) *action {
	a.enabled = enabled
	return a
}

// always enables the action without a document too.
func (a *action) always() *action { return a.when(nil) }

// as makes the action available to the buttons of panels.
func (a *action) as(command panels.Command) *action {
	a.table.commands[command] = a
	return a
}

func (a *action) isChecked() bool { return a.checked != nil && a.checked() }

func (a *action) isEnabled() bool {
	if a.isEdit && a.table.editor.IsReadOnly() {
		return false
	}
	return a.enabled == nil || a.enabled()
}

func (a *action) text() string {
	if a.title != nil {
		return a.title()
	}
	return a.label
}

// trigger runs the action, after committing what is being typed. A text field gets
// its own editing shortcuts, which menus see first.
func (a *action) trigger() {
	view := a.table.view
	field, isTyping := view.canvas.Focused().(*kit.Field)
	if isTyping && a.editText(field) {
		return
	}
	if view.canvas.Overlays().Top() != nil { // a dialog or a menu is open
		if a == a.table.commands[panels.Undo] {
			a.table.dialogs.Undo()
		}
		return
	}
	dropped := view.finishTyping()
	wasUndo := dropped && a == a.table.commands[panels.Undo] // removing a new node without a name
	isAsking := view.canvas.Overlays().Top() != nil          // about the name that was typed
	if a.isEnabled() && !wasUndo && !isAsking {
		a.run()
	}
}

func (a *action) editText(field *kit.Field) bool {
	clipboard := a.table.app.Clipboard()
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
	item.Checked = a.isChecked()
	if a.shortcut != nil {
		item.Shortcut = a.shortcut
	}
	return item
}

// button returns a quiet button that follows the action. Its tooltip has the action's name and shortcut.
func (a *action) button(label string, icon fyne.Resource) *kit.Button {
	button := kit.NewIconButton(icon, a.tip(), a.trigger)
	button.Text = label
	a.buttons = append(a.buttons, button)
	return button
}

func (a *action) tip() string {
	tip := strings.TrimSuffix(a.label, "…")
	if a.shortcut != nil {
		tip += " (" + describeShortcut(a.shortcut) + ")"
	}
	return tip
}

func (a *action) update() {
	enabled := a.isEnabled()
	for _, button := range a.buttons {
		kit.EnableIf(button, enabled)
	}
	if a.item != nil { // a menu reads its items when it opens
		a.item.Label = a.text()
		a.item.Disabled = !enabled
		a.item.Checked = a.isChecked()
	}
}

// menuOf returns a menu of actions, in which nil is a separator.
func menuOf(list ...*action) *fyne.Menu { return buildMenu(list, (*action).menuItem) }

func buildMenu(list []*action, itemOf func(*action) *fyne.MenuItem) *fyne.Menu {
	menu := fyne.NewMenu("")
	for _, a := range list {
		switch {
		case a == nil:
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		case a.submenu == "":
			menu.Items = append(menu.Items, itemOf(a))
		default:
			child := lastSubmenu(menu, a.submenu)
			child.Items = append(child.Items, itemOf(a))
		}
	}
	return menu
}

// lastSubmenu returns the submenu at the end of a menu. It adds one, unless that has the title.
func lastSubmenu(menu *fyne.Menu, title string) *fyne.Menu {
	if n := len(menu.Items); n > 0 && menu.Items[n-1].Label == title && menu.Items[n-1].ChildMenu != nil {
		return menu.Items[n-1].ChildMenu
	}
	child := fyne.NewMenu(title)
	menu.Items = append(menu.Items, &fyne.MenuItem{Label: title, ChildMenu: child})
	return child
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
