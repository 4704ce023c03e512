package dialogs

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/format/table"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// logDialog shows how a log is matched with the tree, and lets the user correct that.
type logDialog struct {
	*editor.LogPreview
	canvas fyne.Canvas
	modal  *Modal

	sheet, header           *kit.Select
	forSheet, forEncoding   fyne.CanvasObject
	cells                   *sheetView
	outcome, notes, heading *widget.Label
	matching                fyne.CanvasObject
	values                  kit.Form
	// offered has the values that the form has a row for.
	offered []table.UnmatchedValue
}

// ShowLogPreview counts a log, and calls accept if the user takes the result.
func ShowLogPreview(s *Stack, preview *editor.LogPreview, accept func()) {
	const notesHeight, matchingWidth = 210, 400
	d := &logDialog{
		LogPreview: preview,
		canvas:     s.canvas,
		outcome:    kit.Paragraph(""),
		notes:      kit.Note(""),
		heading:    kit.Heading(""),
		values:     kit.NewForm(),
	}
	d.cells = newSheetView(d.roleTitle)
	d.cells.onColumn = d.offerRoles
	d.cells.onRow = func(row int, isRead bool) { d.Change(func(o *editor.LogOptions) { o.Rows[row] = isRead }) }
	d.outcome.TextStyle.Bold = true
	values := container.NewVScroll(container.NewPadded(d.values.Container))
	d.matching = kit.AtLeast(matchingWidth, 0, container.NewBorder(d.heading, nil, nil, nil, values))
	d.matching.Hide()
	notes := container.NewVScroll(container.NewVBox(d.outcome, d.notes))
	size := s.largeSize()
	below := kit.AtLeast(0, min(notesHeight, size.Height/2.5), container.NewBorder(nil, nil, nil, d.matching, notes))
	body := kit.AtLeast(0, size.Height, container.NewBorder(d.choices(), below, nil, nil, d.cells))
	d.modal = s.show("Usage from "+filepath.Base(preview.Path), size.Width, body, Answer{"Take usage", func() {
		d.modal.Close()
		accept()
	}})
	d.modal.onCancel = preview.Close
	preview.OnChange = d.update
	d.Change(func(*editor.LogOptions) {})
	s.canvas.Focus(d.cells)
}

func (d *logDialog) choices() fyne.CanvasObject {
	labelled := func(label string, width float32, control fyne.CanvasObject) fyne.CanvasObject {
		return container.NewHBox(widget.NewLabel(label), kit.AtLeast(width, 0, control))
	}
	d.sheet = kit.NewSelect()
	d.sheet.PlaceHolder = "Choose a sheet"
	d.sheet.OnChanged = func(name string) {
		d.Change(func(o *editor.LogOptions) { o.Options = table.Options{Sheet: name} })
	}
	d.header = kit.NewSelect()
	d.header.PlaceHolder = "Not known yet"
	d.header.OnChanged = func(string) {
		row := d.Weighing.Table.Sheet.Rows[d.header.SelectedIndex()].Start.Line
		d.Change(func(o *editor.LogOptions) { o.Options = table.Options{Sheet: o.Sheet, HeaderRow: row} })
	}
	encoding := kit.NewChoice(encodings, func(e encodingChoice) string { return e.title }, func(e encodingChoice) {
		d.Change(func(o *editor.LogOptions) { o.Encoding = e.name })
	})
	encoding.PlaceHolder = "Choose an encoding"
	d.forSheet = labelled("Sheet", 170, d.sheet)
	d.forEncoding = labelled("Encoding", 280, encoding.Select)
	d.forSheet.Hide()
	d.forEncoding.Hide()
	return container.NewPadded(container.NewHBox(d.forSheet, labelled("Header", 240, d.header), d.forEncoding))
}

const leftOut = "Left out"

func (d *logDialog) roleTitle(role table.Role) string {
	switch role.Use {
	case table.Classes:
		return d.Index.Path(role.Classification)
	case table.Sessions:
		return "Number of sessions"
	default:
		return leftOut
	}
}

