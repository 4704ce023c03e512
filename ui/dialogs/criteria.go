package dialogs

import (
	"cmp"

	"fyne.io/fyne/v2/container"

	"espalier/tree"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// AskCriteria lets the user say when testing is done. If apply fails, the user can try again.
func AskCriteria(s *Stack, old tree.Criteria, apply func(tree.Criteria) error) {
	coverage := kit.NewField("Any, or for example 90%")
	coverage.Load(old.CoverageText())
	failed := kit.NewField("Any, or for example 0")
	failed.Load(old.FailedText())
	requirements := kit.NewCheck("Each has a passed test, and no open failure", nil)
	requirements.Set(old.AllRequirements)
	fields := kit.NewForm()
	fields.AddRow("Least passed coverage", coverage)
	fields.AddRow("Most open failures", failed)
	fields.AddRow("Requirements", requirements)
	text := kit.Paragraph("The results and the report say whether a round meets these criteria. " +
		"A failure is open until its test passes. An empty field asks for nothing.")
	problem := kit.Note("")
	var m *Modal
	m = s.show("When is testing done?", 560, container.NewVBox(text, fields.Container, problem), Answer{"OK", func() {
		criteria := tree.Criteria{AllRequirements: requirements.Checked}
		err := cmp.Or(criteria.SetCoverage(coverage.Text), criteria.SetFailed(failed.Text))
		if err == nil && criteria != old {
			err = apply(criteria)
		}
		if err != nil {
			kit.SetMessage(problem, parts.Sentence(err.Error()), true)
			return
		}
		m.Close()
	}})
	s.canvas.Focus(coverage)
	coverage.SelectAll()
}
