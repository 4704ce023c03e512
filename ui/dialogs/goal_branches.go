package dialogs

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// branchPicker puts a goal together from the branches that the user ticks.
type branchPicker struct {
	content fyne.CanvasObject
	form    goal.Form

	index    *tree.Index
	branches []*tree.Node
	// changed is told of the expression after each choice.
	changed           func(expression string)
	list              *kit.Rows
	strength, overall *kit.Choice[int]
	another           *kit.Button
}

// The boxes stand in two columns at the right end of a row.
const (
	branchRowHeight = 23
	branchIndent    = 14
	boxColumnWidth  = 70
)

func newBranchPicker(index *tree.Index, changed func(string)) *branchPicker {
	b := &branchPicker{index: index, branches: goal.Branches(index), changed: changed}
	b.list = kit.NewRows(branchRowHeight, func() int { return len(b.branches) }, b.paintRow)
	b.list.OnPress = func(row int, at paint.Point, _ *desktop.MouseEvent) {
		b.toggle(b.branches[row].ID, at.X > b.list.Size().Width-boxColumnWidth)
	}
	b.list.Keys.OnKey = func(row int, key fyne.KeyName) bool {
		isOfBox := key == fyne.KeyLeft || key == fyne.KeyRight
		if isOfBox {
			b.toggle(b.branches[row].ID, key == fyne.KeyRight)
		}
		return isOfBox
	}
	b.strength = kit.NewChoice(append(parts.Strengths(), goal.InFull), combiningTitle, func(strength int) {
		b.form.Strength = strength
		b.announce()
	})
	b.overall = kit.NewChoice(slices.Insert(parts.Strengths(), 0, 0), combiningTitle, func(strength int) {
		b.form.Overall = strength
		b.announce()
	})
	b.another = kit.NewButton("Add more", func() {
		b.form = b.form.Next(index)
		b.announce()
	})
	b.another.Tip = "Keep these combinations, and tick further branches"
	fields := kit.NewForm()
	fields.AddRow("Combine", container.NewBorder(nil, nil, nil, b.another, b.strength.Select))
	fields.AddRow("Whole tree too", b.overall.Select)
	header := kit.NewPainted(fyne.NewSize(0, branchRowHeight), paintBoxTitles)
	top := container.NewVBox(kit.Heading("Tick branches, or none for the whole tree"), header, widget.NewSeparator())
	b.content = container.NewBorder(top, fields.Container, nil, nil, b.list)
	return b
}

func combiningTitle(strength int) string {
	switch strength {
	case 0:
		return "No"
	case goal.InFull:
		return "Every combination"
	}
	return parts.StrengthTitle(strength)
}

// show takes a form without telling anyone.
func (b *branchPicker) show(form goal.Form) {
	b.form = form
	b.strength.Set(form.Strength)
	b.overall.Set(form.Overall)
	kit.EnableIf(b.overall, !form.IsPlain())
	kit.EnableIf(b.another, form.HasBranches())
	b.list.Refresh()
}

func (b *branchPicker) announce() {
	b.show(b.form)
	b.changed(b.form.Expression(b.index))
}

// toggle ticks or clears a box. That clears the boxes above and beneath the branch, and its other one.
func (b *branchPicker) toggle(id tree.NodeID, isForEach bool) {
	column, other := &b.form.Combined, &b.form.ForEach
	if isForEach {
		column, other = other, column
	}
	isRelated := func(picked tree.NodeID) bool {
		return picked != id && (b.index.IsWithin(picked, id) || b.index.IsWithin(id, picked))
	}
	*column = b.index.InTreeOrder(editor.Toggled(slices.DeleteFunc(*column, isRelated), id))
	*other = slices.DeleteFunc(*other, func(picked tree.NodeID) bool { return picked == id })
	b.announce()
}

func boxCentre(area paint.Rect, fromRight int) paint.Point {
	return paint.Point{X: area.W - boxColumnWidth*(float32(fromRight)+0.5), Y: area.Center().Y}
}

func paintBoxTitles(p paint.Painter, area paint.Rect) {
	label := kit.Faint(kit.Small)
	label.Align = paint.Center
	p.Text("Combine", boxCentre(area, 1), label)
	p.Text("For each", boxCentre(area, 0), label)
}

func (b *branchPicker) paintRow(p paint.Painter, row int, area paint.Rect) {
	branch := b.branches[row]
	isAbove := func(picked tree.NodeID) bool { return b.index.IsWithin(branch.ID, picked) }
	if slices.ContainsFunc(b.form.Combined, isAbove) || slices.ContainsFunc(b.form.ForEach, isAbove) {
		p.Box(area, paint.Shape{Fill: kit.Tint()})
	}
	at := paint.Point{X: 8, Y: area.Center().Y}
	for above := b.index.Parent(branch.ID); above != b.index.Root(); above = b.index.Parent(above.ID) {
		if above.Kind != tree.Class {
			at.X = min(at.X+branchIndent, area.W/3)
		}
	}
	name := branch.Name
	if parent := b.index.Parent(branch.ID); parent.Kind == tree.Class {
		name += " (" + parent.Name + ")"
	}
	kit.FitText(p, name, at, area.W-2*boxColumnWidth-at.X, kit.Ink(kit.Body))
	kit.PaintCheck(p, boxCentre(area, 1), slices.Contains(b.form.Combined, branch.ID))
	kit.PaintCheck(p, boxCentre(area, 0), slices.Contains(b.form.ForEach, branch.ID))
}
