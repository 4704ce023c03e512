//go:build smoke

package smoke

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
	"espalier/workflow/results"
)

//go:embed testdata/cut_off.js
var cutOffScript string

// The widths of pages in pixels. That of paper is A4 less the report's margins.
const phoneWidth, tabletWidth, desktopWidth, paperWidth = 360, 768, 1200, 688

// The smallest letters, in pixels. But for phones, the picture of a wide tree is shrunk to fit.
const smallestOnPhone, smallestInTree = 10, 5

// withoutArial starts a browser that has only DejaVu, whose letters are much wider than Arial's.
func withoutArial(t *testing.T) *browser {
	o := office{t, t.TempDir()}
	for file := range strings.Lines(string(o.run("fc-list", "--format", `%{file}\n`, "DejaVu Sans"))) {
		file = strings.TrimSpace(file)
		o.must(os.Symlink(file, filepath.Join(o.dir, filepath.Base(file))))
	}
	settings := filepath.Join(o.dir, "fonts.conf")
	text := fmt.Sprintf("<fontconfig><dir>%s</dir><cachedir>%s</cachedir></fontconfig>", o.dir, t.TempDir())
	o.must(os.WriteFile(settings, []byte(text), 0o600))
	return newBrowser(t, "FONTCONFIG_FILE="+settings)
}

func (b *browser) resize(width int) {
	b.call("Emulation.setScrollbarsHidden", object{"hidden": true}, nil)
	b.call("Emulation.setDeviceMetricsOverride",
		object{"width": width, "height": 740, "deviceScaleFactor": 1, "mobile": false}, nil)
}

// cutOffOnScreen lists what cannot be read on a screen of some width, with all that is folded opened.
func (b *browser) cutOffOnScreen(width int) []string {
	smallest := smallestInTree
	if width == phoneWidth {
		smallest = smallestOnPhone
	}
	b.call("Emulation.setEmulatedMedia", object{"media": "screen"}, nil)
	b.resize(width)
	evaluate[struct{}](b, `document.querySelectorAll("section details").forEach((folded) => folded.open = true)`)
	return evaluate[[]string](b, fmt.Sprintf("%s(%d)", cutOffScript, smallest))
}

// cutOffOnPaper lists what is cut in the layout for print, and then what a real PDF lacks or has in its margins.
func (b *browser) cutOffOnPaper() (inLayout, inPDF []string) {
	b.call("Emulation.setEmulatedMedia", object{"media": "print"}, nil)
	b.resize(paperWidth)
	inLayout = evaluate[[]string](b, fmt.Sprintf("%s(%d)", cutOffScript, smallestInTree))

	var printed struct{ Data []byte }
	b.call("Page.printToPDF", object{"paperWidth": 8.27, "paperHeight": 11.69, "preferCSSPageSize": true}, &printed)
	o := office{b.T, b.TempDir()}
	o.must(os.WriteFile(filepath.Join(o.dir, "report.pdf"), printed.Data, 0o600))
	fonts := string(o.run("pdffonts", "report.pdf"))
	if !strings.Contains(fonts, "DejaVu") || strings.Contains(fonts, "Arial") || strings.Contains(fonts, "Liberation") {
		b.Fatalf("the PDF has the fonts\n%s", fonts)
	}
	missing := lettersOf(evaluate[string](b, `document.querySelector("main").innerText`))
	for letter, count := range lettersOf(string(o.run("pdftotext", "-raw", "report.pdf", "-"))) {
		missing[letter] -= count
	}
	for letter, count := range missing {
		if count > 0 {
			inPDF = append(inPDF, fmt.Sprintf("the PDF lacks %d × %q", count, letter))
		}
	}
	return inLayout, append(inPDF, wordsInMargins(o.run("pdftotext", "-bbox", "report.pdf", "-"))...)
}

// lettersOf counts letters and digits, since a line may end anywhere in a long word.
func lettersOf(text string) map[rune]int {
	counts := map[rune]int{}
	for _, letter := range norm.NFKC.String(text) { // which takes ligatures apart
		if letter < unicode.MaxASCII && (unicode.IsLetter(letter) || unicode.IsDigit(letter)) {
			counts[letter]++
		}
	}
	return counts
}

var printedWord = regexp.MustCompile(`<word xMin="(.+?)" yMin=".+?" xMax="(.+?)" yMax=".+?">(.*)</word>`)

func wordsInMargins(boxes []byte) (found []string) {
	const left, right = 38, 558 // in points, for margins of 14 mm
	for _, word := range printedWord.FindAllStringSubmatch(string(boxes), -1) {
		from, _ := strconv.ParseFloat(word[1], 64)
		to, _ := strconv.ParseFloat(word[2], 64)
		if from < left || to > right {
			found = append(found, fmt.Sprintf("%q is in the margin", word[3]))
		}
	}
	return found
}

// wideModel has criteria, steps, an output, tags and bad input. word is in each of its texts.
func wideModel(t *testing.T, classifications int, word string) *tree.Document {
	text := "espalier: 2\nname: WORD booking\ndescription: About WORD\nduration: 12m\n" +
		"criteria: {passed_coverage: 90%, failed: 0, requirements: all}\n" +
		"steps: \"Open {WORD 0} at WORD.\\nChoose {WORD 1}.\"\nexpected: [WORD is shown]\n" +
		"rules: [{name: WORD, rule: '[WORD 0] = \"WORD low\" => [WORD 1] <> \"WORD low\"'}]\ntree:\n" +
		"  - {classification: Result, output: true, classes: [{class: WORD, when: '[WORD 0] = usual'}, Other]}\n"
	for i := range classifications {
		text += fmt.Sprintf("  - {classification: WORD %d, classes: [WORD low, {class: usual, usage: 0.6}, "+
			"{class: WORD high, requirements: [WORD-%[1]d]}, {class: bad, usage: 0.0001, invalid: true}]}\n", i)
	}
	return treetest.Parse(t, strings.ReplaceAll(text, "WORD", word))
}

