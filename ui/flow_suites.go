package ui

import (
	"cmp"
	"fmt"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
	"espalier/ui/panels"
	"espalier/ui/parts"
	"espalier/workflow"
)

// suiteFlow generates, updates and judges suites.
type suiteFlow struct {
	shared
	// method is empty until the user picks one. Until then the method depends on the weights.
	method tree.Method
	effort tree.Effort
}

// suiteHost implements the host interfaces of the dialogs for suites.
type suiteHost struct {
	*suiteFlow
	*workspace
}

func (f *suiteFlow) Method() tree.Method {
	return cmp.Or(f.method, workflow.DefaultMethod(f.editor.Terms().Weights))
}

func (f *suiteFlow) SetMethod(method tree.Method) {
	f.method = method
	f.view.toolbar.ShowMethod()
}

func (f *suiteFlow) Effort() tree.Effort { return f.effort }

func (f *suiteFlow) SetEffort(effort tree.Effort) { f.effort = effort }

func (f *suiteFlow) generateWithDefaults() {
	f.Generate(workflow.Request{Settings: tree.Settings{Seed: workflow.DefaultSeed}})
}

func (f *suiteFlow) generateWithOptions() {
	dialogs.ShowGenerate(f.dialogs, f.editor, suiteHost{f, f.view})
}

// Generate adds a suite, with the current method and effort.
func (f *suiteFlow) Generate(request workflow.Request) {
	if !f.checkRules() {
		return
	}
	request.Settings.Method = f.Method()
	request.Settings.Effort = f.effort
	f.editor.Generate(request, f.view.ShowNewSuite)
}

// checkRules reports whether the rules can be used. If they cannot, it tells the user why.
func (f *suiteFlow) checkRules() bool {
	f.view.rules.Flush()
	_, err := f.editor.State().Doc.EnabledRules()
	if err == nil {
		return true
	}
	f.view.ShowSidePage(panels.ProblemsPage)
	text := "Fix the rule or turn it off before you generate a suite.\n\n" + parts.Explain(err)
	f.dialogs.Confirm("A rule has an error", text, "Show the rule", f.view.rules.ShowFirstError)
	return false
}

// UpdateSuite shows what a change of the tree or the rules means for the current suite, and offers to update it.
func (f *suiteFlow) UpdateSuite() { f.previewUpdate(false) }

func (f *suiteFlow) previewUpdate(ignoreBudget bool) {
	if f.checkRules() {
		f.editor.PreviewUpdate(ignoreBudget, f.reviewUpdate)
	}
}

func (f *suiteFlow) reviewUpdate(update workflow.Update, notes []tree.Problem, accept func() error) {
	state := f.editor.State()
	keepsAll := update.Count(workflow.Kept) == len(update.Changes)
	if keepsAll && update.Document.LastTest == state.Doc.LastTest && !update.HeldBack {
		f.view.ShowHint("The suite is up to date: every test is valid, and together they cover everything.")
		return
	}
	dialogs.ReviewUpdate(f.dialogs, state.CurrentSuite().Name, update, func(choice dialogs.UpdateChoice) {
		if choice == dialogs.IgnoreBudget {
			f.previewUpdate(true)
			return
		}
		if err := accept(); err != nil {
			f.view.ShowError(err)
			return
		}
		updated := editor.Outcome{Summary: "Updated the suite: " + update.Tally(), Notes: notes}
		if choice == dialogs.ApplyAndReorder {
			f.editor.ReorderRemaining(func(editor.Outcome) { f.view.ShowNewSuite(updated) })
		} else {
			f.view.report(updated)
		}
		if choice == dialogs.ApplyAndReplan {
			f.replan(true)
		}
	})
}

func (f *suiteFlow) judge() {
	f.view.rules.Flush()
	f.editor.Judge(func(judgement *workflow.Judgement) {
		dialogs.ShowJudgement(f.dialogs, f.editor, suiteHost{f, f.view}, judgement)
	})
}

func (f *suiteFlow) addSuite() {
	dialogs.AskName(f.dialogs, f.editor, "New suite", "My tests", edit.AddSuite)
}

func (f *suiteFlow) renameSuite() {
	dialogs.AskName(f.dialogs, f.editor, "Rename suite", f.editor.State().CurrentSuite().Name, edit.RenameSuite)
}

func (f *suiteFlow) moveSuite() { dialogs.AskFolder(f.dialogs, f.editor, f.view.Do) }

func (f *suiteFlow) renumber() {
	plan, reusesSaved := f.editor.Renumbering()
	if err := plan.Check(); err != nil {
		f.view.ShowHint(parts.Sentence(err.Error()) + ".")
		return
	}
	ids := fmt.Sprintf("%s to %s", plan.Fixed+1, plan.Last())
	text := fmt.Sprintf("The tests that were never exported or run get the IDs %s, in the order of their suites.", ids)
	if plan.Fixed > 0 {
		text += fmt.Sprintf(" IDs up to %s stay as they are, because they may be on a sheet.", plan.Fixed)
	}
	if reusesSaved {
		text += "\n\nEspalier cannot know of sheets that were made on the command line, from a copy of the file, " +
			"or by copying tests. If there is one, cancel: its IDs would then mean other tests."
	}
	question := f.dialogs.Confirm("Renumber "+wording.Count(plan.Tests(), "test")+"?", text, "Renumber", func() {
		if err := f.editor.Renumber(); err != nil {
			f.view.ShowError(err)
			return
		}
		f.view.ShowHint("Renumbered the tests as " + ids + ".")
	})
	question.IgnoresEnter = reusesSaved
}

// ShowGoal shows what the suite in view is to cover.
func (f *suiteFlow) ShowGoal() { dialogs.ShowSuiteGoal(f.dialogs, f.editor) }
