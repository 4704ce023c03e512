package workflow_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/engine/space"
	"espalier/format"
	"espalier/format/native"
	"espalier/format/table"
	"espalier/testkit/roundtest"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

func writeLog(dir, text string) string {
	path := filepath.Join(dir, "log.csv")
	check(os.WriteFile(path, []byte(text), 0o600))
	return path
}

// weighed returns a document with the usages of a log, whose column n counts the sessions.
func weighed(doc *tree.Document, path string) edit.State {
	log := must(format.OpenLog(path, ""))
	weighing := must(workflow.Job{}.WeighByLog(context.Background(), doc, path, log, table.LogOptions{Count: "n"}))
	return must(weighing.Edit.Apply(edit.NewState(doc)))
}

// usages has the usage of each combination, by the sorted names of its classes.
func usages(doc *tree.Document, strength int) map[string]float64 {
	s := must(space.Compile(context.Background(), doc, space.DefaultMemory))
	targets := must(s.UngroupedTargets(context.Background(), strength, tree.ByUsage))
	found := map[string]float64{}
	for number := range targets.Wanted.Range(0, targets.Size()) {
		var names []string
		for _, leaf := range targets.Tuple(number) {
			names = append(names, s.Index().Node(s.Class(leaf)).Name)
		}
		slices.Sort(names)
		found[strings.Join(names, " ")] = float64(targets.Weight(number)) * targets.Unit
	}
	return found
}

func checkUsages(t *testing.T, doc *tree.Document, want map[string]float64) {
	t.Helper()
	for names, usage := range want {
		got, isTarget := usages(doc, len(strings.Fields(names)))[names]
		if !isTarget || math.Abs(got-usage) > 1e-9 {
			t.Errorf("%s weighs %v, want %v", names, got, usage)
		}
	}
}

// session is a row of a log, without the classes that its empty cells hide.
type session struct {
	classes treetest.Choices
	count   int
}

// drawLog draws a few rows with very different counts, so that all classifications go together. Some break rules.
func drawLog(t *rapid.T, m *treetest.Model) (text string, sessions []session) {
	index := tree.NewIndex(m.Doc.Root)
	rows := [][]string{{"user", "n"}}
	for _, classification := range index.Classifications() {
		rows[0] = append(rows[0], index.Path(classification.ID))
	}
	all := m.AllTests()
	for i := range rapid.IntRange(1, 12).Draw(t, "rows") {
		test := all[rapid.IntRange(0, len(all)-1).Draw(t, "test")]
		s := session{treetest.Choices{}, rapid.IntRange(1, 5000).Draw(t, "count")}
		row := []string{"secret", fmt.Sprint(s.count)}
		for _, classification := range index.Classifications() {
			class := test[classification]
			if class == nil || i > 0 && class.IsLeaf() && rapid.IntRange(0, 9).Draw(t, "gap") == 9 {
				row = append(row, "")
				continue
			}
			s.classes[classification] = class
			row = append(row, class.Name)
		}
		rows = append(rows, row)
		sessions = append(sessions, s)
	}
	var out strings.Builder
	check(csv.NewWriter(&out).WriteAll(rows))
	return out.String(), sessions
}

func sessionsWith(tuple []*tree.Node, index *tree.Index, sessions []session) (count int) {
	for _, s := range sessions {
		lacks := func(leaf *tree.Node) bool { return s.classes[index.Parent(leaf.ID)] != leaf }
		if !slices.ContainsFunc(tuple, lacks) {
			count += s.count
		}
	}
	return count
}

// isInLog reports whether the log shows a class of each classification that applies to one of its rows.
func isInLog(index *tree.Index, sessions []session) bool {
	return !slices.ContainsFunc(index.Classifications(), func(classification *tree.Node) bool {
		above := index.ClassAbove(classification.ID)
		isShown := func(s session) bool { return s.classes[classification] != nil }
		return above != nil && sessionsWith([]*tree.Node{above}, index, sessions) > 0 &&
			!slices.ContainsFunc(sessions, isShown)
	})
}

func TestPairCoverageIsThatOfADirectCountOnTheLog(t *testing.T) {
	dir := t.TempDir()
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawCase(t)
		c.Doc.Groups = nil
		c.Strength = min(c.Strength, 2)
		open := c.Model.Targets(c.Strength)
		index := tree.NewIndex(c.Doc.Root)
		text, sessions := drawLog(t, c.Model)
		total := 0
		for _, tuple := range open {
			total += sessionsWith(tuple, index, sessions)
		}
		if total == 0 || !isInLog(index, sessions) {
			t.Skip("there is nothing to count")
		}
		doc := weighed(c.Doc, writeLog(dir, text)).Doc
		result, tests := generate(t, doc, tree.Settings{Strength: c.Strength, Weights: tree.ByUsage})
		covered := 0
		for i, test := range tests {
			fresh, _ := c.Fresh(c.Choices(test), open)
			cover(open, fresh)
			for _, tuple := range fresh {
				covered += sessionsWith(tuple, index, sessions)
			}
			got, want := result.Coverage.WeightCoverage(i+1), float64(covered)/float64(total)
			if math.Abs(got-want) > 1e-9 {
				t.Fatalf("%d tests cover %v, and the log says %v:\n%s", i+1, got, want, text)
			}
		}
		if len(open) > 0 {
			t.Fatalf("%d combinations are not covered", len(open))
		}
		saved := must(native.Encode(doc))
		diff := cmp.Diff(usages(doc, 3), usages(treetest.Parse(t, saved), 3))
		if diff != "" || strings.Contains(saved, "secret") {
			t.Fatalf("saving changes the usages, or keeps a user: %s\n%s", diff, saved)
		}
	})
}

