package html_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	markup "golang.org/x/net/html"

	"espalier/analysis"
	"espalier/export"
	"espalier/export/html"
	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

// suiteOf gives a document the tests that choose these places in each classification.
func suiteOf(doc *tree.Document, tests int, choose func(test, classification int) int) *tree.Document {
	suite := tree.Suite{Name: "S", Tests: make([]tree.Test, tests)}
	for i := range suite.Tests {
		for at, classification := range doc.Root.Children {
			class := classification.Children[choose(i, at)%len(classification.Children)]
			suite.Tests[i].Classes = append(suite.Tests[i].Classes, class.ID)
		}
		slices.Sort(suite.Tests[i].Classes)
	}
	return doc.WithSuite(suite)
}

func subjectOf(doc *tree.Document) export.Subject {
	return export.Subject{Document: doc, Suite: doc.LastSuite().Fingerprint}
}

// square has the four tests of two classifications with two classes.
func square(t *testing.T, statuses ...tree.Status) *tree.Document {
	doc := suiteOf(treetest.Parse(t, "A: a1, a2\nB: b1, b2"), 4, func(test, at int) int { return test >> at })
	return roundtest.WithStatuses(doc, statuses...)
}

func exported(t testing.TB, doc *tree.Document) string {
	path := filepath.Join(t.TempDir(), "report.html")
	if err := (workflow.Job{}).Export(t.Context(), subjectOf(doc), path); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

type page struct{ *markup.Node }

func parse(t *testing.T, text string) page {
	root, err := markup.Parse(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return page{root}
}

func (p page) all(tag string) (found []page) {
	for node := range p.Descendants() {
		if node.Type == markup.ElementNode && node.Data == tag {
			found = append(found, page{node})
		}
	}
	return found
}

func (p page) text() string {
	var text strings.Builder
	for node := range p.Descendants() {
		if node.Type == markup.TextNode {
			text.WriteString(node.Data)
		}
	}
	return text.String()
}

func (p page) attribute(key string) string {
	if at := slices.IndexFunc(p.Attr, func(a markup.Attribute) bool { return a.Key == key }); at >= 0 {
		return p.Attr[at].Val
	}
	return ""
}

func says(t *testing.T, doc *tree.Document, phrases ...string) {
	t.Helper()
	text := strings.Join(strings.Fields(parse(t, exported(t, doc)).all("main")[0].text()), " ")
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is not in: %.700s", phrase, text)
		}
	}
}

func TestTheWordsFollowTheResults(t *testing.T) {
	says(t, square(t),
		"4 tests are planned, to cover every pair of classes.", "No test has been executed yet.",
		"4 tests reach 95%.", "When the pairs are covered")
	says(t, square(t, tree.Passed, tree.Failed, tree.Blocked),
		"2 of 4 tests have been executed, and 1 failed.",
		"cover 50.0% of the pairs of classes; those that passed cover 25.0%.",
		"1 more test reaches 75%; 1 blocked test holds 25.0 points", "1 blocked test T3",
		"2 pairs are in no executed test.",
		"Likely causes", "Which pairs have been tested", "How the methods compare")
	says(t, square(t, tree.Passed, tree.Passed, tree.Passed, tree.Passed),
		"All 4 tests have passed.", "Nothing: every pair is in an executed test.")
	says(t, square(t, tree.Skipped, tree.Skipped, tree.Skipped, tree.Skipped),
		"No test has been executed yet.", "4 tests are skipped")
	first := func(int, int) int { return 0 }
	says(t, suiteOf(treetest.Parse(t, "A: a1, a2\nB: b1, b2\nIF [A] = \"a1\" THEN [B] = \"b2\";"), 1, first),
		"1 test is invalid", "Invalid tests")
	says(t, suiteOf(treetest.Parse(t, "A: a1, a2"), 1, first), "1 test is planned, to cover 50.0% of the classes.")
	says(t, suiteOf(treetest.Parse(t, "A: a1, a2\nB: b"), 0, nil), "No tests are planned yet.")
}

func TestTheSameDocumentGivesTheSameFile(t *testing.T) {
	if first, second := exported(t, square(t, tree.Failed)), exported(t, square(t, tree.Failed)); first != second {
		t.Error("the files differ")
	}
}

func large(t testing.TB, classifications, tests int) *tree.Document {
	var model strings.Builder
	for i := range classifications {
		fmt.Fprintf(&model, "Option %d: none, low, usual, high\n", i)
	}
	scattered := func(test, at int) int { return test * (at + 1) * 2654435761 >> 13 }
	doc := suiteOf(treetest.Parse(t, model.String()), tests, scattered)
	return roundtest.WithStatuses(doc, slices.Repeat([]tree.Status{tree.Passed, tree.Failed}, 60)...)
}

