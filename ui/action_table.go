package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"espalier/ui/board"
	"espalier/ui/dialogs"
	"espalier/ui/kit"
	"espalier/ui/panels"
)

// actionTable is all that the user can do. It makes the menus, the buttons and the list of shortcuts.
type actionTable struct {
	shared
	flows flows
	menus []menu
	// commands has the actions that panels have buttons for.
	commands map[panels.Command]*action

	// These also appear in the context menu or in the menus of the view bar.
	cut, copy, paste, duplicate, remove, rename                          *action
	addChild, addSibling, addComposition, boundaries, badInput, collapse *action
	pin, findRedundant, addSuite, renameSuite, deleteSuite, importTests  *action
	addRun, startRound, renameRound                                      *action
	orders, statuses                                                     []*action
}

type menu struct {
	title   string
	actions []*action // nil is a separator
}

// newActionTable runs before the panels are made, because they need its buttons.
// So an action must look up a panel only when it runs.
func newActionTable(s shared, f flows, quit func()) *actionTable {
	t := &actionTable{shared: s, flows: f, commands: map[panels.Command]*action{}}
	t.menus = []menu{
		{"File", t.fileMenu(quit)},
		{"Edit", t.editMenu()},
		{"Tree", t.treeMenu()},
		{"Tests", t.testsMenu()},
		{"Results", t.resultsMenu()},
		{"View", t.viewMenu()},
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

func (t *actionTable) mainMenu() *fyne.MainMenu {
	bar := fyne.NewMainMenu()
	for _, m := range t.menus {
		built := menuOf(m.actions...)
		built.Label = m.title
		for i, a := range m.actions {
			if a != nil {
				a.item = built.Items[i]
				a.item.IsQuit = a.label == "Quit"
			}
		}
		bar.Items = append(bar.Items, built)
	}
	return bar
}

func (t *actionTable) update() {
	for _, m := range t.menus {
		for _, a := range m.actions {
			if a != nil {
				a.update()
			}
		}
	}
}

// Button implements [panels.Buttons].
func (t *actionTable) Button(command panels.Command, label string, icon fyne.Resource) *widget.Button {
	return t.commands[command].button(label, icon)
}

// SuiteMenu implements [panels.ViewBarHost].
func (t *actionTable) SuiteMenu() *fyne.Menu {
	return menuOf(t.addSuite, t.renameSuite, t.deleteSuite, nil, t.importTests)
}

// RoundMenu implements [panels.ViewBarHost]. It lists the newest round first.
func (t *actionTable) RoundMenu() *fyne.Menu {
	list := []*action{t.startRound, t.renameRound, nil}
	inView := t.editor.Round().RoundID
	for _, round := range slices.Backward(t.editor.Rounds()) {
		label := kit.Measure.Shorten(round.Label(), kit.Body, dialogs.Width)
		if round.IsFinished() {
			label += " (finished)"
		}
		show := t.action(label, func() { t.flows.showRound(round.RoundID) }).when(t.view.isFree)
		show.checked = func() bool { return round.RoundID == inView }
		list = append(list, show)
	}
	return menuOf(list...)
}

// OrderMenu implements [panels.ViewBarHost].
func (t *actionTable) OrderMenu() *fyne.Menu {
	return menuOf(append(slices.Clip(t.orders), nil, t.findRedundant)...)
}

// ContextMenu implements [board.Host].
func (t *actionTable) ContextMenu() *fyne.Menu {
	addTest := t.commands[panels.AddTest]
	if t.view.hasTests() {
		return menuOf(append(slices.Clip(t.statuses), t.addRun, nil,
			t.commands[panels.CompleteTests], t.pin, t.rename, nil,
			addTest, t.duplicate, t.copy, t.remove)...)
	}
	return menuOf(
		t.addChild, t.addSibling, t.addComposition, t.boundaries, nil,
		t.commands[panels.NeverTogether], t.commands[panels.Requires], addTest, nil,
		t.rename, t.badInput, t.collapse, nil,
		t.cut, t.copy, t.paste, t.duplicate, t.remove)
}
