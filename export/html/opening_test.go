package html_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/draw/paint"
	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
	"espalier/workflow/results"
)

// fact returns what the opening says under a label.
func (p page) fact(t *testing.T, label string) page {
	t.Helper()
	at := slices.IndexFunc(p.all("dt"), func(term page) bool { return term.words() == label })
	if at < 0 {
		t.Fatalf("the opening lacks %q: %s", label, p.all("header")[0].words())
	}
	return p.all("dd")[at]
}

func (p page) wantFacts(t *testing.T, want map[string]string) {
	t.Helper()
	for label, text := range want {
		if got := p.fact(t, label).words(); got != text {
			t.Errorf("%s: got %q, want %q", label, got, text)
		}
	}
}

// till has one pair in each test, and the pairs weigh 50, 28, 12, 7, 2 and 1 of 100.
func till(t *testing.T, keys string, entered ...tree.Result) *tree.Document {
	return roundtest.WithResults(treetest.Parse(t, `espalier: 2
name: Till
tree:
  - classification: Pay
    classes:
      - {class: Card, usage: 50, requirements: [PAY-1]}
      - {class: Cash, usage: 28, requirements: [PAY-2, TAX]}
      - {class: Gift, usage: 12}
      - {class: Bill, usage: 7}
      - {class: Coin, usage: 2}
      - {class: Gold, usage: 1, requirements: [PAY-6]}
  - {classification: Place, classes: [Shop]}
steps: "Go to the {Place}.\nPay by {Pay}."
expected: [A receipt]
duration: 10m
`+keys+`
suites:
  - {name: S, tests: [Card | Shop, Cash | Shop, Gift | Shop, Bill | Shop, Coin | Shop, Gold | Shop]}`), entered...)
}

var (
	passed = tree.Result{Status: tree.Passed}
	failed = tree.Result{Status: tree.Failed, Defect: "BUG-7", Comment: "No change"}
)

func TestTheReportOpensWithTheVerdictOnlyIfThereAreCriteria(t *testing.T) {
	const criteria = "criteria: {passed_coverage: 60%, failed: 0, requirements: all}"
	says(t, till(t, criteria, passed, failed, passed),
		"Till 2 of 3 criteria are not met Met Passed coverage: 62.0% (wanted: at least 60%) "+
			"Not met Open failures: 1 (wanted: none) T2 "+
			"Not met Requirements met: 1 of 4 (wanted: all) an open failure in PAY-2, TAX; no passed test for PAY-6",
		"PAY-1Met", "PAY-2Open failure", "PAY-6No pass yet")
	says(t, till(t, criteria, slices.Repeat([]tree.Result{passed}, 6)...), "Till The criteria are met",
		"Open failures None.", "No class and no requirement: each is in an executed test.")

	p := parse(t, exported(t, till(t, "", passed, failed, passed)))
	if words := p.all("main")[0].words(); strings.Contains(words, "criteri") {
		t.Errorf("there is a verdict: %.300s", words)
	}
	p.wantFacts(t, map[string]string{
		"1 open failure": "BUG-7 No change T2 · touches PAY-2, TAX",
		"Not yet tested": "3 classes (Pay = Bill; Pay = Coin; Pay = Gold) and 1 requirement (PAY-6): " +
			"planned, but in no executed test.",
		"Best next step": "Fix and retest T2. " +
			"+28.0 points of passed coverage, to 90.0%; closes 1 failure; a first pass for 2 requirements. " +
			"It takes 10 min of testing.",
	})
}

func TestABlockedTestThatHoldsMoreThanTheOpenOnesIsTheBestNextStep(t *testing.T) {
	blocked := tree.Result{Status: tree.Blocked, Comment: "No printer"}
	parse(t, exported(t, till(t, "", passed, passed, passed, blocked))).wantFacts(t, map[string]string{
		"1 blocked test": "No printer T4",
		"Best next step": "Unblock and run T4. +7.0 points of passed coverage, to 97.0%. It takes 10 min of testing.",
		"Other steps": "Run 2 tests: T5, T6. " +
			"+3.0 points of passed coverage, to 93.0%; a first pass for 1 requirement. It takes 20 min of testing.",
		"Coverage": "The executed tests cover 90.0% of the pairs of classes, weighted by usage. " +
			"2 more tests reach 93%; 1 blocked test holds 7.0 points that no other test brings.",
	})
}

func TestASuiteThatIsTooSmallForItsCriteriaNeedsMoreTests(t *testing.T) {
	doc := till(t, "criteria: {passed_coverage: 95%}", passed)
	suite := doc.LastSuite()
	suite.Tests = suite.Tests[:2]
	parse(t, exported(t, doc.WithSuite(suite))).wantFacts(t, map[string]string{
		"Other steps": "Add tests for what the suite leaves out. +22.0 points of planned coverage, to 100%.",
	})
}

func TestNTestsReachAlwaysMeansTheFirstOfTheSuite(t *testing.T) {
	claim := regexp.MustCompile(`\d tests? reach(es)? [\d.]+%`)
	planned := written(t, reportOn(t, till(t, "")), "let echarts;").text()
	if claims := claim.FindAllString(planned, -1); !slices.Contains(claims, "2 tests reach 78.0%") {
		t.Errorf("the planned curve says %q", claims)
	}
	run := written(t, reportOn(t, till(t, "", tree.Result{}, tree.Result{}, passed, passed)), "let echarts;").text()
	isNamed := strings.Contains(run, "2 tests executed: 19.0%") && strings.Contains(run, "2 more tests reach 97.0%")
	if !isNamed || claim.MatchString(run) {
		t.Errorf("the curve of the progress says %q", claim.FindAllString(run, -1))
	}
}

