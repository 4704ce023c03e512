package dialogs

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/internal/wording"
	"espalier/ui/kit"
	"espalier/ui/parts"
	"espalier/workflow"
	"espalier/workflow/results"
)

// ReviewMerge lets the user decide the unclear items of a merge, and then calls finish.
func ReviewMerge(s *Stack, merge *results.Merge, finish func()) {
	const listed = 100 // more rows of widgets would make the dialog slow
	const rowHeight, tallest = 96, 330
	r := mergeReview{merge, map[*results.Doubt]*kit.Choice[*results.Option]{}}
	list := container.NewVBox()
	for i := range min(len(merge.Doubts), listed) {
		list.Objects = append(list.Objects, r.doubtRow(&merge.Doubts[i]), widget.NewSeparator())
	}
	if more := len(merge.Doubts) - listed; more > 0 {
		const text = "And %d more. Decide all items of one kind below, or merge the files again to see the next ones."
		list.Add(kit.Paragraph(fmt.Sprintf(text, more)))
	}
	intro := kit.Paragraph(fmt.Sprintf("Ready to merge: %s. Please check %s; Espalier does not guess.",
		workflow.DescribeMerge(merge.Apply()), wording.Count(len(merge.Doubts), "unclear item")))
	forAll := kit.NewForm()
	r.addPolicy(forAll, results.Conflict, "conflict")
	r.addPolicy(forAll, results.Changed, "changed test")
	height := min(tallest, 20+rowHeight*float32(len(merge.Doubts)))
	body := container.NewBorder(intro, forAll.Container, nil, nil, kit.AtLeast(0, height, container.NewVScroll(list)))
	s.askWith("Merge results", 780, body, Answer{"Merge", finish})
}

// mergeReview lists what is unclear in a merge.
type mergeReview struct {
	merge   *results.Merge
	choices map[*results.Doubt]*kit.Choice[*results.Option]
}

var policyTitles = map[results.Policy]string{
	"":                "Leave them out",
	results.LastWins:  "Use the status in the last file",
	results.WorstWins: "Use the worst status",
	results.AsItIs:    "Use the results for the current tests (for example, after a rename)",
	results.AsRun:     "Use the results with the classes in the sheets",
}

// addPolicy offers one answer for all doubts of a kind, if there are several.
func (r mergeReview) addPolicy(fields kit.Form, kind results.Kind, noun string) {
	var doubts []*results.Doubt
	for i := range r.merge.Doubts {
		if r.merge.Doubts[i].Kind == kind {
			doubts = append(doubts, &r.merge.Doubts[i])
		}
	}
	if len(doubts) < 2 {
		return
	}
	policies := append([]results.Policy{""}, results.Policies[kind]...)
	policyTitle := func(p results.Policy) string { return policyTitles[p] }
	choice := kit.NewChoice(policies, policyTitle, func(p results.Policy) {
		for _, doubt := range doubts {
			doubt.Chosen = doubt.Pick(p)
			if r.choices[doubt] != nil {
				r.choices[doubt].Set(doubt.Chosen)
			}
		}
	})
	choice.PlaceHolder = "As chosen above"
	fields.AddRow("All "+wording.Count(len(doubts), noun), choice.Select)
}

func (r mergeReview) doubtRow(doubt *results.Doubt) fyne.CanvasObject {
	heading := kit.Heading(string(doubt.Kind) + " · " + doubt.Position.Brief())
	text := container.NewVBox(heading, kit.Paragraph(parts.Sentence(doubt.Message)+"."))
	if len(doubt.Options) == 0 {
		return text
	}
	options := []*results.Option{nil}
	for i := range doubt.Options {
		options = append(options, &doubt.Options[i])
	}
	choice := kit.NewChoice(options, func(option *results.Option) string {
		if option == nil {
			return "Leave it out"
		}
		if doubt.Kind == results.Changed {
			return option.Label
		}
		return "Use " + option.Status.Title()
	}, func(option *results.Option) { doubt.Chosen = option })
	choice.Set(nil)
	r.choices[doubt] = choice
	right := container.NewCenter(container.NewPadded(kit.AtLeast(280, 0, choice.Select)))
	return container.NewBorder(nil, nil, nil, right, text)
}
