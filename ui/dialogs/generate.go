package dialogs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
	"espalier/workflow"
)

// GenerateHost is what the options for generating need of their window.
// The method and the effort stay the same from one suite to the next.
type GenerateHost interface {
	EditHost
	Method() tree.Method
	SetMethod(tree.Method)
	Effort() tree.Effort
	SetEffort(tree.Effort)
	Generate(workflow.Request)
}

var methodDescriptions = map[tree.Method]string{
	tree.Early:      "reaches each level of weight coverage soonest, and stays small",
	tree.PPC:        "the first n tests cover the n most important combinations",
	tree.PPS:        "the smallest suite, sorted by the weight that each test adds",
	tree.Smallest:   "as few tests as can be found, whatever the weights",
	tree.Complete:   "every valid test",
	tree.BaseChoice: "the most usual test, and then one class changed at a time",
}

// generateDialog has every setting of a new suite.
type generateDialog struct {
	editor                                    *editor.Editor
	host                                      GenerateHost
	modal                                     *Modal
	stack                                     *Stack
	weights                                   *kit.Choice[tree.WeightModel]
	strength                                  *kit.Choice[int]
	goal                                      analysis.Terms
	goalText, durationLabel                   *widget.Label
	dropGroups                                *kit.Button
	hasDroppedGroups                          bool
	name, maxTests, coverage, timeLimit, seed *kit.Field
	maxDuration, duration                     *kit.Field
	order                                     tree.Order
	keep, eachClass                           *kit.Check
	outlook                                   *outlook
	method                                    *kit.Radio
	sequences                                 sequenceGoal
	// These rows change for a suite of sequences.
	strengthRow, eachClassRow, longestRow kit.FormRow
}

// ShowGenerate asks for the settings of a new suite, and generates it.
func ShowGenerate(s *Stack, e *editor.Editor, host GenerateHost) {
	d := &generateDialog{
		editor:        e,
		host:          host,
		stack:         s,
		durationLabel: widget.NewLabel(""),
		weights:       parts.NewWeightChoice(e),
		goal:          e.Terms(),
		outlook:       newOutlook(e, " Pinned tests are kept."),
		name:          kit.NewField(""),
		maxTests:      kit.NewField("All"),
		coverage:      kit.NewField("100"),
		timeLimit:     kit.NewField("None, or e.g. 30s"),
		seed:          kit.NewField(strconv.Itoa(workflow.DefaultSeed)),
		maxDuration:   kit.NewField("Any, or e.g. 8h"),
		duration:      kit.NewField("Such as 10m"),
		eachClass:     kit.NewCheck("Test each class first, before the budget goes to combinations", nil),
		keep:          kit.NewCheck("Keep the tests of the current suite, and add only what is missing", nil),
	}
	kit.EnableIf(d.keep, len(e.Tests()) > 0)
	d.duration.Load(tree.FormatDuration(e.State().Doc.Duration))
	body := container.NewVBox(d.newForm(), widget.NewSeparator(), d.outlook.label)
	d.modal = s.show("Generate a suite", 660, body, Answer{"Generate", d.confirm})
	d.update()
	d.modal.onChange = func() {
		if s.Top() == d.modal {
			d.update()
		}
	}
	d.modal.onCancel = d.reverter()
}

// reverter returns a function that takes back all choices that are made from now on.
func (d *generateDialog) reverter() func() {
	weights := d.editor.Terms().Weights
	method := d.host.Method()
	effort := d.host.Effort()
	return func() {
		d.editor.StopCounting()
		if d.hasDroppedGroups {
			d.editor.Discard()
		}
		d.editor.SetWeights(weights)
		d.host.SetEffort(effort)
		if method != d.host.Method() { // or a default would stop following the weights
			d.host.SetMethod(method)
		}
	}
}

