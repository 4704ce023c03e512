package dialogs

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/rule"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// EditHost is what a dialog that edits the document needs of its window.
type EditHost interface {
	// Do makes an edit, or tells the user why not. It reports whether it did.
	Do(edit.Edit) bool
}

// boundaryDialog makes the classes of a numeric range: in the selected classification, or in a new one.
type boundaryDialog struct {
	name, low, high, step *kit.Field
	thresholds, unit      *kit.Field
	// beside has the classes that are there already.
	beside       []rule.Class
	inner, outer *kit.Check
	preview      *widget.Label
}

// ShowBoundaries asks for a numeric range, and adds its boundary values as classes.
func ShowBoundaries(s *Stack, e *editor.Editor, host EditHost) {
	d := newBoundaryDialog()
	target := e.NodeOrRoot()
	if target.Kind == tree.Class {
		target = e.State().Index.Parent(target.ID)
	}
	fields := kit.NewForm()
	first := d.low
	title := "Boundary values"
	if target.Kind == tree.Classification {
		title += " for " + target.Name
		d.beside = e.State().Index.Classes(target.ID)
	} else {
		fields.AddRow("Name", d.name)
		first = d.name
	}
	fields.AddRow("Minimum", d.low)
	fields.AddRow("Maximum", d.high)
	fields.AddRow("Thresholds", d.thresholds)
	fields.AddRow("Step", d.step)
	fields.AddRow("Unit", d.unit)
	preview := kit.AtLeast(0, 110, container.NewVScroll(d.preview))
	var m *Modal
	m = s.show(title, Width, container.NewVBox(fields.Container, d.inner, d.outer, preview), Answer{"Add", func() {
		nodes := d.classes()
		if nodes == nil {
			return
		}
		if target.Kind != tree.Classification {
			name := cmp.Or(strings.TrimSpace(d.name.Text), "Range")
			nodes = []*tree.Node{{Kind: tree.Classification, Name: name, Children: nodes}}
		}
		if host.Do(edit.Insert("boundary values", edit.Inside(target), nodes...)) {
			m.Close()
		}
	}})
	s.canvas.Focus(first)
}

func newBoundaryDialog() *boundaryDialog {
	d := &boundaryDialog{
		name:       kit.NewField("Name of the new classification"),
		low:        kit.NewField("1"),
		high:       kit.NewField("100"),
		step:       kit.NewField("The last digit given"),
		thresholds: kit.NewField("Where a new section starts, such as 50; 80"),
		unit:       kit.NewField("Optional, such as km/h"),
		inner:      kit.NewCheck("Neighbours inside the limits of each section", nil),
		outer:      kit.NewCheck("Neighbours outside the limits, as bad input", nil),
		preview:    kit.Paragraph(""),
	}
	for _, field := range []*kit.Field{d.low, d.high, d.thresholds, d.step, d.unit} {
		field.OnChanged = func(string) { d.classes() }
	}
	for _, check := range []*kit.Check{d.inner, d.outer} {
		check.Checked = true
		check.OnChanged = func(bool) { d.classes() }
	}
	return d
}

// classes returns the classes for what has been typed, and shows them or what is wrong.
func (d *boundaryDialog) classes() []*tree.Node {
	classes, err := edit.BoundaryClasses(edit.Range{
		Min:        d.low.Text,
		Max:        d.high.Text,
		Step:       d.step.Text,
		Thresholds: d.thresholds.Text,
		Unit:       d.unit.Text,
		Inner:      d.inner.Checked,
		Outer:      d.outer.Checked,
	}, d.beside)
	if err != nil {
		kit.SetMessage(d.preview, parts.Sentence(err.Error())+".", d.low.Text != "" && d.high.Text != "")
		return nil
	}
	var names []string
	for _, class := range classes {
		names = append(names, class.Name)
		if class.Invalid {
			names[len(names)-1] += " (bad input)"
		}
	}
	kit.SetMessage(d.preview, "Classes:\n"+strings.Join(names, ", "), false)
	return classes
}
