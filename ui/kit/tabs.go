package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Page is one of the things that tabs switch between. It may have no content of its own.
type Page struct {
	Title   string
	Content fyne.CanvasObject
}

// Tabs is a row of buttons apart from the pages that it switches, so that other controls can share its row.
type Tabs struct {
	Bar, Pages *fyne.Container
	// OnShow, if set, is told of the page that has come into view.
	OnShow func(page int)

	pages   []Page
	buttons []*Button
	current int
}

// NewTabs returns tabs that show their first page.
func NewTabs(pages ...Page) *Tabs {
	t := &Tabs{Bar: container.NewHBox(), Pages: container.NewStack(), pages: pages}
	for i, page := range pages {
		t.buttons = append(t.buttons, NewButton(page.Title, func() { t.Show(i) }))
		t.Bar.Add(t.buttons[i])
		if page.Content != nil {
			t.Pages.Add(page.Content)
		}
	}
	t.Show(0)
	return t
}

// Current returns the page in view.
func (t *Tabs) Current() int { return t.current }

// Show brings a page into view.
func (t *Tabs) Show(current int) {
	t.Turn(current)
	if t.OnShow != nil {
		t.OnShow(current)
	}
}

// Turn is like Show, but does not call the handler.
func (t *Tabs) Turn(current int) {
	t.current = current
	for i, page := range t.pages {
		t.buttons[i].Importance = widget.LowImportance
		if i == current {
			t.buttons[i].Importance = widget.MediumImportance
		}
		t.buttons[i].Refresh()
		if page.Content != nil {
			ShowIf(page.Content, i == current)
		}
	}
}

// SetTitle renames a page. It is cheap if nothing changes.
func (t *Tabs) SetTitle(page int, title string) {
	if button := t.buttons[page]; button.Text != title {
		button.SetText(title)
	}
}
