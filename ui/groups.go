package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// groupList edits the document's strength groups, one at a time.
type groupList struct {
	window  *Window
	content fyne.CanvasObject
	choice  *kit.Select
	remove  *widget.Button
	edits   int // made so far
}

func newGroupList(w *Window) *groupList {
	g := &groupList{window: w, choice: kit.NewSelect()}
	g.choice.PlaceHolder = "None"
	g.remove = widget.NewButtonWithIcon("", theme.DeleteIcon(), func() {
		at := g.choice.SelectedIndex()
		g.set(slices.Delete(slices.Clone(w.editor.State().Doc.Groups), at, at+1))
	})
	g.content = container.NewBorder(nil, nil, nil, container.NewHBox(g.remove, widget.NewButton("Add…", g.showAdd)), g.choice)
	return g
}

func (g *groupList) set(groups []tree.StrengthGroup) {
	if g.window.Do(edit.SetGroups(groups)) {
		g.edits++
	}
}

// revert takes back every change that was made here.
func (g *groupList) revert() {
	for ; g.edits > 0; g.edits-- {
		g.window.editor.Discard()
	}
}

func (g *groupList) update() {
	state := g.window.editor.State()
	var titles []string
	for i, group := range state.Doc.Groups {
		var names []string
		for _, id := range group.Classifications {
			names = append(names, state.Index.Path(id))
		}
		titles = append(titles, fmt.Sprintf("%d of %d: %s on %s", i+1, len(state.Doc.Groups), strengthTitle(group.Strength), strings.Join(names, ", ")))
	}
	if !slices.Equal(titles, g.choice.Options) {
		g.choice.Options, g.choice.Selected = titles, ""
		if len(titles) > 0 {
			g.choice.Selected = titles[len(titles)-1]
		}
		g.choice.Refresh()
	}
	kit.EnableIf(g.choice, len(titles) > 0)
	kit.EnableIf(g.remove, len(titles) > 0)
}

// showAdd asks for a new group, starting from the classifications in the selection.
func (g *groupList) showAdd() {
	w := g.window
	state := g.window.editor.State()
	all := state.Index.Classifications()
	group := tree.StrengthGroup{Strength: min(w.editor.Terms().Strength+1, tree.MaxStrength)}
	for _, classification := range all {
		if slices.ContainsFunc(edit.Topmost(state.Index, state.Nodes), func(top *tree.Node) bool { return state.Index.IsWithin(classification.ID, top.ID) }) {
			group.Classifications = append(group.Classifications, classification.ID)
		}
	}
	list := kit.NewRows(24, func() int { return len(all) }, func(p paint.Painter, row int, area paint.Rect) {
		kit.PaintCheck(p, paint.Point{X: 16, Y: area.Center().Y}, slices.Contains(group.Classifications, all[row].ID))
		name := kit.Measure.Shorten(state.Index.Path(all[row].ID), kit.Body, area.W-50)
		p.Text(name, paint.Point{X: 32, Y: area.Center().Y}, paint.Label{Font: kit.Body, Color: kit.Palette().Ink})
	})
	list.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		group.Classifications = editor.Toggled(group.Classifications, all[row].ID)
		list.Refresh()
	}
	strength := kit.NewChoice(strengthsFrom(2), strengthTitle, func(strength int) { group.Strength = strength })
	strength.Set(group.Strength)
	remark := kit.Remark("These classifications, with their refinements, are combined more thoroughly than the rest.")
	var m *modal
	m = w.showModal("Add a strength group", 420, container.NewBorder(strength.Select, remark, nil, nil, kit.AtLeast(0, 240, list)), answer{"Add", func() {
		if len(group.Classifications) == 0 {
			kit.Say(remark, "Tick the classifications that belong to the group.", true)
			return
		}
		m.close()
		g.set(append(slices.Clip(state.Doc.Groups), group))
	}})
}
