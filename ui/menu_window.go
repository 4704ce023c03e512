package ui

import (
	"fyne.io/fyne/v2"

	"espalier/ui/dialogs"
	"espalier/ui/kit"
)

func (t *actionTable) panelAction(label string, panel func() optionalPanel) *action {
	isShown := func() bool { return panel().content.Visible() }
	a := t.action(label, func() { t.view.showPanel(panel(), !isShown()) })
	a.checked = isShown
	return a
}

func (t *actionTable) themeAction(appearance kit.Appearance) *action {
	a := t.action(string(appearance)+" theme", func() {
		t.flows.setAppearance(appearance)
		t.update()
	})
	a.checked = func() bool { return t.prefs.appearance() == appearance }
	return a.always()
}

func (t *actionTable) helpMenu() []*action {
	showShortcuts := func() { dialogs.ShowShortcuts(t.dialogs, helpLines(t.menus)) }
	return []*action{
		t.action("Keyboard shortcuts", showShortcuts).key(ctrl(fyne.KeyK)).always(),
		t.action("About Espalier", func() { dialogs.ShowAbout(t.dialogs, t.app.Metadata().Version) }).always(),
	}
}

// frameActions returns the part of the View menu that is about the window around the views.
func (t *actionTable) frameActions() []*action {
	v := t.view
	return []*action{
		nil,
		t.panelAction("Outline", v.splits.outlinePanel),
		t.panelAction("Coverage", v.splits.coveragePanel),
		t.panelAction("Inspector, rules and problems", v.splits.sidePanel),
		nil,
		t.themeAction(kit.System), t.themeAction(kit.Light), t.themeAction(kit.Dark),
	}
}
