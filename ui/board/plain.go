package board

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis/listing"
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
	"espalier/ui/kit"
)

// plainColumn is a column of the plain table.
type plainColumn struct {
	title   string
	sortsBy listing.Column
	text    func(*runs.Test) string
	// ofState is nil, unless it is a column for the texts of states.
	ofState func(*tree.State) string
	// classification is nil for a column of something else.
	classification *tree.Node
	// usualWidth applies until the user sets one.
	left, width, usualWidth float32
}

// styled gives the texts of an output their colour.
func (c plainColumn) styled(label paint.Label) paint.Label {
	if c.classification != nil && c.classification.IsOutput {
		label.Color = diagram.OutputColor(kit.Palette())
		label.Italic = true
	}
	return label
}

const (
	plainPadding = 9
	widestPlain  = 220
)

// layOutPlain makes the columns of the plain table, if that is shown.
func (b *Board) layOutPlain() {
	const sampled = 100 // tests, for the width of a column that has no classes
	before := b.plain
	b.plain = nil
	if !b.isPlain {
		return
	}
	measured := make(map[*tree.Node]plainColumn, len(before)) // most edits leave most classifications as they are
	for _, column := range before {
		measured[column.classification] = column
	}
	tests := b.editor.Tests()
	sample := listing.Rows{Tests: tests[:min(len(tests), sampled)]}
	if hasStates := slices.ContainsFunc(sample.Tests, tree.Test.IsSequence); hasStates != b.plainHasStates {
		b.plainHasStates = hasStates
		clear(measured)
	}
	b.plain = append(b.suiteColumns(), b.derivedColumns()...)
	for i := range b.plain {
		c := &b.plain[i]
		if old := measured[c.classification]; c.classification != nil && old.title == c.title {
			c.usualWidth = old.usualWidth
		}
		if c.usualWidth == 0 {
			c.usualWidth = b.textWidth(*c, sample, widestPlain)
		}
	}
	b.placePlainColumns()
}

// suiteColumns returns the suite's columns, and then those of any other classifications and of the outputs.
func (b *Board) suiteColumns() []plainColumn {
	index := b.editor.State().Index
	var columns []plainColumn
	isAdded := map[tree.NodeID]bool{}
	addClassification := func(node *tree.Node) {
		if !isAdded[node.ID] && b.isInBranch(node.ID) {
			columns = append(columns, b.classColumn(node))
			isAdded[node.ID] = true
		}
	}
	stored := b.editor.State().CurrentSuite().Columns
	fields := sheet.FieldsOf(stored)
	extras := 0
	for i, column := range stored {
		if column.IsExtra() {
			columns = append(columns, extraColumn(column.Extra, fields[i], extras))
			extras++
		} else {
			addClassification(index.Node(column.Classification))
		}
	}
	for _, node := range slices.Concat(index.Classifications(), index.Outputs()) {
		addClassification(node)
	}
	return columns
}

func (b *Board) classColumn(classification *tree.Node) plainColumn {
	index := b.editor.State().Index
	return plainColumn{
		title:          index.Path(classification.ID),
		sortsBy:        listing.ByClassification(classification.ID),
		classification: classification,
		text: func(test *runs.Test) string {
			for _, class := range classification.Children {
				if test.Has(class.ID) {
					return index.NameIn(test.Test, class)
				}
			}
			return ""
		},
	}
}

func extraColumn(title string, field sheet.Field, place int) plainColumn {
	text := func(test *runs.Test) string { return field.Current(test.Extra[place], test) }
	return plainColumn{title: title, sortsBy: listing.ByExtra(place), text: text}
}

// derivedColumns returns the columns that are worked out from the tests.
func (b *Board) derivedColumns() []plainColumn {
	state := b.editor.State()
	var columns []plainColumn
	texts, _ := script.New(state.Doc, state.Index) // an error in the steps does not affect the tags
	if texts.HasRequirements() && !slices.Contains(sheet.FieldsOf(state.CurrentSuite().Columns), sheet.Requirements) {
		columns = append(columns, plainColumn{
			title:   string(sheet.Requirements),
			sortsBy: listing.ByField(sheet.Requirements),
			text: onceForEachSequence(func(test *runs.Test) string {
				return strings.Join(texts.Requirements(test.Test), ", ")
			}),
		})
	}
	if expected := b.firstTextsOfStates(expectedOf); len(expected) > 0 {
		columns = append(columns, plainColumn{
			title:      string(sheet.Expected),
			sortsBy:    listing.ByField(sheet.Expected),
			usualWidth: widestPlain,
			text:       func(test *runs.Test) string { return test.Expected },
			ofState:    expectedOf,
		})
	}
	if b.editor.ShowsPurposes() {
		columns = append(columns, plainColumn{
			title:      listing.ByPurpose().Title(state.Index, state.CurrentSuite()),
			sortsBy:    listing.ByPurpose(),
			usualWidth: 2 * widestPlain, // its texts are long, and come later
			text:       func(test *runs.Test) string { return b.editor.PurposeOf(test.ID).String() },
		})
	}
	return columns
}

