package ui

import (
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// AskAboutTyped implements [parts.InputHost].
func (f *editFlow) AskAboutTyped(typed editor.Typed, refusal error) {
	dialogs.AskAboutTyped(f.dialogs, f.editor, typed, refusal, func(rename *editor.AmbiguousRenameError) {
		f.AskAboutRename(rename.Class, rename.Name)
	})
}

// AskAboutRename asks whether a class that has runs is still the same under a new name, and renames it.
func (f *editFlow) AskAboutRename(class tree.NodeID, name string) {
	quoted := func(name string) string {
		return "“" + kit.Measure.Shorten(strings.TrimSpace(name), kit.Body, dialogs.Width/4) + "”"
	}
	old := quoted(f.editor.State().Index.Node(class).Name)
	text := "Tests were run with " + old + ". If only its name changes, their runs still count. " +
		"If it now stands for something else, they become outdated, and those tests have to be run again."
	question := f.dialogs.Ask("Is "+quoted(name)+" still the same class?", text,
		dialogs.Answer{Label: "Another class", Run: func() { f.view.Do(edit.Rename(class, name)) }},
		dialogs.Answer{Label: "Same class", Run: func() { f.view.Do(edit.RenameSameClass(class, name)) }})
	question.IgnoresEnter = true // it appears while the user is typing, and must not be answered by chance
}

// confirmDiscardTyped lists the text that is still in a form. It runs then if the user gives that up.
func (s shared) confirmDiscardTyped(then func()) {
	lines := []string{"This text is not in the document yet. Cancel to go back to it.", ""}
	for _, typed := range s.editor.Typed() {
		lines = append(lines, kit.Measure.Shorten(wording.OneLine(typed.Describe()), kit.Body, dialogs.Width-40))
	}
	s.dialogs.Confirm("Discard what you typed?", strings.Join(lines, "\n"), "Discard", func() {
		s.editor.DiscardTyped()
		then()
	})
}
