//go:build smoke

package smoke

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"espalier/tree"
	"espalier/workflow"
)

func TestAPrintedWorkbookHasEachTestOnOnePageWithRoomForItsResult(t *testing.T) {
	const tests = 30
	o := office{t, t.TempDir()}
	request := workflow.Request{Settings: tree.Settings{MaxTests: tests}}
	generated, err := workflow.Job{}.Generate(t.Context(), wideModel(t, 18, "Hotel"), request)
	o.must(err)
	o.must(workflow.Job{}.Save(t.Context(), generated.Document, filepath.Join(o.dir, "hotel.espalier")))
	o.espalier("convert", "hotel.espalier", "-o", "hotel.xlsx")
	o.saveAs("pdf", "hotel.xlsx")

	ids := regexp.MustCompile(`\bT\d+\b`)
	printed := map[string]int{}
	for page := range strings.SplitSeq(string(o.run("pdftotext", "-raw", "saved/hotel.pdf", "-")), "\f") {
		page = strings.Join(strings.Fields(page), " ")
		onPage := len(ids.FindAllString(page, -1))
		parts := []string{"1. Open", "2. Choose", "is shown"}
		switch {
		case strings.Contains(page, "Printout · page"):
			printed["Printout"] += onPage
			parts = append(parts, "; Hotel 1 =", "; Hotel 17 =", "□ Passed", "Comment:")
		case strings.Contains(page, "Tests · page") && strings.Contains(page, "Comment"):
			printed["Tests"] += onPage
		default:
			continue
		}
		for _, part := range parts {
			if strings.Count(page, part) != onPage {
				t.Errorf("%q is not there for each of %d tests: %s", part, onPage, page)
			}
		}
	}
	if printed["Printout"] != tests || printed["Tests"] != tests {
		t.Errorf("the sheets print so many tests: %v", printed)
	}
}
