package ui

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// TogglePair forbids a pair of leaves that is possible, and allows one that is not.
func (f *editFlow) TogglePair(a, b tree.NodeID) {
	e := f.editor
	f.view.finishTyping()
	isStale := func(id tree.NodeID) bool {
		return e.State().Index.Node(id) == nil || !e.State().Index.Node(id).IsLeaf()
	}
	if f.dialogs.Top() != nil || isStale(a) || isStale(b) { // the matrix may still show the tree before an edit
		return
	}
	e.SelectNodes(a, b)
	index := e.State().Index
	pair := index.Describe(a) + " with " + index.Describe(b)
	switch {
	case e.IsReadOnly():
		f.view.ShowError(editor.ErrFinished)
	case e.Job() != nil:
		f.view.ShowError(editor.ErrBusy)
	case index.IsOutput(a) || index.IsOutput(b):
		f.view.ShowHint("An output follows from the inputs, so it is in no pair.")
	case index.BadInputClass(a) != nil || index.BadInputClass(b) != nil:
		f.view.ShowHint("Bad input hides the rest of a test, so it is in no pair. " +
			"To keep these two apart, use Tree › Never together.")
	default:
		looksExcluded := e.Insights.IsCurrent() && isExcludedIn(e.Insights.SoFar, a, b)
		e.FindPairChange(a, b, func(change editor.PairChange) { f.changePair(pair, looksExcluded, change) })
	}
}

func isExcludedIn(matrix *analysis.CoverageSoFar, a, b tree.NodeID) bool {
	if matrix == nil {
		return false
	}
	placeOf := func(id tree.NodeID) int {
		return slices.IndexFunc(matrix.Leaves, func(leaf *tree.Node) bool { return leaf.ID == id })
	}
	row, column := placeOf(a), placeOf(b)
	return row >= 0 && column >= 0 && matrix.Pair(row, column) == analysis.Excluded
}

func (f *editFlow) changePair(pair string, looksExcluded bool, change editor.PairChange) {
	before := f.editor.State().Doc.Rules
	switch {
	case change.Was.IsPossible && looksExcluded:
		f.view.ShowHint("No rule excludes " + pair + ". It is left out by the goal of this suite.")
	case len(change.Obstacles) > 0:
		f.showObstacles(pair, change.Obstacles)
	case change.Edit.Apply == nil:
		f.view.ShowHint("No rule excludes " + pair + ". The tree does not let a test have both.")
	case !f.view.Do(change.Edit):
	case change.Was.IsPossible:
		f.view.ShowHint("Forbidden: " + pair + ". Added the rule " + f.editor.State().Doc.Rules[len(before)].Text)
	default:
		f.view.ShowHint("Allowed: " + pair + ". " + describeRuleChanges(before, f.editor.State().Doc.Rules))
	}
}

func describeRuleChanges(before, after []tree.Rule) string {
	var changes []string
	for _, old := range before {
		if at := slices.IndexFunc(after, func(r tree.Rule) bool { return r.ID == old.ID }); at < 0 {
			changes = append(changes, "Removed the rule "+old.Label())
		} else if after[at].Text != old.Text {
			changes = append(changes, "A rule is now "+after[at].Label())
		}
	}
	return wording.OneLine(strings.Join(changes, ". "))
}

func (f *editFlow) showObstacles(pair string, rules []tree.Rule) {
	const listed = 8 // so that the dialog fits a small window
	these := english.PluralWord(len(rules), "this rule", "these rules together")
	lines := []string{pair + " is excluded by " + these + ":", ""}
	for _, r := range rules[:min(len(rules), listed)] {
		lines = append(lines, "    "+kit.Measure.Shorten(wording.OneLine(r.Label()), kit.Body, dialogs.Width-60))
	}
	if more := len(rules) - listed; more > 0 {
		lines = append(lines, "    and "+wording.Count(more, "more rule"))
	}
	lines = append(lines, "", "A change would affect more than this pair, so nothing was changed.")
	show := english.PluralWord(len(rules), "Show the rule", "Show the first rule")
	f.dialogs.Confirm("The pair cannot be allowed by itself", strings.Join(lines, "\n"), show, func() {
		f.view.ShowRule(rules[0].ID)
	})
}
