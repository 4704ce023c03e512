package panels

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis/listing"
	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/script"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// FilterHost is what the filter bar needs of its window.
type FilterHost interface {
	// AskCondition lets the user type the filter's condition.
	AskCondition()
	// ShownMenu has what can be done with the shown tests.
	ShownMenu() *fyne.Menu
	FocusView()
	Canvas() fyne.Canvas
}

// filterBar sets the filter, and says what it lets through. It is hidden until it is asked for.
type filterBar struct {
	content *fyne.Container

	editor *editor.Editor
	host   FilterHost
	// onResize is called when the bar has been shown or hidden.
	onResize func()

	class, status, requirement, condition, count, refresh *kit.Button
	summary                                               *kit.Painted
}

func newFilterBar(e *editor.Editor, host FilterHost, onResize func()) *filterBar {
	b := &filterBar{editor: e, host: host, onResize: onResize}
	canvas := host.Canvas()
	b.class = menuButton(canvas, "Class", "Show the tests that have some classes", b.classMenu)
	b.status = menuButton(canvas, "Status", "Show the tests that have some status in this round", b.statusMenu)
	b.requirement = menuButton(canvas, "Requirement", "Show the tests for some requirements", b.requirementMenu)
	b.condition = kit.NewIconButton(nil, "Show the tests that meet a condition in the rule language", host.AskCondition)
	b.condition.Text = "Condition…"
	b.summary = kit.NewPainted(fyne.Size{}, b.paintSummary)
	b.refresh = kit.NewIconButton(theme.ViewRefreshIcon(),
		"Apply again. Tests that you have worked on stay in view until then.", e.RefreshView)
	b.count = menuButton(canvas, "", "Select or export the shown tests", host.ShownMenu)
	closer := kit.NewIconButton(theme.CancelIcon(), "Show all tests, and close this bar", b.close)
	row := container.NewBorder(nil, nil,
		container.NewHBox(b.class, b.status, b.requirement, b.condition),
		container.NewHBox(b.refresh, b.count, closer), b.summary)
	b.content = container.NewVBox(widget.NewSeparator(), container.NewPadded(row))
	b.content.Hide()
	return b
}

func (b *filterBar) show(shown bool) {
	if shown != b.content.Visible() {
		kit.ShowIf(b.content, shown)
		b.update()
		b.onResize()
	}
}

func (b *filterBar) close() {
	b.change(func(filter *listing.Filter) { *filter = listing.Filter{} })
	b.show(false)
	b.host.FocusView()
}

func (b *filterBar) change(change func(*listing.Filter)) {
	filter := b.editor.View().Filter
	change(&filter)
	_ = b.editor.SetFilter(filter) // only a new condition can fail
}

func (b *filterBar) update() {
	filter := b.editor.View().Filter
	if !filter.IsZero() {
		b.show(true)
	}
	if !b.content.Visible() {
		return
	}
	showInUse(b.class, len(filter.Classes) > 0)
	showInUse(b.status, len(filter.Statuses) > 0)
	showInUse(b.requirement, len(filter.Requirements) > 0)
	showInUse(b.condition, filter.Condition != "")
	count := wording.Number(b.editor.Shown().Len()) + " of " + wording.Count(len(b.editor.Tests()), "test")
	if count != b.count.Text || b.refresh.Visible() != b.editor.IsViewStale() {
		b.count.Text = count
		kit.ShowIf(b.refresh, b.editor.IsViewStale())
		b.content.Refresh()
	}
	b.summary.Refresh()
}

func showInUse(button *kit.Button, isInUse bool) {
	importance := widget.LowImportance
	if isInUse {
		importance = widget.HighImportance
	}
	if button.Importance != importance {
		button.Importance = importance
		button.Refresh()
	}
}

func (b *filterBar) paintSummary(p paint.Painter, area paint.Rect) {
	const margin = 8
	text := b.editor.View().Filter.Describe(b.editor.State().Index)
	if area.W > 4*margin {
		kit.FitText(p, text, paint.Point{X: margin, Y: area.Center().Y}, area.W-2*margin, kit.Ink(compactFont))
	}
}

// toggles returns a menu item for each option of one part of the filter.
func toggles[T comparable](
	b *filterBar, part func(*listing.Filter) *[]T, options []T, title func(T) string,
) []*fyne.MenuItem {
	now := b.editor.View().Filter
	var items []*fyne.MenuItem
	for _, option := range options {
		items = append(items, checkedItem(title(option), slices.Contains(*part(&now), option), func() {
			b.change(func(filter *listing.Filter) { *part(filter) = editor.Toggled(*part(filter), option) })
		}))
	}
	return items
}

// withAny returns a menu of some items, below one that empties their part of the filter.
func withAny[T any](b *filterBar, part func(*listing.Filter) *[]T, items []*fyne.MenuItem) *fyne.Menu {
	now := b.editor.View().Filter
	first := checkedItem("Any", len(*part(&now)) == 0, func() {
		b.change(func(filter *listing.Filter) { *part(filter) = nil })
	})
	return fyne.NewMenu("", append([]*fyne.MenuItem{first, fyne.NewMenuItemSeparator()}, items...)...)
}

func (b *filterBar) classMenu() *fyne.Menu {
	part := func(filter *listing.Filter) *[]tree.NodeID { return &filter.Classes }
	index := b.editor.State().Index
	name := func(class tree.NodeID) string { return index.Node(class).Name }
	var items []*fyne.MenuItem
	for _, classification := range slices.Concat(index.Classifications(), index.Outputs()) {
		var ids []tree.NodeID
		for _, class := range classification.Children {
			ids = append(ids, class.ID)
		}
		classes := toggles(b, part, ids, name)
		isInUse := slices.ContainsFunc(classes, func(item *fyne.MenuItem) bool { return item.Checked })
		item := checkedItem(index.Path(classification.ID), isInUse, nil)
		item.ChildMenu = fyne.NewMenu("", classes...)
		items = append(items, item)
	}
	return withAny(b, part, items)
}

func (b *filterBar) statusMenu() *fyne.Menu {
	part := func(filter *listing.Filter) *[]tree.Status { return &filter.Statuses }
	return withAny(b, part, toggles(b, part, tree.Statuses, tree.Status.Title))
}

func (b *filterBar) requirementMenu() *fyne.Menu {
	part := func(filter *listing.Filter) *[]string { return &filter.Requirements }
	state := b.editor.State()
	texts, _ := script.New(state.Doc, state.Index) // an error in the steps does not affect the tags
	items := toggles(b, part, texts.Tags(), func(tag string) string { return tag })
	if len(items) == 0 {
		items = append(items, &fyne.MenuItem{Label: "No class, rule or test has a requirement tag", Disabled: true})
	}
	return withAny(b, part, items)
}
