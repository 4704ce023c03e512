package panels

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/rule"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// RulesHost is what the rules panel needs of its window.
type RulesHost interface {
	Buttons
	SidePanel
	Do(edit.Edit) bool
	ShowFindings(analysis.FindingKind)
	parts.InputHost
}

// Rules lists the rules, above a form for one of them or for a new one.
type Rules struct {
	Content fyne.CanvasObject

	editor *editor.Editor
	host   RulesHost
	list   *kit.Rows
	// effects says what the rules exclude without naming it, and leads to the details.
	effects     *kit.Rows
	effectLines []effectLine

	// current is the rule in the form, or isNew.
	current     tree.RuleID
	index       *tree.Index // of the tree that the form's text refers to
	name, tags  *kit.Field
	text        *parts.RuleField
	enabled     *kit.Check
	save, share *widget.Button
	remove      *kit.Button
}

// isNew is the ID of a rule that has not been added yet.
const isNew tree.RuleID = 0

// NewRules returns the rules panel.
func NewRules(e *editor.Editor, host RulesHost) *Rules {
	r := &Rules{editor: e, host: host, current: isNew, index: e.State().Index}
	r.list = kit.NewRows(56, func() int { return len(r.rules()) }, r.paintRow)
	r.list.OnPress = r.press
	r.list.Keys = kit.RowKeys{Selected: r.place, Select: func(at int) { r.bring(r.rules()[at].ID) }, OnKey: r.listKey}
	r.list.Empty = func() string {
		return "No rules yet. Select classes with Ctrl+click and press a button above, or type a rule below."
	}
	never := host.Button(NeverTogether, "Never together", nil)
	never.Importance = widget.MediumImportance
	requires := host.Button(Requires, "Requires", nil)
	requires.Importance = widget.MediumImportance
	top := container.NewHBox(never, requires, layout.NewSpacer(), host.Button(NewRule, "New", theme.ContentAddIcon()))
	lists := container.NewBorder(nil, r.newEffects(), nil, nil, r.list)
	r.Content = container.NewBorder(container.NewPadded(top), container.NewPadded(r.newForm()), nil, nil, lists)
	e.AddForm(r)
	return r
}

func (r *Rules) newForm() fyne.CanvasObject {
	e := r.editor
	r.name = kit.NewField("Name (optional)")
	r.name.OnKey = kit.OnEnter(r.commit)
	r.tags = kit.NewField("Requirements")
	r.tags.OnKey = r.name.OnKey
	r.text = parts.NewRuleField(r.editor, r.host.Canvas(), r.commit)
	r.text.Scope = func() *tree.Index { return r.scopeIn(e.State().Index) }
	r.text.Judge = func(parsed rule.Parsed) error { return e.State().Index.CheckNoOutputs(parsed.Expr) }
	r.share = widget.NewButton("", r.shareWithUses)
	r.enabled = kit.NewCheck("On", func(on bool) { r.host.Do(edit.EnableRule(r.current, on)) })
	r.save = &widget.Button{Text: "Add", Importance: widget.HighImportance, OnTapped: r.commit}
	r.remove = kit.NewIconButton(theme.DeleteIcon(), "Delete the rule", r.delete)
	buttons := container.NewHBox(r.enabled, layout.NewSpacer(), r.remove, kit.AtLeast(70, 0, r.save))
	return container.NewVBox(container.NewGridWithColumns(2, r.name, r.tags), r.text.Content, r.share, buttons)
}

func (r *Rules) rules() []tree.Rule { return r.editor.State().Doc.Rules }

// place is that of the form's rule in the list, or -1.
func (r *Rules) place() int { return r.editor.State().Doc.PlaceOfRule(r.current) }

// shown returns the form's rule as the document has it. It is zero for a new one.
func (r *Rules) shown() tree.Rule {
	if at := r.place(); at >= 0 {
		return r.rules()[at]
	}
	return tree.Rule{}
}

// scopeIn returns where the form's rule looks up its names.
func (r *Rules) scopeIn(index *tree.Index) *tree.Index { return index.ScopeOf(r.shown()) }

// Update implements [Panel].
func (r *Rules) Update(change editor.Change) {
	if change.Has(editor.ProblemsChanged) {
		r.updateEffects()
	}
	if change.Has(editor.JobChanged) {
		r.showControls()
	}
	if !change.Has(editor.RulesChanged | editor.TreeChanged) {
		return
	}
	index := r.editor.State().Index
	r.host.SetSideTitle(RulesPage, titleWithCount("Rules", len(r.rules())))
	if r.place() < 0 || change.Has(editor.Swapped) {
		r.current = isNew // what was typed for a rule that is gone can still be added
	}
	r.showControls()
	if !r.isChanged() {
		r.load()
	} else if !change.Has(editor.Swapped) {
		r.followRenames(index)
	}
	r.index = index
	r.text.Check()
	r.list.Refresh()
}

