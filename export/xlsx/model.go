package xlsx

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"espalier/analysis"
	"espalier/export/picture"
	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/tree"
)

// modelWidth is about one screen, and is still readable on a landscape page.
const modelWidth pixels = 1200

func (b *workbook) writeModel() {
	columns := b.nodeColumns()
	var widths []pixels
	for _, c := range columns {
		widths = append(widths, c.width)
	}
	p := b.newPage(modelSheet, widths...)
	p.write(titleLook, "The model behind the tests")
	p.writeTree()
	p.writeSettings()
	p.writeRules()
	p.writeTransitions()
	p.writeOutputs()
	p.writeScript()
	p.writeNodes(columns)
	p.finish()
}

// writeTree draws the tree in parts of the width of the page.
func (p *page) writeTree() {
	const maxParts = 4 // more would push the settings and rules too far down
	const elsewhere = "The table below lists the whole tree, and Espalier exports it as one picture."
	subject := picture.Subject{Index: p.Index, Weights: p.Coverage.Weights}
	parts, unshown := picture.Parts(subject, float32(p.width()), maxParts)
	for _, part := range parts {
		fits := p.addPicture(part)
		if !fits {
			p.write(noteLook,
				"The tree is too deep, or its names are too long, to be read as a picture here. "+elsewhere)
			return
		}
	}
	if unshown > 0 {
		p.write(noteLook, fmt.Sprintf("The tree is too wide to be drawn in full here: it continues with %s. %s",
			wording.Count(unshown, "classification"), elsewhere))
	}
	if len(parts) > 2 {
		p.breakPage()
	}
}

// addPicture shrinks a picture to the page. It is false if that would leave it unreadable.
func (p *page) addPicture(subject picture.Subject) bool {
	const (
		smallestScale  = 0.5 // smaller text cannot be read
		greatestHeight = 800 // pixels that fit on a printed page
	)
	size := picture.Size(subject)
	scale := min(1, float64(p.width()-cellMargin)/float64(size.X), greatestHeight/float64(size.Y))
	if scale < smallestScale {
		return false
	}
	var data bytes.Buffer
	_, err := picture.WritePNG(&data, subject) // the table below has the names as text, whatever the fonts
	p.check(err)
	drawn, err := png.DecodeConfig(bytes.NewReader(data.Bytes()))
	p.check(err)
	if p.err != nil {
		return false
	}
	p.keepTogether(scale*float64(size.Y)*pointsPerPixel, greatestHeight*pointsPerPixel)
	shrunk := scale * float64(size.X) / float64(drawn.Width)
	p.check(p.file.AddPictureFromBytes(p.name, place{1, p.next()}.String(), &excelize.Picture{
		Extension: ".png",
		File:      data.Bytes(),
		Format: &excelize.GraphicOptions{
			AltText:         "The classification tree",
			ScaleX:          shrunk,
			ScaleY:          shrunk,
			LockAspectRatio: true,
			Positioning:     "oneCell",
		},
	}))
	p.skipTo(p.next() + int(math.Ceil(scale*float64(size.Y)*pointsPerPixel/rowHeight)))
	return true
}

func (p *page) writeSettings() {
	s := p.Suite.Settings
	p.heading("Settings")
	p.fact("Suite", p.Suite.Name)
	p.fact("Round", p.Round.Title())
	p.fact("Build", p.Round.Build)
	p.fact("Method", s.Method.Title())
	if s.Order != tree.OrderNone {
		p.fact("Order", s.Order.Title())
	}
	terms := p.Coverage.Terms()
	if terms.Cover == "" && terms.Sequences == "" {
		p.fact("Strength", fmt.Sprintf("%d-wise", p.Coverage.Strength))
	}
	p.fact(sheet.CoverLabel, terms.Cover)
	p.fact(sheet.WhereLabel, terms.Where)
	p.fact(sheet.SequencesLabel, string(terms.Sequences))
	p.fact(sheet.WeightsLabel, string(p.Coverage.Weights))
	p.fact("Effort", s.Effort.Title())
	p.fact("Time limit", tree.FormatDuration(s.TimeLimit))
	if s.Method != "" || s.Order == tree.OrderRandom {
		p.fact("Seed", strconv.FormatUint(s.Seed, 10))
	}
	if s.MaxStates > 0 {
		p.fact("Longest sequence", wording.Count(s.MaxStates, "state"))
	}
	if s.MaxTests > 0 {
		p.fact("Cut at", wording.Count(s.MaxTests, "test"))
	}
	p.fact("Cut at", tree.FormatDuration(s.MaxDuration))
	if s.Coverage > 0 {
		p.fact("Cut at", fmt.Sprintf("%g%% coverage", s.Coverage))
	}
	p.fact("Usual duration of a test", tree.FormatDuration(p.Document.Duration))
}

func (p *page) writeRules() {
	if len(p.Document.Rules) > 0 {
		p.heading("Rules")
	}
	for i, rule := range p.Document.Rules {
		name := cmp.Or(rule.Name, fmt.Sprintf("Rule %d", i+1))
		if rule.Part != "" {
			name += " (in each " + rule.Part + ")"
		}
		l := textLook
		if !rule.Enabled {
			name += " (turned off)"
			l = labelLook
		}
		text := rule.Text
		if len(rule.Requirements) > 0 {
			text += "\nRequirements: " + strings.Join(rule.Requirements, ", ")
		}
		p.add(labelLook.text(name), l.text(text).across(rest))
	}
}

// writeTransitions has a row for each class of a classification with transitions, and for any other start.
func (p *page) writeTransitions() {
	changes := analysis.AllowedChanges(p.Index)
	if len(changes) == 0 {
		return
	}
	p.heading("Transitions")
	p.write(noteLook, "From one state of a sequence to the next, a class may always stay.")
	p.add(headerLook.text("Class"), headerLook.text("May change to").across(rest))
	for _, change := range changes {
		to := labelLook
		if change.NamesClasses {
			to = textLook
		}
		p.add(textLook.text(change.From), to.text(change.To).across(rest))
	}
}

func (p *page) writeOutputs() {
	if len(p.Index.Outputs()) > 0 {
		p.heading("Outputs")
		p.write(noteLook, "An output takes its first class whose condition holds.")
		p.add(headerLook.text("Class"), headerLook.text("When").across(rest))
	}
	for _, output := range p.Index.Outputs() {
		for _, class := range output.Children {
			when := textLook.text(class.When)
			if class.When == "" {
				when = labelLook.text("Otherwise")
			}
			p.add(textLook.text(p.Index.Describe(class.ID)), when.across(rest))
		}
	}
}

func (p *page) writeScript() {
	if template := strings.TrimSpace(p.Document.Steps.Text); template != "" {
		p.heading("Step template")
		for line := range strings.Lines(template) {
			p.write(textLook, strings.TrimRight(line, "\r\n"))
		}
	}
	if len(p.Document.Expectations) > 0 {
		p.heading("Expected results")
		p.add(headerLook.text("When"), headerLook.text("Result").across(rest))
	}
	for _, expectation := range p.Document.Expectations {
		when := textLook.text(expectation.When.Text)
		if expectation.IsFallback() {
			when = labelLook.text("Otherwise")
		}
		p.add(when, textLook.text(strings.TrimSpace(expectation.Result)).across(rest))
	}
}
