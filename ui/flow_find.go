package ui

import (
	"fyne.io/fyne/v2"

	"espalier/internal/wording"
	"espalier/tree/edit"
	"espalier/ui/dialogs"
	"espalier/ui/kit"
)

func (t *actionTable) replaceAction() *action {
	return t.editAction("Replace…", func() {
		t.view.showSearch()
		t.view.outline.OfferReplace()
	}).key(ctrl(fyne.KeyH))
}

// Replace implements [panels.OutlineHost].
func (f *editFlow) Replace(replacement edit.Replacement, done func()) {
	state := f.editor.State()
	replace := func(keepsRuns bool) {
		replacement.KeepsRuns = keepsRuns
		if f.view.Do(replacement.Edit()) {
			f.view.ShowHint(describeReplacement(replacement, state))
			done()
		}
	}
	class := replacement.ClassWithRuns(state)
	if class == 0 {
		replace(false)
		return
	}
	name := kit.Measure.Shorten(state.Index.Node(class).Name, kit.Body, dialogs.Width/3)
	text := "This renames classes that tests were run with, such as “" + name + "”. " +
		"If only their names change, the runs still count. " +
		"If they now stand for something else, the runs become outdated, and those tests have to be run again."
	question := f.dialogs.Ask("Are they still the same classes?", text,
		dialogs.Answer{Label: "Other classes", Run: func() { replace(false) }},
		dialogs.Answer{Label: "Same classes", Run: func() { replace(true) }})
	question.IgnoresEnter = true // Enter also replaces, and must not answer by chance
}

func describeReplacement(replacement edit.Replacement, before edit.State) string {
	count := replacement.Count(before)
	text := "Replaced in " + wording.Count(count, "text") + "."
	if count < len(replacement.Hits) {
		text += " IDs stay. Rules and placeholders only follow new names; to change a rule itself, use Replace on it."
	}
	return text
}
