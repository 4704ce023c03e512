package dialogs

import (
	"fmt"
	"strconv"
	"strings"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// offersSequences keeps sequences out of the dialogs until the document has to do with them.
func offersSequences(e *editor.Editor, goal analysis.Terms) bool {
	return goal.Sequences != "" || e.SaysHowClassesChange() || e.HasSequences()
}

const longestTitle = "Longest sequence"

// sequenceGoal is the controls for what sequences are to cover, and how long each may be.
type sequenceGoal struct {
	kind    *kit.Choice[tree.SequenceTargets]
	longest *kit.Field
}

// newSequenceGoal returns controls that change a goal, and then call changed.
func newSequenceGoal(
	kinds []tree.SequenceTargets, title func(tree.SequenceTargets) string, goal *analysis.Terms, changed func(),
) sequenceGoal {
	g := sequenceGoal{longest: kit.NewField("Any number of states")}
	g.kind = kit.NewChoice(kinds, title, func(kind tree.SequenceTargets) {
		goal.Sequences = kind
		changed()
	})
	g.show(*goal)
	g.longest.OnChanged = func(string) {
		goal.MaxStates, _ = g.maxStates() // the dialog tells of an error when it is confirmed
		changed()
	}
	return g
}

func (g sequenceGoal) show(goal analysis.Terms) {
	g.kind.Set(goal.Sequences)
	text := ""
	if goal.MaxStates > 0 {
		text = strconv.Itoa(goal.MaxStates)
	}
	g.longest.Load(text)
}

func (g sequenceGoal) maxStates() (int, error) {
	if strings.TrimSpace(g.longest.Text) == "" {
		return 0, nil
	}
	if count, err := tree.ParseStateNumber(g.longest.Text); err == nil {
		return count, nil
	}
	return 0, fmt.Errorf("the number of states must be a whole number from 1 to %s", wording.Number(tree.MaxStates))
}

// check fails for a goal of sequences if the longest length cannot be read.
func (g sequenceGoal) check(goal analysis.Terms) (err error) {
	if goal.Sequences != "" {
		_, err = g.maxStates()
	}
	return err
}
