package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/dialogs"
	"espalier/ui/panels"
)

// sequenceActions is those for sequences that the context menu has too.
type sequenceActions struct{ addState, join, split, fold *action }

func (t *actionTable) sequencesMenu() []*action {
	e, v := t.editor, t.view
	onBoard := func(change func() edit.Edit) func() {
		return func() {
			if v.Do(change()) {
				v.showBoard()
				v.FocusView()
			}
		}
	}
	isOnSequence := func() bool { return v.hasTests() && e.Sequence() != nil }
	hasSelectedSequence := func() bool {
		return v.hasTests() && e.HasSequences() && slices.ContainsFunc(e.State().SelectedTests(), tree.Test.IsSequence)
	}
	hasSequences := func() bool { return v.HasDocument() && e.HasSequences() }
	foldAll := func(folded bool) func() { return func() { e.Fold(folded, tree.IDsOf(e.Tests())...) } }
	fold := func() { e.Fold(!e.IsFolded(e.Sequence().ID), e.Sequence().ID) }
	t.sequences = sequenceActions{
		addState: t.editAction("Add state", onBoard(e.NewState)).
			key(bare(fyne.KeyReturn)).when(isOnSequence).as(panels.AddState),
		join:  t.editAction("Join tests into a sequence", onBoard(edit.JoinTests)).when(v.hasTests),
		split: t.editAction("Split into single tests", onBoard(edit.SplitSequences)).when(hasSelectedSequence),
		fold:  t.action("Fold or unfold the sequence", fold).when(isOnSequence),
	}
	return t.submenu("Sequences",
		t.editAction("Add sequence", onBoard(edit.AddSequence)).key(ctrlShift(fyne.KeyT)),
		t.sequences.addState, t.sequences.join, t.sequences.split, t.sequences.fold,
		t.action("Fold all sequences", foldAll(true)).when(hasSequences),
		t.action("Unfold all sequences", foldAll(false)).when(hasSequences))
}

// addingContext returns what the context menu of the selected tests has for adding to them.
func (t *actionTable) addingContext() []*action {
	addTest := t.commands[panels.AddTest]
	switch e, s := t.editor, t.sequences; {
	case e.StatePlace() >= 0:
		return ungrouped(s.addState, s.fold)
	case e.Sequence() != nil:
		return ungrouped(s.addState, s.fold, s.split)
	case len(e.State().Tests) > 1 && (e.HasSequences() || e.SaysHowClassesChange()):
		return ungrouped(addTest, s.join)
	default:
		return []*action{addTest}
	}
}

// ungrouped returns actions for a menu that has them without their submenu.
func ungrouped(actions ...*action) []*action {
	for i, a := range actions {
		actions[i] = new(*a)
		actions[i].submenu = ""
	}
	return actions
}

func (t *actionTable) transitionsAction() *action {
	e := t.editor
	hasClasses := func() bool {
		return t.view.HasDocument() && slices.ContainsFunc(e.State().Index.Classifications(), e.CanHaveTransitions)
	}
	return t.action("Start and transitions…", t.ShowTransitions).
		key(ctrl(fyne.Key5)).when(hasClasses).as(panels.EditTransitions)
}

// ShowTransitions implements [panels.ProblemsHost].
func (t *actionTable) ShowTransitions() { dialogs.ShowTransitions(t.dialogs, t.editor) }

// transitionsContext offers the transitions of a classification, in a tree that has any.
func (t *actionTable) transitionsContext() []*action {
	if e := t.editor; !e.CanHaveTransitions(e.NodeOrRoot()) || !e.SaysHowClassesChange() {
		return nil
	}
	return []*action{t.commands[panels.EditTransitions]}
}
