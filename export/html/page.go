package html

import (
	"html/template"
	"strings"

	"espalier/analysis"
	"espalier/draw/chart"
	"espalier/export/picture"
	"espalier/tree"
)

// page is all that the template shows. Users' text is in plain strings, which the template escapes.
type page struct {
	*analysis.Report
	*tables
	HasResults bool
	// Figures lacks those for which the report has no data.
	Figures map[string]*figure
	// Tree is cut into parts that fit the page. Unshown counts the classifications that are left out.
	Tree    []template.HTML
	Unshown int
}

// figure is a chart as a picture for a page and one for a phone, and as the options with which ECharts draws it.
type figure struct {
	chart.Figure
	Name         chart.Name
	Wide, Narrow template.HTML
	Options      options
}

func newPage(r *analysis.Report, interactive bool) (p page, err error) {
	p = page{Report: r, HasResults: r.Progress.Counts.HasResults(), Figures: map[string]*figure{}}
	p.tables, err = newTables(r)
	if err != nil {
		return p, err
	}
	for _, name := range chart.Names {
		drawn, errNoData := chart.NewFigure(name, r)
		if errNoData != nil || !p.shows(name) {
			continue
		}
		f := &figure{Figure: drawn, Name: name}
		if name == chart.Trend {
			f.Caption = r.Trend.Note() // the opening has the summary
		}
		if f.Wide, err = inline(drawn); err != nil {
			return p, err
		}
		if f.Narrow, err = inline(chart.Narrow{Figure: drawn}); err != nil {
			return p, err
		}
		if interactive {
			f.Options = optionsOf(name, r)
		}
		p.Figures[string(name)] = f
	}
	return p, p.drawTree()
}

func (p page) shows(name chart.Name) bool {
	switch name {
	case chart.Coverage:
		return !p.HasResults
	case chart.Hours: // without set-ups, it says little more than the curve over the tests
		return analysis.HasSetups(p.Document)
	case chart.Progress:
		return p.HasResults
	case chart.Trend:
		return p.Trend.HasChange()
	default:
		return true
	}
}

func (p *page) drawTree() error {
	const (
		widestPart  = 1050 // about the width of the page, in pixels
		widestWhole = 1300 // a tree that is a little too wide is better shrunk than cut
		maxParts    = 10   // keeps the report short enough to print
	)
	subject := picture.Subject{Index: p.Index, Weights: p.Coverage.Weights}
	parts, unshown := picture.Parts(subject, widestWhole, 1)
	if unshown > 0 {
		parts, p.Unshown = picture.Parts(subject, widestPart, maxParts)
	}
	for _, part := range parts {
		svg, err := inline(part)
		if err != nil {
			return err
		}
		p.Tree = append(p.Tree, svg)
	}
	return nil
}

// inline returns a drawing as markup. Package picture escapes its text.
func inline(drawing picture.Drawing) (template.HTML, error) {
	var svg strings.Builder
	err := picture.WriteSVG(&svg, drawing)
	return template.HTML(svg.String()), err
}

// Needs is the table that the picture of the comparison has as its legend.
func (p page) Needs() [][]analysis.Need {
	return analysis.TestsNeeded(p.ComparisonWithSuite(), analysis.ComparedLevels)
}

// NeedHeaders heads the columns of Needs.
func (p page) NeedHeaders() []string {
	return analysis.NeedHeaders(p.ComparisonWithSuite(), analysis.ComparedLevels)
}

// portion is the tests that have one status, as a part of a bar.
type portion struct {
	Status       tree.Status
	Tests        int
	Start, Share float64
}

// portions lists the statuses that some test has.
func portions(counts analysis.Counts) []portion {
	var list []portion
	var start float64
	for _, status := range analysis.ResultsFirst {
		if tests := counts[status]; tests > 0 {
			share := float64(tests) / float64(counts.Total())
			list = append(list, portion{status, tests, start, share})
			start += share
		}
	}
	return list
}
