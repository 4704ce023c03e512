package native_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/format"
	"espalier/format/native"
	"espalier/format/sheet"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// executedFiles has a document whose tests have all passed, in both formats.
func executedFiles(t *testing.T) []string {
	format1 := strings.NewReplacer("espalier: 2", "espalier: 1", "{id:", "{status: passed, id:").Replace(small)
	format1 = strings.Replace(format1, "steps: Use {A} with {B}.\n", "", 1)
	return []string{format1, encodeAfresh(t, treetest.Parse(t, format1))}
}

func openStating(text string, statements ...string) (*tree.Document, error) {
	renames := native.Renames{}
	for _, statement := range statements {
		renames.State(statement)
	}
	file, err := format.Read("f.espalier", []byte(text), format.Options{Renames: renames})
	return file.Document, err
}

func firstTest(doc *tree.Document) string {
	suite := doc.Suites[0]
	return strings.Join(sheet.NewLayout(tree.NewIndex(doc.Root), suite).Cells(suite.Tests[0]), " ")
}

func TestARenameKeepsTheRuns(t *testing.T) {
	for _, c := range []struct {
		edits      []string
		statements []string
		first      string
	}{
		{[]string{"[a1,", "[old,"}, []string{"a1=old"}, "old b1"},
		{[]string{"[a1,", "[x=1,"}, []string{"A/a1=x=1"}, "x=1 b1"},
		{[]string{"[a1,", "[a1, old,"}, []string{"a1=old"}, "old b1"},
		{[]string{"a1", "old"}, []string{"a1=old"}, "old b1"},
		{[]string{"a1", "old", "b1", "new"}, []string{"a1=old", "b1=new"}, "old new"},
		{nil, []string{"a1=a2", "a2=a1"}, "a2 b1"},
		{[]string{"classification: B", "classification: C"}, []string{"B=C"}, "a1 b1"},
		{[]string{"classification: B", "classification: C", "B]", "C]"}, []string{"B=C"}, "a1 b1"},
		{[]string{"classification: B", "classification: C", "[b1,", "[c1,"}, []string{"B=C", "B/b1=c1"}, "a1 c1"},
	} {
		for _, file := range executedFiles(t) {
			doc, err := openStating(strings.NewReplacer(c.edits...).Replace(file), c.statements...)
			if err != nil {
				t.Fatalf("%q: %v", c.statements, err)
			}
			checkStatuses(t, doc, 0, "T1:passed T2:passed T3:passed T4:passed")
			was := treetest.Parse(t, file).Rounds[0].Runs[0].Version
			now := doc.Rounds[0].Runs[0].Version
			hasSameKeys := now.Digest == was.Digest && slices.Equal(now.Classifications, was.Classifications)
			if firstTest(doc) != c.first || !hasSameKeys {
				t.Errorf("%q gives:\n%s", c.statements, encode(t, doc))
			}
			again, err := openStating(encode(t, doc), c.statements...)
			if err != nil {
				t.Fatalf("%q a second time: %v", c.statements, err)
			}
			if diff := cmp.Diff(encode(t, doc), encode(t, again)); diff != "" {
				t.Errorf("%q a second time: %s", c.statements, diff)
			}
		}
	}
}

func TestReplacingANameWithoutSayingSoOutdatesItsRuns(t *testing.T) {
	doc := treetest.Parse(t, strings.ReplaceAll(executedFiles(t)[1], "a1", "old"))
	checkStatuses(t, doc, 0, "T1:outdated T2:passed T3:outdated T4:passed")
}

func TestOfTwoJoinedClassesOnlyTheRemainingOneKeepsItsRuns(t *testing.T) {
	doc, err := openStating(strings.Replace(executedFiles(t)[1], "[a1, a2]", "[a2]", 1), "a1=a2")
	if err != nil {
		t.Fatal(err)
	}
	checkStatuses(t, doc, 0, "T1:outdated T2:passed T3:outdated T4:passed")
}

func TestAnUnclearRenameIsRefused(t *testing.T) {
	for _, c := range []struct {
		edits      []string
		statements []string
		want       string
	}{
		{nil, []string{"a1=zz"}, `"a1=zz" does not match`},
		{nil, []string{"a1"}, `"a1" does not match`},
		{nil, []string{"zz=a1"}, `"zz=a1" does not match`},
		{nil, []string{"a1=a2"}, `"a1=a2" does not match`},
		{[]string{"[a1,", "[old,"}, []string{"a7=old"}, `"a7=old" does not match`},
		{[]string{"[a1,", "[old,"}, []string{"B/a1=old"}, `"B/a1=old" does not match`},
		{[]string{"a1", "x", "b1", "x"}, []string{"a1=x"}, `"a1=x" is ambiguous, as it fits A = x and B = x`},
		{[]string{"[a1,", "[x, z,"}, []string{"a1=x", "a1=z"}, `"a1=z" gives a second new name`},
	} {
		_, err := openStating(strings.NewReplacer(c.edits...).Replace(executedFiles(t)[1]), c.statements...)
		if err == nil || !strings.HasPrefix(err.Error(), "f.espalier: "+c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestMissingNamesCanBeAnswered(t *testing.T) {
	for _, file := range executedFiles(t) {
		edits := strings.NewReplacer("[a1,", "[old,", "classification: B", "classification: C")
		data := []byte(edits.Replace(file))
		_, err := format.Read("f.espalier", data, format.Options{})
		stale, isStale := errors.AsType[*native.MissingError](err)
		if !isStale || len(stale.Missing) != 2 {
			t.Fatalf("got %v", err)
		}
		column, class := stale.Missing[0], stale.Missing[1]
		renames := native.Renames{column.Name: "", class.Name: class.Candidates[0]}
		read, err := format.Read("f.espalier", data, format.Options{Renames: renames})
		if err != nil {
			t.Fatal(err)
		}
		doc := read.Document
		checkStatuses(t, doc, 0, "T1:passed T2:passed T3:passed T4:passed")
		former := recordOf(doc, 0).Tests[0].Former
		isKept := slices.Equal(former, []tree.FormerClass{{Classification: "B", Class: "b1"}})
		if firstTest(doc) != "old" || !isKept || !slices.Equal(doc.FormerColumns, []string{"B"}) {
			t.Errorf("T1 also ran with %v in:\n%s", former, encode(t, doc))
		}
	}
}

func TestAClassificationKeepsItsRunsWhenItsPathGetsShorter(t *testing.T) {
	const other = "  - composition: Q\n    tree:\n      - classification: Kind\n        classes: [q]\n"
	saved := encodeAfresh(t, treetest.Parse(t, "espalier: 2\ntree:\n"+other+
		"  - {composition: P, tree: [{classification: Kind, classes: [p]}]}\n"+
		"suites: [{name: S, columns: [P/Kind], tests: [{choices: p, status: passed}]}]"))
	doc := treetest.Parse(t, strings.Replace(saved, other, "", 1))
	test := recordOf(doc, 0).Tests[0]
	if len(doc.Root.Children) != 1 || len(test.Classes) != 1 || len(test.Former) > 0 {
		t.Errorf("the run does not count for p in:\n%s", encodeAfresh(t, doc))
	}
}
