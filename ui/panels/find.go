package panels

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/internal/wording"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// finder is the fields above the outline, and what they have found.
type finder struct {
	content fyne.CanvasObject

	editor *editor.Editor
	host   OutlineHost
	// onChange is called when the hits have changed, or another is the current one.
	onChange func()

	search, with    *kit.Field
	counter         *widget.Label
	stepRow, more   *fyne.Container
	replaceOne, all *kit.Button

	query edit.Query
	hits  []edit.Hit
	// current is the place of the hit that was last gone to, or -1.
	current int
}

func newFinder(e *editor.Editor, host OutlineHost, onChange func()) *finder {
	const narrowestHits = 230 // the outline grows during a search, so that a hit shows some of its text
	f := &finder{editor: e, host: host, onChange: onChange, current: -1}
	f.search = kit.NewField("Find")
	f.search.OnChanged = func(text string) {
		f.search.Load(text) // a search is no unfinished edit, so Undo and Redo go on working on the document
		f.query.Text = text
		f.startOver()
	}
	f.search.OnKey = f.searchKey
	f.with = kit.NewField("Replace with")
	f.with.OnChanged = f.with.Load
	f.with.OnKey = kit.OnEnter(f.replaceCurrent)
	f.counter = kit.Note("")
	f.counter.Wrapping = fyne.TextWrapOff
	f.counter.Truncation = fyne.TextTruncateEllipsis
	f.stepRow = kit.AtLeast(narrowestHits, 0, container.NewBorder(nil, nil, nil, container.NewHBox(
		kit.NewIconButton(theme.MoveUpIcon(), "Previous hit (Shift+Enter)", func() { f.step(-1) }),
		kit.NewIconButton(theme.MoveDownIcon(), "Next hit (Enter)", func() { f.step(+1) })), f.counter))
	f.replaceOne = kit.NewButton("Replace", f.replaceCurrent)
	f.all = kit.NewButton("Replace all", f.replaceAll)
	f.more = container.NewVBox(f.with, container.NewGridWithColumns(2, f.replaceOne, f.all))
	f.more.Hide()
	options := menuButton(host.Canvas(), "", "Replace, and options for finding", f.optionsMenu)
	f.content = container.NewPadded(container.NewVBox(
		container.NewBorder(nil, nil, nil, options, f.search), f.more, f.stepRow))
	f.showCount()
	return f
}

func (f *finder) optionsMenu() *fyne.Menu {
	option := func(label string, value *bool) *fyne.MenuItem {
		return checkedItem(label, *value, func() {
			*value = !*value
			f.startOver()
		})
	}
	return fyne.NewMenu("",
		checkedItem("Replace", f.more.Visible(), func() { f.showReplace(!f.more.Visible()) }),
		option("Match case", &f.query.MatchCase), option("Whole words", &f.query.WholeWords))
}

func checkedItem(label string, isChecked bool, run func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: wording.OneLine(label), Checked: isChecked, Action: run}
}

func (f *finder) showReplace(shown bool) {
	kit.ShowIf(f.more, shown)
	f.onChange()
}

func (f *finder) isSearching() bool { return strings.TrimSpace(f.query.Text) != "" }

func (f *finder) startOver() {
	f.current = -1
	f.find()
	f.onChange()
}

// find searches again. The current hit stays, if it is still one.
func (f *finder) find() {
	old := f.currentSpot()
	f.hits = nil
	if f.isSearching() {
		f.hits = f.editor.State().Find(f.query)
	}
	f.current = slices.IndexFunc(f.hits, func(hit edit.Hit) bool { return hit.Spot == old })
	f.showCount()
}

func (f *finder) currentSpot() edit.Spot {
	if f.current < 0 {
		return edit.Spot{}
	}
	return f.hits[f.current].Spot
}

func (f *finder) showCount() {
	text := wording.Count(len(f.hits), "hit")
	if f.current >= 0 {
		text = fmt.Sprintf("%s of %s", wording.Number(f.current+1), wording.Number(len(f.hits)))
	}
	kit.SetMessage(f.counter, text, false)
	kit.ShowIf(f.stepRow, f.isSearching())
	kit.EnableAllIf(len(f.hits) > 0 && !f.editor.IsReadOnly(), f.replaceOne, f.all)
}

// searchKey goes through the hits. Escape ends the search, and goes on to the window.
func (f *finder) searchKey(key fyne.KeyName) bool {
	switch {
	case key == fyne.KeyEscape:
		f.close()
		return false
	case key == fyne.KeyUp || kit.IsEnter(key) && kit.Held(fyne.KeyModifierShift):
		f.step(-1)
	case key == fyne.KeyDown || kit.IsEnter(key):
		f.step(+1)
	default:
		return false
	}
	return true
}

func (f *finder) close() {
	f.more.Hide()
	f.search.SetText("")
	f.startOver()
}

func (f *finder) step(direction int) {
	count := len(f.hits)
	switch {
	case count == 0:
	case f.current < 0 && direction < 0:
		f.goTo(count - 1)
	default:
		f.goTo((f.current + direction + count) % count)
	}
}

// goTo shows the owner of a hit, and leaves the focus where it is.
func (f *finder) goTo(at int) {
	f.current = at
	focused := f.host.Canvas().Focused()
	switch hit := f.hits[at]; hit.Owner {
	case edit.OfNode:
		f.editor.SelectNodes(hit.Node)
	case edit.OfRule:
		f.host.ShowRule(hit.Rule)
	case edit.OfTest:
		if hit.Role == edit.AsCell || f.editor.PlaceOf(hit.Test) < 0 { // else the suite in view has it too
			f.editor.ShowSuite(hit.Suite)
		}
		if hit.State > 0 {
			f.editor.SelectStates(edit.StateOf(hit.Test, hit.State-1))
		} else {
			f.editor.SelectTests(hit.Test)
		}
	}
	if focused != nil && f.host.Canvas().Overlays().Top() == nil {
		f.host.Canvas().Focus(focused)
	}
	f.showCount()
	f.onChange()
}

// replaceCurrent goes on to the next hit afterwards. Without a current hit, it first shows one.
func (f *finder) replaceCurrent() {
	if f.current < 0 {
		f.step(+1)
		return
	}
	at := f.current
	before := f.hits
	f.host.Replace(edit.Replacement{Query: f.query, With: f.with.Text, Hits: before[at : at+1]}, func() {
		isLater := map[edit.Spot]bool{}
		for _, hit := range before[at+1:] {
			isLater[hit.Spot] = true
		}
		if next := slices.IndexFunc(f.hits, func(hit edit.Hit) bool { return isLater[hit.Spot] }); next >= 0 {
			f.goTo(next)
			return
		}
		f.startOver()
	})
}

func (f *finder) replaceAll() {
	f.host.Replace(edit.Replacement{Query: f.query, With: f.with.Text, Hits: f.hits, IsForAll: true}, f.startOver)
}