const booking = `espalier: 2
tree:
  - {classification: Locale, classes: [en, de]}
  - {classification: Currency, classes: [USD, EUR]}
  - classification: Payment
    classes:
      - {class: Card, tree: [{classification: Brand, classes: [{class: Visa, usage: 0.75}, Amex]}]}
      - Cash
  - {classification: Gift, classes: [{class: gift, usage: 0.1}, plain]}
`

// In this log Payment depends on Currency, and on Locale only through that.
const bookingLog = `Locale,Currency,Payment,n
en,USD,Card,400
en,USD,Cash,100
en,EUR,Card,25
en,EUR,Cash,75
de,EUR,Card,100
de,EUR,Cash,300
`

func TestWhatTheLogDoesNotCountIsEstimated(t *testing.T) {
	doc := weighed(treetest.Parse(t, booking), writeLog(t.TempDir(), bookingLog)).Doc
	checkUsages(t, doc, map[string]float64{
		"de": 0.4, "EUR de": 0.4, "USD de": 0,
		"de gift": 0.4 * 0.1, "USD Visa": 0.4 * 0.75, "Visa gift": 0.525 * 0.75 * 0.1,
		"Cash EUR en": 0.075, "Cash USD en": 0.1, "Cash USD de": 0, "EUR Visa de gift": 0.1 * 0.75 * 0.1,
	})

	// A refinement implies its class, also where that has no column.
	const brands = "Locale,Brand,n\nen,Amex,3\nde,Visa,1\nde,,6\n"
	doc = weighed(treetest.Parse(t, booking), writeLog(t.TempDir(), brands)).Doc
	checkUsages(t, doc, map[string]float64{"Amex en": 0.3, "Visa en": 0, "Cash de": 0.5 * 0.7})
}

func TestCountsFollowTheEditsOfTheTree(t *testing.T) {
	start := weighed(treetest.Parse(t, booking), writeLog(t.TempDir(), bookingLog))
	at := func(path string) *tree.Node { return start.Doc.Root.At(path) }
	ids := func(path string) []tree.NodeID { return []tree.NodeID{at(path).ID} }
	for name, c := range map[string]struct {
		edit    edit.Edit
		want    map[string]float64
		warning string
	}{
		"rename": {edit.Rename(at("Locale/de").ID, "at"), map[string]float64{"EUR at": 0.4}, ""},
		"sort": {
			edit.Move(ids("Locale"), edit.After(start.Index, at("Gift").ID)),
			map[string]float64{"EUR en": 0.1}, "",
		},
		"delete": {edit.Delete(ids("Currency/USD")), map[string]float64{"EUR en": 0.1, "EUR de": 0.4}, ""},
		"add": {
			edit.Insert("", edit.Inside(at("Currency")), &tree.Node{Kind: tree.Class, Name: "GBP"}),
			map[string]float64{"EUR de": 0.4, "GBP de": 0.4 / 3}, `but for "GBP" (33.3%)`,
		},
		"type": {
			edit.SetWeights(edit.WeightCell{Class: at("Currency/USD").ID, Figure: tree.Usage, Text: "1500"}),
			map[string]float64{"EUR de": 0.4, "USD de": 0.75 * 0.4}, `but for "USD" (75.0%)`,
		},
		"move a class": {
			edit.Move(ids("Payment/Cash"), edit.Inside(at("Currency"))),
			map[string]float64{"Cash de": 475.0 / 1475 * 0.4}, `but for "Cash"`,
		},
		"refine": {
			edit.Move(ids("Currency"), edit.Inside(at("Payment/Card"))),
			map[string]float64{"EUR de": 0.4}, `"Currency" was counted in the log before it refined "Card"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			edited := must(c.edit.Apply(start)).Doc
			for _, doc := range []*tree.Document{edited, treetest.Reopened(t, edited)} {
				checkUsages(t, doc, c.want)
				warnings := doc.Warnings()
				if (len(warnings) > 0) != (c.warning != "") ||
					!strings.Contains(fmt.Sprint(warnings), strings.Trim(c.warning, `"`)) {
					t.Errorf("the warnings are %v", warnings)
				}
			}
		})
	}
}

func TestANewLogLeavesNothingOfTheOldOne(t *testing.T) {
	doc := weighed(treetest.Parse(t, booking), writeLog(t.TempDir(), bookingLog)).Doc
	doc = weighed(doc, writeLog(t.TempDir(), "Locale,n\nen,9\nde,1\n")).Doc
	checkUsages(t, doc, map[string]float64{"USD de": 0.1 * 0.5, "en gift": 0.9 * 0.1})
	if usage := doc.Root.At("Currency/USD").Usage; usage.Set {
		t.Errorf("USD still has the usage %v", usage)
	}
}

