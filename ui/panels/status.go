package panels

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// StatusBar summarizes the suite, and shows the work in progress or the last message.
// Its buttons fold the panels.
type StatusBar struct {
	Content fyne.CanvasObject

	editor *editor.Editor
	host   FoldHost
	text   *kit.Painted
	stop   *widget.Button
	folds  *foldButtons

	message string
	isError bool
	shownAt time.Time
}

// NewStatusBar returns the status bar.
func NewStatusBar(e *editor.Editor, host FoldHost) *StatusBar {
	s := &StatusBar{editor: e, host: host, stop: widget.NewButtonWithIcon("Stop", theme.MediaStopIcon(), e.Stop)}
	s.text = kit.NewPainted(fyne.NewSize(0, s.stop.MinSize().Height), s.paint)
	s.stop.Hide()
	s.folds = newFoldButtons(host)
	s.Content = container.NewBorder(widget.NewSeparator(), nil, nil, container.NewHBox(s.stop, s.folds.content), s.text)
	return s
}

// ShowPanels shows which panels are folded, and the number of problems if those are out of view.
func (s *StatusBar) ShowPanels(problems int) {
	if changed := s.folds.update(problems); changed {
		s.Content.Refresh()
	}
}

// Show shows a message until the user does something else.
func (s *StatusBar) Show(message string, isError bool) {
	s.message = message
	s.isError = isError
	s.shownAt = time.Now()
	s.text.Refresh()
}

// Update implements [Panel].
func (s *StatusBar) Update(change editor.Change) {
	// The click that leaves a field with a bad value must not remove the error message about it.
	const errorStaysFor = 3 * time.Second
	isFresh := s.isError && time.Since(s.shownAt) < errorStaysFor
	if change.Has(editor.DocumentChanged|editor.TermsChanged) || change.Has(editor.SelectionChanged) && !isFresh {
		s.message = ""
	}
	if busy := s.editor.Job() != nil; busy != s.stop.Visible() {
		kit.ShowIf(s.stop, busy)
		s.Content.Refresh()
	}
	s.text.Refresh()
}

func (s *StatusBar) summary() string {
	inspection := s.editor.Insights.Inspection
	switch {
	case inspection == nil || !s.host.HasDocument():
		return ""
	case inspection.Coverage.Tests() == 0:
		return parts.DescribeNeeds(inspection)
	}
	summary := inspection.Coverage.Summary()
	if inspection.Progress.Counts.HasResults() || inspection.Progress.Outdated > 0 {
		summary = inspection.Progress.Summary()
	}
	if len(inspection.Violations) > 0 {
		summary += " · " + wording.Count(len(inspection.Violations), "invalid test")
	}
	return summary
}

func (s *StatusBar) isSuiteOutOfDate() bool {
	return s.host.HasDocument() && s.editor.Insights.IsCurrent() && s.editor.NeedsUpdate()
}

func (s *StatusBar) paint(p paint.Painter, area paint.Rect) {
	const margin, barWidth = 10, 220
	palette := kit.Palette()
	y := area.Center().Y
	message := s.message
	label := paint.Label{Font: kit.Body, Color: palette.Faint, Align: paint.Right}
	right := area.W - margin
	if job := s.editor.Job(); job != nil {
		bar := paint.Rect{X: right - barWidth, Y: y - 4, W: barWidth, H: 8}
		p.Box(bar, paint.Shape{Fill: palette.Ruling, Radius: 4})
		bar.W = max(bar.H, bar.W*float32(job.Progress.Done))
		p.Box(bar, paint.Shape{Fill: palette.Accent, Radius: 4})
		right = bar.X - margin
		if job.Stopping {
			message = "Stopping and keeping any result. Press Stop again to discard it…"
		} else if message == "" || !s.isError {
			message = job.Progress.Stage + "…"
			if s.editor.ShowsInterim() {
				message = "Improving this suite. Stop keeps the best so far…"
			}
		}
	}
	if message == "" && s.isSuiteOutOfDate() {
		message = "The suite is incomplete or out of date. Press Update to see what would change."
		label.Color = palette.Accent
	}
	if s.isError && s.message != "" && message == s.message {
		label.Color = palette.Danger
		label.Bold = true
	}
	summary := s.summary()
	message = strings.TrimPrefix(strings.TrimPrefix(message, summary), " · ")
	kit.FitText(p, parts.Sentence(message), paint.Point{X: right, Y: y}, right-margin, label)
	if room := right - kit.Measure(message, label.Font) - 3*margin; room > 100 {
		kit.FitText(p, summary, paint.Point{X: margin, Y: y}, room, kit.Ink(kit.Body))
	}
}
