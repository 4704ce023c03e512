package ui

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
)

// statusBar sums up the suite, and tells of the work in progress or of the last thing done.
type statusBar struct {
	window  *Window
	content fyne.CanvasObject
	text    *kit.Painted
	stop    *widget.Button

	message string
	isFault bool
	saidAt  time.Time
}

func newStatusBar(w *Window) *statusBar {
	s := &statusBar{window: w, stop: widget.NewButtonWithIcon("Stop", theme.MediaStopIcon(), w.editor.Stop)}
	s.text = kit.NewPainted(fyne.NewSize(0, s.stop.MinSize().Height), s.paint)
	s.stop.Hide()
	s.content = container.NewBorder(widget.NewSeparator(), nil, nil, s.stop, s.text)
	return s
}

// say shows a message until the user does something else.
func (s *statusBar) say(message string, isFault bool) {
	s.message = message
	s.isFault = isFault
	s.saidAt = time.Now()
	s.text.Refresh()
}

// Update implements [panel].
func (s *statusBar) Update(change editor.Change) {
	// The click that leaves a field with a bad value must not wipe out the complaint about it.
	isFresh := s.isFault && time.Since(s.saidAt) < 3*time.Second
	if change.Has(editor.DocumentChanged|editor.TermsChanged) || change.Has(editor.SelectionChanged) && !isFresh {
		s.message = ""
	}
	if busy := s.window.editor.Job() != nil; busy != s.stop.Visible() {
		kit.ShowIf(s.stop, busy)
		s.content.Refresh()
	}
	s.text.Refresh()
}

func (s *statusBar) summary() string {
	inspection := s.window.editor.Insights.Inspection
	switch {
	case inspection == nil || !s.window.hasDocument():
		return ""
	case inspection.Coverage.Tests() == 0:
		return needs(inspection)
	}
	summary := inspection.Coverage.Summary()
	if inspection.Progress.Counts.HasResults() {
		summary = inspection.Progress.Summary()
	}
	if len(inspection.Violations) > 0 {
		summary += " · " + wording.Count(len(inspection.Violations), "invalid test")
	}
	return summary
}

func (s *statusBar) paint(p paint.Painter, area paint.Rect) {
	const margin, barWidth = 10, 220
	palette, y := kit.Palette(), area.Center().Y
	message := s.message
	label := paint.Label{Font: kit.Body, Color: palette.Faint, Align: paint.Right}
	right := area.W - margin
	if job := s.window.editor.Job(); job != nil {
		bar := paint.Rect{X: right - barWidth, Y: y - 4, W: barWidth, H: 8}
		p.Box(bar, paint.Shape{Fill: palette.Ruling, Radius: 4})
		bar.W = max(bar.H, bar.W*float32(job.Progress.Done))
		p.Box(bar, paint.Shape{Fill: palette.Accent, Radius: 4})
		right = bar.X - margin
		if job.Stopping {
			message = "Stopping, and keeping any result; press again to give that up…"
		} else if message == "" || !s.isFault {
			message = job.Progress.Stage + "…"
		}
	}
	if message == "" && s.window.hasDocument() && s.window.editor.Insights.IsCurrent() && s.window.editor.IsBehind() {
		message = "The suite no longer fits the model; press Update to see what changes."
		label.Color = palette.Accent
	}
	if s.isFault && s.message != "" && message == s.message {
		label.Color, label.Bold = palette.Danger, true
	}
	summary := s.summary()
	message = kit.Measure.Shorten(strings.TrimPrefix(strings.TrimPrefix(message, summary), " · "), label.Font, right-margin)
	p.Text(sentence(message), paint.Point{X: right, Y: y}, label)
	if room := right - kit.Measure(message, label.Font) - 3*margin; room > 100 {
		p.Text(kit.Measure.Shorten(summary, kit.Body, room), paint.Point{X: margin, Y: y}, paint.Label{Font: kit.Body, Color: palette.Ink})
	}
}
