package draft_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/format"
	"espalier/format/draft"
	"espalier/testkit/treetest"
	"espalier/tree"
)

const trip = "[Seat: aisle window] [Meal: fish rice]"

func checkShape(t treetest.Fataler, name, text string, kind format.Kind, want string) format.File {
	t.Helper()
	file := treetest.Import(t, name, text)
	if got := treetest.Shape(file.Document.Root.Children); got != want || file.Kind != kind {
		t.Fatalf("%s\ngot the %s %s\nwant the %s %s", text, file.Kind, got, kind, want)
	}
	return file
}

var outlines = map[string]string{ // with their titles
	"Seat\n\taisle\n\twindow\nMeal\n\tfish\n\trice":                                                   "m",
	"Seat\t\r\n\taisle\r\n\twindow\r\n\r\nMeal\t\r\n\tfish\r\n\trice\r\n":                             "m",
	"Trip\n\nSeat:\n  aisle\n  window\nMeal:\n  fish\n  rice":                                         "Trip",
	"Trip\n  Seat: aisle, window\n  Meal: fish, rice":                                                 "Trip",
	"- Seat: aisle, window\n- **Meal:** `fish`, rice":                                                 "m",
	"# Trip\n\n## Seat\nWhere we sit.\n\n- aisle\n- window\n\n---\n## Meal ##\n* fish\n* rice":        "Trip",
	"# Trip\n## 1. Seat\n### aisle\n### window\n## 2. Meal\n### fish\n### rice":                       "Trip",
	"Trip\n====\nSeat\n----\n- [ ] aisle\n- [x] window\n\nMeal\n----\n1. fish\n1. rice":               "Trip",
	"1. Seat\n- aisle\n- window\n2. Meal\na) fish\nb) rice":                                           "m",
	"+ Trip\n++[#red] Seat\n+++_ aisle\n+++_ window\n-- Meal\n--- fish\n--- rice":                     "Trip",
	"1 Seat\n1.1 aisle\n1.2 window\n2 Meal\n2.1 fish\n2.2 rice":                                       "m",
	"•\tSeat\no\taisle\no\twindow\n•\tMeal\no\tfish\no\trice":                                         "m",
	"Seat\n\u3000aisle\n\u3000window\nMeal\n・fish\n・rice":                                             "m",
	"@startmindmap\n* Trip\n** Seat\n*** aisle\n*** window\n** Meal\n*** fish\n*** rice\n@endmindmap": "Trip",
}

func TestOutlinesAsPeopleTypeThem(t *testing.T) {
	for text, title := range outlines {
		file := checkShape(t, "m.txt", text, format.Outline, trip)
		treetest.CheckNotes(t, file)
		if file.Document.Root.Name != title {
			t.Errorf("%q has the title %q", text, file.Document.Root.Name)
		}
	}
}

func TestNumbersInNamesStay(t *testing.T) {
	checkShape(t, "m.md", "<!-- draft -->\n1. Load\n   1.5 kg\n   2 kg\n2. Start\n   10:30, 11:00\n   -1\n   #1",
		format.Outline, "[Load: 1.5 kg 2 kg] [Start: 10:30, 11:00 -1 #1]")
	checkShape(t, "m", "# of bags\n  1\n  1.1\nSize\n  1 l\n  1.1 l",
		format.Outline, "[# of bags: 1 1.1] [Size: 1 l 1.1 l]")
}

func TestComparisonsAreNames(t *testing.T) {
	checkShape(t, "m", "Age\n  x < 0\n  0 <= x <= 9\nSize\n  n = 0\n  n == 1", format.Outline,
		"[Age: x < 0 0 <= x <= 9] [Size: n = 0 n == 1]")
}

func TestParagraphsAreDescriptions(t *testing.T) {
	const text = "# Trip\n" +
		"- Seat\n  - aisle\n\n    It is easy to leave.\n  - window\n- Meal: fish, rice\n## Later\nAsk Kim."
	nodes := checkShape(t, "m", text, format.Outline, trip+" [Later: ]").Document.Root.Children
	if nodes[0].Children[0].Description != "It is easy to leave." || nodes[2].Description != "Ask Kim." {
		t.Errorf("got %+v and %+v", nodes[0].Children[0], nodes[2])
	}
}

