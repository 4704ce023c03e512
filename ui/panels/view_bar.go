package panels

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
	// SuiteMenu and OrderMenu return the menus that the bar drops down.
	SuiteMenu() *fyne.Menu
	OrderMenu() *fyne.Menu
	// ViewChanged is told which view has been selected.
	ViewChanged(View)
	FocusView()
	Canvas() fyne.Canvas
}

// ViewBar lies above the board. It selects the view and the suite, and zooms.
type ViewBar struct {
	Content fyne.CanvasObject

	editor *editor.Editor
	host   ViewBarHost
	tabs   *kit.Tabs
	suites *kit.Select
	zoom   *widget.Button
}

// NewViewBar returns a bar that shows the tree view.
func NewViewBar(e *editor.Editor, host ViewBarHost) *ViewBar {
	v := &ViewBar{editor: e, host: host, suites: kit.NewSelect()}
	v.suites.PlaceHolder = "No suite yet"
	v.suites.OnChanged = func(string) {
		e.ShowSuite(v.suites.SelectedIndex())
		host.FocusView()
	}
	v.zoom = host.Button(ZoomToFit, "100%", theme.ZoomFitIcon())
	zoomButtons := container.NewHBox(
		host.Button(ZoomOut, "", theme.ZoomOutIcon()), v.zoom, host.Button(ZoomIn, "", theme.ZoomInIcon()))
	v.tabs = kit.NewTabs(kit.Page{Title: "Tree"}, kit.Page{Title: "Table"}, kit.Page{Title: "Weights"})
	v.tabs.OnShow = func(page int) {
		kit.ShowIf(zoomButtons, View(page) == TreeView)
		host.ViewChanged(View(page))
	}
	v.Content = container.NewPadded(container.NewHBox(
		v.tabs.Bar, widget.NewSeparator(), kit.AtLeast(170, 0, v.suites),
		v.menuButton("", theme.MoreVerticalIcon(), host.SuiteMenu),
		host.Button(AddTest, "Test", theme.ContentAddIcon()),
		v.menuButton("Reorder", theme.MenuDropDownIcon(), host.OrderMenu),
		layout.NewSpacer(), zoomButtons))
	return v
}

// menuButton returns a button that drops down a menu.
func (v *ViewBar) menuButton(label string, icon fyne.Resource, menu func() *fyne.Menu) *widget.Button {
	button := kit.NewQuietButton(label, icon, nil)
	button.IconPlacement = widget.ButtonIconTrailingText
	button.OnTapped = func() {
		widget.ShowPopUpMenuAtRelativePosition(menu(), v.host.Canvas(), fyne.NewPos(0, button.Size().Height), button)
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
	state := v.editor.State()
	names := state.Doc.SuiteNames()
	current := state.CurrentSuite().Name
	differs := current != v.suites.Selected || !slices.Equal(names, v.suites.Options)
	if differs && change.Has(editor.TestsChanged|editor.SelectionChanged) {
		v.suites.Options = names
		v.suites.Selected = current
		v.suites.Refresh()
	}
	kit.EnableIf(v.suites, len(v.suites.Options) > 0)
}
