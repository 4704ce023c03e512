package panels

import (
	"fyne.io/fyne/v2"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// verdictView says whether the round meets the criteria, with a line for each. It is hidden without criteria.
type verdictView struct {
	kit.Painted
	editor *editor.Editor
}

const (
	verdictLine    = 18
	verdictPadding = 4
)

func newVerdictView(e *editor.Editor) *verdictView {
	v := &verdictView{editor: e}
	v.Paint = v.paint
	v.ExtendBaseWidget(v)
	v.Hide()
	return v
}

// update leaves it to the page to refresh the view.
func (v *verdictView) update() { kit.ShowIf(v, len(v.editor.Insights.Verdict) > 0) }

// MinSize has room for a line for each criterion.
func (v *verdictView) MinSize() fyne.Size {
	return fyne.NewSize(0, float32(len(v.editor.Insights.Verdict))*verdictLine+2*verdictPadding)
}

// paint has the headline at the left, and the criteria beside it, as the chart below needs the height.
func (v *verdictView) paint(p paint.Painter, area paint.Rect) {
	const left, headlineWidth, stateWidth = 8, 220, 56
	verdict := v.editor.Insights.Verdict
	p.Box(area, paint.Shape{Fill: kit.Palette().Paper})
	kit.PaintDivider(p, area)
	at := paint.Point{X: area.X + left, Y: area.Center().Y}
	kit.FitText(p, verdict.Headline(), at, headlineWidth, verdictLabel(kit.Head, verdict.IsMet()))
	for i, criterion := range verdict {
		at = paint.Point{X: area.X + left + headlineWidth, Y: area.Y + verdictPadding + (float32(i)+0.5)*verdictLine}
		p.Text(stateOf(criterion), at, verdictLabel(compactFont, criterion.IsMet))
		at.X += stateWidth
		kit.FitText(p, criterion.String(), at, area.Right()-at.X-left, kit.Ink(compactFont))
	}
}

func stateOf(criterion analysis.Criterion) string {
	if criterion.IsMet {
		return "Met"
	}
	return "Not met"
}

func verdictLabel(font paint.Font, isMet bool) paint.Label {
	if isMet {
		return kit.Accent(font)
	}
	return paint.Label{Font: font, Color: kit.Palette().Danger}
}
