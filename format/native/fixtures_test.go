package native_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"espalier/format/native"
	"espalier/format/sheet"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestADocumentOfFormat1OpensWhole(t *testing.T) {
	doc := treetest.Parse(t, readFile(t, "testdata/format1.espalier"))
	saved := encodeAfresh(t, doc)
	if diff := difference(doc, treetest.Parse(t, saved)); diff != "" || !strings.Contains(saved, "\nespalier: 2\n") {
		t.Errorf("writing it afresh changes it: %s\n%s", diff, saved)
	}
	checkStatuses(t, doc, 0, "T1:passed T4:failed T2:blocked T3:skipped")
	suite := doc.Suites[0]
	settings := tree.Settings{
		Method: tree.PPC, Order: tree.OrderIICBP, Strength: 2, Weights: tree.ByRisk, Seed: 7, Effort: tree.Thorough,
		TimeLimit: 90 * time.Second, MaxTests: 30, MaxDuration: 8 * time.Hour, Coverage: 99.5,
		Cover: "pairwise(*) + threewise(Payment, [Card/Kind], [Ticket/Kind], Zones)",
	}
	card := doc.Root.Children[0].Children[1]
	if suite.Settings != settings || card.Usage.Value != 0.7 || card.Error.Value != 0.2 || card.Cost.Value != 500 {
		t.Errorf("the figures are %+v and %+v", suite.Settings, card)
	}
	index := tree.NewIndex(doc.Root)
	var got [][]string
	for _, test := range recordOf(doc, 0).Tests[:2] {
		got = append(got,
			sheet.NewLayout(index, suite).Cells(test.Test),
			[]string{test.Name, test.Description, fmt.Sprint(test.Pinned, test.Duration, test.Former)},
			[]string{test.Shown.Version.Steps, test.Shown.Version.Expected},
			[]string{test.Result.Tester, test.Result.Date, test.Result.Defect, test.Result.Comment},
		)
	}
	want := [][]string{
		{"1", "Card", "a|b", "Single", "Ann"},
		{"Usual", "The commonest sale", "true 2m0s []"},
		{"1. Choose 1 zones.\n2. Pay with Card 4111.", "A receipt too"},
		{"", "", "", ""},
		{"2", "Coins", "", "", ""},
		{"", "", "false 0s [Kind = Return]"},
		{"1. Choose 2 zones.\n2. Pay with Coins Coins.", "A ticket for 2 zones"},
		{"Bob", "01/02/2027", "BUG-1", "Jams\ntwice"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestADocumentOfFormat2OpensWhole(t *testing.T) {
	file := readFile(t, "testdata/format2.espalier")
	doc := treetest.Parse(t, file)
	if diff := cmp.Diff(file, encodeAfresh(t, doc)); diff != "" {
		t.Errorf("writing it afresh changes it: %s", diff)
	}
	checkStatuses(t, doc, 0, "T1:passed T4:failed T2:blocked T3:skipped T7:outdated")
	if _, err := native.Thaw(doc.Rounds[0]); err != nil {
		t.Error(err)
	}
}

// Users' documents and sheets hold these. If one changes, their runs become outdated or are merged twice.
func TestDigestsAndRunIDsNeverChange(t *testing.T) {
	file := readFile(t, "testdata/format1.espalier")
	withoutSteps := regexp.MustCompile(`steps: .*\n.*\n.*\n`).ReplaceAllString(file, "")
	var got []string
	for _, text := range []string{file, withoutSteps} {
		for _, run := range treetest.Parse(t, text).Rounds[0].Runs {
			got = append(got, fmt.Sprint(run.Test, " ", run.ID, " ", run.Version.Digest))
		}
	}
	want := []string{
		"T1 rxkqkfgbyzj pf9tgh.pedna5.te18qd",
		"T2 rv192e23hnv yryffz.fn0m5f.dt4pa9.x",
		"T3 ref9591ps6m wk1tf1.6tag1e.5w9pbf",
		"T4 rm4cbnbgz0h x0v67t.f5g7d8.9e2c23",
		"T1 rxkqkfgbyzj pf9tgh.prdy8t.te18qd",
		"T2 rv192e23hnv yryffz.d6g049.dt4pa9.x",
		"T3 ref9591ps6m wk1tf1.d6g049.5w9pbf",
		"T4 rm4cbnbgz0h x0v67t.d6g049.9e2c23",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// The keys are taken from the reader's source, so that a new one cannot be forgotten.
func TestTheFixturesAndTheManualHaveEveryKey(t *testing.T) {
	var keys []string
	keyLists := regexp.MustCompile(`(r\.fields\(\w+|(test|run|version)Keys =)[^)}]*`)
	sources, _ := filepath.Glob("*.go")
	for _, source := range sources {
		for _, list := range keyLists.FindAllString(readFile(t, source), -1) {
			for _, key := range regexp.MustCompile(`"(\w+)"`).FindAllStringSubmatch(list, -1) {
				keys = append(keys, key[1])
			}
		}
	}
	if !slices.Contains(keys, "max_duration") || !slices.Contains(keys, "unseen") {
		t.Fatalf("the reader's keys were not found: %q", keys)
	}
	var file string
	fixtures, _ := filepath.Glob("testdata/*.espalier")
	for _, fixture := range fixtures {
		file += readFile(t, fixture)
	}
	manual := readFile(t, "../../docs/format.md")
	for _, key := range keys {
		isDocumented := strings.Contains(manual, key+":") || strings.Contains(manual, "`"+key+"`")
		if !strings.Contains(file, key+":") || !isDocumented {
			t.Errorf("%q is missing from the document or the manual", key)
		}
	}
}
