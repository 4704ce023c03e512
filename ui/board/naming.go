package board

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"espalier/draw/paint"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// naming is the typing of a name in place.
type naming struct {
	field *kit.Field
	// One of node and test is set while the field is shown.
	node tree.NodeID
	test tree.TestID
	// state is counted from 1. If it is set, the field has the time of that state of the test.
	state  int
	target editor.Target
	// isNew says that the node was just added, and is removed if it gets no name.
	isNew bool
	// chained says that the last thing done was to name a new node.
	chained bool
}

func (n *naming) isActive() bool { return n.node != 0 || n.test != 0 }

func (n *naming) isNewAndEmpty() bool { return n.isNew && strings.TrimSpace(n.field.Text) == "" }

func (n *naming) typed() editor.Typed { return editor.Typed{Target: n.target, Text: n.field.Text} }

// Typed implements [editor.Form].
func (b *Board) Typed() []editor.Typed {
	if !b.naming.isActive() || !b.naming.field.IsChanged() {
		return nil
	}
	return []editor.Typed{b.naming.typed()}
}

// DiscardTyped implements [editor.Form].
func (b *Board) DiscardTyped() { b.cancelNaming() }

func (b *Board) setUpNaming() {
	field := kit.NewField("")
	field.Hide()
	field.OnKey = b.namingKey
	parts.WhenLeft(b.editor, b.host.Canvas(), field, func() { b.FinishNaming() })
	field.WantsTab = func() bool { return true }
	field.OnChanged = func(string) { b.placeField() }
	b.naming.field = field
	b.editor.AddForm(b)
}

// AddChild adds a node under the selected one, or beside it if it fits only there, and asks for its name.
func (b *Board) AddChild(kind tree.Kind) {
	place, err := edit.PlaceNear(b.editor.State().Index, b.nodeOrTop().ID, kind)
	if err != nil {
		b.host.ShowError(err)
		return
	}
	b.add(place, kind)
}

// AddSibling adds a node after the selected one, and asks for its name.
func (b *Board) AddSibling() { b.addAfter(b.nodeOrTop()) }

// AddAbove adds a node after the parent of the selected one, and asks for its name.
func (b *Board) AddAbove() {
	node := b.nodeOrTop()
	if node != b.top() {
		node = b.editor.State().Index.Parent(node.ID)
	}
	b.addAfter(node)
}

// addAfter adds a node after another, or under it if that is the top of what is shown.
func (b *Board) addAfter(node *tree.Node) {
	if index := b.editor.State().Index; node != b.top() {
		b.add(edit.After(index, node.ID), edit.ChildKind(index.Parent(node.ID).Kind))
	} else {
		b.add(edit.Inside(node), edit.ChildKind(node.Kind))
	}
}

func (b *Board) add(place edit.Place, kind tree.Kind) {
	added := b.host.Do(edit.Add(place, kind))
	if added {
		b.naming.node = b.editor.Node().ID
		b.naming.isNew = true
		b.startNaming("", "New "+string(kind))
		b.host.ShowHint("Enter, then type the next · Tab for a child · Shift+Tab for one level up")
	}
}

// Rename lets the user type a name for the selected node or test, or a time for the selected states.
func (b *Board) Rename() {
	if b.editor.IsReadOnly() {
		b.host.ShowError(editor.ErrFinished)
	} else if at := b.editor.StatePlace(); at >= 0 {
		b.naming.test = b.editor.Sequence().ID
		b.naming.state = at + 1
		b.startNaming(tree.FormatDuration(b.editor.Sequence().States[at].Time), "Time, such as 2s")
	} else if at := b.editor.TestPlace(); at >= 0 {
		b.naming.test = b.editor.Tests()[at].ID
		b.startNaming(b.editor.Tests()[at].Name, "Name of the test")
	} else if node := b.editor.Node(); node != nil && !b.isPlain {
		b.naming.node = node.ID
		b.startNaming(node.Name, "")
	}
}

func (b *Board) startNaming(text, placeholder string) {
	field := b.naming.field
	b.naming.target = b.nameTarget()
	field.Load(text)
	field.Hint(placeholder)
	b.revealSelection()
	field.Show()
	b.Refresh()
	b.host.Canvas().Focus(field)
	field.SelectAll()
}

