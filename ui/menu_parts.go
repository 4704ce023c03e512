package ui

import (
	"slices"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/dialogs"
)

// partActions returns the actions of the Tree menu that make, use and detach parts.
func (t *actionTable) partActions() []*action {
	e, v := t.editor, t.view
	isInUse := func() bool { return v.selectedUse() != nil }
	hasParts := func() bool { return v.HasDocument() && len(e.State().PartNames()) > 0 }
	hasOwnWeights := func() bool { return isInUse() && v.selectedUse().HasOwnWeights }
	toggleWeights := func() { v.Do(edit.SetOwnWeights(v.selectedUse().ID, !hasOwnWeights())) }
	ownWeights := t.editAction("Own weights for this use", toggleWeights).when(isInUse)
	ownWeights.checked = hasOwnWeights
	return []*action{
		t.editAction("Make a part…", func() { dialogs.AskMakePart(t.dialogs, e) }).when(v.canMakePart),
		t.editAction("Use a part…", t.usePart).when(hasParts),
		t.editAction("Rename part…", t.renamePart).when(isInUse),
		ownWeights,
		t.editAction("Detach from its part", func() { v.Do(edit.Detach(v.selectedUse().ID)) }).when(isInUse),
	}
}

// selectedUse returns the use of a part that the selected node is, or lies in. It may be nil.
func (v *workspace) selectedUse() *tree.Node {
	if !v.hasNodes() {
		return nil
	}
	if node := v.editor.Node(); node.IsUse() {
		return node
	}
	return v.editor.State().Index.UseAbove(v.editor.Node().ID)
}

func (v *workspace) canMakePart() bool {
	if !v.hasNodes() {
		return false
	}
	state := v.editor.State()
	cannot := func(id tree.NodeID) bool { return state.Index.Node(id).Kind == tree.Class || id == state.Doc.Root.ID }
	return !slices.ContainsFunc(state.Nodes, cannot)
}

// usePart adds a use, and lets the user name it.
func (t *actionTable) usePart() {
	state := t.editor.State()
	use := func(part string) {
		t.view.showBoard()
		if t.view.Do(edit.UsePart(t.editor.NodeOrRoot().ID, part)) {
			t.view.board.Rename()
		}
	}
	if names := state.PartNames(); len(names) == 1 {
		use(names[0])
	} else {
		dialogs.AskWhichPart(t.dialogs, names, use)
	}
}

func (t *actionTable) renamePart() {
	part := t.view.selectedUse().Part
	dialogs.AskName(t.dialogs, t.editor, "Rename part", part, func(name string) edit.Edit {
		return edit.RenamePart(part, name)
	})
}