func TestEachUseOfAPartIsCountedByItself(t *testing.T) {
	doc := treetest.Parse(t, `espalier: 2
parts:
  - {part: Wheel, tree: [{classification: Sensor, classes: [{class: ok, usage: 0.9}, broken]}]}
tree:
  - {composition: Left, use: Wheel}
  - {composition: Right, use: Wheel}
  - {composition: Spare, use: Wheel}
`)
	s := weighed(doc, writeLog(t.TempDir(), "Left/Sensor,Right/Sensor,n\nok,ok,7\nok,broken,3\n"))
	s = must(edit.Rename(s.Doc.Root.At("Spare/Sensor/ok").ID, "fine").Apply(s))
	doc = treetest.Reopened(t, s.Doc)
	weights := tree.NewWeights(tree.NewIndex(doc.Root))
	var got []string
	for _, use := range doc.Root.Children {
		got = append(got, weights.Sources(use.At("Sensor/fine").ID))
	}
	want := []string{"Usage: log, 10 of 10 sessions", "Usage: log, 7 of 10 sessions", "Usage: typed"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestErrorsComeFromTheRunsOfAllRounds(t *testing.T) {
	doc := treetest.Parse(t, `espalier: 2
tree:
  - {classification: Size, classes: [small, large, {class: huge, invalid: true}, {class: new, error: 0.9}]}
  - {classification: Color, classes: [red, {class: blue, error: 0.9}, green]}
suites:
  - {name: All, tests: [small | red, large | blue, huge | red, small | green]}
`)
	if _, err := workflow.WeighByFailures(doc); err == nil {
		t.Error("there are errors without any run")
	}
	doc = roundtest.WithStatuses(doc, tree.Passed, tree.Failed, tree.Failed, tree.Blocked)
	doc = roundtest.WithStatuses(doc, tree.Passed, tree.Passed) // retests
	first := doc.Rounds[0]
	doc = doc.WithRound(tree.Round{
		RoundID: tree.RoundID{Suite: first.Suite, Number: 2},
		Runs:    first.RunsOf(1),
	})
	s := must(edit.RenameSameClass(doc.Root.At("Color/red").ID, "pink").Apply(edit.NewState(doc)))
	s = must(must(workflow.WeighByFailures(s.Doc)).Edit.Apply(s))

	// Half of the four runs failed, so each class gets four more runs with two failures.
	want := []string{
		"small 0.333 history, 0 of 2 runs failed", "large 0.6 history, 1 of 1 run failed",
		"huge 0.6 history, 1 of 1 run failed", "new 0.9 typed",
		"pink 0.333 history, 0 of 2 runs failed", "blue 0.6 history, 1 of 1 run failed",
		"green  default, the mean of the others",
	}
	weights := tree.NewWeights(s.Index)
	var got []string
	for _, classification := range s.Index.Classifications() {
		for _, class := range classification.Children {
			got = append(got, fmt.Sprintf("%s %s %s", class.Name, class.Error, weights.Source(class.ID, tree.Error)))
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	s = must(edit.Delete([]tree.NodeID{s.Doc.Root.At("Size/huge").ID}).Apply(s))
	rates := must(workflow.WeighByFailures(s.Doc)).Rates
	if rates.Runs != 3 || rates.Failed != 1 || rates.Unusable != 1 {
		t.Errorf("the run of a deleted bad input counts for what it masked: %+v", rates)
	}
}

// BenchmarkWeighByLog reads 1,000,000 rows of 20 columns. MB-from-system is the most that the process has held.
func BenchmarkWeighByLog(b *testing.B) {
	const rows, columns, classes = 1_000_000, 20, 5
	var model, header []string
	for c := range columns {
		header = append(header, fmt.Sprint("Column", c))
		model = append(model, header[c]+": class0, class1, class2, class3, class4")
	}
	for c := range columns / 2 {
		model = append(model, fmt.Sprintf(`IF [Column%d] = "class0" THEN [Column%d] <> "class1";`, c, c+1))
	}
	path := filepath.Join(b.TempDir(), "log.csv")
	file := must(os.Create(path))
	out := csv.NewWriter(file)
	check(out.Write(header))
	random := rand.New(rand.NewPCG(1, 1))
	row := make([]string, columns)
	for range rows {
		for c := range row {
			row[c] = "class" + strconv.Itoa(random.IntN(classes))
		}
		check(out.Write(row))
	}
	out.Flush()
	check(file.Close())
	doc := treetest.Parse(b, strings.Join(model, "\n"))
	for b.Loop() {
		log := must(format.OpenLog(path, ""))
		weighing := must(workflow.Job{}.WeighByLog(context.Background(), doc, path, log, table.LogOptions{}))
		must(native.Encode(must(weighing.Edit.Apply(edit.NewState(doc))).Doc))
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-system")
}
