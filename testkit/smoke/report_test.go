//go:build smoke

package smoke

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

// reportOn has the built program write a report on a half-run suite whose classes have these names.
func reportOn(t *testing.T, names []string) string {
	letters := strings.Split("abcdefghijklmnopqrstuvwxyz"[:len(names)], "")
	doc := treetest.Parse(t, "A: "+strings.Join(letters, ", ")+"\nB: b1, b2\nC: c1, c2")
	for i, class := range doc.Root.Children[0].Children {
		class.Name = names[i]
	}
	result, err := workflow.Job{}.Generate(t.Context(), doc, workflow.Request{})
	if err != nil {
		t.Fatal(err)
	}
	return reportOf(t, roundtest.WithStatuses(result.Document, tree.Passed, tree.Failed, tree.Passed, tree.Blocked))
}

// reportOf returns the address of the report that the built program writes for a document.
func reportOf(t *testing.T, doc *tree.Document) string {
	source := filepath.Join(t.TempDir(), "shop.espalier")
	report := filepath.Join(t.TempDir(), "report.html")
	if err := (workflow.Job{}).Save(t.Context(), doc, source); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "../../bin/espalier-cli", "convert", source, "-o", report)
	command.Stderr = os.Stderr
	if command.Run() != nil {
		t.Fatal("the report was not written")
	}
	return (&url.URL{Scheme: "file", Path: report}).String()
}

// These list the figures that show a drawn picture, and those that show a canvas with ink on it.
const (
	staticCharts = `[...document.querySelectorAll("figure")].filter((figure) =>
		figure.querySelector("svg").getBoundingClientRect().height > 50 &&
		figure.querySelectorAll("svg > *").length > 10).map((figure) => figure.id)`
	liveCharts = `[...document.querySelectorAll("figure")].filter((figure) => {
		const canvas = figure.querySelector("canvas");
		return canvas?.clientHeight > 50 &&
			canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.filter(Boolean).length > 10000;
	}).map((figure) => figure.id)`
)

func TestTheReportWorksOfflineWithAndWithoutScripts(t *testing.T) {
	const mostInHeatMap = 20
	all := append(slices.Clone(treetest.AwkwardNames), "<b>x</b>", "<img src=x>", "{a}{b|c}", "&amp;")
	for names := range slices.Chunk(all, mostInHeatMap) {
		report := reportOn(t, names)
		for _, withScripts := range []bool{false, true} {
			t.Run(fmt.Sprintf("scripts=%t", withScripts), func(t *testing.T) {
				b := newBrowser(t)
				b.resize(desktopWidth)
				b.open(report, withScripts)
				if withScripts {
					b.shows(liveCharts, staticCharts)
					b.checkTooltips(names)
					b.call("Emulation.setEmulatedMedia", object{"media": "print"}, nil)
				}
				b.shows(staticCharts, liveCharts)
				cells := evaluate[[]string](b,
					`[...document.querySelectorAll("#tests td")].map((cell) => cell.innerText)`)
				drawn := evaluate[[]string](b,
					`[...document.querySelectorAll("#pairs .picture text")].map((text) => text.textContent)`)
				for _, name := range names {
					if !slices.Contains(cells, name) || !slices.Contains(drawn, "A = "+name) {
						t.Errorf("%q is not in the table and the heat map", name)
					}
				}
				b.checkQuiet(report)
			})
		}
	}
}

func (b *browser) shows(shown, hidden string) {
	b.Helper()
	want := []string{"progress", "strengths", "pairs", "comparison"}
	got := evaluate[[]string](b, shown)
	others := evaluate[[]string](b, hidden)
	if !slices.Equal(got, want) || len(others) > 0 {
		b.Errorf("the charts are %q, besides %q of the other kind", got, others)
	}
}

// checkTooltips opens the tooltip of every point of every chart.
func (b *browser) checkTooltips(names []string) {
	tips := evaluate[[]string](b, `[...document.querySelectorAll(".chart")].flatMap((place) => {
		const chart = echarts.getInstanceByDom(place);
		return chart.getOption().series.flatMap((series, seriesIndex) => (series.data ?? []).map((_, dataIndex) => {
			chart.dispatchAction({ type: "showTip", seriesIndex, dataIndex });
			return place.querySelector(".tooltip")?.textContent ?? "";
		}));
	})`)
	phrases := []string{"Early: 1 test reaches", "Planned: 100%"}
	for _, name := range names {
		phrases = append(phrases, "B = b1 with A = "+name+": ")
	}
	for _, phrase := range phrases {
		hasPhrase := func(tip string) bool {
			return strings.Contains(strings.Replace(tip, " (this suite)", "", 1), phrase)
		}
		if !slices.ContainsFunc(tips, hasPhrase) {
			b.Errorf("none of %d tooltips says %q", len(tips), phrase)
		}
	}
}

// checkQuiet fails on any message in the console, and on any request but that for the page itself.
func (b *browser) checkQuiet(page string) {
	var requests []string
	for _, event := range b.events {
		switch event.Method {
		case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded":
			b.Errorf("%s: %.600s", event.Method, event.Params)
		case "Network.requestWillBeSent":
			var sent struct{ Request struct{ URL string } }
			b.must(json.Unmarshal(event.Params, &sent))
			requests = append(requests, sent.Request.URL)
		}
	}
	if !slices.Equal(requests, []string{page}) {
		b.Errorf("the requests are %q", requests)
	}
}
