package ui

import (
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/dialogs"
)

// roundFlow starts, renames and shows the rounds of a suite.
type roundFlow struct{ shared }

func (f *roundFlow) showRound(id tree.RoundID) {
	f.view.rules.Flush()
	f.editor.ShowRound(id)
	f.view.FocusView()
}

func (f *roundFlow) startRound() {
	f.view.rules.Flush()
	dialogs.AskRound(f.dialogs, dialogs.RoundQuestion{
		Title: "Start the next round",
		Text: "“" + f.editor.Round().Title() + "” is then finished. It keeps its results, with the tree and the " +
			"tests as they are now. In the new round, no test has been run.",
		Round: f.editor.NextRound(),
		Verb:  "Start",
		Apply: func(name, build string) error { return f.editor.StartRound(name, build, f.view.report) },
	})
}

func (f *roundFlow) renameRound() {
	round := f.editor.Round()
	dialogs.AskRound(f.dialogs, dialogs.RoundQuestion{
		Title: "Rename round",
		Round: round,
		Verb:  "OK",
		Apply: func(name, build string) error {
			return f.editor.DoToDocument(edit.NameRound(round.RoundID, name, build))
		},
	})
}
