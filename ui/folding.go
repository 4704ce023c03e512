package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"espalier/ui/kit"
)

// arrange shows the panels that are neither folded nor empty.
func (v *workspace) arrange() {
	for _, panel := range v.splits.panels() {
		if shown := panel.isShown(); shown != panel.content.Visible() {
			if !shown && v.hasFocusIn(panel.content) {
				v.FocusView()
			}
			kit.ShowIf(panel.content, shown)
			panel.divider.Refresh()
		}
	}
}

// showPanel brings a panel into view even if it is empty, or folds it away.
func (v *workspace) showPanel(panel *optionalPanel, shown bool) {
	panel.isFolded = !shown
	panel.wanted = shown
	v.foldedTogether = nil
	v.arrange()
	v.onRearranged()
}

func (v *workspace) showsPanels() bool {
	return slices.ContainsFunc(v.splits.panels(), (*optionalPanel).isShown)
}

// togglePanels folds all panels away, or brings back those that it has folded.
func (v *workspace) togglePanels() {
	panels := v.splits.panels()
	folds := v.showsPanels()
	if folds {
		panels = slices.DeleteFunc(panels, func(panel *optionalPanel) bool { return panel.isFolded })
		v.foldedTogether = panels
	} else if v.foldedTogether != nil {
		panels = v.foldedTogether
	}
	for _, panel := range panels {
		panel.isFolded = folds
	}
	v.arrange()
	v.onRearranged()
}

func (v *workspace) hasFocusIn(part fyne.CanvasObject) bool {
	return slices.Contains(kit.Controls(part), v.canvas.Focused())
}

// focusNextPanel moves the focus by one step among the view in the middle and the panels that are shown.
func (v *workspace) focusNextPanel(step int) {
	stops := []func(){v.FocusView}
	current := 0
	for _, panel := range v.splits.panels() {
		if panel.isShown() {
			if v.hasFocusIn(panel.content) {
				current = len(stops)
			}
			stops = append(stops, func() { v.focusPanel(panel) })
		}
	}
	stops[(current+step+len(stops))%len(stops)]()
}

// focusPanel gives the focus to the first list of a panel, or else to its first control.
func (v *workspace) focusPanel(panel *optionalPanel) {
	isList := func(control fyne.Focusable) bool {
		_, ok := control.(*kit.Rows)
		return ok
	}
	if controls := kit.Controls(panel.content); len(controls) > 0 {
		v.canvas.Focus(controls[max(slices.IndexFunc(controls, isList), 0)])
	}
}

func (v *workspace) goToSidePage(page int) {
	v.ShowSidePage(page)
	v.focusPanel(&v.splits.side)
}
