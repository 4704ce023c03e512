// Package picture writes a tree with its combination table, or any other drawing, as SVG, PNG or PDF.
package picture

import (
	"cmp"
	"strings"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
)

// Drawing is what a picture shows.
type Drawing interface {
	LayOut(paint.Measure) paint.Scene
}

// Size returns how large the picture is at a zoom of 1, without drawing it.
func Size(drawing Drawing) paint.Point { return drawing.LayOut(newFonts().measure).Size }

// Subject is the drawing of a tree with its tests.
type Subject struct {
	Index *tree.Index
	Tests []tree.Test
	// Weights is the model whose figures the classes show; empty is the tree's default.
	Weights tree.WeightModel
	// Branch is the node whose branch is shown alone. Zero is the whole tree.
	Branch tree.NodeID

	part      part    // what is shown of that, unless it is all
	rowHeight float32 // unless it is the usual one
}

func (s Subject) top() *tree.Node {
	if s.Branch == 0 {
		return s.Index.Root()
	}
	return s.Index.Node(s.Branch)
}

func (s Subject) figures() *diagram.Figures {
	weights := tree.NewWeights(s.Index)
	return diagram.NewFigures(s.Index, weights, cmp.Or(s.Weights, weights.Default()))
}

func (s Subject) layoutOptions(figures *diagram.Figures) diagram.Options {
	return diagram.Options{
		Captions:      figures != nil,
		IsBranch:      s.top() != s.Index.Root(),
		CompactHeight: s.part.compactHeight,
	}
}

// LayOut implements [Drawing].
func (s Subject) LayOut(measure paint.Measure) paint.Scene {
	laid := newScene(s, measure)
	return paint.Scene{Title: s.Index.Root().Name, Size: laid.size, Paint: laid.paint}
}

// scene is a subject laid out on a page.
type scene struct {
	size    paint.Point
	view    diagram.View
	rows    diagram.Rows
	look    diagram.Look
	labels  []string // of the tests
	measure paint.Measure
}

const (
	widestLabel = 220 // longer names of tests are shortened, to leave the room to the tree
	labelGap    = 6   // keeps a label clear of the table
)

var labelFont = paint.Font{Size: 12}

// labelsOf returns what stands left of each test's row, and the width that it needs.
func labelsOf(tests []tree.Test, measure paint.Measure) (labels []string, gutter float32) {
	for _, test := range tests {
		label := measure.Shorten(strings.TrimSpace(test.ID.String()+" "+test.Name), labelFont, widestLabel)
		labels = append(labels, label)
		gutter = max(gutter, measure(label, labelFont)+diagram.Margin+labelGap)
	}
	return labels, gutter
}

func newScene(subject Subject, measure paint.Measure) scene {
	labels, gutter := labelsOf(subject.Tests, measure)
	s := scene{look: diagram.Look{Palette: &paint.Light, Figures: subject.figures()}, labels: labels, measure: measure}
	typesetter := diagram.Typesetter{Measure: measure, WholeNames: true}
	laid := typesetter.LayOut(cmp.Or(subject.part.root, subject.top()), subject.layoutOptions(s.look.Figures))
	choices := tree.NewChoices(subject.Index)
	var tests []tree.Test
	for _, test := range subject.Tests {
		tests = append(tests, choices.WithOutputs(test))
	}
	s.rows = diagram.Rows{Tests: tests, Top: laid.Size.Y, Height: cmp.Or(subject.rowHeight, diagram.RowHeight(1))}
	s.rows.Area = paint.Rect{
		X: gutter,
		Y: laid.Size.Y,
		W: laid.Size.X - diagram.Margin,
		H: s.rows.Height * float32(len(subject.Tests)),
	}
	s.size = paint.Point{X: gutter + laid.Size.X, Y: s.rows.Area.Bottom() + diagram.Margin}
	s.view = diagram.View{
		Tree:    laid,
		Origin:  paint.Point{X: gutter},
		Zoom:    1,
		Visible: paint.Rect{W: s.size.X, H: s.size.Y},
	}
	return s
}

func (s scene) paint(p paint.Painter) {
	var leafLinesEnd float32
	if len(s.rows.Tests) > 0 {
		leafLinesEnd = s.rows.Top
	}
	s.view.PaintBranches(p, s.look, leafLinesEnd)
	s.view.PaintNodes(p, s.look)
	s.view.PaintTable(p, s.look, s.rows)
	style := paint.Label{Font: labelFont, Color: s.look.Palette.Ink}
	for i, label := range s.labels {
		y := s.rows.Middle(i)
		p.Text(label, paint.Point{X: diagram.Margin, Y: y}, style)
		if end := diagram.Margin + s.measure(label, labelFont) + labelGap; end < s.rows.Area.X {
			p.Line(paint.Point{X: end, Y: y}, paint.Point{X: s.rows.Area.X, Y: y}, 1, s.look.Palette.Ruling)
		}
	}
}

// baseline returns the y on which a text stands when it is centred on a y.
func baseline(middle float32, font paint.Font) float32 {
	const halfCapitalHeight = 0.35 // as a share of the font's size
	return middle + halfCapitalHeight*font.Size
}