func (d *generateDialog) newForm() fyne.CanvasObject {
	effort := kit.NewChoice(tree.Efforts, tree.Effort.Title, d.host.SetEffort)
	effort.Set(d.host.Effort())
	orders := []tree.Order{"", tree.OrderIICBP, tree.OrderPPS, tree.OrderNone}
	order := kit.NewChoice(orders, orderTitle, func(order tree.Order) { d.order = order })
	order.Set("")
	d.strength = kit.NewChoice(parts.Strengths(), parts.StrengthTitle, func(strength int) {
		d.goal.Strength = strength
		d.goal.Cover = ""
		d.update()
	})
	fields := kit.NewForm()
	fields.AddRow("Method", d.newMethodChoice())
	d.sequences = newSequenceGoal(tree.AllSequenceTargets, sequencesTitle, &d.goal, d.update)
	cover := container.NewStack(d.strength.Select, d.sequences.kind.Select)
	d.strengthRow = fields.AddRow("Strength", sideBySide(cover, "Weights", d.weights.Select))
	d.longestRow = fields.AddRow(longestTitle, container.NewHBox(kit.AtLeast(controlWidth, 0, d.sequences.longest)))
	fields.AddRow("Goal", d.newGoalRow())
	fields.AddRow("Tests at most", sideBySide(d.maxTests, "Coverage in %", d.coverage))
	fields.AddRow("Time for the tests", aroundLabel(d.maxDuration, d.durationLabel, d.duration))
	d.eachClassRow = fields.AddRow("", d.eachClass)
	fields.AddRow("Effort", sideBySide(effort.Select, "Time limit", d.timeLimit))
	seed := container.NewHBox(widget.NewLabel("Seed"), kit.AtLeast(84, 0, d.seed))
	fields.AddRow("Order", container.NewBorder(nil, nil, nil, seed, order.Select))
	fields.AddRow("Name", d.name)
	fields.AddRow("", d.keep)
	return fields.Container
}

const controlWidth = 176

// sideBySide puts two controls into one row of a form, with the label of the second between them.
func sideBySide(first fyne.CanvasObject, label string, second fyne.CanvasObject) fyne.CanvasObject {
	return aroundLabel(first, widget.NewLabel(label), second)
}

func aroundLabel(first fyne.CanvasObject, between *widget.Label, second fyne.CanvasObject) fyne.CanvasObject {
	between.Alignment = fyne.TextAlignTrailing
	return container.NewHBox(
		kit.AtLeast(controlWidth, 0, first), kit.AtLeast(130, 0, between), kit.AtLeast(controlWidth, 0, second))
}

func sequencesTitle(kind tree.SequenceTargets) string {
	if kind == tree.EachClass {
		return "Each class"
	}
	return analysis.SequencesTitle(kind)
}

func orderTitle(order tree.Order) string {
	switch order {
	case "":
		return "The method's default"
	case tree.OrderNone:
		return "In the order of creation"
	}
	return parts.OrderTitles[order]
}

func (d *generateDialog) newMethodChoice() fyne.CanvasObject {
	var options []string
	for _, method := range tree.Methods {
		options = append(options, method.Title()+": "+methodDescriptions[method])
	}
	if offersSequences(d.editor, d.goal) {
		options = append(options, "Sequences: few states, with the most important changes first")
	}
	d.method = kit.NewRadio(options, 0, func(at int) {
		switch {
		case at < len(tree.Methods):
			d.host.SetMethod(tree.Methods[at])
			d.goal.Sequences = ""
		case d.editor.HasTransitions():
			d.goal.Sequences = tree.EachTransition
		default:
			d.goal.Sequences = tree.EachClass
		}
		d.update()
	})
	return d.method
}

// showKind shows the method, and the rows that it needs.
func (d *generateDialog) showKind() {
	isForSequences := d.goal.Sequences != ""
	method, title, duration := slices.Index(tree.Methods, d.host.Method()), "Strength", "A test takes"
	if isForSequences {
		method, title, duration = len(tree.Methods), "Cover", "A state takes"
	}
	d.method.Set(method)
	d.sequences.kind.Set(d.goal.Sequences)
	kit.SetMessage(d.strengthRow.Label, title, false)
	kit.SetMessage(d.durationLabel, duration, false)
	kit.ShowIf(d.strength.Select, !isForSequences)
	kit.ShowIf(d.sequences.kind.Select, isForSequences)
	d.eachClassRow.ShowIf(!isForSequences)
	if changed := d.longestRow.ShowIf(isForSequences); changed {
		d.modal.fit()
	}
}

