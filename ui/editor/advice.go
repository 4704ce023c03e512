package editor

import "espalier/tree"

// WithAdvice returns the message of a problem, followed by the control that helps, if there is one.
// The advice on tables names controls of the preview, so only the preview should show it.
func WithAdvice(problem tree.Problem) string {
	if advice := controlAdvice[problem.Remedy]; advice != "" {
		return problem.Message + "; " + advice
	}
	return problem.Message
}

// controlAdvice has nothing for the encoding and the memory limit, because the window asks for those.
var controlAdvice = map[tree.Remedy]string{
	tree.ChooseSheet:        "choose another under Sheet",
	tree.DecideSheet:        "choose one under Sheet",
	tree.ChooseHeader:       "to read it instead, choose this row under Header",
	tree.DecideHeader:       "choose this row or None under Header",
	tree.ConfirmTable:       "if it is one, choose its layout under Read as",
	tree.ChooseLayout:       "change this under Read as",
	tree.ChooseAlternative:  "choose the tree that you mean",
	tree.ConfirmHeader:      "to confirm this one, choose it under Header",
	tree.ReadAsTests:        "change this under Read as",
	tree.ReadAsModel:        "change this under Read as",
	tree.ChooseClassColumns: "choose those that do with the buttons above the columns",
	tree.ChooseExtraColumns: "if a column holds none, say so with the button above it",
	tree.KeepRow:            "to read it, select the box beside it",
	tree.DecideRow:          "to leave it out, clear the box beside it; to read it, select the box again",
	tree.MergeSpellings:     "to make them one, select their box",
	tree.SkipUnknownClasses: `to read the table anyway, select "Skip unknown classes"`,
	tree.GiveModel:          "or open a tree first, and import the table into it",
	tree.GiveRest:           "say under Time left or Tests left what is left for the round",
	tree.CompareAlways:      "the export dialog can include them",
}
