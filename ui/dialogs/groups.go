package dialogs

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
	"espalier/ui/parts"
)

// groupList edits the document's strength groups, one at a time.
type groupList struct {
	stack   *Stack
	editor  *editor.Editor
	host    EditHost
	content fyne.CanvasObject
	choice  *kit.Select
	remove  *widget.Button
	edits   int // made so far
}

func newGroupList(s *Stack, e *editor.Editor, host EditHost) *groupList {
	g := &groupList{stack: s, editor: e, host: host, choice: kit.NewSelect()}
	g.choice.PlaceHolder = "None"
	g.remove = widget.NewButtonWithIcon("", theme.DeleteIcon(), func() {
		at := g.choice.SelectedIndex()
		g.set(slices.Delete(slices.Clone(e.State().Doc.Groups), at, at+1))
	})
	buttons := container.NewHBox(g.remove, widget.NewButton("Add…", g.showAdd))
	g.content = container.NewBorder(nil, nil, nil, buttons, g.choice)
	return g
}

func (g *groupList) set(groups []tree.StrengthGroup) {
	if g.host.Do(edit.SetGroups(groups)) {
		g.edits++
	}
}

// revert takes back every change that was made here.
func (g *groupList) revert() {
	for ; g.edits > 0; g.edits-- {
		g.editor.Discard()
	}
}

func (g *groupList) update() {
	state := g.editor.State()
	var titles []string
	for i, group := range state.Doc.Groups {
		var names []string
		for _, id := range group.Classifications {
			names = append(names, state.Index.Path(id))
		}
		title := parts.StrengthTitle(group.Strength) + " on " + strings.Join(names, ", ")
		titles = append(titles, fmt.Sprintf("%d of %d: %s", i+1, len(state.Doc.Groups), title))
	}
	if !slices.Equal(titles, g.choice.Options) {
		g.choice.Options = titles
		g.choice.Selected = ""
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
	state := g.editor.State()
	all := state.Index.Classifications()
	group := tree.StrengthGroup{Strength: min(g.editor.Terms().Strength+1, tree.MaxStrength)}
	selected := edit.Topmost(state.Index, state.Nodes)
	for _, classification := range all {
		contains := func(top *tree.Node) bool { return state.Index.IsWithin(classification.ID, top.ID) }
		if slices.ContainsFunc(selected, contains) {
			group.Classifications = append(group.Classifications, classification.ID)
		}
	}
	list := kit.NewRows(24, func() int { return len(all) }, func(p paint.Painter, row int, area paint.Rect) {
		isInGroup := slices.Contains(group.Classifications, all[row].ID)
		kit.PaintCheck(p, paint.Point{X: 16, Y: area.Center().Y}, isInGroup)
		name := kit.Measure.Shorten(state.Index.Path(all[row].ID), kit.Body, area.W-50)
		p.Text(name, paint.Point{X: 32, Y: area.Center().Y}, kit.Ink(kit.Body))
	})
	list.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		group.Classifications = editor.Toggled(group.Classifications, all[row].ID)
		list.Refresh()
	}
	strength := kit.NewChoice(parts.StrengthsFrom(2), parts.StrengthTitle, func(chosen int) { group.Strength = chosen })
	strength.Set(group.Strength)
	note := kit.Note("These classifications, with their refinements, are combined more thoroughly than the rest.")
	body := container.NewBorder(strength.Select, note, nil, nil, kit.AtLeast(0, 240, list))

	var m *Modal
	m = g.stack.show("Add a strength group", 420, body, Answer{"Add", func() {
		if len(group.Classifications) == 0 {
			kit.SetMessage(note, "Select the classifications that belong to the group.", true)
			return
		}
		m.Close()
		g.set(append(slices.Clip(state.Doc.Groups), group))
	}})
}