func (r *Rules) followRenames(index *tree.Index) {
	if text := rule.Respell(r.text.Text, r.scopeIn(r.index), r.scopeIn(index)); text != r.text.Text {
		r.text.SetText(text)
	}
}

func (r *Rules) isChanged() bool {
	return r.name.IsChanged() || r.tags.IsChanged() || r.text.IsChanged()
}

// target is the form's rule, with the name and the tags that are in the form now.
func (r *Rules) target() editor.Target {
	id, name, tags := r.current, r.name.Text, r.tags.Text
	title := "the rule"
	if name != "" {
		title += " “" + name + "”"
	}
	return r.editor.Target(title, func(text string) edit.Edit { return edit.PutTaggedRule(id, name, text, tags) })
}

// Typed implements [editor.Form].
func (r *Rules) Typed() []editor.Typed {
	switch {
	case !r.isChanged():
		return nil
	case strings.TrimSpace(r.text.Text) == "":
		return []editor.Typed{{Target: r.editor.Target("a rule", nil), Text: r.labels()}}
	default:
		return []editor.Typed{{Target: r.target(), Text: r.text.Text}}
	}
}

// labels returns the name and the tags in the form.
func (r *Rules) labels() string { return strings.TrimSpace(r.name.Text + " " + r.tags.Text) }

// DiscardTyped implements [editor.Form].
func (r *Rules) DiscardTyped() { r.load() }

func (r *Rules) load() {
	shown := r.shown()
	r.name.Load(shown.Name)
	r.tags.Load(strings.Join(shown.Requirements, ", "))
	r.text.Load(shown.Text)
	r.text.Check()
	r.showControls()
}

func (r *Rules) showControls() {
	verb := "Add"
	if at := r.place(); at >= 0 {
		verb = "Apply"
		r.enabled.Set(r.rules()[at].Enabled)
	}
	kit.ShowIf(r.enabled, r.current != isNew)
	kit.ShowIf(r.remove, r.current != isNew)
	kit.SetTitle(r.save, verb)
	part := r.editor.State().PartFor(r.shown())
	kit.SetTitle(r.share, "Apply to all uses of "+kit.Measure.Shorten(part, kit.Body, 90))
	if canShare := part != ""; canShare != r.share.Visible() {
		kit.ShowIf(r.share, canShare)
		r.Content.Refresh()
	}
	if editable := r.editor.CanEdit(); editable == r.save.Disabled() {
		kit.EnableAllIf(editable, r.name, r.tags, r.enabled, r.remove, r.share, r.save)
		kit.EnableIf(r.text.Field, editable)
	}
	if changed := r.text.ShowHelp(!r.editor.IsReadOnly()); changed {
		r.Content.Refresh()
	}
}

// Flush keeps a rule that has been typed but not yet added or applied.
func (r *Rules) Flush() {
	if r.isChanged() && strings.TrimSpace(r.text.Text) != "" {
		r.commit()
	}
}

// Show brings a rule into the form, after keeping what was typed there.
func (r *Rules) Show(id tree.RuleID) {
	r.host.ShowSidePage(RulesPage)
	r.bring(id)
	if r.shown().Err != nil {
		r.text.GoToError()
	}
}

// bring is like Show, but leaves the focus where it is.
func (r *Rules) bring(id tree.RuleID) {
	r.Flush()
	if r.isChanged() && r.labels()+r.text.Text != "" {
		typed := editor.Typed{Target: r.target(), Text: r.text.Text}
		if err := r.editor.Put(typed); err != nil {
			r.host.AskAboutTyped(typed, err)
		}
	}
	r.current = id
	at := r.place()
	if at < 0 {
		r.current = isNew
	}
	r.load()
	r.list.Reveal(at)
}

// ShowFirstError brings the first rule that is turned on and has an error into the form.
func (r *Rules) ShowFirstError() {
	if at := slices.IndexFunc(r.rules(), func(own tree.Rule) bool { return own.Enabled && own.Err != nil }); at >= 0 {
		r.Show(r.rules()[at].ID)
	}
}

// StartNew empties the form for a new rule, and gives it the focus.
func (r *Rules) StartNew() {
	r.Show(isNew)
	r.host.Canvas().Focus(r.text.Field)
}

// commit keeps the form's rule. After a new one, the form is ready for the next.
func (r *Rules) commit() {
	at := r.place()
	if r.current == isNew {
		at = len(r.rules())
	} else if !r.isChanged() {
		return
	}
	if !r.host.Do(edit.PutTaggedRule(r.current, r.name.Text, r.text.Text, r.tags.Text)) {
		return
	}
	if r.rules()[at].Err != nil {
		r.current = r.rules()[at].ID // it stays in the form, to be fixed
	}
	r.load()
	r.list.Reveal(at)
}

func (r *Rules) delete() {
	if r.host.Do(edit.DeleteRule(r.current)) {
		r.current = isNew
		r.load()
		r.list.Refresh()
	}
}

func (r *Rules) shareWithUses() {
	id := r.current
	r.Flush()
	r.host.Do(edit.ShareRule(id))
}
