package ui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/kit"
	"espalier/workflow"
)

// generateOptions is the user's choices that last from one suite to the next.
type generateOptions struct {
	// method is empty until the user picks one; it then follows the weights.
	method tree.Method
	effort tree.Effort
}

func defaultOptions() generateOptions { return generateOptions{effort: tree.Normal} }

func (w *Window) method() tree.Method {
	return cmp.Or(w.options.method, workflow.DefaultMethod(w.editor.Terms().Weights))
}

func (w *Window) generate() {
	w.generateFrom(workflow.Request{Settings: tree.Settings{Seed: workflow.DefaultSeed}})
}

// hasSoundRules says what is wrong if a rule keeps tests from being generated.
func (w *Window) hasSoundRules() bool {
	w.rules.flush()
	_, err := w.editor.State().Doc.EnabledRules()
	if err != nil {
		w.showSidePage(problemsPage)
		w.ask("A rule is faulty", "No suite can be generated until it is mended or switched off.\n\n"+explain(err), answer{"Show the rule", w.rules.showFaulty})
	}
	return err == nil
}

func (w *Window) generateFrom(request workflow.Request) {
	if w.hasSoundRules() {
		request.Settings.Method = w.method()
		request.Settings.Effort = w.options.effort
		w.editor.Generate(request, w.showNewSuite)
	}
}

var methodLines = map[tree.Method]string{
	tree.Early:    "reaches each level of weight coverage soonest, and stays small",
	tree.PPC:      "the first n tests cover the n heaviest combinations",
	tree.PPS:      "the smallest suite, sorted by the weight that each test adds",
	tree.Smallest: "as few tests as can be found, whatever the weights",
	tree.Complete: "every valid test",
}

// needs says what there is to cover.
func needs(inspection *workflow.Inspection) string {
	c := inspection.Coverage
	return fmt.Sprintf("%s to cover, which takes at least %s", wording.Count(c.Total.Count, c.Noun()), wording.Count(inspection.LowerBound, "test"))
}

// generateDialog has every setting of a new suite.
type generateDialog struct {
	window                                    *Window
	modal                                     *modal
	terms                                     termChoices
	groups                                    *groupList
	name, maxTests, coverage, timeLimit, seed *kit.Field
	maxDuration, duration                     *kit.Field
	order                                     tree.Order
	keep                                      *kit.Check
	outlook                                   *widget.Label
}

func (w *Window) showGenerateOptions() {
	d := &generateDialog{
		window: w, terms: newTermChoices(w.editor), groups: newGroupList(w), outlook: kit.Paragraph(""),
		name: kit.NewField("Its method"), maxTests: kit.NewField("All"), coverage: kit.NewField("100"),
		timeLimit: kit.NewField("None, or as 30s"), seed: kit.NewField(strconv.Itoa(workflow.DefaultSeed)),
		maxDuration: kit.NewField("Any, or as 8h"), duration: kit.NewField("Such as 10m"),
		keep: kit.NewCheck("Keep the tests of the suite in view, and add only what is missing", nil),
	}
	kit.EnableIf(d.keep, len(w.editor.Tests()) > 0)
	effort := kit.NewChoice(tree.Efforts, tree.Effort.Title, func(effort tree.Effort) { w.options.effort = effort })
	effort.Set(w.options.effort)
	order := kit.NewChoice([]tree.Order{"", tree.OrderIICBP, tree.OrderPPS, tree.OrderNone}, func(order tree.Order) string {
		return cmp.Or(orderLabels[order], map[tree.Order]string{"": "The method's own", tree.OrderNone: "As the tests were made"}[order])
	}, func(order tree.Order) { d.order = order })
	order.Set("")
	d.duration.Load(tree.FormatDuration(w.editor.State().Doc.Duration))
	beside := func(first fyne.CanvasObject, label string, second fyne.CanvasObject) fyne.CanvasObject {
		return container.NewHBox(kit.AtLeast(150, 0, first), kit.AtLeast(130, 0, &widget.Label{Text: label, Alignment: fyne.TextAlignTrailing}), kit.AtLeast(150, 0, second))
	}
	fields := newForm()
	fields.row("Method", d.methodChoice())
	fields.row("Strength", beside(d.terms.strength.Select, "Weights", d.terms.weights.Select))
	fields.row("Strength groups", d.groups.content)
	fields.row("Tests at most", beside(d.maxTests, "Coverage in %", d.coverage))
	fields.row("Time for the tests", beside(d.maxDuration, "A test takes", d.duration))
	fields.row("Effort", beside(effort.Select, "Time limit", d.timeLimit))
	fields.row("Name", beside(d.name, "Seed", d.seed))
	fields.row("Order", order.Select)
	fields.row("", d.keep)
	d.update()
	d.modal = w.showModal("Generate a suite", 660, container.NewVBox(fields.Container, widget.NewSeparator(), d.outlook), answer{"Generate", d.confirm})
	d.modal.onChange, d.modal.onCancel = d.update, d.groups.revert
}

func (d *generateDialog) methodChoice() fyne.CanvasObject {
	w := d.window
	var options []string
	for _, method := range tree.Methods {
		options = append(options, method.Title()+": "+methodLines[method])
	}
	return kit.NewRadio(options, slices.Index(tree.Methods, w.method()), func(at int) {
		w.options.method = tree.Methods[at]
		w.toolbar.method.Set(w.options.method)
	})
}

func (d *generateDialog) update() {
	d.terms.update()
	d.groups.update()
	switch insights := &d.window.editor.Insights; {
	case insights.Obstacle != nil:
		kit.Say(d.outlook, explain(insights.Obstacle), true)
	case insights.IsCurrent():
		kit.Say(d.outlook, "There are "+needs(insights.Inspection)+". Pinned tests are always kept.", false)
	default:
		kit.Say(d.outlook, "Counting the combinations…", false)
	}
}

// read parses a field that may be empty.
func read[T any](field *kit.Field, target *T, parse func(string) (T, error)) (err error) {
	if text := strings.TrimSpace(field.Text); text != "" {
		*target, err = parse(text)
	}
	return err
}

func (d *generateDialog) confirm() {
	request := workflow.Request{Name: d.name.Text, Settings: tree.Settings{Order: d.order, Seed: workflow.DefaultSeed}}
	s := &request.Settings
	if err := cmp.Or(read(d.maxTests, &s.MaxTests, parseTestCount), read(d.coverage, &s.Coverage, tree.ParseCoverage),
		read(d.timeLimit, &s.TimeLimit, tree.ParseTimeLimit), read(d.seed, &s.Seed, parseSeed),
		read(d.maxDuration, &s.MaxDuration, tree.ParseTimeBudget), d.keepDuration()); err != nil {
		kit.Say(d.outlook, sentence(err.Error()), true)
		return
	}
	if d.keep.Checked {
		request.Keep = d.window.editor.Tests()
		request.Columns = d.window.editor.State().CurrentSuite().Columns
	}
	d.modal.close()
	d.window.generateFrom(request)
}

// keepDuration puts the usual duration of a test into the document.
func (d *generateDialog) keepDuration() error {
	if !d.duration.IsChanged() {
		return nil
	}
	return d.window.editor.Do(edit.SetUsualDuration(d.duration.Text))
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
