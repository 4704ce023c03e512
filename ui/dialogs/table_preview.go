package dialogs

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/format/grid"
	"espalier/format/table"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// previewDialog shows how a table is about to be read, and lets the user correct that.
type previewDialog struct {
	*editor.Preview
	canvas fyne.Canvas
	modal  *Modal
	index  *tree.Index // of the model, if there is one

	sheet, header *kit.Select
	shape         *kit.Choice[table.Shape]
	readings      *readingsView
	cells         *sheetView
	spellings     *kit.Rows
	merging       fyne.CanvasObject
	outcome       *widget.Label
	notes         *widget.Label
	judge         *kit.Button
}

// offeredHeaders is how many of the first rows may be chosen as the header.
const offeredHeaders = 50

// noHeader follows the rows that may be the header.
const noHeader = "None"

func shapeTitle(shape table.Shape) string { return parts.Sentence(shape.Description()) }

// ShowPreview shows a table before it is imported. judge is called afterwards if the user asks for that.
func ShowPreview(s *Stack, preview *editor.Preview, judge func()) {
	d := &previewDialog{Preview: preview, canvas: s.canvas, outcome: kit.Paragraph(""), notes: kit.Note("")}
	if preview.Model != nil {
		d.index = tree.NewIndex(preview.Model.Root)
	}
	d.cells = newSheetView(d.roleTitle)
	d.cells.onColumn = d.offerRoles
	d.cells.onRow = func(row int, isRead bool) {
		d.Change(func(o *table.Options) { o.Rows[row] = isRead })
	}
	d.readings = newReadingsView(d.readAs)
	d.outcome.TextStyle.Bold = true
	notes := container.NewVScroll(container.NewVBox(d.outcome, d.notes))
	notesHeight := float32(128)
	if len(preview.Alternatives) > 0 { // their trees take room from the sheet
		notesHeight = 72
	}
	below := kit.AtLeast(0, notesHeight, container.NewBorder(nil, nil, nil, d.mergeList(), notes))
	above := container.NewVBox(d.choices(), d.readings)
	size := s.largeSize()
	body := kit.AtLeast(0, size.Height, container.NewBorder(above, below, nil, nil, d.cells))
	d.modal = s.show("Import "+filepath.Base(preview.Path), size.Width, body,
		Answer{"Import and judge", func() { d.confirm(judge) }},
		Answer{"Import", func() { d.confirm(func() {}) }})
	d.judge = d.modal.buttons[1]
	preview.OnChange = d.update
	d.update()
	if len(d.Alternatives) > 0 {
		s.canvas.Focus(d.readings)
	} else {
		s.canvas.Focus(d.cells)
	}
}

// readAs forgets the roles of the columns, as another layout has other columns.
func (d *previewDialog) readAs(shape table.Shape) {
	d.Change(func(o *table.Options) {
		o.Shape = shape
		o.Roles = nil
		o.Merges = nil
	})
}

func (d *previewDialog) confirm(then func()) {
	d.modal.Close()
	d.Accept()
	then()
}

