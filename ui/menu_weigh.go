package ui

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/ui/dialogs"
	"espalier/ui/parts"
	"espalier/workflow"
)

// weighActions returns the actions of the Tree menu that take weights from evidence.
func (t *actionTable) weighActions() []*action {
	hasClasses := func() bool { return t.view.HasDocument() && len(t.editor.State().Index.Classifications()) > 0 }
	chooseLog := func() { t.pickers.Pick("Take usage from a log of sessions", "Open", t.previewLog) }
	return []*action{
		t.editAction("Take usage from a log…", chooseLog).when(hasClasses),
		t.editAction("Take errors from the runs…", t.offerErrors).when(hasClasses),
	}
}

func (t *actionTable) previewLog(path string) {
	t.view.rules.Flush()
	preview := t.editor.PreviewLog(path)
	dialogs.ShowLogPreview(t.dialogs, preview, func() {
		if err := preview.Accept(); err != nil {
			t.view.ShowError(err)
			return
		}
		t.reportWeighing(preview.Weighing.Summary, tree.ByUsage)
	})
}

func (t *actionTable) offerErrors() {
	const title = "Take errors from the runs"
	weighing, err := workflow.WeighByFailures(t.editor.State().Doc)
	if err != nil {
		t.dialogs.Ask(title, parts.Sentence(err.Error())+".")
		return
	}
	paragraphs := []string{weighing.Summary + ". Classes with few runs stay close to the rate of all runs."}
	for _, note := range weighing.Notes {
		paragraphs = append(paragraphs, parts.Sentence(note.Message)+".")
	}
	t.dialogs.Confirm(title, strings.Join(paragraphs, "\n\n"), "Take errors", func() {
		if t.view.Do(weighing.Edit) {
			t.reportWeighing(weighing.Summary, tree.ByError, tree.ByRisk)
		}
	})
}

// reportWeighing also says if none of the models that use the new weights is in force.
func (t *actionTable) reportWeighing(summary string, models ...tree.WeightModel) {
	if model := t.editor.Terms().Weights; !slices.Contains(models, model) {
		summary += " · to use them, set Weights to " + parts.Sentence(string(models[0]))
	}
	t.view.ShowHint(summary)
}
