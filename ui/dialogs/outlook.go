package dialogs

import (
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// outlook is the line that says how much there is to cover. It counts in the background.
type outlook struct {
	label  *widget.Label
	editor *editor.Editor
	// remark follows the figures.
	remark string
	// The line is about these terms in this document, unless that is nil.
	terms analysis.Terms
	doc   *tree.Document
}

func newOutlook(e *editor.Editor, remark string) *outlook {
	return &outlook{label: kit.Paragraph(""), editor: e, remark: remark}
}

func (o *outlook) say(text string, isError bool) {
	o.forget()
	kit.SetMessage(o.label, text, isError)
}

func (o *outlook) forget() {
	o.editor.StopCounting()
	o.doc = nil
}

func (o *outlook) count(terms analysis.Terms) {
	if terms == o.terms && o.doc == o.editor.State().Doc {
		return
	}
	o.say("Counting what there is to cover…", false)
	o.terms = terms
	o.doc = o.editor.State().Doc
	o.editor.CountTargets(terms, func(facts analysis.Facts, err error) {
		if err != nil {
			kit.SetMessage(o.label, parts.Explain(err), true)
			return
		}
		needs := parts.DescribeTargets(facts.Empty, facts.LowerBound)
		kit.SetMessage(o.label, "There are "+needs+"."+o.remark, false)
	})
}
