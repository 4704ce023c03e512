package dialogs

import (
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"espalier/draw/paint"
	"espalier/format/table"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

const (
	readingsHeight = 176
	readingGap     = 8
	readingPadding = 12
)

// readingsView shows the ways to read a table side by side, each as the tree that it would give.
type readingsView struct {
	kit.Painted
	onChosen func(table.Shape)

	alternatives []table.Alternative
	chosen       table.Shape
}

var _ interface {
	fyne.Focusable
	fyne.Tappable
} = (*readingsView)(nil)

func newReadingsView(onChosen func(table.Shape)) *readingsView {
	v := &readingsView{onChosen: onChosen}
	v.Paint = v.paint
	v.Minimum = fyne.NewSize(300, readingsHeight)
	v.ExtendBaseWidget(v)
	return v
}

func (v *readingsView) show(alternatives []table.Alternative, chosen table.Shape) {
	v.alternatives = alternatives
	v.chosen = chosen
	kit.ShowIf(v, len(alternatives) > 0)
	v.Refresh()
}

func (v *readingsView) card(i int) paint.Rect {
	area := v.Area()
	step := (area.W + readingGap) / float32(len(v.alternatives))
	return paint.Rect{X: float32(i)*step + 1, Y: 1, W: step - readingGap - 2, H: area.H - readingGap}
}

func (v *readingsView) paint(p paint.Painter, _ paint.Rect) {
	palette := kit.Palette()
	for i, alternative := range v.alternatives {
		card := v.card(i)
		isChosen := alternative.Shape == v.chosen
		frame := paint.Shape{Fill: palette.Paper, Stroke: palette.Ruling, Width: 1, Radius: 6}
		ring := paint.Shape{Stroke: palette.Branch, Width: 1.5, Radius: 7}
		dot := paint.Point{X: card.X + readingPadding + 7, Y: card.Y + 19}
		if isChosen {
			frame.Stroke, frame.Width = palette.Accent, 2
			ring.Stroke = palette.Accent
		}
		if v.HasFocus() && (isChosen || v.chosen == "" && i == 0) {
			ring.Stroke = palette.Ink
		}
		p.Box(card, frame)
		p.Box(dot.Around(7), ring)
		if isChosen {
			p.Box(dot.Around(4), paint.Shape{Fill: palette.Accent, Radius: 4})
		}
		title := kit.Ink(kit.Body)
		title.Bold = true
		kit.FitText(p, shapeTitle(alternative.Shape), paint.Point{X: dot.X + 15, Y: dot.Y}, card.W-46, title)
		content := paint.Rect{X: card.X + readingPadding, Y: card.Y + 38, W: card.W - 2*readingPadding, H: card.H - 44}
		if problem, isProblem := errors.AsType[tree.Problem](alternative.Err); isProblem {
			kit.PaintNotice(p, content, parts.Sentence(problem.Message)+".")
		} else if alternative.Document != nil {
			paintSmallTree(p, alternative.Document, content)
		}
	}
}

// paintSmallTree draws as many classifications as fit, each above its first classes.
func paintSmallTree(p paint.Painter, doc *tree.Document, area paint.Rect) {
	const narrowest, widest, stem = 96, 150, 9
	all := doc.Root.Children
	shown := all[:min(len(all), max(1, int(area.W/narrowest)))]
	width := min(area.W/float32(len(shown)), widest)
	branch := kit.Palette().Branch
	for i, classification := range shown {
		column := paint.Rect{X: area.X + float32(i)*width, Y: area.Y + stem, W: width - readingGap, H: area.H - stem}
		top := paint.Point{X: column.Center().X, Y: area.Y}
		if len(shown) > 1 {
			p.Line(top, paint.Point{X: top.X, Y: column.Y}, 1, branch)
		}
		if i > 0 {
			p.Line(paint.Point{X: top.X - width, Y: top.Y}, top, 1, branch)
		}
		paintClassification(p, classification, column)
	}
	sum := wording.Count(len(all), "classification")
	if len(doc.Suites) > 0 {
		sum += ", " + wording.Count(len(doc.LastSuite().Tests), "test")
	}
	p.Text(sum, paint.Point{X: area.X, Y: area.Bottom() - 7}, kit.Faint(kit.Small))
}

func paintClassification(p paint.Painter, classification *tree.Node, area paint.Rect) {
	const boxHeight, lineHeight, mostLines = 22, 17, 4
	palette := kit.Palette()
	box := paint.Rect{X: area.X, Y: area.Y, W: area.W, H: boxHeight}
	p.Box(box, paint.Shape{Fill: kit.Tint(), Stroke: palette.Accent, Width: 1, Radius: 3})
	kit.FitText(p, classification.Name, paint.Point{X: box.X + 7, Y: box.Center().Y}, box.W-14, kit.Ink(kit.Small))
	classes := classification.Children
	for i, class := range classes[:min(len(classes), mostLines)] {
		corner := paint.Point{X: box.X + 10, Y: box.Bottom() + 12 + float32(i)*lineHeight}
		p.Line(paint.Point{X: corner.X, Y: box.Bottom()}, corner, 1, palette.Branch)
		p.Line(corner, paint.Point{X: corner.X + 7, Y: corner.Y}, 1, palette.Branch)
		name, label := class.Name, kit.Ink(kit.Small)
		if i == mostLines-1 && len(classes) > mostLines {
			name, label = fmt.Sprintf("%s more", wording.Number(len(classes)-i)), kit.Faint(kit.Small)
		}
		kit.FitText(p, name, paint.Point{X: corner.X + 11, Y: corner.Y}, box.W-21, label)
	}
}

// Tapped implements [fyne.Tappable].
func (v *readingsView) Tapped(event *fyne.PointEvent) {
	for i, alternative := range v.alternatives {
		if v.card(i).Contains(kit.PointOf(event.Position)) {
			v.onChosen(alternative.Shape)
		}
	}
}

// TypedRune implements [fyne.Focusable].
func (*readingsView) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable]. Space chooses the first reading, and Left and Right another.
func (v *readingsView) TypedKey(event *fyne.KeyEvent) {
	step, isMove := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeySpace: 0, fyne.KeyRight: 1}[event.Name]
	if kit.PassOn(v, event) || !isMove || len(v.alternatives) == 0 {
		return
	}
	at := slices.IndexFunc(v.alternatives, func(a table.Alternative) bool { return a.Shape == v.chosen })
	v.onChosen(v.alternatives[min(max(max(at, 0)+step, 0), len(v.alternatives)-1)].Shape)
}