// revealPurposes scrolls to the last column when the user has just asked for it.
func (b *Board) revealPurposes() {
	if b.isPlain && b.editor.ShowsPurposes() && !b.showsPurposes {
		b.divide()
		b.scrollX.By(b.plainWidth())
	}
	b.showsPurposes = b.editor.ShowsPurposes()
}

// textWidth returns the width that a column needs for its title and for some rows, with texts cut to widest.
func (b *Board) textWidth(c plainColumn, rows listing.Rows, widest float32) float32 {
	const measured = 20 // of the texts with the most letters
	var texts []string
	if c.classification == nil {
		for row := range rows.Len() {
			test := b.editor.Standing(*rows.At(row))
			texts = append(texts, c.text(&test))
		}
	} else {
		for _, class := range c.classification.Children {
			texts = append(texts, b.editor.State().Index.NamesOf(class)...)
		}
	}
	slices.SortFunc(texts, func(a, b string) int { return len(b) - len(a) })
	font := kit.Body
	width := kit.Measure(c.title, kit.Head) + sortArrowWidth/2
	if b.plainHasStates {
		font.Bold = true // as what changes is
		width = max(width, kit.Measure("99 changes", kit.Small))
	}
	for _, text := range texts[:min(len(texts), measured)] {
		if len(text) > int(widest) { // it is certain to be cut, and slow to measure
			return widest + 2*plainPadding
		}
		width = max(width, kit.Measure(wording.OneLine(text), font))
	}
	return float32(int(min(width+1, widest))) + 2*plainPadding
}

func (b *Board) placePlainColumns() {
	var left float32
	for i := range b.plain {
		c := &b.plain[i]
		c.left = left
		c.width = cmp.Or(b.plainWidths[c.sortsBy], c.usualWidth)
		left += c.width
	}
}

func (b *Board) plainWidth() float32 {
	if len(b.plain) == 0 {
		return 0
	}
	last := b.plain[len(b.plain)-1]
	width := last.left + last.width + kit.ScrollerWidth
	if b.gesture.kind == resizing { // or the table would scroll away under the mouse
		return max(width, b.scrollX.Offset+b.areas.grid.W)
	}
	return width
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

func (b *Board) paintPlainHeader(p paint.Painter) {
	headings := b.plainHeadings()
	b.paintHeadings(p, headings)
	first := b.plainColumnAt(b.areas.grid.X)
	for i, h := range headings {
		b.paintEdge(p, h.area.Right(), spot{part: onColumnEdge, column: first + i})
	}
}

func (b *Board) paintPlainCells(p paint.Painter) {
	palette := kit.Palette()
	b.eachLine(b.areas.grid, func(line *shownLine) {
		row := line.area
		marks := b.marksOf(&line.standing.Test, line.State)
		free := row.Right() // up to which the cells are empty
		y := row.Bottom()
		p.Line(paint.Point{X: row.X, Y: y}, paint.Point{X: row.Right(), Y: y}, 1, paint.Faded(palette.Ruling, 0.6))
		b.eachPlainColumn(func(c plainColumn, r paint.Rect) {
			at := paint.Point{X: r.X + plainPadding, Y: row.Center().Y}
			text, label := b.plainCell(line, &marks, c)
			if marks.Kind == diagram.FoldedRow && c.classification != nil {
				text, label = b.courseCell(p, line.Test, c, paint.Rect{X: r.X, Y: row.Y, W: r.W, H: row.H})
			}
			if text != "" {
				kit.FitText(p, text, at, r.W-2*plainPadding, label)
				free = min(free, r.X)
			}
		})
		if marks.Kind == diagram.HeadingRow {
			b.paintHeadingText(p, line, free-row.X)
		}
	})
}

// offerClasses lets the user pick the class of a test or a state in a column of the plain table.
func (b *Board) offerClasses(row, column int) {
	line := b.editor.Lines().At(row)
	marks := b.marksOf(new(b.editor.Standing(*line.Test).Test), line.State).Marks
	classification := b.plain[column].classification
	if classification == nil {
		return
	}
	if !b.takesMarks(classification.ID) {
		b.host.ShowHint(outputHint)
		return
	}
	none := fyne.NewMenuItem("(none)", func() { b.host.Do(b.editor.Clear(line, classification.ID)) })
	menu := fyne.NewMenu("", none)
	for _, class := range classification.Children {
		label := wording.OneLine(class.Name)
		if !line.MayChangeTo(classification, class) {
			label += " (not allowed here)"
		}
		item := fyne.NewMenuItem(label, func() { b.host.Do(b.editor.Choose(line, class.ID)) })
		item.Checked = marks.Has(class.ID)
		menu.Items = append(menu.Items, item)
	}
	cell := b.cell(row, column)
	widget.ShowPopUpMenuAtRelativePosition(menu, b.host.Canvas(), fyne.NewPos(cell.X, cell.Bottom()), b)
}
