package format_test

import (
	"fmt"
	"strings"
	"testing"

	"espalier/format"
	"espalier/testkit/treetest"
)

func TestModelsOfPICTStayThat(t *testing.T) {
	for _, text := range []string{
		"Range: [0, 5], [6, 9]\nSide: left, right",
		"Range: [0, 5), [5, 9]\nLoad: [0, 1), (1, 2]",
		"Tag: [none]\nSide: left, right",
		"# Trip\n## Cabin\nSeat: aisle, window\n### old\n### new\nMeal: fish, rice",
		"// Trip\n  Seat: aisle, window\n  Meal: fish, rice",
		"Seat: aisle, window\n  Meal: fish, rice\n  Bag: no, yes",
		"A: x, y\nB: x, y\nIF\n  [A] = \"x\"\nTHEN\n  [B] = \"y\";",
		"A: x\nB: y\nC: z\nD: x, y\nIF [A] = \"x\" THEN [D] = \"y\";",
	} {
		if file := treetest.Import(t, "m.txt", text); file.Kind != format.PICT {
			t.Errorf("%q is read as a %s", text, file.Kind)
		}
	}
}

func TestOtherTextIsNoTree(t *testing.T) {
	for _, text := range []string{
		"milk\neggs\nbread",
		"# Shopping\n- milk\n- eggs\n- bread",
		"# Tool\nIt sorts your files by date.\n## Use\n- Run it in the folder that you want sorted.\n" +
			"- Wait until it has printed its summary.\n" +
			"## Limits\n- It does not follow any links.\n- It is slow on a network.",
		"  It was late when we came\nto the old house by the sea.\n  Nobody had lived there\nfor many a year.",
		"def load(path):\n    data = read(path)\n    return data\n\ndef save(path):\n    check(path)\n    return None",
		"func a() {\n\tone\n\ttwo\n}\nfunc b() {\n\tone\n\ttwo\n}",
		"all:\n\tgo build ./...\n\tgo vet ./...\nclean:\n\trm -f a\n\trm -f b",
		"if a:\n    x = 1\n    y = 2\nelse:\n    x = 2\n    y = 1",
		"[core]\n  bare = false\n  mode = true\n[user]\n  name = Kim\n  mail = none",
		"SELECT\n  name,\n  price\nFROM\n  shop,\n  stock",
		"# build\nmake\nmake install\n# clean up\nmake clean\nsync",
		"Feature: Pay\n  Scenario: Cash\n    Given a cart\n    When I pay\n" +
			"  Scenario: Card\n    Given a card\n    When I pay",
		"server:\n  host: here\n  port: 80\nstore:\n  name: shop\n  user: kim",
		"INFO: started\nWARN: slow disk\nERROR: stopped, code 3\nDEBUG: done",
		"Jan 4 10:01:02 box cron: started, pid 4\nJan 4 11:01:02 box cron: stopped, pid 4",
		"main.go:30:7: a name is missing, or is not used",
		"# Help\n## Ask yourself\n- What broke?\n- Since when?\n## See also\n- [Guide](guide.md)\n- [Rules](rules.md)",
		"(define (a x)\n  (one x)\n  (two x))\n(define (b x)\n  (one x)\n  (two x))",
		"Kim: Hello, how are you?\nLee: Fine, thank you very much.",
	} {
		file, err := format.Read("m.txt", []byte(text), format.Options{})
		if !strings.Contains(fmt.Sprint(err), format.Readable) {
			t.Errorf("%q gives the kind %q and %v", text, file.Kind, err)
		}
	}
}

func TestFilesOfOtherToolsAreNotMisnamed(t *testing.T) {
	for _, text := range []string{
		`<System name="s"><Function name="f"><Input><Var name="v"/></Input></Function></System>`,
		`<System><Parameters><Parameter name="port" value="80"/></Parameters></System>`,
		`<map width="3"><node id="1" lat="2"><node id="2"/></node></map>`,
		"[System]\nlanguage=en\nsizes=1,2\n[Display]\nwidth=80",
		"[Parameters]\nhost: here\nport: 80",
	} {
		_, err := format.Read("m", []byte(text), format.Options{})
		message := fmt.Sprint(err)
		if !strings.HasSuffix(message, format.Readable) || strings.Contains(message, "ACTS model") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestConflictMarkersAreNamed(t *testing.T) {
	const start = "espalier: 1\ntree:\n  - classification: A\n    classes: [x, y]\n"
	treetest.CheckRefusals(t, "m", map[string]string{
		start + "<<<<<<< HEAD\nname: a\n=======\nname: b\n>>>>>>> topic\n": "5:1: <<<<<<< in line 5 marks a merge",
		start + "name: \"a\r\n=======\r\nb\"\r\n":                          "6:1: ======= in line 6",
		start + "description: 'a\n>>>>>>> topic\n  b'\n":                   "6:1: >>>>>>> in line 6",
		"A: x, y\n<<<<<<< HEAD\nB: x\n=======\nB: y\n>>>>>>> topic":        "2:1: <<<<<<< in line 2",
	})
	treetest.Import(t, "model", start+"description: |\n  Heading\n  =======\n")
}
