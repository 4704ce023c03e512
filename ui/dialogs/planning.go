package dialogs

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"espalier/draw/paint"
	"espalier/export"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
	"espalier/workflow"
)

// AskReplan asks how to plan the rest of the round.
func AskReplan(s *Stack, e *editor.Editor, eachClassFirst bool, replan func(workflow.Rest)) {
	const text = "New tests replace those that are not run, and cover what is still missing, also that of " +
		"blocked tests. Pinned tests and tests with runs stay."
	var m *Modal
	var avoid *parts.RuleField
	settings := e.State().CurrentSuite().Settings
	hint := "No limit"
	if settings.HasBudget() {
		hint = "By the budget"
	}
	duration, tests := kit.NewField(hint+", or 2h"), kit.NewField(hint)
	eachClass := kit.NewCheck("First test the classes that have no test", nil)
	eachClass.Set(eachClassFirst || settings.EachClass)
	kit.EnableIf(eachClass, !settings.EachClass)
	problem := kit.Note("")
	confirm := func() {
		rest := workflow.Rest{Avoid: strings.TrimSpace(avoid.Text), EachClass: eachClass.Checked}
		if _, err := goal.Avoid(e.State().Doc, rest.Avoid); err != nil {
			avoid.GoToError()
			return
		}
		err := cmp.Or(parseField(duration, &rest.MaxDuration, tree.ParseTimeBudget),
			parseField(tests, &rest.MaxTests, parseTestCount))
		if err != nil {
			kit.SetMessage(problem, parts.Sentence(err.Error()), true)
			return
		}
		m.Close()
		replan(rest)
	}
	avoid = parts.NewRuleField(e, s.canvas, confirm)
	condition := parts.Condition("Optional, such as Payment = Invoice",
		"Say what cannot be tested now. Its combinations stay in the total.", "No new test will meet this condition.")
	condition.Parse = goal.ParseWhere
	avoid.SetLanguage(condition)
	avoid.Check()
	fields := kit.NewForm()
	fields.AddRow("Avoid", avoid.Content)
	fields.AddRow("Time left", sideBySide(kit.AtLeast(170, 0, duration), "Tests left", tests))
	fields.AddRow("", eachClass)
	body := container.NewVBox(kit.Paragraph(text), fields.Container, problem)
	m = s.show("Replan the rest of the round", 600, body, Answer{"Replan", confirm})
	s.canvas.Focus(avoid.Field)
}

// AskTesters asks among whom to divide the round, and how much time each has, which may be zero.
func AskTesters(s *Stack, last []string, divide func(testers []string, each time.Duration)) {
	const text = "Each tester gets a file with a share of the tests that are not run. " +
		"The shares take about the same time."
	names, duration := kit.NewField("Such as Ann, Bob"), kit.NewField("No limit, or such as 6h")
	names.Load(strings.Join(last, ", "))
	fields := kit.NewForm()
	fields.AddRow("Testers", names)
	fields.AddRow("Time for each", duration)
	problem := kit.Note("")
	var m *Modal
	body := container.NewVBox(kit.Paragraph(text), fields.Container, problem)
	m = s.show("Export for several testers", Width, body, Answer{"Divide", func() {
		var each time.Duration
		testers, err := workflow.ParseTesters(names.Text)
		if err = cmp.Or(err, parseField(duration, &each, tree.ParseTimeBudget)); err != nil {
			kit.SetMessage(problem, parts.Sentence(err.Error()), true)
			return
		}
		m.Close()
		divide(testers, each)
	}})
	s.canvas.Focus(names)
	names.SelectAll()
}

// ReviewShares shows what each tester gets, and offers to go on.
func ReviewShares(s *Stack, shares []workflow.Share, back, goOn func()) {
	const rowHeight, visibleRows = 30, 10
	const testsLeft, timeLeft = 170, 260
	list := kit.NewRows(rowHeight, func() int { return len(shares) }, func(p paint.Painter, row int, area paint.Rect) {
		share, y := shares[row], area.Center().Y
		kit.PaintDivider(p, area)
		kit.FitText(p, share.Tester, paint.Point{X: 10, Y: y}, testsLeft-20, kit.Ink(kit.Head))
		p.Text(wording.Count(len(share.Tests), "test"), paint.Point{X: testsLeft, Y: y}, kit.Ink(kit.Body))
		room := area.W - timeLeft - kit.ScrollerWidth
		kit.FitText(p, share.Time.String(), paint.Point{X: timeLeft, Y: y}, room, kit.Ink(kit.Body))
	})
	list.Minimum = fyne.NewSize(0, rowHeight*float32(min(len(shares), visibleRows)))
	note := kit.Paragraph("All files merge back into this round.")
	s.askWith("What each tester gets", 620, container.NewBorder(nil, note, nil, nil, list),
		Answer{"Back", back}, Answer{"Export…", goOn})
}

// PickForShares asks for the name of the testers' files, in which [workflow.TesterMark] stands for the tester.
func (f Files) PickForShares(shares []workflow.Share, chosen func(path string, format export.Format)) {
	q := &fileQuestion{title: "Export a file for each tester", verb: "Export", formats: export.Formats(export.Runnable)}
	q.suffix = "-" + workflow.TesterMark
	q.chosen = func(paths []string) {
		path, ending := paths[0], filepath.Ext(paths[0])
		if !strings.Contains(path, workflow.TesterMark) {
			path = strings.TrimSuffix(path, ending) + q.suffix + ending
		}
		var replaced []string
		for _, own := range workflow.SharedPaths(shares, path) {
			if objection := q.objection(own); objection != "" {
				f.stack.ShowError("This file cannot be written", objection)
				return
			} else if exists(own) {
				replaced = append(replaced, own)
			}
		}
		finish := func() { chosen(path, q.format) }
		if len(replaced) == 0 {
			finish()
			return
		}
		const named = 5
		text := "The folder already has " + wording.List(replaced, named, filepath.Base) + "."
		f.stack.Confirm("Replace "+wording.Count(len(replaced), "file")+"?", text, "Replace", finish)
	}
	f.ask(q)
}