func (b *Board) nameTarget() editor.Target {
	id := b.naming.test
	if id == 0 {
		return b.editor.NameTarget(b.naming.node)
	}
	if b.naming.state > 0 {
		return b.editor.StatesTarget("time", edit.TimeStates)
	}
	return b.editor.Target("the name of "+id.String(), func(name string) edit.Edit {
		return edit.NameTests([]tree.TestID{id}, name)
	})
}

func (b *Board) placeField() {
	const padding = 30 // for the field's border and the next letter
	n := &b.naming
	text := max(kit.Measure(n.field.Text, kit.Body), kit.Measure(n.field.PlaceHolder, kit.Body))
	size := paint.Point{X: min(text+padding, b.areas.whole.W), Y: n.field.MinSize().Height}
	var center paint.Point
	switch box := b.layout.Box(n.node); {
	case box != nil:
		r := b.view().Rect(box).Grown(3)
		size.X = min(max(size.X, r.W), b.areas.whole.W)
		center = paint.Point{X: r.X + size.X/2, Y: r.Center().Y} // which leaves the name before it in view
		if box.IsStacked {
			center.Y = r.Y + 3 + size.Y/2
		}
	case n.test != 0:
		size.X = max(size.X, wideGutter-pinWidth-idWidth)
		line := b.editor.Lines().Start(max(b.editor.Shown().RowOf(n.test), 0)) + n.state
		center = paint.Point{X: b.gutter.nameLeft() - 6 + size.X/2, Y: b.rows().Middle(line)}
	default:
		return
	}
	whole := b.areas.whole
	kit.Place(n.field, paint.Rect{
		X: min(max(center.X-size.X/2, 0), whole.W-size.X),
		Y: min(max(center.Y-size.Y/2, 0), whole.H-size.Y),
		W: size.X,
		H: size.Y,
	})
}

func (b *Board) namingKey(key fyne.KeyName) bool {
	switch {
	case key == fyne.KeyEscape:
		b.cancelNaming()
	case !kit.IsEnter(key) && key != fyne.KeyTab:
		return false
	case b.naming.isNewAndEmpty():
		b.cancelNaming()
		if key == fyne.KeyTab && kit.Held(fyne.KeyModifierShift) {
			b.AddAbove()
		}
	default:
		accepted := b.acceptName(kit.ByEnter)
		if accepted && key == fyne.KeyTab && b.editor.Node() != nil {
			b.treeKey(key)
		}
	}
	return true
}

// acceptName makes the typed text the name, and reports whether that is done.
// After Enter, a name that is refused stays in the field for another try. Otherwise the user is asked about it.
func (b *Board) acceptName(by kit.Exit) bool {
	n := b.naming
	typed := n.typed()
	var err error
	if n.isNew {
		err = b.editor.Amend(edit.Rename(n.node, typed.Text))
	} else if n.field.IsChanged() {
		err = b.editor.Put(typed)
	}
	if err != nil && by == kit.ByEnter && !errors.As(err, new(*editor.AmbiguousRenameError)) {
		b.host.ShowError(err)
		return false
	}
	b.endNaming() // first, so that the board has the focus again when a question is answered
	if err != nil {
		b.host.AskAboutTyped(typed, err)
		return false
	}
	b.naming.chained = n.isNew
	return true
}

func (b *Board) cancelNaming() {
	wasNew := b.naming.isNew
	b.endNaming()
	if wasNew {
		b.editor.Discard()
	}
}

// FinishNaming accepts a name that is being typed. It reports whether it has removed a new node that got none.
func (b *Board) FinishNaming() (dropped bool) {
	n := b.naming
	switch {
	case !n.isActive():
	case n.node != 0 && strings.TrimSpace(n.field.Text) == "":
		b.cancelNaming()
		return n.isNew
	default:
		b.acceptName(kit.ByCommand)
	}
	return false
}

func (b *Board) endNaming() {
	n := &b.naming
	wasActive := n.isActive()
	*n = naming{field: n.field}
	if wasActive && b.host.Canvas().Focused() == fyne.Focusable(n.field) {
		b.host.Canvas().Focus(b)
	} else if wasActive {
		b.Refresh() // for the node's frame, which gaining the focus would have drawn
	}
	n.field.Hide()
}
