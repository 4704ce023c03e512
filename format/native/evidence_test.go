package native_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/format/native"
	"espalier/testkit/treetest"
	"espalier/tree"
)

const evidenceFixture = "testdata/format2-evidence.espalier"

func TestEvidenceIsWrittenAsItWasRead(t *testing.T) {
	file := readFile(t, evidenceFixture)
	doc := treetest.Parse(t, file)
	if diff := cmp.Diff(file, encodeAfresh(t, doc)); diff != "" {
		t.Errorf("writing it afresh changes it: %s", diff)
	}
	weights := tree.NewWeights(tree.NewIndex(doc.Root))
	german := doc.Root.At("Locale/de-DE").ID
	dollar := doc.Root.At("Currency/USD").ID
	if got := weights.Log().Together(weights.PlaceInLog(german), weights.PlaceInLog(dollar)); got != 5 {
		t.Errorf("de-DE and USD have %d sessions", got)
	}
	const want = "Usage: log, 380 of 1,000 sessions\nError: history, 2 of 4 runs failed"
	if got := weights.Sources(german); got != want {
		t.Errorf("the sources are %q", got)
	}
}

func TestATreeThatIsEditedByHandKeepsTheCountsThatStillHold(t *testing.T) {
	file := strings.Replace(readFile(t, evidenceFixture), "{class: EUR,", "{class: Euro,", 1)
	doc, notes, err := native.Read(&tree.Node{ID: 1, Kind: tree.Composition}, file, nil)
	if err != nil || len(notes) != 1 || !strings.Contains(notes[0].Message, `counts for "Currency = EUR"`) {
		t.Fatalf("got %v and the notes %v", err, notes)
	}
	saved := encodeAfresh(t, doc)
	if !strings.Contains(saved, "{USD: 600, GBP: 0}\n      with:\n        Locale: 595 0 | 5 0\n") {
		t.Errorf("saved as\n%s", saved)
	}

	renames := native.Renames{{Classification: "Currency", Class: "EUR"}: "Euro"}
	doc, notes, err = native.Read(&tree.Node{ID: 1, Kind: tree.Composition}, file, renames)
	if err != nil || len(notes) > 0 || !strings.Contains(encodeAfresh(t, doc), "{USD: 600, Euro: 390, GBP: 0}") {
		t.Errorf("with the rename, got %v and the notes %v", err, notes)
	}
}

func TestDamagedCountsAreRefused(t *testing.T) {
	for _, c := range []struct{ old, damaged, want string }{
		{"595 20 0 | 5 370 0", "595 20 0 | 5 370", "22:17: expected 2 groups of 3 counts"},
		{"595 20 0", "595 -20 0", `22:17: expected a count, which is a whole number from 0 up, not "-20"`},
		{"595 20 0", "595 20 1", "22:17: a pair here has more sessions than one of its classes"},
		{"Locale: 595", "Language: 595", `19:7: the counts of "Currency" with "Locale" are missing`},
		{"sessions: 1000", "sessions: 0", "17:7: these counts do not fit the 0 sessions"},
		{"  sessions: 1000\n", "", `the key "sessions" is missing`},
		{"Currency\n      classes: {", "Locale\n      classes: {", `19:7: the log has the counts of "Locale" twice`},
		{"runs: 4, failed: 2,", "failed: 2,", `the key "runs" is missing`},
	} {
		file := strings.Replace(readFile(t, evidenceFixture), c.old, c.damaged, 1)
		_, _, err := native.Read(&tree.Node{ID: 1, Kind: tree.Composition}, file, nil)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %s", c.damaged, err, c.want)
		}
	}
}
