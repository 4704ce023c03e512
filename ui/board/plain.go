package board

import (
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
	"espalier/ui/kit"
)

// plainColumn is a column of the plain table: a classification, or else one of the suite's extra columns.
type plainColumn struct {
	header         string
	classification *tree.Node
	extra          int // the place among the extra columns
	field          sheet.Field
	left, width    float32
}

const (
	plainPadding = 9
	widestPlain  = 220
)

func (c plainColumn) text(index *tree.Index, test *runs.Test) string {
	if c.classification == nil {
		return c.field.Current(test.Extra[c.extra], test)
	}
	for _, class := range c.classification.Children {
		if test.Has(class.ID) {
			return index.NameIn(test.Test, class)
		}
	}
	return ""
}

func (b *Board) layOutPlain() {
	const sampled = 100 // tests, for the width of an extra column
	state := b.editor.State()
	table := sheet.NewLayout(state.Index, state.CurrentSuite())
	tests := b.editor.Tests()
	b.plain = b.plain[:0]
	var left float32
	extras := 0
	fields := sheet.FieldsOf(table.Columns)
	for i, column := range table.Columns {
		c := plainColumn{header: table.Headers[i], extra: extras, field: fields[i], left: left}
		c.width = kit.Measure(c.header, kit.Head)
		if column.IsExtra() {
			for _, test := range tests[:min(len(tests), sampled)] {
				standing := b.editor.Standing(test)
				text := kit.Measure.Shorten(c.text(state.Index, &standing), kit.Body, widestPlain)
				c.width = max(c.width, kit.Measure(text, kit.Body))
			}
			extras++
		} else {
			c.classification = state.Index.Node(column.Classification)
			for _, class := range c.classification.Children {
				for _, name := range state.Index.NamesOf(class) {
					c.width = max(c.width, kit.Measure(name, kit.Body))
				}
			}
		}
		c.width = min(c.width+1, widestPlain) + 2*plainPadding
		b.plain = append(b.plain, c)
		left += c.width
	}
}

func (b *Board) plainWidth() float32 {
	if len(b.plain) == 0 {
		return 0
	}
	last := b.plain[len(b.plain)-1]
	return last.left + last.width + kit.ScrollerWidth
}

func (b *Board) plainColumnRect(column int) paint.Rect {
	c := b.plain[column]
	return paint.Rect{X: b.areas.grid.X + c.left - b.scrollX.Offset, W: c.width, H: b.areas.whole.H}
}

func (b *Board) plainColumnAt(x float32) int {
	return sort.Search(len(b.plain), func(i int) bool { return b.plainColumnRect(i).Right() > x })
}

func (b *Board) eachPlainColumn(visit func(c plainColumn, r paint.Rect)) {
	for i := b.plainColumnAt(b.areas.grid.X); i < len(b.plain); i++ {
		r := b.plainColumnRect(i)
		if r.X >= b.areas.grid.Right() {
			return
		}
		visit(b.plain[i], r)
	}
}

func paintCell(p paint.Painter, text string, r paint.Rect, y float32, label paint.Label) {
	text = kit.Measure.Shorten(text, label.Font, r.W-2*plainPadding)
	p.Text(text, paint.Point{X: r.X + plainPadding, Y: y}, label)
}

func (b *Board) paintPlainHeader(p paint.Painter) {
	b.eachPlainColumn(func(c plainColumn, r paint.Rect) {
		paintCell(p, c.header, r, plainHeader/2, paint.Label{Font: kit.Head, Color: kit.Palette().Faint})
	})
}

func (b *Board) paintPlainCells(p paint.Painter) {
	palette := kit.Palette()
	b.eachRow(b.areas.grid, func(_ int, test *runs.Test, row paint.Rect, _ bool) {
		y := row.Bottom()
		p.Line(paint.Point{X: row.X, Y: y}, paint.Point{X: row.Right(), Y: y}, 1, paint.Faded(palette.Ruling, 0.6))
		b.eachPlainColumn(func(c plainColumn, r paint.Rect) {
			text := c.text(b.editor.State().Index, test)
			paintCell(p, text, r, row.Center().Y, paint.Label{Font: kit.Body, Color: palette.Ink})
		})
	})
}

// offerClasses lets the user pick a test's class in a column of the plain table.
func (b *Board) offerClasses(row, column int) {
	test := b.editor.Standing(b.editor.Tests()[row])
	classification := b.plain[column].classification
	if classification == nil {
		return
	}
	none := fyne.NewMenuItem("(none)", func() { b.host.Do(edit.Clear(test.ID, classification.ID)) })
	menu := fyne.NewMenu("", none)
	for _, class := range classification.Children {
		item := fyne.NewMenuItem(wording.OneLine(class.Name), func() { b.host.Do(edit.Choose(test.ID, class.ID)) })
		item.Checked = test.Has(class.ID)
		menu.Items = append(menu.Items, item)
	}
	cell := b.cell(row, column)
	widget.ShowPopUpMenuAtRelativePosition(menu, b.host.Canvas(), fyne.NewPos(cell.X, cell.Bottom()), b)
}
