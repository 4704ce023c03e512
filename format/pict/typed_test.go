package pict_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/export/pict"
	"espalier/format/native"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// listed writes a flat tree as "Name=first/second".
func listed(doc *tree.Document) string {
	var parameters []string
	for _, parameter := range doc.Root.Children {
		var names []string
		for _, class := range parameter.Children {
			names = append(names, class.Name)
		}
		parameters = append(parameters, parameter.Name+"="+strings.Join(names, "/"))
	}
	return strings.Join(parameters, " ¦ ")
}

var typedModels = []struct {
	text, want string
	notes      []string
}{
	{"颜色：红，绿，蓝\n大小：大，小", "颜色=红/绿/蓝 ¦ 大小=大/小", []string{`1:5: "，" separates`}},
	{"席: 窓側、通路側\n食事: 和食、洋食 (3)", "席=窓側/通路側 ¦ 食事=和食/洋食", []string{`1:6: "、" separates`}},
	{"时间：9:00，10:30\n比例：a:b，c", "时间=9:00/10:30 ¦ 比例=a:b/c", []string{`1:8: "，" separates`}},
	{"A：x, y\nB: p, q", "A=x/y ¦ B=p/q", nil},
	{"返事: はい、そうです, いいえ\n比：縦: 1, 2", "返事=はい、そうです/いいえ ¦ 比：縦=1/2", []string{`1:5: "はい、そうです" is one`}},
	{"比：縦:1,2\nB:x,y", "比：縦=1/2 ¦ B=x/y", nil},
	{"A: 好，坏 (1)\nB: x, y", "A=好，坏 ¦ B=x/y", []string{`1:4: "A" has only one value`}},

	{"Tray: top, side   # rear, later\nInk: on, off # now", "Tray=top/side ¦ Ink=on/off", []string{"1:19: the rest"}},
	{"Tray: top, side\t#later\nInk: on, off // soon", "Tray=top/side ¦ Ink=on/off", []string{"1:17: the rest"}},
	{"Code: C#, F#\nInk: #fff,   #000, red #f00, blue #00f", "Code=C#/F# ¦ Ink=#fff/#000/red #f00/blue #00f", nil},
	{"Key: *, #, 0\nOrder #: Bug #1, Part # 2, No #", "Key=*/#/0 ¦ Order #=Bug #1/Part # 2/No #", nil},
	{"A: x, y\u00a0\u00a0#\u00a0later, perhaps", "A=x/y", []string{"1:10: the rest"}},
	{`A: ~"a # b", c # d (1), http://x`, `A="a # b"/c # d/http://x`, nil},
	{"A: x, y #later", "A=x/y #later", []string{"1:9: this is read as a part of a value"}},

	{"N: 1, 2,\n  3,\n# even\n  4\nB: x, y", "N=1/2/3/4 ¦ B=x/y", []string{"2:3: this line continues"}},
	{"At: 9:00,  # early\n  12:00, 18:00  # see: plan", "At=9:00/12:00/18:00", []string{"1:12: the rest", "2:3: this"}},
	{"A: x,\ny, z\nB: p\n  , q\nC: 1", "A=x/y/z ¦ B=p/q ¦ C=1", []string{"2:1: this line", "4:3: this line"}},
	{"A：甲，\n　乙，丙", "A=甲/乙/丙", []string{`1:4: "，"`, "2:2: this line continues"}},
	{"P1:1,\nP2:10,20", "P1=1/(empty) ¦ P2=10/20", []string{`1:6: "P1" has an empty value`}},
	{"A: x, y\nB: 1, 2\nC,p,q", "A=x/y ¦ B=1/2 ¦ C=p/q", []string{"3:1: this line has no colon"}},

	{"N: 0..9\nM: 1-3\nK: 1-3, 4-6", "N=0..9 ¦ M=1-3 ¦ K=1-3/4-6", []string{`1:4: "0..9" is one`, `2:4: "1-3" is one`}},
	{"N: {1, 2}", "N={1/2}", []string{`1:4: "{1" is a class of its own`}},
}

