package panels

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/ui/kit"
)

type effectLine struct {
	kind analysis.FindingKind
	text string
}

func (r *Rules) newEffects() fyne.CanvasObject {
	count := func() int { return len(r.effectLines) }
	r.effects = kit.NewRows(20, count, func(p paint.Painter, row int, area paint.Rect) {
		line := r.effectLines[row]
		label := paint.Label{Font: kit.Head, Color: kit.Palette().Danger}
		if line.kind == analysis.IndirectExclusion {
			label.Color = kit.Palette().Accent
		}
		p.Text("› "+line.text, paint.Point{X: 10, Y: area.Center().Y}, label)
	})
	r.effects.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		r.host.ShowFindings(r.effectLines[row].kind)
	}
	r.effects.Hide()
	return r.effects
}

func (r *Rules) updateEffects() {
	diagnosis := r.editor.Insights.Diagnosis
	counts := map[analysis.FindingKind]int{}
	for _, finding := range diagnosis.Findings {
		counts[finding.Kind]++
	}
	indirect := wording.Count(counts[analysis.IndirectExclusion], "pair") + " excluded indirectly"
	if diagnosis.Truncated {
		indirect = "At least " + indirect
	}
	r.effectLines = slices.DeleteFunc([]effectLine{
		{analysis.Contradiction, "The rules contradict each other"},
		{analysis.ImpossibleClass, wording.Count(len(diagnosis.Impossible), "impossible class")},
		{analysis.IndirectExclusion, indirect},
	}, func(line effectLine) bool { return counts[line.kind] == 0 })
	if shown := len(r.effectLines) > 0; shown != r.effects.Visible() {
		kit.ShowIf(r.effects, shown)
		r.Content.Refresh()
	}
	r.effects.Refresh()
}