func (d *previewDialog) choices() fyne.CanvasObject {
	bar := container.NewHBox()
	add := func(label string, control fyne.CanvasObject) {
		bar.Add(widget.NewLabel(label))
		bar.Add(control)
	}
	d.sheet = kit.NewSelect()
	d.header = kit.NewSelect()
	for _, sheet := range d.File.Table.Sheets {
		d.sheet.Options = append(d.sheet.Options, sheet.Name)
	}
	d.sheet.OnChanged = func(name string) {
		d.Change(func(o *table.Options) {
			*o = table.Options{Sheet: name, SkipUnknown: o.SkipUnknown, FixTypos: o.FixTypos}
		})
	}
	d.sheet.PlaceHolder = "Choose a sheet"
	if d.sheet.Options[0] != "" {
		add("Sheet", kit.AtLeast(170, 0, d.sheet))
	}
	d.header.PlaceHolder = "Not known yet"
	d.header.OnChanged = func(string) {
		row := table.NoHeader
		if d.header.Selected != noHeader {
			row = d.File.Table.Sheet.Rows[d.header.SelectedIndex()].Start.Line
		}
		d.Change(func(o *table.Options) {
			o.HeaderRow = row
			o.Roles = nil
			o.Rows = nil
		})
	}
	add("Header", kit.AtLeast(240, 0, d.header))
	shapes := slices.DeleteFunc(slices.Clone(table.Shapes), func(shape table.Shape) bool {
		return d.Model != nil && !shape.HasTests()
	})
	d.shape = kit.NewChoice(shapes, shapeTitle, d.readAs)
	d.shape.PlaceHolder = "Choose a layout"
	add("Read as", kit.AtLeast(230, 0, d.shape.Select))
	if d.Model == nil {
		return container.NewPadded(bar)
	}
	fixes := kit.NewCheck("Fix typing errors", func(fixes bool) {
		d.Change(func(o *table.Options) { o.FixTypos = fixes })
	})
	skips := kit.NewCheck("Skip unknown classes", func(skips bool) {
		d.Change(func(o *table.Options) { o.SkipUnknown = skips })
	})
	return container.NewPadded(container.NewVBox(bar, container.NewHBox(fixes, skips)))
}

func (d *previewDialog) mergeList() fyne.CanvasObject {
	count := func() int { return len(d.File.Table.Spellings) }
	d.spellings = kit.NewRows(kit.LineHeight, count, func(p paint.Painter, row int, area paint.Rect) {
		spellings := d.File.Table.Spellings[row]
		y := area.Center().Y
		variants := strings.Join(spellings.Names[1:], ", ")
		text := fmt.Sprintf("%s: %s → %s", spellings.Header, variants, spellings.Names[0])
		kit.PaintCheck(p, paint.Point{X: 15, Y: y}, spellings.IsMerged)
		p.Text(kit.Measure.Shorten(text, kit.Body, area.W-44), paint.Point{X: 30, Y: y}, kit.Ink(kit.Body))
	})
	d.spellings.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		spellings := d.File.Table.Spellings[row]
		d.Change(func(o *table.Options) { o.Merges[spellings.Likeness] = !spellings.IsMerged })
	}
	all := &widget.Button{Text: "Merge all", Importance: widget.LowImportance, OnTapped: func() {
		d.Change(func(o *table.Options) {
			o.MergeSpellings = true
			o.Merges = nil
		})
	}}
	top := container.NewBorder(nil, nil, kit.Heading("Merge these spellings?"), all)
	d.merging = kit.AtLeast(340, 0, container.NewBorder(top, nil, nil, nil, d.spellings))
	return d.merging
}

func (d *previewDialog) roleTitle(role table.Role) string {
	switch {
	case role.Use == table.Carried:
		return "Extra column"
	case role.Use == table.Numbering:
		return "For sequences"
	case role.Use == table.LeftOut:
		return leftOut
	case d.index != nil:
		return d.index.Path(role.Classification)
	}
	return "Classification"
}

func (d *previewDialog) offerRoles(column table.Column, at fyne.Position) {
	roles := []table.Role{{Use: table.Classes}, {Use: table.Carried}, {Use: table.LeftOut}}
	if !d.File.Table.Shape.HasTests() {
		roles = slices.Delete(roles, 1, 2)
	} else if d.index != nil {
		roles = roles[1:]
		for _, classification := range d.index.Classifications() {
			roles = append(roles, table.Role{Use: table.Classes, Classification: classification.ID})
		}
	}
	if column.MayNumber() && d.File.Table.Shape.HasTests() {
		roles = append(roles, table.Role{Use: table.Numbering})
	}
	menu := fyne.NewMenu("")
	for _, role := range roles {
		item := fyne.NewMenuItem(d.roleTitle(role), func() {
			d.Change(func(o *table.Options) { o.Roles[column.Place] = role })
		})
		item.Checked = item.Label == d.roleTitle(column.Role)
		menu.Items = append(menu.Items, item)
	}
	widget.ShowPopUpMenuAtRelativePosition(menu, d.canvas, at, d.cells)
}

