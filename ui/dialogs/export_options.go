package dialogs

import (
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"

	"espalier/draw/chart"
	"espalier/export"
	"espalier/export/picture"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// exportOptions are the rows of a form that say what goes into a file.
type exportOptions struct {
	export.Options
	editor *editor.Editor
	format export.Format
	// onRenamed is called when a choice has changed the suggested name.
	onRenamed func(oldName, newName string)
	rows      []optionRow
	paper     *kit.Choice[picture.Paper]
}

// optionRow is shown only while it applies.
type optionRow struct {
	label, control fyne.CanvasObject
	applies        func() bool
}

var chartTitles = map[chart.Name]string{
	chart.TreeAlone:  "The tree alone",
	chart.Tree:       "The tree with its tests",
	chart.Coverage:   "Coverage after each test",
	chart.Hours:      "Coverage over time",
	chart.Progress:   "Progress of the test run",
	chart.Trend:      "Trend over the rounds",
	chart.Comparison: "Comparison of the methods",
	chart.Strengths:  "Coverage by strength",
	chart.Pairs:      "Heat map of the pairs",
}

var comparingTitles = map[export.Comparing]string{
	export.CompareIfQuick: "Include it if that is quick",
	export.CompareAlways:  "Include it, even if that is slow",
	export.CompareNever:   "Leave it out",
}

var purposeTitles = map[bool]string{
	false: "Do not show it",
	true:  "Show the combinations that each test is there for",
}

var paperTitles = map[picture.Paper]string{
	"":                     "One picture of any size",
	picture.A4:             "A4 pages, landscape",
	picture.A4Portrait:     "A4 pages, portrait",
	picture.Letter:         "Letter pages, landscape",
	picture.LetterPortrait: "Letter pages, portrait",
}

func titlesIn[T comparable](titles map[T]string) func(T) string {
	return func(value T) string { return titles[value] }
}

// addRows adds all rows. [exportOptions.adaptTo] then hides those that a format does not use.
func (o *exportOptions) addRows(fields kit.Form, e *editor.Editor, onRenamed func(oldName, newName string)) {
	o.editor = e
	o.rows = nil // they may have been in another dialog
	o.onRenamed = onRenamed
	add := func(label string, control fyne.CanvasObject, applies func() bool) {
		fields.AddRow(label, control)
		o.rows = append(o.rows, optionRow{fields.Objects[len(fields.Objects)-2], control, applies})
	}
	charts := o.charts()
	if !slices.Contains(charts, o.Chart) {
		o.Chart = chart.TreeAlone
	}
	branches := o.branches()
	isPicture := func() bool { return o.format.IsPicture() }
	add("Method comparison", choose(o, &o.Comparing, export.Comparings, titlesIn(comparingTitles)).Select,
		func() bool { return o.format.ShowsComparison() })
	add("Purpose of tests", choose(o, &o.HasPurposes, []bool{false, true}, titlesIn(purposeTitles)).Select,
		func() bool { return o.format == export.Workbook })
	add("Picture of", choose(o, &o.Chart, charts, titlesIn(chartTitles)).Select, isPicture)
	add("Branch", choose(o, &o.Branch, branches, o.branchTitle).Select,
		func() bool { return o.showsTree() && len(branches) > 1 })
	add("Tests", choose(o, &o.IsOnlyShown, []bool{false, true}, o.testsTitle).Select,
		func() bool { return o.ShowsTests(o.format) && o.First == 0 && !e.View().IsZero() })
	o.paper = choose(o, &o.Paper, append([]picture.Paper{""}, picture.Papers...), titlesIn(paperTitles))
	add("Size", o.paper.Select, isPicture)
}

// choose returns a drop-down list that shows and sets one option.
func choose[T comparable](o *exportOptions, option *T, values []T, title func(T) string) *kit.Choice[T] {
	choice := kit.NewChoice(values, title, func(value T) {
		oldName := o.suggestedName()
		*option = value
		o.adaptTo(o.format)
		o.onRenamed(oldName, o.suggestedName())
	})
	choice.Set(*option)
	return choice
}

func (o *exportOptions) charts() []chart.Name {
	return slices.DeleteFunc(slices.Clone(chart.Names), func(name chart.Name) bool {
		if name == chart.Trend {
			return len(o.editor.Rounds()) < 2
		}
		return len(o.editor.Tests()) == 0 && (name == chart.Tree || name.NeedsSuite())
	})
}

// branches lists the whole tree, the branches that the user is working on, and the first compositions.
func (o *exportOptions) branches() []tree.NodeID {
	const mostCompositions = 20 // any other branch can be selected in the tree
	ids := []tree.NodeID{0}
	compositions := 0
	root := o.editor.Document().Root
	for node := range root.All() {
		if node == root || len(node.Children) == 0 {
			continue
		}
		isListed := node.Kind == tree.Composition && compositions < mostCompositions
		if isListed {
			compositions++
		}
		if isListed || node.ID == o.Branch || node == o.editor.Node() {
			ids = append(ids, node.ID)
		}
	}
	return ids
}

func (o *exportOptions) branchTitle(id tree.NodeID) string {
	const widest = 380
	if id == 0 {
		return "The whole tree"
	}
	return kit.Measure.Shorten("Only "+o.editor.State().Index.Path(id), kit.Body, widest)
}

func (o *exportOptions) testsTitle(isOnlyShown bool) string {
	if isOnlyShown {
		return "As shown: " + wording.Count(o.editor.Shown().Len(), "test")
	}
	return "As in the suite: " + wording.Count(len(o.editor.Tests()), "test")
}

func (o *exportOptions) showsTree() bool { return o.format.IsPicture() && !o.Chart.IsChart() }

// suggestedName includes the name of a chart or a branch, so that one picture does not replace another.
func (o *exportOptions) suggestedName() string {
	name := o.editor.SuggestedName()
	if o.Chart.IsChart() {
		name += "-" + string(o.Chart)
	} else if o.Branch != 0 && o.showsTree() {
		isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		name += "-" + strings.Join(strings.FieldsFunc(o.editor.State().Index.Node(o.Branch).Name, isSeparator), "-")
	}
	return name + string(o.format)
}

// adaptTo shows the rows that a format uses. A PDF always has pages, and other pictures only if the user asks.
func (o *exportOptions) adaptTo(format export.Format) {
	if o.format == export.PDF && format != export.PDF {
		o.Paper = ""
	}
	if format == export.PDF && o.Paper == "" {
		o.Paper = picture.A4
	}
	o.format = format
	o.paper.Set(o.Paper)
	for _, row := range o.rows {
		kit.ShowIf(row.label, row.applies())
		kit.ShowIf(row.control, row.applies())
	}
}
