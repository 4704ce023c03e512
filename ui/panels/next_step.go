package panels

import (
	"fyne.io/fyne/v2"

	"espalier/draw/paint"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// nextStepView names the best next step of the round, and what has no test. It is hidden if there is neither.
type nextStepView struct {
	kit.Painted
	editor *editor.Editor
}

func newNextStepView(e *editor.Editor) *nextStepView {
	v := &nextStepView{editor: e}
	v.Paint = v.paint
	v.ExtendBaseWidget(v)
	v.Hide()
	return v
}

type labelledLine struct{ label, text string }

func (v *nextStepView) lines() (lines []labelledLine) {
	review := &v.editor.Insights.Review
	if len(review.NextSteps) > 0 {
		lines = append(lines, labelledLine{"Best next step", review.NextSteps[0].String()})
	}
	if !review.Unplanned.IsEmpty() {
		lines = append(lines, labelledLine{"No test for", review.Unplanned.String()})
	}
	return lines
}

// update leaves it to the page to refresh the view.
func (v *nextStepView) update() { kit.ShowIf(v, len(v.lines()) > 0) }

// MinSize has room for each line.
func (v *nextStepView) MinSize() fyne.Size {
	return fyne.NewSize(0, float32(len(v.lines()))*verdictLine+2*verdictPadding)
}

func (v *nextStepView) paint(p paint.Painter, area paint.Rect) {
	const left, labelWidth = 8, 104
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	kit.PaintDivider(p, area)
	for i, line := range v.lines() {
		at := paint.Point{X: area.X + left, Y: area.Y + verdictPadding + (float32(i)+0.5)*verdictLine}
		p.Text(line.label, at, kit.Ink(kit.Head))
		at.X += labelWidth
		kit.FitText(p, line.text, at, area.Right()-at.X-left, kit.Ink(compactFont))
	}
}
