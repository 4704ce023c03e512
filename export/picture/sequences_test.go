package picture_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"espalier/export/picture"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func TestPagesHaveEachStateOnceWithItsChangesInFull(t *testing.T) {
	const states = 150
	doc := treetest.Parse(t, `espalier: 2
tree:
  - {classification: Lamp, classes: [dark, lit]}
  - {classification: Door, classes: [shut, open]}
suites:
  - name: Blinking
    tests:
      - lit | open
      - name: Blink
        states:
`+strings.Repeat("          - dark | shut\n          - {choices: lit | shut, time: 2s}\n", states/2))
	subject := picture.Subject{Index: tree.NewIndex(doc.Root), Tests: doc.Suites[0].Tests}
	pages, err := picture.Pages(subject, picture.A4, "")
	if err != nil {
		t.Fatal(err)
	}
	var sheet sheetOfPaper
	for _, page := range pages {
		page.LayOut(picture.NewMeasure()).Paint(&sheet)
	}
	want := []string{"T1", "T2 Blink"}
	for at := 1; at < states; at += 2 {
		want = append(want, fmt.Sprint("T2.", at), fmt.Sprint("T2.", at+1, " · 2s"))
	}
	isOther := func(text string) bool { return !strings.HasPrefix(text, "T1") && !strings.HasPrefix(text, "T2") }
	if got := slices.DeleteFunc(sheet.texts, isOther); len(pages) < 2 || !slices.Equal(got, want) {
		t.Errorf("%d pages have the lines %q", len(pages), got)
	}
	if changes := 2 + 2 + states - 1; sheet.marks != changes {
		t.Errorf("%d marks are drawn in full, want %d", sheet.marks, changes)
	}
}
