package dialogs

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize/english"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/charts"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
	"espalier/workflow"
)

// JudgementHost is what the judgement of a suite needs of its window.
type JudgementHost interface {
	EditHost
	ShowHint(hint string)
	FocusView()
	ShowNewSuite(editor.Outcome)
	UpdateSuite()
}

// judgementDialog shows how good the current suite is, and offers to make it better.
type judgementDialog struct {
	*workflow.Judgement
	editor *editor.Editor
	host   JudgementHost
	modal  *Modal
}

// ShowJudgement shows the judgement of the current suite.
func ShowJudgement(s *Stack, e *editor.Editor, host JudgementHost, judgement *workflow.Judgement) {
	const strengthsShare = 0.34 // of the width; the curves need the rest
	d := &judgementDialog{Judgement: judgement, editor: e, host: host}
	size := s.largeSize()
	byStrength := "Coverage at each strength"
	if d.Coverage.IsWeighted() {
		byStrength = "Weight coverage at each strength"
	}
	strengths := withHeading(byStrength, charts.NewStrengths(d.Strengths.Rows))
	curves := withHeading(d.Coverage.Title(), charts.NewComparison(d.Series(), analysis.JudgedLevels))
	figures := container.NewBorder(nil, nil, kit.AtLeast(size.Width*strengthsShare, 0, strengths), nil, curves)
	top := container.NewVBox(kit.Paragraph(d.headline()))
	if len(d.Notes) > 0 {
		top.Add(kit.Note(strings.Join(d.Notes, " ")))
	}
	body := container.NewBorder(top, nil, nil, nil, container.NewGridWithRows(2, figures, d.lists()))
	d.modal = s.show("How good is “"+e.State().CurrentSuite().Name+"”?", size.Width, kit.AtLeast(0, size.Height, body))
}

func withHeading(title string, content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewBorder(kit.Heading(title), nil, nil, nil, content)
}

func (d *judgementDialog) headline() string {
	c := d.Coverage
	verb := english.PluralWord(c.Tests(), "covers", "cover")
	share := analysis.Percent(c.Coverage(c.Tests()), 1)
	text := fmt.Sprintf("%s %s %s (%s).", c.Length(), verb, c.Covered(), share)
	if c.IsWeighted() {
		text += fmt.Sprintf(" That is %s of the %s weight.", analysis.Percent(d.Progress.Planned, 1), c.Weights)
	}
	if d.Progress.Counts.HasResults() {
		text += fmt.Sprintf(" The executed tests reach %s, and the passed tests %s.",
			analysis.Percent(d.Progress.Executed, 1), analysis.Percent(d.Progress.Passed, 1))
	}
	return strings.TrimSpace(text + " " + d.Outlook())
}

func (d *judgementDialog) lists() fyne.CanvasObject {
	nouns := d.Coverage.Nouns()
	missing := parts.NewGapList(func() []analysis.Combination { return d.Missing })
	missing.Empty = func() string { return "The suite covers all " + nouns + "." }
	missing.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		d.modal.Close()
		d.editor.SelectNodes(d.Missing[row].Classes...)
	}
	noneRedundant := "Each test covers something that no other does."
	redundant := counted("Redundant", len(d.Redundant))
	if d.Reordered == nil {
		noneRedundant = "Use Tests › Find redundant tests to look for them."
		redundant = "Redundant"
	}
	tabs := kit.NewTabs(
		kit.Page{Title: counted("Invalid", len(d.Invalid)), Content: d.objections(d.Invalid, "No test breaks a rule.")},
		kit.Page{Title: redundant, Content: d.objections(d.Redundant, noneRedundant)},
		kit.Page{Title: counted("Missing "+nouns, d.Coverage.Missing()), Content: missing})
	tabs.Show(max(0, slices.Index([]bool{len(d.Invalid) > 0, len(d.Redundant) > 0, len(d.Missing) > 0}, true)))
	bar := container.NewPadded(container.NewBorder(nil, nil, tabs.Bar, nil))
	return container.NewBorder(bar, container.NewPadded(d.newFixButtons()), nil, nil, tabs.Pages)
}

func counted(title string, count int) string {
	return title + " (" + wording.Number(count) + ")"
}

func (d *judgementDialog) objections(objections []analysis.FlaggedTest, none string) fyne.CanvasObject {
	const margin, labelWidth = 12, 130
	count := func() int { return len(objections) }
	rows := kit.NewRows(kit.LineHeight, count, func(p paint.Painter, row int, area paint.Rect) {
		ink := kit.Ink(kit.Body)
		y := area.Center().Y
		label := objections[row].Label
		if id := objections[row].Test.ID.String(); label != id {
			label += " (" + id + ")"
		}
		kit.FitText(p, label, paint.Point{X: margin, Y: y}, labelWidth-margin, ink)
		cause := parts.Sentence(objections[row].Cause)
		kit.FitText(p, cause, paint.Point{X: margin + labelWidth, Y: y}, area.W-labelWidth-3*margin, ink)
	})
	rows.Empty = func() string { return none }
	rows.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		d.modal.Close()
		d.selectTests(objections[row:row+1], parts.Sentence(objections[row].Cause)+".")
	}
	return rows
}

func (d *judgementDialog) selectTests(objections []analysis.FlaggedTest, advice string) {
	var ids []tree.TestID
	for _, objection := range slices.Backward(objections) { // the last one selected is scrolled to
		ids = append(ids, objection.Test.ID)
	}
	d.host.FocusView()
	d.editor.SelectTests(ids...)
	d.host.ShowHint(advice)
}

func (d *judgementDialog) newFixButtons() fyne.CanvasObject {
	row := container.NewHBox()
	offer := func(label string, applies bool, run func()) {
		button := widget.NewButton(label, func() {
			d.modal.Close()
			run()
		})
		kit.EnableIf(button, applies)
		row.Add(button)
	}
	adopt := func(step string, result *workflow.Result) func() {
		return func() {
			if d.host.Do(edit.Replace(step, result.Document, result.Suite)) {
				d.host.ShowNewSuite(editor.Outcome{Summary: result.Summary()})
			}
		}
	}
	offer("Select invalid tests", len(d.Invalid) > 0, func() {
		tests := wording.Count(len(d.Invalid), "invalid test")
		d.selectTests(d.Invalid, "Selected "+tests+". Fix the marks, or press Delete.")
	})
	offer("Select redundant tests", len(d.Redundant) > 0, func() {
		d.selectTests(d.Redundant, editor.SelectedRedundant(len(d.Redundant)))
	})
	offer("Add tests for what is missing…", len(d.Missing) > 0, d.host.UpdateSuite)
	offer("Reorder", d.Reordered != nil, adopt("reorder", d.Reordered))
	offer("Add the regenerated suite", d.Regenerated != nil, adopt("generate", d.Regenerated))
	return row
}