func TestLongListsSayWhereTheyAreCut(t *testing.T) {
	says(t, large(t, 120, 130),
		"Not named here: 55 more tests.", "Not listed: 30 more tests.",
		"Not listed: 10 more failed tests.", "and 108 more",
		"28 of 120 classifications", "Not shown, or only in part:", "Strengths from 3 up are left out")
}

func BenchmarkLargeReport(b *testing.B) {
	doc := large(b, 500, 10_000)
	for b.Loop() {
		b.ReportMetric(float64(len(exported(b, doc)))/1e6, "MB/file")
	}
}

// awkward has each name as a class, and as the tester and the comment of a failed test. The round has them all.
func awkward(t *testing.T, names []string) *analysis.Report {
	letters := strings.Split("abcdefghijklmnopqrstuvwxyz0123456789"[:len(names)], "")
	doc := treetest.Parse(t, "A: "+strings.Join(letters, ", ")+"\nB: b")
	for i, class := range doc.Root.Children[0].Children {
		class.Name, class.Requirements = names[i], names[i:i+1]
	}
	doc = suiteOf(doc, len(names), func(test, _ int) int { return test })
	var failures []tree.Result
	for _, name := range names {
		failures = append(failures, tree.Result{Status: tree.Failed, Tester: name, Comment: name})
	}
	doc = roundtest.WithResults(doc, failures...)
	doc.Rounds[0].Name = strings.Join(names, " ")
	report := reportOn(t, doc)
	report.Pairs = analysis.PairMap{Names: names, OfClasses: true}
	for row := range names {
		report.Pairs.Cells = append(report.Pairs.Cells, slices.Repeat([]analysis.PairCell{{Possible: 1}}, row))
	}
	return report
}

func reportOn(t *testing.T, doc *tree.Document) *analysis.Report {
	report, err := workflow.Job{}.Report(t.Context(), subjectOf(doc))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func written(t *testing.T, report *analysis.Report, echarts string) page {
	var text strings.Builder
	if err := html.WriteWith(&text, report, echarts); err != nil {
		t.Fatal(err)
	}
	return parse(t, text.String())
}

func TestAwkwardNamesStayText(t *testing.T) {
	names := append(slices.Clone(treetest.AwkwardNames), "<b>x</b>", "<!--")
	// This avoids a scan of the system's fonts.
	names = slices.DeleteFunc(names, func(name string) bool { return name == "日本語" })
	p := written(t, awkward(t, names), "let echarts;")
	for _, tag := range []string{"td", "th", "span", "text"} {
		for _, name := range names {
			if !slices.ContainsFunc(p.all(tag), func(element page) bool { return element.text() == name }) {
				t.Errorf("no <%s> holds %q", tag, name)
			}
		}
	}
	var heat struct{ YAxis []struct{ Data []string } }
	scripts := p.all("script")
	if len(scripts) != 4 {
		t.Fatalf("the page has %d scripts", len(scripts))
	}
	err := json.Unmarshal([]byte(scripts[1].text()), &heat)
	if err != nil || !slices.Equal(heat.YAxis[0].Data, names[1:]) {
		t.Errorf("there are %d scripts, and the heat map has %q", len(scripts), heat)
	}
}

func TestThePolicyAllowsOnlyThePagesOwnScriptsAndStyle(t *testing.T) {
	for echarts, scripts := range map[string]int{"": 0, "let echarts;": 2} {
		p := written(t, awkward(t, []string{"x", "y"}), echarts)
		policy := p.all("meta")[1].attribute("content")
		isData := func(element page) bool { return element.attribute("type") != "" }
		inline := slices.DeleteFunc(append(p.all("script"), p.all("style")...), isData)
		isStrict := strings.HasPrefix(policy, "default-src 'none';") && !strings.Contains(policy, "unsafe")
		if !isStrict || len(inline) != scripts+1 || strings.Count(policy, "sha256-") != len(inline) {
			t.Errorf("%d inline texts have the policy %s", len(inline), policy)
		}
		for _, element := range inline {
			sum := sha256.Sum256([]byte(element.text()))
			if !strings.Contains(policy, base64.StdEncoding.EncodeToString(sum[:])) {
				t.Errorf("the policy would block %.40s", element.text())
			}
		}
		if figures := p.all("figure"); len(figures) != 2 || len(figures[0].all("path")) == 0 {
			t.Errorf("%d figures are drawn", len(figures))
		}
	}
}