// release has three rounds, and all that the opening of a report can name.
func release(t *testing.T, classifications int, word string) *tree.Document {
	doc := wideModel(t, classifications, word)
	request := workflow.Request{Settings: tree.Settings{MaxTests: 7}}
	generated, err := workflow.Job{}.Generate(t.Context(), doc, request)
	o := office{T: t}
	o.must(err)
	doc = generated.Document
	entered := []tree.Result{
		{Status: tree.Failed, Tester: word, Date: "2027-01-04", Defect: word, Comment: word + " is wrong"},
		{Status: tree.Passed}, {Status: tree.Blocked, Comment: word}, {Status: tree.Passed}, {Status: tree.Skipped},
	}
	for round := range 3 {
		doc, err = results.StartRound(doc, doc.LastSuite().Fingerprint, fmt.Sprint(word, " ", round), word)
		o.must(err)
		doc = roundtest.WithResults(doc, entered[:3+round]...)
	}
	return doc
}

func failedSequence(t *testing.T) *tree.Document {
	text, err := os.ReadFile("../../assets/examples/washing-machine.espalier")
	office{T: t}.must(err)
	return roundtest.WithResults(treetest.Parse(t, string(text)), tree.Result{Status: tree.Failed, FailedState: 5})
}

func TestNothingIsCutOffOnAPhoneOrOnPaperWithoutArial(t *testing.T) {
	for name, doc := range map[string]*tree.Document{
		"small":      release(t, 2, "Hotel"),
		"wide":       release(t, 18, "Hotel"),
		"long words": release(t, 3, "Donaudampfschifffahrtsgesellschaftskapitaen_WWWWWWWWWWWWWWWW"),
		"sequences":  failedSequence(t),
		"histories":  roundtest.Eventful(t),
	} {
		report := reportOf(t, doc)
		for _, withScripts := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, scripts=%t", name, withScripts), func(t *testing.T) {
				b := withoutArial(t)
				b.resize(phoneWidth)
				b.open(report, withScripts)
				wantNone := func(where string, found []string) {
					if len(found) > 0 {
						t.Errorf("%s, %d texts are cut off, such as %q", where, len(found), found[:min(len(found), 6)])
					}
				}
				for _, width := range []int{phoneWidth, tabletWidth, desktopWidth} {
					wantNone(fmt.Sprintf("at %d px", width), b.cutOffOnScreen(width))
				}
				wantNone("on paper", slices.Concat(b.cutOffOnPaper()))
				b.checkQuiet(report)
			})
		}
	}
}

func TestTheCheckFindsWhatIsCutOff(t *testing.T) {
	report := reportOf(t, release(t, 2, "Hotel"))
	for damage, script := range map[string]string{
		"a label without its first digit": `all("#progress text").forEach((text) => text.setAttribute("x", 20))`,
		"a table that must be scrolled": `all("#requirements table").forEach((table) => {
			table.style.minWidth = "2000px"; table.parentElement.style.overflowX = "auto"; })`,
		"a line that does not wrap": `all(".facts dd").forEach((fact) => fact.style.whiteSpace = "nowrap")`,
		"steps in a box that is low": `all(".script").forEach((box) =>
			box.style.cssText = "height: 2em; overflow: clip")`,
	} {
		t.Run(damage, func(t *testing.T) {
			b := withoutArial(t)
			b.open(report, false)
			evaluate[struct{}](b, "const all = (selector) => document.querySelectorAll(selector);"+script)
			inLayout, inPDF := b.cutOffOnPaper()
			if len(b.cutOffOnScreen(phoneWidth)) == 0 || len(inLayout) == 0 {
				t.Error("nothing was found in the layout")
			}
			if strings.Contains(damage, "table") && len(inPDF) == 0 {
				t.Error("nothing was found in the PDF")
			}
		})
	}
}

func TestTheDarkThemeReachesThePageAndItsChartsButNotThePaper(t *testing.T) {
	b := newBrowser(t)
	b.resize(desktopWidth)
	b.open(reportOf(t, release(t, 2, "Hotel")), true)
	for media, want := range map[string]string{
		"screen": "rgb(25, 29, 27) rgb(25, 29, 27) #5cc492",
		"print":  "rgb(255, 255, 255) rgb(255, 255, 255) #26734f",
	} {
		dark := []object{{"name": "prefers-color-scheme", "value": "dark"}}
		b.call("Emulation.setEmulatedMedia", object{"media": media, "features": dark}, nil)
		desktop{T: t}.waitFor("the colours of the "+media, func() bool {
			return want == evaluate[string](b, `[
				getComputedStyle(document.querySelector("main")).backgroundColor,
				getComputedStyle(document.querySelector("#trend rect")).fill,
				echarts.getInstanceByDom(document.querySelector("#comparison .chart"))
					.getOption().series[0].itemStyle.color,
			].join(" ")`)
		})
	}
}
