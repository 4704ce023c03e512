package rule_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/rule"
)

// classesOf reads "10 | many=20" as classes, the second of which was given a number.
func classesOf(list string) (classes []rule.Class) {
	for class := range strings.SplitSeq(list, " | ") {
		name, number, _ := strings.Cut(class, "=")
		classes = append(classes, rule.Class{Name: name, Number: number})
	}
	return classes
}

func TestTheNumbersOfClasses(t *testing.T) {
	for list, want := range map[string]string{ // ? is a doubt, and - no number
		"1 | 02 | -3.5 | 1e3 | none | -":           "1 02 -3.5 1e3 - -",
		"1.0 s | 1.8s | long=2.5 | off":            "1.0 1.8 2.5 -",
		"$50 | $1200 | -$5 | $-6":                  "50 1200 -5 -6",
		"EUR 5 | 1200 EUR":                         "5 1200",
		"−5 °C | 20\u00a0°C":                       "-5 20",
		"5% | 10 %":                                "5 10",
		"1 day | 30 days":                          "1 30",
		"30 km/h | 130 km/h":                       "30 130",
		"0,5 | 1,25 | 1 200 | 1.200,5 | 1.200.000": "0.5 1.25 1200 1200.5 1200000",
		"1,200.50 | 1,200,000 | 1.250":             "1200.50 1200000 1.250",
		"50 | 1,200":                               "50 ?",
		"$50 | $1,200":                             "50 ?",
		"0,5 | 1.200":                              "0.5 ?",
		"50 | 1200 EUR":                            "50 ?",
		"500 ms | 1 s":                             "? ?",
		"1 m | 2 ms":                               "? ?",
		"1 mW | 2 MW":                              "? ?",
		"500 ms=0.5 | 1 s":                         "0.5 1",
		"500 ms=500 | 1 s":                         "500 ?",
		"> 100 | > 200":                            "? ?",
		"100+ | 200+":                              "? ?",
		"over 100 | MAX 5 | 9 or more | ~5":        "? ? ? ?",
		"1-10 | 1..5 | 4.8.1 | v2 | 1/2 | 2 3 | １２": "? ? ? ? ? ? ?",
		"1,200=1200 | 5=6": "1200 6",
	} {
		var got []string
		for _, number := range rule.NumbersOf(classesOf(list)) {
			switch {
			case number.Doubt != "":
				got = append(got, "?"+number.Text)
			case number.Text == "":
				got = append(got, "-")
			default:
				got = append(got, number.Text)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", list, got, want)
		}
	}
}

func indexOf(a, b string) *tree.Index {
	root := &tree.Node{ID: 1, Kind: tree.Composition}
	for i, list := range []string{a, b} {
		parent := &tree.Node{Kind: tree.Classification, Name: "AB"[i : i+1]}
		for _, class := range classesOf(list) {
			child := &tree.Node{Kind: tree.Class, Name: class.Name, Number: class.Number}
			parent.Children = append(parent.Children, child)
		}
		root.Children = append(root.Children, parent)
	}
	id := root.ID
	for node := range root.All() {
		node.ID = id
		id++
	}
	return tree.NewIndex(root)
}

// truthTable has a digit for each class of B, in a group for each class of A.
func truthTable(index *tree.Index, e rule.Expr) string {
	a, b := index.Root().Children[0], index.Root().Children[1]
	var groups []string
	for _, x := range a.Children {
		group := ""
		for _, y := range b.Children {
			chosen := map[rule.ID]rule.ID{a.ID: x.ID, b.ID: y.ID}
			group += fmt.Sprint(max(rule.Eval(e, func(id rule.ID) (rule.ID, bool) { return chosen[id], true }), 0))
		}
		groups = append(groups, group)
	}
	return strings.Join(groups, " ")
}

func TestComparisonsOfNumbers(t *testing.T) {
	for _, c := range []struct{ a, b, rule, want, note string }{
		{"1.0 s | 1.8 s | 10 s | off", "x", `A > 1.5`, "0 1 1 0", ""},
		{"1.0 s | 2 s | 10 s", "x", `A > 1.5 s`, "0 1 1", ""},
		{"$50 | $1200", "x", `A > "$100"`, "0 1", ""},
		{"1.0 s | many=10", "x", `A = 10`, "0 1", ""},
		{"1.0 s | 2 s | 3 s", "x", `A IN {1, 3}`, "1 0 1", ""},
		{"9 s | 10 s", "10 s | off", `A < B`, "10 00", ""},
		{"1.0 s | many=10 | off", "1 | 10 | off", `A = B`, "100 010 001", ""},
		{"Win 7 | Win 8", "Win 7 | Mac 8", `A = B`, "10 00", ""},
		{"1,200 | 5", "1,200 | 5", `A = B`, "10 01", ""},
		{"1,200 | 5", "x", `A = "1,200"`, "1 0", ""},
		{"2027-01-31 | 2027-02-01", "2027-01-31", `A > B`, "0 1", ""},
		{"9 s | 10 s", "10 s | 9 s", `text(A) < Text([B])`, "00 01", ""},
		{"1.0 | 1", "1", `TEXT(A) = B`, "0 1", ""},
		{"1 kg | 2 kg", "1 lb", `A = B`, "0 0", "units are not converted"},
		{"1 s | 900 s", "500 ms", `A < B`, "1 0", "units are not converted"},
		{"9 | 10 | none", "x", `A < "5"`, "0 1 0", "compares alphabetically"},
		{"500 | 1.200", "x", `A > 100`, "1 0", "if it means 1200"},
		{"0.999 | 1.200", "x", `A > 1`, "0 1", ""},
	} {
		index := indexOf(c.a, c.b)
		parsed, err := rule.Parse(c.rule, index)
		notes := fmt.Sprint(parsed.Notes)
		if got := truthTable(index, parsed.Expr); err != nil || got != c.want ||
			!strings.Contains(notes, c.note) || c.note == "" && len(parsed.Notes) > 0 {
			t.Errorf("%v: got %s, %s, %v", c, got, notes, err)
		}
	}
}

func TestARuleThatLacksANumberNamesTheClassAndTheFix(t *testing.T) {
	for _, c := range []struct{ a, b, marked, want string }{ // ^ marks the place
		{"50 | 1,200", "x", `^A > 100`, `"1,200" of "A" has no certain number: 1,200 is ambiguous; write 1200 or`},
		{"50 | 1,200", "x", `^A > "100"`, `"1,200" of "A"`},
		{"50 | > 100", "x", `100 <= ^A`, `"> 100" of "A" has no certain number: give the class a number`},
		{"50 | 1200 EUR", "x", `^A > 100`, `"50" and "1200 EUR" differ in their unit`},
		{"low | high", "x", `^A > 100`, `no class of "A" has a number`},
		{"low | high", "1", `^A = B + 1`, `no class of "A" has a number`},
		{"1", "low", `A * ^B = 2`, `no class of "B" has a number`},
		{"1", "low", `A < ^B`, `no class of "B" has a number`},
		{"1200 | 5", "1,200 | 5", `A = ^B`, `"1,200" of "B"`},
		{"4.8.1 | 4.10.1", "4.9.0", `^A < B`, `write TEXT(A) and TEXT(B)`},
		{"1 s | 2 s", "x", `A > ^500 ms`, `"A" does not count in "ms"`},
		{"1 s | 2 s", "x", `A + ^500 ms > 2`, `without its unit`},
		{"1 | 2", "x", `A > ^"1,200"`, `1,200 is ambiguous`},
		{"1 | 2", "x", `TEXT(^A) < A + 1`, `cannot be compared with a calculation`},
	} {
		_, err := rule.Parse(strings.Replace(c.marked, "^", "", 1), indexOf(c.a, c.b))
		ruleErr, ok := errors.AsType[*rule.Error](err)
		if !ok || ruleErr.Offset != strings.Index(c.marked, "^") || !strings.Contains(ruleErr.Message, c.want) {
			t.Errorf("%v: got %+v", c, ruleErr)
		}
	}
}

func TestAPICTModelKeepsItsTextsAfterSaving(t *testing.T) {
	for _, c := range []struct{ a, b, rule, want string }{
		{"9 s, 10 s", "10 s, 9 s", `[A] < [B]`, "00 01"},
		{"9 s, 10 s", "x", `[A] > "5 s"`, "1 0"},
		{"9, 10, NA", "9, NA", `[A] <= [B]`, "11 11 01"},
		{"x86, arm64", "x86, arm64", `[A] >= [B]`, "11 01"},
		{"1.0 s, 1 s", "1 s, 2 s", `[A] <> [B]`, "11 01"},
		{"9, 10", "9, 10", `[A] < [B]`, "01 00"},
	} {
		doc := treetest.Parse(t, fmt.Sprintf("A: %s\nB: %s\n%s;\n", c.a, c.b, c.rule))
		treetest.CheckReopens(t, doc)
		index := tree.NewIndex(doc.Root)
		again, err := rule.Parse(doc.Rules[0].Text, index)
		if err != nil || truthTable(index, doc.Rules[0].Expr) != c.want || truthTable(index, again.Expr) != c.want {
			t.Errorf("%v became %s: %s, %v", c, doc.Rules[0].Text, truthTable(index, again.Expr), err)
		}
	}
}

func FuzzNumbers(f *testing.F) {
	f.Add("1.0 s | $1,200.50 | many=10", "−5 °C | 1 200", `A + 1 > B OR TEXT(A) < "2 s"`)
	f.Fuzz(func(t *testing.T, a, b, source string) {
		a, b = strings.ReplaceAll(a, "=", ""), strings.ReplaceAll(b, "=", "")
		for _, number := range rule.NumbersOf(classesOf(a)) {
			if number.Text != "" && (number.Value() == nil || number.Doubt != "") {
				t.Fatalf("%+v is no number", number)
			}
		}
		index := indexOf(a, b)
		imported, err := rule.ParseImported(source, index)
		if err != nil {
			return
		}
		again, err := rule.Parse(imported.Text, index)
		if err != nil || truthTable(index, again.Expr) != truthTable(index, imported.Expr) {
			t.Fatalf("%q became %q, with another meaning: %v", source, imported.Text, err)
		}
	})
}
