package panels

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// useSection tells that a node is a use of a part, or lies in one.
type useSection struct {
	editor     *editor.Editor
	content    *fyne.Container
	note       *widget.Label
	ownWeights *kit.Check
	detach     *kit.Button
	use        tree.NodeID
}

func newUseSection(e *editor.Editor, host InspectorHost) *useSection {
	s := &useSection{editor: e, note: kit.Note("")}
	s.ownWeights = kit.NewCheck("Own weights", func(own bool) { host.Do(edit.SetOwnWeights(s.use, own)) })
	s.detach = kit.NewButton("Detach", func() { host.Do(edit.Detach(s.use)) })
	s.detach.Tip = "Make this use a plain copy, which edits of the part no longer reach"
	controls := container.NewHBox(s.ownWeights, layout.NewSpacer(), s.detach)
	s.content = kit.Highlighted(container.NewVBox(s.note, controls))
	return s
}

func (s *useSection) fill(node *tree.Node) {
	index := s.editor.State().Index
	use := node
	if !node.IsUse() {
		use = index.UseAbove(node.ID)
	}
	if use != nil {
		s.use = use.ID
		s.ownWeights.Set(use.HasOwnWeights)
		kit.SetMessage(s.note, describeUse(node, use, len(index.Uses(use.Part))), false)
	}
	kit.ShowIf(s.content, use != nil)
}

func describeUse(node, use *tree.Node, uses int) string {
	text := fmt.Sprintf("In “%s”, a use of the part “%s”. An edit", use.Name, use.Part)
	if node == use {
		text = fmt.Sprintf("A use of the part “%s”. An edit of what is under it", use.Part)
	}
	switch uses {
	case 1:
		return text + " changes the part, which has no other use."
	case 2:
		text += " reaches both uses"
	default:
		text += fmt.Sprintf(" reaches all %d uses", uses)
	}
	if use.HasOwnWeights {
		text += ", but weights stay here"
	}
	return text + "."
}
