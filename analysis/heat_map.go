package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"espalier/internal/wording"
)

// Tone is how good a cell of a heat map is.
type Tone uint8

// The tones, from the best. Absent is for pairs that are in no test.
const (
	Best Tone = iota
	Good
	Fair
	Poor
	Bad
	Absent
)

// Key explains a tone.
type Key struct {
	Tone Tone
	Text string
}

// HeatMap is a pair map as it is shown. It has no spot where no pair is possible.
type HeatMap struct {
	Title, Caption string
	Names          []string
	Keys           []Key
	Spots          []Spot
}

// Spot is a cell of a heat map. Its column lies below its row.
type Spot struct {
	Row, Column int
	Tone        Tone
	// Label fits into the cell, and Detail is a phrase.
	Label, Detail string
}

// Heat shows when the pairs are covered while there are no results, and afterwards how far they have been tested.
func (m PairMap) Heat(hasResults bool) HeatMap {
	heat, spotOf := m.byOrder()
	if hasResults && m.OfClasses {
		heat, spotOf = byResult()
	} else if hasResults {
		heat, spotOf = byExecutedShare()
	}
	heat.Names = m.Names
	used := map[Tone]bool{}
	for row, cells := range m.Cells {
		for column, cell := range cells {
			if cell.Possible > 0 {
				spot := spotOf(cell)
				spot.Row, spot.Column, used[spot.Tone] = row, column, true
				heat.Spots = append(heat.Spots, spot)
			}
		}
	}
	if len(heat.Spots) < len(slices.Concat(m.Cells...)) {
		heat.Caption += " Blank cells cannot occur."
	}
	heat.Caption = strings.TrimSpace(heat.Caption + " " + m.Note)
	heat.Keys = slices.DeleteFunc(heat.Keys, func(key Key) bool { return !used[key.Tone] })
	return heat
}

func (m PairMap) byOrder() (HeatMap, func(PairCell) Spot) {
	heat := HeatMap{
		Title:   "When the pairs are covered",
		Caption: "Each number says how many tests it takes to cover all pairs of two classifications.",
	}
	missing := "Some are in no test (% covered)"
	if m.OfClasses {
		heat.Caption = "Each number is the rank of the first test that has both classes."
		missing = "In no test"
	}
	last := 1
	for _, cell := range slices.Concat(m.Cells...) {
		last = max(last, cell.Tests)
	}
	tones := []Tone{Best, Good, Fair}
	span := (last + len(tones) - 1) / len(tones)
	for i, tone := range tones {
		from, to := i*span+1, min((i+1)*span, last)
		text := fmt.Sprintf("Tests %d to %d", from, to)
		if from == to {
			text = fmt.Sprintf("Test %d", to)
		}
		heat.Keys = append(heat.Keys, Key{tone, text})
	}
	heat.Keys = append(heat.Keys, Key{Poor, missing})
	return heat, func(c PairCell) Spot {
		switch {
		case c.Planned == c.Possible:
			detail := "covered after " + wording.Count(c.Tests, "test")
			return Spot{Tone: tones[(c.Tests-1)/span], Label: strconv.Itoa(c.Tests), Detail: detail}
		case m.OfClasses:
			return Spot{Tone: Poor, Label: "–", Detail: "in no test"}
		default:
			detail := fmt.Sprintf("%d of %s planned", c.Planned, wording.Count(c.Possible, "pair"))
			return Spot{Tone: Poor, Label: c.percent(c.Planned), Detail: detail}
		}
	}
}

func byResult() (HeatMap, func(PairCell) Spot) {
	heat := HeatMap{
		Title:   "Which pairs have been tested",
		Caption: "Each cell is two classes together. A number is the rank of the first test that has both.",
		Keys: []Key{
			{Good, "In a passed test"},
			{Bad, "Only in failed tests (×)"},
			{Poor, "Planned, not executed"},
			{Absent, "In no test (–)"},
		},
	}
	return heat, func(c PairCell) Spot {
		switch {
		case c.Passed > 0:
			return Spot{Tone: Good, Detail: "in a passed test"}
		case c.Executed > 0:
			return Spot{Tone: Bad, Label: "×", Detail: "only in failed tests"}
		case c.Planned > 0:
			detail := fmt.Sprintf("planned at rank %d, not executed", c.Tests)
			return Spot{Tone: Poor, Label: strconv.Itoa(c.Tests), Detail: detail}
		default:
			return Spot{Tone: Absent, Label: "–", Detail: "in no test"}
		}
	}
}

func byExecutedShare() (HeatMap, func(PairCell) Spot) {
	heat := HeatMap{
		Title:   "Which pairs have been tested",
		Caption: "Each number is the percentage of the pairs of two classifications that are in an executed test.",
		Keys:    []Key{{Best, "All"}, {Good, "From 80%"}, {Fair, "From 50%"}, {Poor, "Below 50%"}, {Absent, "None"}},
	}
	return heat, func(c PairCell) Spot {
		detail := fmt.Sprintf("%d of %s executed, %d passed", c.Executed, wording.Count(c.Possible, "pair"), c.Passed)
		spot := Spot{Tone: Absent, Label: c.percent(c.Executed), Detail: detail}
		switch percent := 100 * c.Executed / c.Possible; {
		case percent == 100:
			spot.Tone = Best
		case percent >= 80:
			spot.Tone = Good
		case percent >= 50:
			spot.Tone = Fair
		case c.Executed > 0:
			spot.Tone = Poor
		}
		return spot
	}
}

// percent rounds down, so that only all of the pairs are 100.
func (c PairCell) percent(pairs int) string { return strconv.Itoa(100 * pairs / c.Possible) }
