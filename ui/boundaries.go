package ui

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/kit"
)

// boundaryDialog makes the classes of a numeric range: in the selected classification, or in a new one.
type boundaryDialog struct {
	name, low, high, step *kit.Field
	inner, outer          *kit.Check
	preview               *widget.Label
}

func (w *Window) showBoundaries() {
	d := &boundaryDialog{
		name: kit.NewField("Of a new classification"), low: kit.NewField("1"), high: kit.NewField("100"), step: kit.NewField("The last digit given"),
		inner: kit.NewCheck("Neighbours inside the limits", nil), preview: kit.Paragraph("\n"),
		outer: kit.NewCheck("Neighbours outside the limits, as bad input", nil),
	}
	d.inner.Checked, d.outer.Checked = true, true
	target := w.editor.NodeOrRoot()
	fields := newForm()
	first := d.low
	title := "Boundary values"
	if parent := w.editor.State().Index.Parent(target.ID); target.Kind == tree.Class {
		target = parent
	}
	if target.Kind == tree.Classification {
		title += " for " + target.Name
	} else {
		fields.row("Name", d.name)
		first = d.name
	}
	fields.row("Minimum", d.low)
	fields.row("Maximum", d.high)
	fields.row("Step", d.step)
	for _, field := range []*kit.Field{d.low, d.high, d.step} {
		field.OnChanged = func(string) { d.classes() }
	}
	d.inner.OnChanged = func(bool) { d.classes() }
	d.outer.OnChanged = d.inner.OnChanged
	var m *modal
	m = w.showModal(title, 440, container.NewVBox(fields.Container, d.inner, d.outer, d.preview), answer{"Add", func() {
		nodes := d.classes()
		if nodes != nil && target.Kind != tree.Classification {
			nodes = []*tree.Node{{Kind: tree.Classification, Name: cmp.Or(strings.TrimSpace(d.name.Text), "Range"), Children: nodes}}
		}
		if nodes != nil && w.Do(edit.Insert("boundary values", edit.Inside(target), nodes...)) {
			m.close()
		}
	}})
	w.Canvas().Focus(first)
}

// classes returns the classes for what has been typed, and shows them or what is wrong.
func (d *boundaryDialog) classes() []*tree.Node {
	classes, err := edit.BoundaryClasses(edit.Range{Min: d.low.Text, Max: d.high.Text, Step: d.step.Text, Inner: d.inner.Checked, Outer: d.outer.Checked})
	if err != nil {
		kit.Say(d.preview, sentence(err.Error())+".\n", d.low.Text != "" && d.high.Text != "")
		return nil
	}
	var names []string
	for _, class := range classes {
		names = append(names, class.Name)
		if class.Invalid {
			names[len(names)-1] += " (bad input)"
		}
	}
	kit.Say(d.preview, "Classes:\n"+strings.Join(names, ", "), false)
	return classes
}
