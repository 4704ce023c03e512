package treetest

import "espalier/tree/edit"

// DespiteRuns lets an edit change the classes of a test that has been run, as an update or a text editor can.
func DespiteRuns(e edit.Edit) edit.Edit {
	return edit.Edit{Label: e.Label, Apply: func(s edit.State) (edit.State, error) {
		rounds := s.Doc.Rounds
		without := *s.Doc
		without.Rounds = nil
		s.Doc = &without
		next, err := e.Apply(s)
		if err != nil {
			return edit.State{}, err
		}
		with := *next.Doc
		with.Rounds = rounds
		next.Doc = &with
		return next, nil
	}}
}
