package panels

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// View is what the middle of the window shows.
type View int

// The views.
const (
	TreeView View = iota
	TableView
	WeightsView
)

// ViewBarHost is what the view bar needs of its window.
type ViewBarHost interface {
	Buttons
	// SuiteMenu, RoundMenu and OrderMenu return the menus that the bar drops down.
	SuiteMenu() *fyne.Menu
	RoundMenu() *fyne.Menu
	OrderMenu() *fyne.Menu
	// ViewChanged is told which view has been selected.
	ViewChanged(View)
	FocusView()
	Canvas() fyne.Canvas
}

// ViewBar lies above the board. It selects the view, the suite and the round, and zooms.
type ViewBar struct {
	Content fyne.CanvasObject

	editor *editor.Editor
	host   ViewBarHost
	tabs   *kit.Tabs
	suites *kit.Select
	// listed has the suite of each option.
	listed []tree.Fingerprint
	round  *kit.Button
	zoom   interface{ SetText(string) }
}

// NewViewBar returns a bar that shows the tree view.
func NewViewBar(e *editor.Editor, host ViewBarHost) *ViewBar {
	v := &ViewBar{editor: e, host: host, suites: kit.NewSelect()}
	v.suites.PlaceHolder = "No suite yet"
	v.suites.OnChanged = func(string) {
		e.ShowSuite(v.listed[v.suites.SelectedIndex()])
		host.FocusView()
	}
	zoom := host.Button(ZoomToFit, "100%", theme.ZoomFitIcon())
	v.zoom = zoom
	zoomButtons := container.NewHBox(
		host.Button(ZoomOut, "", theme.ZoomOutIcon()), zoom, host.Button(ZoomIn, "", theme.ZoomInIcon()))
	v.tabs = kit.NewTabs(kit.Page{Title: "Tree"}, kit.Page{Title: "Table"}, kit.Page{Title: "Weights"})
	v.tabs.OnShow = func(page int) {
		kit.ShowIf(zoomButtons, View(page) == TreeView)
		host.ViewChanged(View(page))
	}
	v.round = menuButton(host.Canvas(), "", "Show another round, or start the next", host.RoundMenu)
	v.round.Hide()
	more := menuButton(host.Canvas(), "", "Add, rename, move or delete a suite", host.SuiteMenu)
	more.Icon = theme.MoreVerticalIcon()
	v.Content = container.NewPadded(container.NewHBox(
		v.tabs.Bar, widget.NewSeparator(), kit.AtLeast(170, 0, v.suites),
		more, v.round,
		host.Button(AddTest, "Test", theme.ContentAddIcon()),
		menuButton(host.Canvas(), "Reorder", "Put the tests into another order", host.OrderMenu),
		layout.NewSpacer(), zoomButtons))
	return v
}

// menuButton returns a button that drops down a menu.
func menuButton(canvas fyne.Canvas, label, tip string, menu func() *fyne.Menu) *kit.Button {
	button := kit.NewIconButton(theme.MenuDropDownIcon(), tip, nil)
	button.Text = label
	button.IconPlacement = widget.ButtonIconTrailingText
	button.OnTapped = func() {
		widget.ShowPopUpMenuAtRelativePosition(menu(), canvas, fyne.NewPos(0, button.Size().Height), button)
	}
	return button
}

// Current returns the selected view.
func (v *ViewBar) Current() View { return View(v.tabs.Current()) }

// Show selects a view.
func (v *ViewBar) Show(view View) { v.tabs.Show(int(view)) }

// ShowZoom shows the board's zoom, where 1 is the actual size.
func (v *ViewBar) ShowZoom(zoom float32) { v.zoom.SetText(wording.Percent(float64(zoom), 0)) }

// Update implements [Panel].
func (v *ViewBar) Update(change editor.Change) {
	if change.Has(editor.DocumentChanged | editor.SelectionChanged) {
		v.showSuites()
		v.showRound()
	}
}

func (v *ViewBar) showSuites() {
	var titles []string
	var current string
	v.listed = nil
	for _, suite := range v.editor.Document().Suites {
		title := suite.Name
		for n := 2; slices.Contains(titles, title); n++ { // the list tells its options apart by their text
			title = fmt.Sprintf("%s (%d)", suite.Name, n)
		}
		if suite.Fingerprint == v.editor.State().Suite {
			current = title
		}
		titles = append(titles, title)
		v.listed = append(v.listed, suite.Fingerprint)
	}
	if current != v.suites.Selected || !slices.Equal(titles, v.suites.Options) {
		v.suites.Options = titles
		v.suites.Selected = current
		v.suites.Refresh()
	}
	kit.EnableIf(v.suites, len(titles) > 0)
}

func (v *ViewBar) showRound() {
	const widest = 140 // so that the bar still fits a small window
	label := kit.Measure.Shorten(v.editor.Round().Label(), paint.Font{Size: kit.Body.Size, Bold: true}, widest)
	if isShown := v.editor.UsesRounds(); label != v.round.Text || isShown != v.round.Visible() {
		v.round.SetText(label)
		kit.ShowIf(v.round, isShown)
		v.Content.Refresh()
	}
}
