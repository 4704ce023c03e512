// Package picture writes a tree with its combination table, or any other drawing, as SVG or PNG.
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

	part *tree.Node // what is shown of the tree, unless that is all of it
}

// LayOut implements [Drawing].
func (s Subject) LayOut(measure paint.Measure) paint.Scene {
	laid := newScene(s, measure)
	return paint.Scene{Title: s.Index.Root().Name, Size: laid.size, Paint: laid.paint}
}

// scene is a subject laid out on a page.
type scene struct {
	size   paint.Point
	view   diagram.View
	rows   diagram.Rows
	look   diagram.Look
	labels []string // of the tests
}

var labelFont = paint.Font{Size: 12}

func newScene(subject Subject, measure paint.Measure) scene {
	const (
		widestLabel = 220 // longer names of tests are shortened, to leave the room to the tree
		labelGap    = 6   // keeps a label clear of the table
	)
	weights := tree.NewWeights(subject.Index)
	if subject.Weights == "" {
		subject.Weights = weights.Default()
	}
	figures := diagram.NewFigures(subject.Index, weights, subject.Weights)
	s := scene{look: diagram.Look{Palette: &paint.Light, Figures: figures}}
	var gutter float32
	for _, test := range subject.Tests {
		label := measure.Shorten(strings.TrimSpace(test.ID.String()+" "+test.Name), labelFont, widestLabel)
		s.labels = append(s.labels, label)
		gutter = max(gutter, measure(label, labelFont)+diagram.Margin+labelGap)
	}
	typesetter := diagram.Typesetter{Measure: measure, WholeNames: true}
	root := cmp.Or(subject.part, subject.Index.Root())
	laid := typesetter.LayOut(root, diagram.Options{Captions: figures != nil})
	s.rows = diagram.Rows{Tests: subject.Tests, Top: laid.Size.Y, Height: diagram.RowHeight(1)}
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
		p.Text(label, paint.Point{X: diagram.Margin, Y: s.rows.Middle(i)}, style)
	}
}

// baseline returns the y on which a text stands when it is centred on a y.
func baseline(middle float32, font paint.Font) float32 {
	const halfCapitalHeight = 0.35 // as a share of the font's size
	return middle + halfCapitalHeight*font.Size
}
