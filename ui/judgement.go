package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/charts"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/workflow"
)

// judgementDialog shows how good the suite in view is, and offers to make it better.
type judgementDialog struct {
	*workflow.Judgement
	window *Window
	modal  *modal
}

func (w *Window) judgeSuite() {
	w.rules.flush()
	w.editor.Judge(w.showJudgement)
}

func (w *Window) showJudgement(judgement *workflow.Judgement) {
	d := &judgementDialog{Judgement: judgement, window: w}
	size := w.dialogSize()
	c := judgement.Coverage
	titled := func(title string, chart fyne.CanvasObject) fyne.CanvasObject {
		return container.NewBorder(kit.Heading(title), nil, nil, nil, chart)
	}
	byStrength := "Coverage at each strength"
	if c.IsWeighted() {
		byStrength = "Weight coverage at each strength"
	}
	figures := container.NewBorder(nil, nil, kit.AtLeast(size.Width*0.34, 0, titled(byStrength, charts.NewStrengths(judgement.Strengths.Rows))), nil,
		titled(c.Title(), charts.NewComparison(judgement.Series(), workflow.JudgedLevels)))
	top := container.NewVBox(kit.Paragraph(d.headline()))
	if len(judgement.Remarks) > 0 {
		top.Add(kit.Remark(strings.Join(judgement.Remarks, " ")))
	}
	body := container.NewBorder(top, nil, nil, nil, container.NewGridWithRows(2, figures, d.lists()))
	d.modal = w.showModal("How good is “"+w.editor.State().CurrentSuite().Name+"”?", size.Width, kit.AtLeast(0, size.Height, body))
}

func (d *judgementDialog) headline() string {
	c := d.Coverage
	text := fmt.Sprintf("%s %s %s (%s).", wording.Count(c.Tests(), "test"), english.PluralWord(c.Tests(), "covers", "cover"), c.Covered(), analysis.Percent(c.Coverage(c.Tests()), 1))
	if c.IsWeighted() {
		text += fmt.Sprintf(" That is %s of the %s weight.", analysis.Percent(d.Progress.Planned, 1), c.Weights)
	}
	if d.Progress.Counts.HasResults() {
		text += fmt.Sprintf(" The executed ones reach %s, and the passed ones %s.", analysis.Percent(d.Progress.Executed, 1), analysis.Percent(d.Progress.Passed, 1))
	}
	return strings.TrimSpace(text + " " + d.Outlook())
}

func (d *judgementDialog) lists() fyne.CanvasObject {
	w, nouns := d.window, d.Coverage.Nouns()
	missing := kit.NewRows(22, func() int { return len(d.Missing) }, func(p paint.Painter, row int, area paint.Rect) { paintGap(p, d.Missing, row, area) })
	missing.Empty = func() string { return "The suite covers all " + nouns + "." }
	missing.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		d.modal.close()
		w.editor.SelectNodes(d.Missing[row].Classes...)
	}
	noneRedundant := "Each test covers something that no other does."
	redundant := counted("Redundant", len(d.Redundant))
	if d.Reordered == nil {
		noneRedundant = "Tests › Find redundant tests looks for them."
		redundant = "Redundant"
	}
	tabs := kit.NewTabs(
		kit.Page{Title: counted("Invalid", len(d.Invalid)), Content: d.objections(d.Invalid, "No test breaks a rule.")},
		kit.Page{Title: redundant, Content: d.objections(d.Redundant, noneRedundant)},
		kit.Page{Title: counted("Missing "+nouns, d.Coverage.Missing()), Content: missing})
	tabs.Show(max(0, slices.Index([]bool{len(d.Invalid) > 0, len(d.Redundant) > 0, len(d.Missing) > 0}, true)))
	return container.NewBorder(container.NewPadded(container.NewBorder(nil, nil, tabs.Bar, nil)), container.NewPadded(d.remedies()), nil, nil, tabs.Pages)
}

func counted(title string, count int) string {
	return title + " (" + humanize.Comma(int64(count)) + ")"
}

func (d *judgementDialog) objections(objections []workflow.Objection, none string) fyne.CanvasObject {
	const margin, labelWidth = 12, 130
	rows := kit.NewRows(22, func() int { return len(objections) }, func(p paint.Painter, row int, area paint.Rect) {
		ink := paint.Label{Font: kit.Body, Color: kit.Palette().Ink}
		y := area.Center().Y
		label := objections[row].Label
		if id := objections[row].Test.ID.String(); label != id {
			label += " (" + id + ")"
		}
		p.Text(kit.Measure.Shorten(label, kit.Body, labelWidth-margin), paint.Point{X: margin, Y: y}, ink)
		p.Text(kit.Measure.Shorten(sentence(objections[row].Cause), kit.Body, area.W-labelWidth-3*margin), paint.Point{X: margin + labelWidth, Y: y}, ink)
	})
	rows.Empty = func() string { return none }
	rows.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		d.modal.close()
		d.selectTests(objections[row:row+1], sentence(objections[row].Cause)+".")
	}
	return rows
}

func (d *judgementDialog) selectTests(objections []workflow.Objection, advice string) {
	var ids []tree.TestID
	for _, objection := range slices.Backward(objections) { // the last one selected is scrolled to
		ids = append(ids, objection.Test.ID)
	}
	d.window.focusView()
	d.window.editor.SelectTests(ids...)
	d.window.status.say(advice, false)
}

func (d *judgementDialog) remedies() fyne.CanvasObject {
	w, row := d.window, container.NewHBox()
	offer := func(label string, applies bool, run func()) {
		button := widget.NewButton(label, func() {
			d.modal.close()
			run()
		})
		kit.EnableIf(button, applies)
		row.Add(button)
	}
	adopt := func(step string, result *workflow.Result) func() {
		return func() {
			if w.Do(edit.Replace(step, result.Document, result.Suite)) {
				w.showNewSuite(editor.Outcome{Summary: result.Summary()})
			}
		}
	}
	offer("Select the invalid", len(d.Invalid) > 0, func() {
		d.selectTests(d.Invalid, "Selected "+wording.Count(len(d.Invalid), "invalid test")+". Mend the marks, or press Delete.")
	})
	offer("Select the redundant", len(d.Redundant) > 0, func() { d.selectTests(d.Redundant, editor.SelectedRedundant(len(d.Redundant))) })
	offer("Add tests for what is missing…", len(d.Missing) > 0, func() { w.updateSuite(false) })
	offer("Reorder", d.Reordered != nil, adopt("reorder", d.Reordered))
	offer("Add the regenerated suite", d.Regenerated != nil, adopt("generate", d.Regenerated))
	return row
}