func (d *previewDialog) update() {
	reading := d.File.Table
	isReady := d.IsCurrent && d.Err == nil
	kit.EnableIf(d.modal.main(), isReady)
	kit.EnableIf(d.judge, isReady && reading.Shape.HasTests())
	if !d.IsCurrent {
		return
	}
	d.showChoices(reading)
	problem, _ := errors.AsType[tree.Problem](d.Err)
	kit.ShowIf(d.merging, len(reading.Spellings) > 0)
	d.spellings.Refresh()
	var notes []string
	if reading.Turned != nil {
		notes = append(notes, "The table is shown as it is read, with a column for each classification.")
	}
	for _, note := range d.File.Notes {
		notes = append(notes, describeProblem(note))
	}
	kit.SetMessage(d.notes, strings.Join(notes, "\n"), false)
	switch {
	case d.Err == nil:
		kit.SetMessage(d.outcome, d.summary(), false)
	case problem.Remedy == tree.ChooseAlternative || problem.Remedy == tree.DecideSheet: // a question is no error
		problem.Position.Line = 0
		kit.SetMessage(d.outcome, describeProblem(problem), false)
		problem = tree.Problem{}
	default:
		kit.SetMessage(d.outcome, describeProblem(problem), true)
	}
	d.cells.show(reading, problem.Position)
	d.modal.popUp.Refresh()
}

func (d *previewDialog) showChoices(reading table.Reading) {
	d.sheet.Selected = reading.Sheet.Name
	offerHeaders(d.header, reading)
	d.header.Options = append(d.header.Options, noHeader)
	if cmp.Or(reading.HeaderRow, d.Options.HeaderRow) == table.NoHeader {
		d.header.Selected = noHeader
	}
	shape := cmp.Or(reading.Shape, d.Options.Shape)
	d.shape.Selected = ""
	d.shape.Set(shape)
	d.readings.show(d.Alternatives, shape)
	d.sheet.Refresh()
	d.header.Refresh()
	d.shape.Refresh()
}

// offerHeaders lists the rows that may be the header, and selects the one that is.
func offerHeaders(header *kit.Select, reading table.Reading) {
	header.Selected = ""
	header.Options = nil
	for _, row := range reading.Sheet.Rows[:min(len(reading.Sheet.Rows), offeredHeaders)] {
		header.Options = append(header.Options, rowTitle(row))
		if row.Start.Line == reading.HeaderRow {
			header.Selected = rowTitle(row)
		}
	}
}

func (d *previewDialog) summary() string {
	doc := d.File.Document
	uses := map[table.Use]int{}
	for _, column := range d.File.Table.Columns {
		uses[column.Use]++
	}
	classifications := wording.Count(uses[table.Classes], "classification")
	if d.Model == nil {
		classes := 0
		for _, classification := range doc.Root.Children {
			classes += len(classification.Children)
		}
		classifications += " with " + wording.Count(classes, "class")
	}
	if !d.File.Table.Shape.HasTests() {
		return classifications + "."
	}
	return fmt.Sprintf("%s, in %s.", wording.Count(len(doc.LastSuite().Tests), "test"), classifications)
}

func rowTitle(row grid.Row) string {
	const shownCells = 12
	cells := slices.DeleteFunc(slices.Clone(row.Cells[:min(len(row.Cells), shownCells)]), isBlank)
	return kit.Measure.Shorten(fmt.Sprintf("Row %d: %s", row.Start.Line, strings.Join(cells, ", ")), kit.Body, 200)
}

// describeProblem describes a problem of the table in view.
func describeProblem(problem tree.Problem) string {
	text := editor.WithAdvice(problem)
	if !strings.HasSuffix(text, "?") {
		text += "."
	}
	if problem.Position.Line == 0 {
		return parts.Sentence(text)
	}
	return fmt.Sprintf("Row %d: %s", problem.Position.Line, text)
}
