package ui

// HasDocument reports whether a document is open. It and the methods below say when actions are enabled.
func (v *workspace) HasDocument() bool { return !v.start.Content.Visible() }

func (v *workspace) hasNodes() bool { return v.HasDocument() && len(v.editor.State().Nodes) > 0 }

func (v *workspace) hasTests() bool { return v.HasDocument() && len(v.editor.State().Tests) > 0 }

func (v *workspace) hasSelection() bool { return v.hasNodes() || v.hasTests() }

func (v *workspace) hasSuite() bool { return v.HasDocument() && len(v.editor.State().Doc.Suites) > 0 }

// isFree reports whether a job can start.
func (v *workspace) isFree() bool { return v.HasDocument() && v.editor.Job() == nil }

func (v *workspace) canWorkOnSuite() bool { return v.isFree() && len(v.editor.Tests()) > 0 }

// canUpdateSuite also holds for an empty suite with a goal of its own, which an update fills.
func (v *workspace) canUpdateSuite() bool {
	return v.canWorkOnSuite() || v.isFree() && v.editor.State().CurrentSuite().Settings.HasOwnGoal()
}

func (v *workspace) hasResults() bool {
	inspection := v.editor.Insights.Inspection
	return v.canWorkOnSuite() && inspection != nil && inspection.Progress.Counts.HasResults()
}
