package ui

import (
	"fyne.io/fyne/v2"

	"espalier/ui/dialogs"
	"espalier/ui/kit"
	"espalier/ui/panels"
)

func (t *actionTable) windowMenu() []*action {
	v := t.view
	all := t.action("All panels", v.togglePanels).key(ctrlShift(fyne.KeyP))
	all.checked = v.showsPanels
	themes := t.submenu("Theme", t.themeAction(kit.System), t.themeAction(kit.Light), t.themeAction(kit.Dark))
	return append([]*action{
		t.panelAction("Outline", &v.splits.outline).key(ctrlShift(fyne.KeyO)).as(panels.FoldOutline),
		t.panelAction("Coverage", &v.splits.coverage).key(ctrlShift(fyne.KeyB)).as(panels.FoldCoverage),
		t.panelAction("Inspector, rules and problems", &v.splits.side).key(ctrlShift(fyne.KeyI)).as(panels.FoldSide),
		all,
		nil,
		t.action("Go to the next panel", func() { v.focusNextPanel(+1) }).key(ctrl(fyne.KeyF6)),
		t.action("Go to the previous panel", func() { v.focusNextPanel(-1) }).key(ctrlShift(fyne.KeyF6)),
		t.action("Go to the rules", func() { v.goToSidePage(panels.RulesPage) }).key(ctrl(fyne.KeyF7)),
		t.action("Go to the problems", func() { v.goToSidePage(panels.ProblemsPage) }).key(ctrl(fyne.KeyF8)),
		nil,
	}, themes...)
}

func (t *actionTable) panelAction(label string, panel *optionalPanel) *action {
	a := t.action(label, func() { t.view.showPanel(panel, !panel.isShown()) })
	a.checked = panel.isShown
	return a
}

func (t *actionTable) themeAction(appearance kit.Appearance) *action {
	a := t.action(string(appearance)+" theme", func() { t.flows.setAppearance(appearance) })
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
