package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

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