func (d *generateDialog) newGoalRow() fyne.CanvasObject {
	d.goalText = &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	d.dropGroups = kit.NewIconButton(theme.DeleteIcon(), "Delete the strength groups of the document", func() {
		d.hasDroppedGroups = d.host.Do(edit.SetGroups(nil))
	})
	buttons := container.NewHBox(d.dropGroups, kit.NewButton("Choose…", d.chooseGoal))
	return container.NewBorder(nil, nil, nil, buttons, d.goalText)
}

func (d *generateDialog) chooseGoal() {
	d.outlook.forget() // the other dialog takes over the counting
	chooser := showGoal(d.stack, d.editor, "What the suite is to cover", d.goal, func(goal analysis.Terms) error {
		d.goal = goal
		d.sequences.show(goal)
		d.update()
		return nil
	})
	chooser.modal.onCancel = d.update
	chooser.tickSelection()
}

// request has the goal and the method, and so far no other setting.
func (d *generateDialog) request() workflow.Request {
	settings := d.goal.Into(tree.Settings{Method: d.host.Method(), Order: d.order, Seed: workflow.DefaultSeed})
	if settings.Cover == "" { // as after a goal of sequences
		settings.Strength = cmp.Or(settings.Strength, workflow.DefaultStrength)
	}
	return d.editor.WithTerms(workflow.Request{Settings: settings})
}

func (d *generateDialog) update() {
	request := d.request()
	settings := request.Settings
	d.showKind()
	d.weights.Set(settings.Weights)
	d.strength.Set(settings.Strength)
	if settings.HasExpression() {
		d.strength.Selected = parts.OwnGoalTitle
		d.strength.Refresh()
	}
	kit.EnableIf(d.strength, settings.Method != tree.BaseChoice || settings.HasExpression())
	kit.EnableIf(d.eachClass, workflow.CanSchedule(settings.Method))
	d.name.Hint(request.Name)
	terms := request.Terms()
	groups := len(d.editor.State().Doc.Groups)
	usesGroups := groups > 0 && terms.Cover == "" && terms.Sequences == "" && !terms.IsSettled
	kit.ShowIf(d.dropGroups, usesGroups)
	d.outlook.count(terms)
	if usesGroups {
		terms.Cover = "The whole tree (with " + wording.Count(groups, "strength group") + ")"
	}
	terms.Cover = cmp.Or(terms.Cover, "The whole tree")
	d.goalText.SetText(wording.OneLine(terms.Goal()))
}

// parseField parses a field that may be empty.
func parseField[T any](field *kit.Field, target *T, parse func(string) (T, error)) (err error) {
	if text := strings.TrimSpace(field.Text); text != "" {
		*target, err = parse(text)
	}
	return err
}

func (d *generateDialog) confirm() {
	request := d.request()
	request.Name = d.name.Text
	s := &request.Settings
	s.EachClass = d.eachClass.Checked && !d.eachClass.Disabled()
	err := cmp.Or(
		d.sequences.check(d.goal),
		parseField(d.maxTests, &s.MaxTests, parseTestCount),
		parseField(d.coverage, &s.Coverage, tree.ParseCoverage),
		parseField(d.timeLimit, &s.TimeLimit, tree.ParseTimeLimit),
		parseField(d.seed, &s.Seed, parseSeed),
		parseField(d.maxDuration, &s.MaxDuration, tree.ParseTimeBudget))
	if err == nil {
		err = d.saveDuration()
	}
	if err != nil {
		d.outlook.say(parts.Sentence(err.Error()), true)
		return
	}
	if d.keep.Checked {
		request.Keep = d.editor.Tests()
		request.Columns = d.editor.State().CurrentSuite().Columns
	}
	d.editor.StopCounting()
	d.modal.Close()
	d.host.Generate(request)
}

// saveDuration puts the usual duration of a test into the document.
func (d *generateDialog) saveDuration() error {
	if !d.duration.IsChanged() {
		return nil
	}
	return d.editor.Do(edit.SetUsualDuration(d.duration.Text))
}

func parseTestCount(text string) (int, error) {
	if count, err := strconv.Atoi(text); err == nil && count >= 1 && count <= tree.MaxTests {
		return count, nil
	}
	return 0, fmt.Errorf("the number of tests must be a whole number from 1 to %d", tree.MaxTests)
}

func parseSeed(text string) (uint64, error) {
	if seed, err := strconv.ParseUint(text, 10, 64); err == nil {
		return seed, nil
	}
	return 0, errors.New("the seed must be a whole number")
}
