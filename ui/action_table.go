package ui

import (
	"fyne.io/fyne/v2"

	"espalier/ui/board"
	"espalier/ui/kit"
	"espalier/ui/panels"
)

// actionTable is all that the user can do. It makes the menus, the buttons and the list of shortcuts.
type actionTable struct {
	shared
	flows flows
	menus []menu
	bar   *fyne.MainMenu
	// commands has the actions that panels have buttons for.
	commands map[panels.Command]*action

	// These also appear in the context menu or in the menus of the view bar.
	cut, copy, paste, duplicate, remove, rename                          *action
	addChild, addSibling, addComposition, boundaries, badInput, collapse *action
	pin, findRedundant, addSuite, renameSuite, deleteSuite, importTests  *action
	addRun, startRound, renameRound                                      *action
	orders, statuses                                                     []*action
	sequences                                                            sequenceActions
}

type menu struct {
	title   string
	actions []*action // nil is a separator
}

// newActionTable runs before the panels are made, because they need its buttons.
// So an action must look up a panel only when it runs.
func newActionTable(s shared, f flows) *actionTable {
	t := &actionTable{shared: s, flows: f, commands: map[panels.Command]*action{}}
	t.menus = []menu{
		{"File", t.fileMenu()},
		{"Edit", t.editMenu()},
		{"Tree", t.treeMenu()},
		{"Tests", t.testsMenu()},
		{"Suite", t.suiteMenu()},
		{"Results", t.resultsMenu()},
		{"View", t.viewMenu()},
		{"Window", t.windowMenu()},
		{"Help", t.helpMenu()},
	}
	return t
}

// action returns an action that needs a document.
func (t *actionTable) action(label string, run func()) *action {
	return &action{label: label, run: run, table: t, enabled: t.view.HasDocument}
}

// editAction returns an action that changes what is in view, which a finished round does not allow.
func (t *actionTable) editAction(label string, run func()) *action {
	a := t.action(label, run)
	a.isEdit = true
	return a
}

// boardAction returns an edit that first brings the board into view.
func (t *actionTable) boardAction(label string, run func(*board.Board)) *action {
	return t.editAction(label, func() {
		t.view.showBoard()
		run(t.view.board)
	})
}

// submenu puts actions into a menu of their own, wherever they follow each other in a menu.
func (t *actionTable) submenu(title string, actions ...*action) []*action {
	for _, a := range actions {
		a.submenu = title
	}
	return actions
}

func (t *actionTable) mainMenu() *fyne.MainMenu {
	t.bar = fyne.NewMainMenu()
	for _, m := range t.menus {
		built := buildMenu(m.actions, func(a *action) *fyne.MenuItem {
			a.item = a.menuItem()
			a.item.IsQuit = a.label == "Quit"
			return a.item
		})
		built.Label = m.title
		t.bar.Items = append(t.bar.Items, built)
	}
	return t.bar
}

func (t *actionTable) update() {
	hasOtherMarks := false
	for _, m := range t.menus {
		for _, a := range m.actions {
			if a != nil {
				hasOtherMarks = hasOtherMarks || a.item != nil && a.item.Checked != a.isChecked()
				a.update()
			}
		}
	}
	if hasOtherMarks { // Fyne makes room for check marks only when it builds a menu
		t.bar.Refresh()
	}
}

// Button implements [panels.Buttons].
func (t *actionTable) Button(command panels.Command, label string, icon fyne.Resource) *kit.Button {
	return t.commands[command].button(label, icon)
}

// IsChecked reports whether a command has its check mark.
func (t *actionTable) IsChecked(command panels.Command) bool { return t.commands[command].isChecked() }