func TestGuessedKindsAreNotedAndMarksOverruleThem(t *testing.T) {
	const phone = "Trip\n %sPhone\n  Old\n   a\n   b\n  New\n   c\n   d\n %[1]sMeal\n  fish\n  rice\n   red\n   white"
	const meal = " [Meal: fish (rice: [rice type: red white])]"
	file := checkShape(t, "m", fmt.Sprintf(phone, ""), format.Outline, "{Phone: [Old: a b] [New: c d]}"+meal)
	treetest.CheckNotes(t, file, `2:2: "Phone" is read as a composition`, `11:3: the class "rice" has classes under it`)
	checkShape(t, "m", fmt.Sprintf(phone, "@"), format.Outline,
		"[Phone: (Old: [Old type: a b]) (New: [New type: c d])]"+meal)
}

const freeplane = `<map version="freeplane 1.9.13"><attribute_registry/>
<node TEXT="Trip"><hook NAME="MapStyle"><map_styles><stylenode LOCALIZED_TEXT="x"/></map_styles></hook>
<node TEXT="Cabin"><node><icon BUILTIN="folder"/><richcontent TYPE="NODE"><html><head><style>p {}</style></head>
  <body><p>
    S<b>ea</b>t
  </p></body></html></richcontent>
  <richcontent TYPE="NOTE"><html><body><p>Where&nbsp;we
  sit</p><p>Free</p></body></html></richcontent>
  <node TEXT="aisle"/><node TEXT="@window"/>
<node TEXT="# ask Kim"/>
<node><hook NAME="SummaryNode"/><node TEXT="both"/></node></node></node>
<node TEXT="@ Meal"><node TEXT="fish"/><node TEXT="rice"><node TEXT="@Sauce"><node TEXT="hot"/></node></node></node>
<node TEXT="Ideas"><node TEXT="more"/></node>
</node></map>`

func TestMindMapWithMarks(t *testing.T) {
	file := checkShape(t, "m.mm", freeplane, format.MindMap,
		"{Cabin: [Seat: aisle @window]} [Meal: fish (rice: [Sauce: hot])]")
	treetest.CheckNotes(t, file,
		`10:1: "# ask Kim" starts with #`, "11:1: summary nodes", `13:1: "Ideas" is not marked`)
	root := file.Document.Root
	if got := root.Children[0].Children[0].Description; got != "Where we sit\nFree" || root.Name != "Trip" {
		t.Errorf("got %q in %q", got, root.Name)
	}
}

func TestMindMapOfOneClassification(t *testing.T) {
	checkShape(t, "m", `<map><node TEXT="@Seat"><node TEXT="a"/><node TEXT="b"/></node></map>`,
		format.MindMap, "[Seat: a b]")
}

func TestMindMapsThatAreRefused(t *testing.T) {
	const start, end = "<map><node TEXT='T'>\n", "</node></map>"
	const shared = "<node TEXT='>L'><node TEXT='a'/></node><node TEXT='@A'>\n<node TEXT='&lt;L'/></node>"
	treetest.CheckRefusals(t, "m.mm", map[string]string{
		start + "<node TEXT='a'/><node TEXT='b'/>" + end:          "1:6: there are no classes",
		start + "<node TREE_ID='ID_1'/>" + end:                    "2:1: this node is a clone",
		start + shared + end:                                      `3:1: "<L" stands for the items under ">L"`,
		start + "<node":                                           "2:6: this is not well-formed XML",
		start + strings.Repeat("<node TEXT='a'/>\n", 30000) + end: "20002:1: the tree has more than 20000 nodes",
	})
}

const jsonEscapes = `{"A": [1.50, true, "\ud83d\ude00", "a\/b", "\\ud83d"]}`

var lists = map[string]string{
	"Seat: [aisle, window] # two\nMeal: [fish,\n  rice]":                         trip,
	"---\n# Trip\nSeat:\n- aisle\n- 'window'\nMeal:\n  - fish # fresh\n  - rice": trip,
	"- Seat: [aisle, window]\n- Meal: [fish, rice]":                              trip,
	"{\n\t\"Seat\":[\"aisle\",\"window\"],\n\t\"Meal\":[\"fish\",\"rice\"]\n}":   trip,

	"no: [010, no, 1.0, 1e3, null, ~, 2027-01-02]": "[no: 010 no 1.0 1e3 null ~ 2027-01-02]",
	jsonEscapes:                                      `[A: 1.50 true 😀 a/b \ud83d]`,
	"A: &both [on, off]\nB: *both\nC: []":            "[A: on off] [B: on off] [C: ]",
	"Car:\n  Front:\n    Door: [open, shut]":         "{Car: {Front: [Door: open shut]}}",
	"Meal:\n- fish\n- rice:\n    Sauce: [hot, mild]": "[Meal: fish (rice: [Sauce: hot mild])]",
}

