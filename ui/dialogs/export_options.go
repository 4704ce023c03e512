package dialogs

import (
	"slices"

	"espalier/draw/chart"
	"espalier/export"
	"espalier/ui/kit"
)

// exportOptions are the rows of the picker that say what goes into the file.
type exportOptions struct {
	export.Options
	shown     *kit.Choice[chart.Name]
	comparing *kit.Choice[export.Comparing]
}

var chartTitles = map[chart.Name]string{
	chart.TreeAlone:  "The tree alone",
	chart.Tree:       "The tree with its tests",
	chart.Coverage:   "Coverage after each test",
	chart.Progress:   "Progress of the test run",
	chart.Comparison: "Comparison of the methods",
	chart.Strengths:  "Coverage by strength",
	chart.Pairs:      "Heat map of the pairs",
}

var comparingTitles = map[export.Comparing]string{
	export.CompareIfQuick: "Include it if that is quick",
	export.CompareAlways:  "Include it, even if that is slow",
	export.CompareNever:   "Leave it out",
}

// addTo adds the rows that one of the picker's formats uses.
func (o *exportOptions) addTo(fields kit.Form, p *picker) {
	names := slices.Clone(chart.Names)
	if len(p.editor.Tests()) == 0 {
		names = slices.DeleteFunc(names, func(name chart.Name) bool { return name == chart.Tree || name.NeedsSuite() })
	}
	if !slices.Contains(names, o.Chart) {
		o.Chart = chart.TreeAlone
	}
	o.shown = kit.NewChoice(names, func(name chart.Name) string { return chartTitles[name] }, func(name chart.Name) {
		isSuggested := p.name.Text == o.suggestedName(p)
		o.Chart = name
		if isSuggested {
			p.name.Load(o.suggestedName(p))
		}
	})
	comparingTitle := func(c export.Comparing) string { return comparingTitles[c] }
	o.comparing = kit.NewChoice(export.Comparings, comparingTitle, func(c export.Comparing) { o.Comparing = c })
	o.shown.Set(o.Chart)
	o.comparing.Set(o.Comparing)
	if slices.ContainsFunc(p.formats, export.Format.ShowsComparison) {
		fields.AddRow("Method comparison", o.comparing.Select)
	}
	if slices.ContainsFunc(p.formats, export.Format.IsPicture) {
		fields.AddRow("Picture of", o.shown.Select)
	}
	p.name.Load(o.suggestedName(p))
	o.adaptTo(p.format)
}

// suggestedName includes the name of a chart, so that one chart does not replace another.
func (o *exportOptions) suggestedName(p *picker) string {
	name := p.editor.SuggestedName()
	if o.Chart.IsChart() {
		name += "-" + string(o.Chart)
	}
	return name + string(p.format)
}

func (o *exportOptions) adaptTo(format export.Format) {
	kit.EnableIf(o.shown, format.IsPicture())
	kit.EnableIf(o.comparing, format.ShowsComparison())
}
