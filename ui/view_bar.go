package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/internal/wording"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// view is what the middle of the window shows.
type view = int

const (
	treeView view = iota
	tableView
	weightsView
)

// viewBar lies above the board: it picks the view and the suite, and zooms.
type viewBar struct {
	window  *Window
	content fyne.CanvasObject
	tabs    *kit.Tabs
	suites  *kit.Select
	zoom    *widget.Button
	zooming fyne.CanvasObject
}

func newViewBar(w *Window) *viewBar {
	a := &w.actions
	v := &viewBar{window: w, tabs: kit.NewTabs(kit.Page{Title: "Tree"}, kit.Page{Title: "Table"}, kit.Page{Title: "Weights"})}
	v.tabs.OnShow = v.shown
	v.suites = kit.NewSelect()
	v.suites.OnChanged = func(string) {
		w.editor.ShowSuite(v.suites.SelectedIndex())
		w.focusView()
	}
	v.suites.PlaceHolder = "No suite yet"
	v.zoom = a.fit.button("100%", theme.ZoomFitIcon())
	v.zooming = container.NewHBox(a.zoomOut.button("", theme.ZoomOutIcon()), v.zoom, a.zoomIn.button("", theme.ZoomInIcon()))
	w.board.OnZoom = func() { v.zoom.SetText(wording.Percent(float64(w.board.Zoom()), 0)) }
	v.content = container.NewPadded(container.NewHBox(v.tabs.Bar, widget.NewSeparator(), kit.AtLeast(170, 0, v.suites),
		w.menuButton("", theme.MoreVerticalIcon(), a.addSuite, a.renameSuite, a.deleteSuite, nil, a.importTests),
		a.addTest.button("Test", theme.ContentAddIcon()),
		w.menuButton("Reorder", theme.MenuDropDownIcon(), append(slices.Clip(a.orders), nil, a.findRedundant)...),
		layout.NewSpacer(), v.zooming))
	return v
}

func (v *viewBar) current() view { return v.tabs.Current() }

func (v *viewBar) show(shown view) { v.tabs.Show(shown) }

func (v *viewBar) shown(shown view) {
	w := v.window
	w.board.SetPlain(shown == tableView)
	kit.ShowIf(w.board, shown != weightsView)
	kit.ShowIf(w.weights.content, shown == weightsView)
	kit.ShowIf(v.zooming, shown == treeView)
	w.weights.Update(editor.SelectionChanged)
	w.focusView()
}

// focusable returns the widget of the view, which gets the keys that nothing else wants.
func (v *viewBar) focusable() fyne.Focusable {
	if v.current() == weightsView {
		return v.window.weights
	}
	return v.window.board
}

// Update implements [panel].
func (v *viewBar) Update(change editor.Change) {
	state := v.window.editor.State()
	if names, name := state.Doc.SuiteNames(), state.CurrentSuite().Name; change.Has(editor.TestsChanged|editor.SelectionChanged) &&
		(name != v.suites.Selected || !slices.Equal(names, v.suites.Options)) {
		v.suites.Options, v.suites.Selected = names, name
		v.suites.Refresh()
	}
	kit.EnableIf(v.suites, len(v.suites.Options) > 0)
}