func TestModelsAsPeopleTypeThem(t *testing.T) {
	for _, model := range typedModels {
		file := treetest.Import(t, "m.txt", model.text)
		if got := listed(file.Document); got != model.want {
			t.Errorf("%s\ngives %s", model.text, got)
		}
		treetest.CheckNotes(t, file, model.notes...)
	}
}

func TestWhatHasTwoReadingsIsRefused(t *testing.T) {
	treetest.CheckRefusals(t, "m.pict", map[string]string{
		"A: x, y\nB: 好，坏":             `2:5: this "，" may separate values`,
		"A：北京、上海，广州":                  `1:5: this list has both "、" and "，"`,
		"A：1,000，2,000":               `1:8: this list has both "，" and ","`,
		"A: x, y # later, perhaps":    "1:9: this may start a comment",
		"A: name, # of items":         "1:10: this may start a comment",
		"A: x, y\n  z, w":             `2:3: this line may have more values of "A"`,
		"N: 1, 2\n3, 4":               `2:1: this line may have more values of "N"`,
		"A: x,\n" + manyLines("  x,"): "20001:3: a model may have at most 20000 lines",
	})
}

func manyLines(line string) string { return strings.Repeat(line+"\n", tree.MaxNodes+1) }

func TestFullWidthConstraintsAndSubModelsEqualPlainOnes(t *testing.T) {
	const start = "甲: a, b；c\n乙（新）: 1, 2\n丙: x, #y\n"
	plain := treetest.Parse(t, start+`{甲, 丙} @ 2
[丙] = "#y" OR [乙（新）] < 2;
IF ([甲] IN {"a","b；c"}) THEN [丙] <> "x";`)
	typed := treetest.Parse(t, start+`｛甲，丙｝ ＠ 2 # the pair
［丙］ ＝ “#y” OR [乙（新）] ＜ 2； // first; or "second"
IF （[甲] IN ｛"a"、"b；c"｝） THEN [丙] <> "x"； # last`)
	if diff := cmp.Diff(treetest.Describe(plain), treetest.Describe(typed)); diff != "" {
		t.Error(diff)
	}
	saved, err := native.Encode(typed)
	for _, comment := range []string{"# the pair\n", "# first; or \"second\"\n", "# last\n"} {
		if !strings.Contains(saved, comment) {
			t.Errorf("%q is lost (%v):\n%s", comment, err, saved)
		}
	}
}

func TestNamesThatLookLikeCommentsOrListsSurviveAnExport(t *testing.T) {
	doc := treetest.Parse(t, `espalier: 1
tree:
  - {classification: A, classes: ["x # y", "# z", "p  //q", "はい、そう"]}
  - {classification: B：C, classes: ["好，坏"]}
`)
	var model strings.Builder
	if _, err := pict.Write(&model, doc); err != nil {
		t.Fatal(err)
	}
	if got := listed(treetest.Import(t, "m.pict", model.String()).Document); got != listed(doc) {
		t.Errorf("%s\ngives %s", &model, got)
	}
}

func TestAnAliasThatASiblingHasIsNeverShown(t *testing.T) {
	file := treetest.Import(t, "m.pict", "A: x | y | z, y")
	treetest.CheckNotes(t, file, `1:4: an alias of "x" repeats`)
	x := file.Document.Root.Children[0].Children[0]
	tests := slices.Repeat([]tree.Test{{Classes: []tree.NodeID{x.ID}}}, 3)
	doc := file.Document.WithSuite(tree.Suite{Name: "S", Tests: tests})
	var shown []string
	for _, test := range doc.LastSuite().Tests {
		shown = append(shown, tree.NewIndex(doc.Root).NameIn(test, x))
	}
	if !slices.Equal(shown, []string{"x", "z", "x"}) {
		t.Error(shown)
	}
	treetest.CheckReopens(t, doc)
}