func (d *logDialog) offerRoles(column table.Column, at fyne.Position) {
	roles := []table.Role{{Use: table.LeftOut}, {Use: table.Sessions}}
	for _, classification := range d.Index.Classifications() {
		roles = append(roles, table.Role{Use: table.Classes, Classification: classification.ID})
	}
	menu := fyne.NewMenu("")
	for _, role := range roles {
		item := fyne.NewMenuItem(d.roleTitle(role), func() { d.giveRole(column, role) })
		item.Checked = role == column.Role
		menu.Items = append(menu.Items, item)
	}
	widget.ShowPopUpMenuAtRelativePosition(menu, d.canvas, at, d.cells)
}

// giveRole leaves out the column that had the role before.
func (d *logDialog) giveRole(column table.Column, role table.Role) {
	d.Change(func(o *editor.LogOptions) {
		for _, other := range d.Weighing.Table.Columns {
			if other.Role == role && role.Use != table.LeftOut {
				o.Roles[other.Place] = table.Role{Use: table.LeftOut}
			}
		}
		o.Roles[column.Place] = role
	})
}

func (d *logDialog) update() {
	kit.EnableIf(d.modal.main(), d.IsCurrent && d.Err == nil)
	if !d.IsCurrent {
		kit.SetMessage(d.outcome, "Counting the sessions…", false)
		return
	}
	reading := d.Weighing.Table
	problem, isProblem := errors.AsType[tree.Problem](d.Err)
	switch {
	case d.Err == nil:
		kit.SetMessage(d.outcome, d.Weighing.Summary+".", false)
	case isProblem:
		kit.SetMessage(d.outcome, describeProblem(problem), problem.Remedy != tree.DecideSheet)
	default:
		kit.SetMessage(d.outcome, d.Err.Error(), true)
	}
	var notes []string
	if reading.LikelyCount != "" {
		notes = append(notes, fmt.Sprintf("Each row counts as one session. If %q says how many it stands for, "+
			"choose Number of sessions above that column.", reading.LikelyCount))
	}
	for _, note := range d.Weighing.Notes {
		notes = append(notes, describeProblem(note))
	}
	kit.SetMessage(d.notes, strings.Join(notes, "\n"), false)
	kit.ShowIf(d.forEncoding, problem.Remedy == tree.ChooseEncoding || d.Options.Encoding != "")
	d.showChoices(reading.Reading)
	d.showValues(reading.Unmatched)
	d.cells.show(reading.Reading, problem.Position)
	d.modal.popUp.Refresh()
}

func (d *logDialog) showChoices(reading table.Reading) {
	d.sheet.Options = nil
	for _, sheet := range reading.Sheets {
		d.sheet.Options = append(d.sheet.Options, sheet.Name)
	}
	d.sheet.Selected = reading.Sheet.Name
	kit.ShowIf(d.forSheet, len(reading.Sheets) > 1)
	offerHeaders(d.header, reading)
	d.sheet.Refresh()
	d.header.Refresh()
}

// showValues keeps the form while it is for the same values, so that the keyboard stays where it is.
func (d *logDialog) showValues(all []table.UnmatchedValue) {
	const mostOffered, labelWidth = 50, 200
	shown := all[:min(len(all), mostOffered)]
	heading := wording.Count(len(all), "value") + " without a class"
	if len(shown) < len(all) {
		heading += fmt.Sprintf("; the %d most frequent", len(shown))
	}
	d.heading.SetText(heading)
	kit.ShowIf(d.matching, len(all) > 0)
	isSame := func(a, b table.UnmatchedValue) bool { return a.LogValue == b.LogValue && a.Sessions == b.Sessions }
	if slices.EqualFunc(d.offered, shown, isSame) {
		return
	}
	d.offered = shown
	d.values.RemoveAll()
	for _, value := range shown {
		text := kit.Measure.Shorten(value.Header+": "+wording.OneLine(value.Text), kit.Body, labelWidth)
		d.values.AddRow(fmt.Sprintf("%s (%s)", text, wording.Number(value.Sessions)), d.classChoice(value))
	}
}

func (d *logDialog) classChoice(value table.UnmatchedValue) fyne.CanvasObject {
	classes := []tree.NodeID{0}
	for _, class := range d.Index.Node(value.Classification).Children {
		classes = append(classes, class.ID)
	}
	title := func(class tree.NodeID) string {
		if class == 0 {
			return leftOut
		}
		return d.Index.Node(class).Name
	}
	choice := kit.NewChoice(classes, title, func(class tree.NodeID) {
		d.Change(func(o *editor.LogOptions) { o.Classes[value.LogValue] = class })
	})
	choice.Set(value.Chosen)
	return choice.Select
}
