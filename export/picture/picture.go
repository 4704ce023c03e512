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
	lines     []line  // and of the table
	rowHeight float32 // unless it is the usual one
}

// line is a row of the table: a test (0), or a state of a sequence, counted from 1.
type line struct {
	test  *tree.Test
	state int
}

func (s Subject) shownLines() []line {
	if s.lines != nil {
		return s.lines
	}
	var lines []line
	for i := range s.Tests {
		for state := range len(s.Tests[i].States) + 1 {
			lines = append(lines, line{&s.Tests[i], state})
		}
	}
	return lines
}

// label names a state with its sequence, as that may have begun on another page.
func (l line) label() string {
	if l.state == 0 {
		return strings.TrimSpace(l.test.ID.String() + " " + l.test.Name)
	}
	id := tree.LineID{Test: l.test.ID, State: l.state}
	return joinFacts(id.String(), tree.FormatDuration(l.test.States[l.state-1].Time))
}

func (l line) font() paint.Font {
	return paint.Font{Size: 12, Bold: l.state == 0 && l.test.IsSequence()}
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
	lines   []line
	labels  []string // of the lines
	measure paint.Measure
}

const (
	widestLabel = 220 // longer names of tests are shortened, to leave the room to the tree
	labelGap    = 6   // keeps a label clear of the table
)

// labelsOf returns what stands left of each line, and the width that it needs.
func labelsOf(lines []line, measure paint.Measure) (labels []string, gutter float32) {
	for _, l := range lines {
		label := measure.Shorten(l.label(), l.font(), widestLabel)
		labels = append(labels, label)
		gutter = max(gutter, measure(label, l.font())+diagram.Margin+labelGap)
	}
	return labels, gutter
}

func newScene(subject Subject, measure paint.Measure) scene {
	lines := subject.shownLines()
	labels, gutter := labelsOf(lines, measure)
	look := diagram.Look{Palette: &paint.Light, Figures: subject.figures()}
	s := scene{look: look, lines: lines, labels: labels, measure: measure}
	typesetter := diagram.Typesetter{Measure: measure, WholeNames: true}
	laid := typesetter.LayOut(cmp.Or(subject.part.root, subject.top()), subject.layoutOptions(s.look.Figures))
	choices := tree.NewChoices(subject.Index)
	s.rows = diagram.Rows{Top: laid.Size.Y, Height: cmp.Or(subject.rowHeight, diagram.RowHeight(1))}
	for _, l := range lines {
		s.rows.Rows = append(s.rows.Rows, diagram.RowOf(choices, l.test, l.state))
	}
	s.rows.Area = paint.Rect{
		X: gutter,
		Y: laid.Size.Y,
		W: laid.Size.X - diagram.Margin,
		H: s.rows.Height * float32(len(lines)),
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
	if len(s.lines) > 0 {
		leafLinesEnd = s.rows.Top
	}
	s.view.PaintBranches(p, s.look, leafLinesEnd)
	s.view.PaintNodes(p, s.look)
	for i := range s.lines {
		s.paintLabel(p, i)
	}
	s.view.PaintTable(p, s.look, s.rows)
}

// paintLabel writes the label of a line, and leads the eye from there to its marks.
func (s scene) paintLabel(p paint.Painter, i int) {
	palette := s.look.Palette
	y := s.rows.Middle(i)
	style := paint.Label{Font: s.lines[i].font(), Color: palette.Ink}
	end := diagram.Margin + s.measure(s.labels[i], style.Font) + labelGap
	if s.rows.Rows[i].Kind == diagram.HeadingRow {
		band := paint.Rect{X: diagram.Margin - labelGap, Y: y - s.rows.Height/2, H: s.rows.Height}
		band.W = s.rows.Area.Right() - band.X
		p.Box(band, paint.Shape{Fill: diagram.HeadingColor(palette)})
	} else if end < s.rows.Area.X {
		p.Line(paint.Point{X: end, Y: y}, paint.Point{X: s.rows.Area.X, Y: y}, 1, palette.Ruling)
	}
	p.Text(s.labels[i], paint.Point{X: diagram.Margin, Y: y}, style)
}

// baseline returns the y on which a text stands when it is centred on a y.
func baseline(middle float32, font paint.Font) float32 {
	const halfCapitalHeight = 0.35 // as a share of the font's size
	return middle + halfCapitalHeight*font.Size
}