func TestMapsOfLists(t *testing.T) {
	for text, want := range lists {
		checkShape(t, "m.txt", text, format.Lists, want)
		checkShape(t, "m.yaml", text, format.Lists, want)
	}
}

func TestMapsThatAreRefused(t *testing.T) {
	treetest.CheckRefusals(t, "m.txt", map[string]string{
		"A: [x, y\nB: [p, q]":                       "2:2: this is not valid YAML or JSON",
		"A: [x, y]\nB: p, q":                        "2:4: this is not a list",
		"A: [!x, y]":                                "1:5: YAML reads a name that starts with !",
		"A: [x, y\n  z]":                            "1:8: YAML joins this name",
		"A: [x, y]\n---\nB: [p]":                    "2:1: a second YAML document",
		`{"name": "shop", "tags": ["a"]}`:           "1:10: this is not a list",
		`[{"A": "x", "B": "y"}]`:                    "1:2: this is a list or a map",
		`{"a": {"b": {}}}`:                          "1:1: there are no classes",
		`["a", "b"]`:                                "1:1: no name here has a list",
		"B: [p, q]\nA: &a {C: *a}":                  "2:8: the tree nests more than 100 deep",
		"A: [x, y]\n#" + strings.Repeat(" ", 3<<20): "1:1: this file has 3.0 MiB",
	})
}

func TestBulletsThatYAMLWouldJoinAreAnOutline(t *testing.T) {
	checkShape(t, "m.txt", "Meal:\n- fish\n- rice\n  - red\n  - white\nSeat:\n- a\n- b", format.Outline,
		"[Meal: fish (rice: [rice type: red white])] [Seat: a b]")
}

// Each form of a random model gives that model.
func TestRandomModelsReadBack(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[A-Zä0-9][a-z0-9&]{0,4}(-[a-z]{2} [a-z]{2})?`)
		names := rapid.SliceOfNDistinct(name, 2, 5, rapid.ID[string])
		var shape, members []string
		var indented, markdown, mindMap strings.Builder
		addNode := func(name, end string) {
			mindMap.WriteString(`<node TEXT="`)
			_ = xml.EscapeText(&mindMap, []byte(name)) // a builder does not fail
			mindMap.WriteString(`"` + end)
		}
		for _, classification := range names.Draw(t, "classifications") {
			classes := names.Draw(t, "classes")
			shape = append(shape, "["+classification+": "+strings.Join(classes, " ")+"]")
			indented.WriteString(classification + "\n\t" + strings.Join(classes, "\n\t") + "\n")
			markdown.WriteString("## " + classification + "\n\n- " + strings.Join(classes, "\n- ") + "\n\n")
			member, _ := json.Marshal(map[string][]string{classification: classes})
			members = append(members, string(member[1:len(member)-1]))
			addNode(classification, ">")
			for _, class := range classes {
				addNode(class, "/>")
			}
			mindMap.WriteString("</node>")
		}
		want := strings.Join(shape, " ")
		checkShape(t, "m", indented.String(), format.Outline, want)
		checkShape(t, "m", markdown.String(), format.Outline, want)
		checkShape(t, "m", "{"+strings.Join(members, ",")+"}", format.Lists, want)
		checkShape(t, "m", `<map><node TEXT="T">`+mindMap.String()+"</node></map>", format.MindMap, want)
	})
}

func fuzz(f *testing.F, read func(*tree.Node, string) (*tree.Document, []tree.Problem, error)) {
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ToValidUTF8(text, "") != text || strings.ContainsAny(text, "\r\x00") {
			return // decoding lets none of these through
		}
		if doc, _, err := read(&tree.Node{ID: 1, Kind: tree.Composition, Name: "m"}, text); err == nil {
			treetest.CheckReopens(t, doc)
		}
	})
}

func FuzzOutline(f *testing.F) {
	for text := range outlines {
		f.Add(strings.ReplaceAll(text, "\r", ""))
	}
	fuzz(f, func(root *tree.Node, text string) (*tree.Document, []tree.Problem, error) {
		draft.ResemblesOutline(text)
		return draft.ReadOutline(root, text)
	})
}

func FuzzMindMap(f *testing.F) {
	f.Add(freeplane)
	fuzz(f, draft.ReadMindMap)
}

func FuzzLists(f *testing.F) {
	for text := range lists {
		f.Add(text)
	}
	fuzz(f, draft.ReadLists)
}
