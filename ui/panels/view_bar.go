package panels

import (
	"cmp"
	"slices"
	"strings"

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
	FilterHost
	// SuiteMenu, RoundMenu and OrderMenu return the menus that the bar drops down.
	SuiteMenu() *fyne.Menu
	RoundMenu() *fyne.Menu
	OrderMenu() *fyne.Menu
	// ViewChanged is told which view has been selected.
	ViewChanged(View)
	// Rearranged is called when the bar has got another height.
	Rearranged()
}

// ViewBar lies above the board. It selects the view, the suite and the round, and zooms.
type ViewBar struct {
	Content fyne.CanvasObject

	editor              *editor.Editor
	host                ViewBarHost
	tabs                *kit.Tabs
	filter              *filterBar
	suite, round, order *kit.Button
	zoom                interface{ SetText(string) }
}

// NewViewBar returns a bar that shows the tree view.
func NewViewBar(e *editor.Editor, host ViewBarHost) *ViewBar {
	v := &ViewBar{editor: e, host: host, filter: newFilterBar(e, host, host.Rearranged)}
	v.suite = menuButton(host.Canvas(), "", "", v.suitesMenu)
	v.suite.Importance = widget.MediumImportance
	v.order = menuButton(host.Canvas(), "", "", host.OrderMenu)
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
	filter := kit.NewIconButton(nil, "Show only some tests", v.ToggleFilter)
	filter.Text = "Filter"
	v.Content = container.NewVBox(container.NewPadded(kit.NewShrinkingRow([]fyne.CanvasObject{filter},
		v.tabs.Bar, widget.NewSeparator(), v.suite, more, v.round,
		host.Button(AddTest, "Test", theme.ContentAddIcon()), v.order, filter,
		layout.NewSpacer(), zoomButtons)), v.filter.content)
	v.Update(editor.DocumentChanged)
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

// ShowsFilter reports whether the filter bar is shown. It always is while a filter is in force.
func (v *ViewBar) ShowsFilter() bool { return v.filter.content.Visible() }

// ToggleFilter shows the filter bar, or closes it and shows all tests again.
func (v *ViewBar) ToggleFilter() {
	if v.ShowsFilter() {
		v.filter.close()
		return
	}
	v.filter.show(true)
	v.host.Canvas().Focus(v.filter.class)
}

// Update implements [Panel].
func (v *ViewBar) Update(change editor.Change) {
	if change.Has(editor.Replaced) {
		v.filter.show(false)
	}
	if change.Has(editor.DocumentChanged | editor.SelectionChanged) {
		v.showSuite()
		v.showRound()
	}
	if change.Has(editor.DocumentChanged | editor.ViewChanged) {
		v.showOrder()
		v.filter.update()
	}
}

var buttonFont = paint.Font{Size: kit.Body.Size, Bold: true}

func (v *ViewBar) setLabel(button *kit.Button, label string) {
	if label != button.Text {
		button.Text = label
		v.Content.Refresh()
	}
}

func (v *ViewBar) showSuite() {
	const widest = 170 // so that the bar still fits a small window
	doc := v.editor.Document()
	suite := v.editor.State().CurrentSuite() // which may be one that is still being generated
	v.suite.Tip = strings.Join(append(tree.FolderNames(suite.Folder), suite.Name), " / ")
	v.setLabel(v.suite, kit.Measure.Shorten(cmp.Or(suite.Name, "No suite yet"), buttonFont, widest))
	kit.EnableIf(v.suite, len(doc.Suites) > 0)
}

// suitesMenu lists the suites, with a submenu for each folder. A check mark leads to the suite in view.
func (v *ViewBar) suitesMenu() *fyne.Menu {
	top := fyne.NewMenu("")
	for _, suite := range v.editor.Document().Suites {
		isInView := suite.Fingerprint == v.editor.State().Suite
		menu := top
		for _, name := range tree.FolderNames(suite.Folder) {
			folder := folderIn(menu, wording.OneLine(name))
			folder.Checked = folder.Checked || isInView
			menu = folder.ChildMenu
		}
		menu.Items = append(menu.Items, checkedItem(suite.Name, isInView, func() {
			v.editor.ShowSuite(suite.Fingerprint)
			v.host.FocusView()
		}))
	}
	return top
}

// folderIn finds or adds the item of a folder. Folders come first, in alphabetical order.
func folderIn(menu *fyne.Menu, name string) *fyne.MenuItem {
	at := 0
	for at < len(menu.Items) && menu.Items[at].ChildMenu != nil && menu.Items[at].Label < name {
		at++
	}
	if at == len(menu.Items) || menu.Items[at].ChildMenu == nil || menu.Items[at].Label != name {
		folder := &fyne.MenuItem{Label: name, Icon: theme.FolderIcon(), ChildMenu: fyne.NewMenu("")}
		menu.Items = slices.Insert(menu.Items, at, folder)
	}
	return menu.Items[at]
}

func (v *ViewBar) showOrder() {
	state := v.editor.State()
	sort := v.editor.View().Sort
	label := "Reorder"
	v.order.Tip = "Put the tests into another order"
	if !sort.IsZero() {
		label = "Sorted"
		v.order.Tip = "The tests are shown sorted by " + sort.By.Title(state.Index, state.CurrentSuite()) +
			". The suite keeps its own order."
	}
	showInUse(v.order, !sort.IsZero())
	v.setLabel(v.order, label)
}

func (v *ViewBar) showRound() {
	const widest = 140 // so that the bar still fits a small window
	label := kit.Measure.Shorten(v.editor.Round().Label(), buttonFont, widest)
	if isShown := v.editor.UsesRounds(); label != v.round.Text || isShown != v.round.Visible() {
		v.round.SetText(label)
		kit.ShowIf(v.round, isShown)
		v.Content.Refresh()
	}
}
