package native_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"espalier/format/sheet"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestADocumentOfFormat1OpensWhole(t *testing.T) {
	file := readFile(t, "testdata/format1.espalier")
	doc := treetest.Parse(t, file)
	doc.Source = nil
	if diff := cmp.Diff(file, encode(t, doc)); diff != "" {
		t.Errorf("writing it afresh changes it: %s", diff)
	}
	suite := doc.Suites[0]
	settings := tree.Settings{
		Method: tree.PPC, Order: tree.OrderIICBP, Strength: 2, Weights: tree.ByRisk, Seed: 7, Effort: tree.Thorough,
		TimeLimit: 90 * time.Second, MaxTests: 30, MaxDuration: 8 * time.Hour, Coverage: 99.5,
	}
	card := doc.Root.Children[0].Children[1]
	if suite.Settings != settings || card.Usage.Value != 0.7 || card.Error.Value != 0.2 || card.Cost.Value != 500 {
		t.Errorf("the figures are %+v and %+v", suite.Settings, card)
	}
	shown, err := sheet.NewTable(doc, tree.NewIndex(doc.Root), suite)
	if err != nil {
		t.Fatal(err)
	}
	want := [][]string{
		{
			"T1", "1", "Card", "a|b", "Single", "Ann", "Usual", "The commonest sale",
			"1. Choose 1 zones.\n2. Pay with Card 4111.", "A receipt too", "PAY-1, PAY-2", "2m", "",
			"Passed", "", "", "", "",
		},
		{
			"T4", "2", "Coins", "", "", "", "", "",
			"1. Choose 2 zones.\n2. Pay with Coins Coins.", "A ticket for 2 zones", "", "", "Kind = Return",
			"Failed", "Bob", "01/02/2027", "BUG-1", "Jams\ntwice",
		},
	}
	if diff := cmp.Diff(want, [][]string{shown.Cells(suite.Tests[0]), shown.Cells(suite.Tests[1])}); diff != "" {
		t.Error(diff)
	}
}

// The keys are taken from the reader's source, so that a new one cannot be forgotten.
func TestFormat1AndTheManualHaveEveryKey(t *testing.T) {
	var keys []string
	keyLists := regexp.MustCompile(`(r\.fields\(\w+|testKeys =)[^)}]*`)
	for _, source := range []string{"read.go", "read_tree.go", "read_suites.go", "read_tests.go"} {
		for _, list := range keyLists.FindAllString(readFile(t, source), -1) {
			for _, key := range regexp.MustCompile(`"(\w+)"`).FindAllStringSubmatch(list, -1) {
				keys = append(keys, key[1])
			}
		}
	}
	if !slices.Contains(keys, "max_duration") || !slices.Contains(keys, "defect") {
		t.Fatalf("the reader's keys were not found: %q", keys)
	}
	file := readFile(t, "testdata/format1.espalier")
	manual := readFile(t, "../../docs/format.md")
	for _, key := range keys {
		isDocumented := strings.Contains(manual, key+":") || strings.Contains(manual, "`"+key+"`")
		if !strings.Contains(file, key+":") || !isDocumented {
			t.Errorf("%q is missing from the document or the manual", key)
		}
	}
}
