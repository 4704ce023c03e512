package native_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/testkit/treetest"
)

func TestTheDocumentedExampleOpensAndSavesWhole(t *testing.T) {
	page, err := os.ReadFile("../../docs/format.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```yaml")
	example, _, _ = strings.Cut(example, "```")
	doc := treetest.Parse(t, example)
	if problems := doc.Warnings(); len(problems) > 0 || len(doc.Suites[0].Tests) != 2 {
		t.Fatalf("got %v in:\n%s", problems, treetest.Describe(doc))
	}
	doc.Source = nil
	if diff := cmp.Diff(treetest.Describe(doc), treetest.Describe(treetest.Parse(t, encode(t, doc)))); diff != "" {
		t.Error(diff)
	}
}
