package dialogs

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"

	"espalier/analysis/listing"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// AskCondition asks for the condition of the filter, until it has no error.
func AskCondition(s *Stack, e *editor.Editor) {
	var m *Modal
	var field *parts.RuleField
	apply := func() {
		filter := e.View().Filter
		filter.Condition = strings.TrimSpace(field.Text)
		if err := e.SetFilter(filter); err != nil {
			field.GoToError() // its note says what is wrong
			return
		}
		m.Close()
	}
	field = parts.NewRuleField(e, s.canvas, apply)
	field.SetLanguage(parts.Condition("Payment = Card AND Amount > 100",
		"Tab accepts a suggestion. An empty condition hides no test.", "The condition is valid."))
	field.Load(e.View().Filter.Condition)
	field.Check()
	m = s.show("Show the tests that meet a condition", Width, field.Content, Answer{"Filter", apply})
	s.canvas.Focus(field.Field)
	field.SelectAll()
}

// AskSort asks by which column to sort the shown tests.
func AskSort(s *Stack, e *editor.Editor) {
	state := e.State()
	sort := e.View().Sort
	columns := slices.Insert(listing.Columns(state.Index, state.CurrentSuite()), 0, listing.Column{})
	titles := map[listing.Column]string{{}: "(the order of the suite)"}
	isTaken := map[string]bool{}
	for _, column := range columns[1:] {
		title := kit.Measure.Shorten(column.Title(state.Index, state.CurrentSuite()), kit.Body, Width/2)
		for isTaken[title] || title == "" { // the list tells its options apart by their text
			title = "Test " + title
		}
		isTaken[title] = true
		titles[column] = title
	}
	by := kit.NewChoice(columns, func(c listing.Column) string { return titles[c] },
		func(c listing.Column) { sort.By = c })
	by.Set(sort.By)
	descending := kit.NewCheck("Descending", func(isOn bool) { sort.Descending = isOn })
	descending.Set(sort.Descending)
	fields := kit.NewForm()
	fields.AddRow("Sort by", by.Select)
	fields.AddRow("", descending)
	note := kit.Note("This changes only what you see. The suite keeps its order.")
	s.askWith("Sort the tests", Width, container.NewVBox(fields.Container, note), Answer{"Sort", func() {
		e.SetSort(sort)
	}})
	s.canvas.Focus(by.Select)
}

// AskFolder asks into which folder the suite in view is to go, and passes the edit to do.
func AskFolder(s *Stack, e *editor.Editor, do func(edit.Edit) bool) {
	const none = "(no folder)"
	field := kit.NewField("Folder, such as Release 2/Smoke")
	field.Load(e.State().CurrentSuite().Folder)
	fields := kit.NewForm()
	fields.AddRow("Folder", field)
	if folders := e.Document().Folders(); len(folders) > 0 {
		title := func(folder string) string {
			if folder == "" {
				return none
			}
			return folder
		}
		existing := kit.NewChoice(slices.Insert(folders, 0, ""), title, field.SetText)
		existing.Set(field.Text)
		fields.AddRow("Existing", existing.Select)
	}
	note := kit.Note("A new name makes a folder, and a slash puts it into another. Leave it empty for no folder.")
	s.askWith("Move the suite to a folder", Width, container.NewVBox(fields.Container, note), Answer{"Move", func() {
		do(edit.MoveSuite(field.Text))
	}})
	s.canvas.Focus(field)
	field.SelectAll()
}
