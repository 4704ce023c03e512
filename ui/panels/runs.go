package panels

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// RunsHost is what the inspector's page of runs needs of its window.
type RunsHost interface {
	// NewResult has the last tester, and today's date.
	NewResult() tree.Result
	// AddRuns adds a run to each selected test, or tells the user why not. It reports whether it did.
	AddRuns(tree.Result) bool
	DeleteRun(*tree.Run)
	Settle(editor.Settlement)
	ShowError(error)
	FocusView()
	Canvas() fyne.Canvas
}

// runsPage shows the history of a test. Above it is what has to be settled, or the form for a new run.
type runsPage struct {
	editor  *editor.Editor
	host    RunsHost
	content *fyne.Container

	form        *runForm
	history     *historyList
	notice      *fyne.Container
	explanation *widget.Label
	answers     *fyne.Container
}

func newRunsPage(e *editor.Editor, host RunsHost) *runsPage {
	p := &runsPage{
		editor:      e,
		host:        host,
		history:     newHistoryList(host.DeleteRun),
		explanation: kit.Note(""),
		answers:     container.NewVBox(),
	}
	p.form = newRunForm(p.submit, p.leaveForm, p.layOut)
	p.form.content.Hide()
	p.notice = kit.Highlighted(container.NewVBox(p.explanation, container.NewPadded(p.answers)))
	p.notice.Hide()
	p.content = container.NewBorder(container.NewVBox(p.notice, p.form.content), nil, nil, nil, p.history.Rows)
	e.AddForm(p)
	return p
}

// Typed implements [editor.Form].
func (p *runsPage) Typed() []editor.Typed {
	return []editor.Typed{{Target: p.editor.Target("a new run", nil), Text: p.form.typed()}}
}

// DiscardTyped implements [editor.Form].
func (p *runsPage) DiscardTyped() { p.closeForm() }

func (p *runsPage) show(test runs.Test) {
	if test.ID != p.history.test.ID && !p.form.hasText() {
		p.closeForm()
	}
	p.form.showSelection(len(p.editor.State().Tests), p.editor.Sequence() != nil)
	p.history.show(p.editor.Insights.Record, test)
	p.showNotice()
}

func (p *runsPage) showNotice() {
	test := &p.history.test
	isShown := len(test.Conflict)+len(test.Outdated) > 0 && !p.form.content.Visible()
	if !isShown && !p.notice.Visible() {
		return
	}
	p.answers.Objects = nil
	if len(test.Conflict) > 0 {
		p.explainConflict(test)
	} else if len(test.Outdated) > 0 {
		p.explainOutdated(test)
	}
	kit.ShowIf(p.notice, isShown)
	p.layOut()
}

// layOut does so twice, as wrapped text knows its height only once it has its width.
func (p *runsPage) layOut() {
	p.content.Refresh()
	p.content.Refresh()
}

func (p *runsPage) explainConflict(test *runs.Test) {
	p.explanation.SetText("Conflict: these runs disagree, and no date says which is later. " +
		"The test counts as " + string(test.Result.Status) + " until you pick one.")
	latest := map[tree.Status]*tree.Run{}
	for _, run := range test.Conflict {
		latest[run.Status] = run
	}
	for _, status := range tree.Statuses {
		if run := latest[status]; run != nil {
			brief := tree.Run{Result: tree.Result{Status: status, Tester: run.Tester}} // the history has the rest
			p.offer("Take "+runs.Describe(&brief), editor.TakeRun(run))
		}
	}
}

func (p *runsPage) explainOutdated(test *runs.Test) {
	text := "Outdated: " + string(test.Change) + ". The test counts as not run until it is run again"
	if test.CanAccept() {
		text += ", or you accept the run"
		p.offer("Accept the run", editor.AcceptRuns(editor.Only(test.ID)))
	}
	if editor.CanRestore(p.editor.Round(), test) {
		p.offer("Restore the classes that were run", editor.RestoreClasses(editor.Only(test.ID)))
	}
	p.explanation.SetText(text + "." + p.difference(test))
}

// difference says on a new line what is different now, as far as that can be said in a few words.
func (p *runsPage) difference(test *runs.Test) string {
	const longest = 600 // in width, which is about three lines
	state := p.editor.State()
	now := script.NewVersioner(state.Doc, state.Index).Version(test.Test, nil)
	lost := runs.ClassesLost(test.Outdated[len(test.Outdated)-1], now)
	var text string
	switch {
	case test.Change == runs.ExpectedChanged:
		text = "Expected now: " + cmp.Or(now.Expected, "nothing")
	case len(lost) > 0:
		text = "It ran with " + strings.Join(lost, ", ") + "."
	default:
		return ""
	}
	return "\n" + kit.Measure.Shorten(text, kit.Small, longest)
}

func (p *runsPage) offer(label string, how editor.Settlement) {
	const widest = 230 // which fits the narrowest side panel
	label = kit.Measure.Shorten(label, paint.Font{Size: kit.Body.Size, Bold: true}, widest)
	p.answers.Objects = append(p.answers.Objects, widget.NewButton(label, func() { p.host.Settle(how) }))
}

func (p *runsPage) openForm() {
	if !p.form.content.Visible() {
		result := p.host.NewResult()
		result.FailedState = p.editor.StatePlace() + 1
		p.form.load(result)
		p.form.content.Show()
		p.showNotice()
		p.layOut()
	}
	p.host.Canvas().Focus(p.form.status.Select)
}

func (p *runsPage) submit() {
	if result, err := p.form.result(); err != nil {
		p.host.ShowError(err)
	} else if p.host.AddRuns(result) {
		p.leaveForm()
	}
}

func (p *runsPage) leaveForm() {
	p.closeForm()
	p.host.FocusView()
}

func (p *runsPage) closeForm() {
	if p.form.content.Visible() {
		p.form.content.Hide()
		p.showNotice()
		p.layOut()
	}
}