func TestTheHeadlineNamesWhatABudgetLeavesOut(t *testing.T) {
	doc := treetest.Parse(t, `espalier: 2
tree:
  - classification: Nights
    classes: [{class: few, usage: 999}, {class: too many, usage: 1, invalid: true, requirements: [BOOK-9]}]
  - {classification: Room, classes: [Single, Double]}`)
	result, err := workflow.Job{}.Generate(t.Context(), doc, workflow.Request{Settings: tree.Settings{MaxTests: 2}})
	if err != nil {
		t.Fatal(err)
	}
	says(t, result.Document, "2 tests are planned, to cover 99.9% of the pairs of classes, weighted by usage. "+
		"There is no test for 1 class (Nights = too many, bad input) and 1 requirement (BOOK-9).")
}

func TestAPairIsExplainedWithOneOfTheTree(t *testing.T) {
	says(t, till(t, ""), "What is a pair?", "two classes in the same test, such as Pay = Card with Place = Shop.")
}

func TestEveryLinkLeadsSomewhereAndTheContentsAreComplete(t *testing.T) {
	p := parse(t, exported(t, roundtest.Eventful(t)))
	targets := map[string]page{}
	for node := range p.Descendants() {
		if id := (page{node}).attribute("id"); id != "" {
			targets["#"+id] = page{node}
		}
	}
	var links, listed, headings []string
	for _, link := range p.fact(t, "2 open failures").all("a") {
		links = append(links, link.text()+" "+targets[link.attribute("href")].all("h4")[0].text())
	}
	if !slices.Equal(links, []string{"T3 Steps", "T8 Steps"}) {
		t.Errorf("the failures lead to %q", links)
	}
	for _, link := range p.all("nav")[0].all("a") {
		listed = append(listed, targets[link.attribute("href")].all("h2")[0].text())
	}
	for _, heading := range p.all("h2")[1:] {
		headings = append(headings, heading.text())
	}
	if diff := cmp.Diff(headings, listed); diff != "" {
		t.Error(diff)
	}
}

func TestTheTrendHasEachRoundAsItEnded(t *testing.T) {
	doc := till(t, "", failed, failed, passed)
	if strings.Contains(exported(t, doc), "round by round") {
		t.Error("one round has a trend")
	}
	doc, err := results.StartRound(doc, doc.LastSuite().Fingerprint, "", "42")
	if err != nil {
		t.Fatal(err)
	}
	doc = roundtest.WithResults(doc, passed, failed, passed)
	doc.Root.Children[0].Children[2].Usage.Value = 112 // the first round keeps its weights
	p := parse(t, exported(t, doc))
	p.wantFacts(t, map[string]string{
		"Trend": "From “Round 1” to “Round 2, build 42”, passed coverage rose from 12.0% to 81.0%, " +
			"and open failures fell from 2 to 1. The last round has 3 tests still to run.",
	})
	if words := p.all("figure")[0].words(); !strings.Contains(words, "81.0% 12.0% 2 1 Build 42 Round 1") {
		t.Errorf("the chart has %q", words)
	}
}

func TestTheChartsHaveDarkColours(t *testing.T) {
	p := parse(t, exported(t, till(t, "", passed, failed)))
	light, dark := paint.Light, paint.Dark
	for from, to := range map[paint.Color]paint.Color{
		light.Paper: dark.Paper, light.Ink: dark.Ink, light.Accent: dark.Accent, light.Danger: dark.Danger,
		paint.Mix(light.Paper, light.Accent, 0.5): paint.Mix(dark.Paper, dark.Accent, 0.5),
	} {
		rule := fmt.Sprintf("[fill=%q] { fill: %s; }", paint.Hex(from), paint.Hex(to))
		if !strings.Contains(p.all("style")[0].text(), rule) {
			t.Errorf("the style lacks %s", rule)
		}
	}
}

func TestTheComparisonSaysWhatIICBPIsFor(t *testing.T) {
	says(t, till(t, ""), "IICBP ignores weights: it aims to test every class first.", "All classes")
}

func TestAGoalAndItsOutputsAreShown(t *testing.T) {
	says(t, treetest.Parse(t, `espalier: 2
tree:
  - {classification: Gap, classes: [1.0 s, 1.8 s]}
  - {classification: Road, classes: [Dry, Wet]}
  - {classification: Warning, output: true, classes: [{class: Amber, when: Gap < 1.5}, Silent]}
suites: [{name: S, settings: {cover: Gap, where: Road = Dry}, tests: [1.0 s | Dry, 1.8 s | Dry]}]`),
		"to cover every combination of the goal.", "All coverage is of the goal: Gap where Road = Dry",
		"each is in a planned test.", "Warning = AmberGap < 1.5", "Expected result: Warning: Amber")
}

func TestLongNamesThatStartAlikeAreToldApartInTheHeatMap(t *testing.T) {
	const start = "Express delivery to a pick-up point of the customer's choice "
	model := treetest.Parse(t, "Shipping: "+start+"in town, "+start+"abroad, "+start+"on an island\nPay: Card, Cash")
	figures := parse(t, exported(t, suiteOf(model, 6, func(test, _ int) int { return test }))).all("figure")
	heat := figures[slices.IndexFunc(figures, func(figure page) bool { return figure.attribute("id") == "pairs" })]
	for _, picture := range heat.all("svg") {
		for _, end := range []string{"in town", "abroad", "on an island"} {
			if !strings.Contains(picture.words(), end) {
				t.Errorf("no label says %q: %s", end, picture.words())
			}
		}
	}
}
