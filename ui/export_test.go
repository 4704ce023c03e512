package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"espalier/analysis/listing"
	"espalier/ui/kit"
)

// swap picks another entry in the drop-down list that shows one.
func (u *user) swap(shown, wanted string) {
	each(u.front(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
		if list, ok := object.(*kit.Select); ok && list.Selected == shown && !list.Disabled() {
			list.SetSelected(wanted)
		}
	})
}

func TestTheReportAndEachChartAreExported(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", browsers)
	u.press("Generate")
	u.choose("Export report…")
	u.keys("<Return>")
	u.choose("Export report…")
	u.swap("Include it if that is quick", "Leave it out")
	u.keys("short", "<Return>")
	const comparison = "How the methods compare"
	full, short := u.read("m.html"), u.read("short.html")
	if !strings.Contains(full, comparison) || strings.Contains(short, comparison) ||
		!strings.Contains(short, "6 tests are planned") {
		t.Error("the reports do not follow the choice of comparison")
	}
	u.choose("Export chart…")
	u.swap("Coverage after each test", "Heat map of the pairs")
	u.swap("Picture (.png)", "Scalable picture (.svg)")
	u.keys("<Return>")
	if got := u.read("m-pairs.svg"); !strings.Contains(got, ">When the pairs are covered<") {
		t.Errorf("exported %.300s", got)
	}
}

const groupedTree = `espalier: 1
name: Car
tree:
  - composition: Outside
    tree: [{classification: Weather, classes: [Dry, Rain]}]
  - {classification: Gear, classes: [Low, Middle, High]}
`

func TestTheBranchInViewGoesOnPages(t *testing.T) {
	u := newUser(t)
	u.drop("car.espalier", groupedTree)
	const command = "Export the tree as PDF or picture…"
	u.choose(command)
	u.swap("A4 pages, landscape", "Letter pages, portrait")
	u.keys("<Return>")
	if got := u.read("car.pdf"); !strings.Contains(got, "MediaBox[0 0 612.00 792.00]") {
		t.Errorf("exported %.300q", got)
	}
	u.click("Outside")
	u.choose("Show this branch alone")
	u.choose(command)
	u.swap("Pages to print (.pdf)", "Scalable picture (.svg)")
	u.swap("One picture of any size", "A4 pages, landscape")
	u.keys("<Return>")
	got := u.read("car-Outside.svg")
	if !strings.Contains(got, ">Weather<") || !strings.Contains(got, ">Page 1 of 1<") || strings.Contains(got, "Gear") {
		t.Errorf("exported %s", got)
	}
}

func TestWhatIsShownIsExported(t *testing.T) {
	u := newUser(t)
	u.drop("car.espalier", groupedTree)
	u.press("Generate")
	if err := u.editor.SetFilter(listing.Filter{Condition: "Weather = Rain"}); err != nil {
		t.Fatal(err)
	}
	u.choose("Export…")
	u.keys("rain.tsv", "<Return>")
	u.choose("Export…")
	u.swap("As shown: 3 tests", "As in the suite: 6 tests")
	u.keys("all.tsv", "<Return>")
	rain, all := u.read("rain.tsv"), u.read("all.tsv")
	if strings.Count(rain, "Rain") != 3 || strings.Contains(rain, "Dry") || strings.Count(all, "Dry") != 3 {
		t.Errorf("exported\n%s\nand\n%s", rain, all)
	}
}
