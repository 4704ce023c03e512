package native

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"
)

func describeItem(item *yaml.Node) string {
	content := item.Value + item.HeadComment + item.LineComment + item.Anchor
	text := fmt.Sprintf("%d:%d %v %v %q", item.Line, item.Column, item.Kind, item.Style, content)
	for _, part := range item.Content {
		text += " | " + describeItem(part)
	}
	return text
}

// testsOf returns the tests of a file's first suite, with or without skimming.
func testsOf(text string, skims bool) (items []string, skimmed int) {
	r := &reader{text: text}
	top := r.parseYAML(text)
	if skims {
		r.errs = nil
		top = r.parse()
	}
	if top == nil || len(blockItems(valueOf(top, "suites"))) == 0 {
		return []string{fmt.Sprint(r.errs)}, 0
	}
	list := valueOf(valueOf(top, "suites").Content[0], "tests")
	all, count := r.items(list)
	for item := range all {
		items = append(items, describeItem(item))
	}
	return items, count - len(r.list(list))
}

func suiteAround(middle string) string {
	const test = "      - {id: T%d, choices: a | b}\n"
	tests := fmt.Sprintf(test+test+"%s\n"+test+test+"# the end\n", 1, 2, middle, 4, 5)
	return "suites:\n  - name: S\n    tests:\n" + tests
}

func checkSkimming(t *testing.T, text string) (skimmed int) {
	want, _ := testsOf(text, false)
	got, skimmed := testsOf(text, true)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%q\n%s", text, diff)
	}
	return skimmed
}

func TestSkimmingReadsWhatYAMLReads(t *testing.T) {
	signs := strings.Split("a|1 -,:?#[]{}'\"\\&*!>%@`~.=\té😀\u00a0\u0085\u2028\ufeff\x7f", "")
	simple := 0
	for _, first := range signs {
		for _, second := range append(signs, "") {
			for _, shape := range []string{"%s%s", "é%s%sx", "'%s%s'", `"%s%s"`} {
				line := "      - {id: T3, name: " + fmt.Sprintf(shape, first, second) + ", choices: a}"
				if checkSkimming(t, suiteAround(line)) == 3 {
					simple++
				}
			}
		}
	}
	if simple < 1000 {
		t.Errorf("only %d lines were skimmed", simple)
	}
}

func TestLinesThatOnlyLookLikeTestsAreLeftAlone(t *testing.T) {
	lookalikes := strings.Repeat("      - {id: T9, choices: x}\n", 3)
	r := &reader{text: "description: |\n" + lookalikes + suiteAround("")}
	if got := valueOf(r.parse(), "description").Value; strings.Count(got, "T9") != 3 {
		t.Errorf("the description is %q", got)
	}
}

func TestSkimmingReadsEscapesAsYAMLDoes(t *testing.T) {
	for escape := range strings.FieldsSeq(`\a \b \f \n \r \t \v \" \\ \x01 \u2028 \U0001F600`) {
		if checkSkimming(t, suiteAround(`      - {id: T3, name: "a`+escape+`b"}`)) != 3 {
			t.Errorf("the line with %s was not skimmed", escape)
		}
	}
	for escape := range strings.FieldsSeq(`\xe9 \0 \012 \e \N \' \/ \ud800 \u12 \UFFFFFFFF \`) {
		checkSkimming(t, suiteAround(`      - {id: T3, name: "a`+escape+`"}`))
	}
}

func awkwardText() *rapid.Generator[string] {
	signs := []rune("ae01 \t\n\r-+.,:?#[]{}'\"\\&*!|>%@`~=_é😀\u00a0\u0085\u2028\ufeff\ufffd\x00\x7f")
	words := []string{"no", "Null", "2027-01-05", "1e3", "0x1F", "010", "1_000", ".inf", "---", "<<", "12:30"}
	return rapid.OneOf(rapid.SampledFrom(words), rapid.StringOfN(rapid.RuneFrom(signs), 0, 5, -1))
}

func TestALineIsSimpleAndHoldsItsTextForAnyYAMLReader(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := awkwardText().Draw(t, "value")
		written := string(line{}.with("id", "T1").withAny("name", value).appendTo(nil))
		var read []map[string]any
		if err := yaml.Unmarshal([]byte(written), &read); err != nil {
			t.Fatalf("%v in %s", err, written)
		}
		_, isText := read[0]["name"].(string)
		if fmt.Sprint(read[0]["name"]) != value || !isText && !plainInteger.MatchString(value) {
			t.Fatalf("%q is read as %#v from %s", value, read[0]["name"], written)
		}
		if indentOfSimpleItem(written) != 0 {
			t.Fatalf("this is not skimmed: %s", written)
		}
	})
}

func TestSkimmingReadsBlocksAsYAMLDoes(t *testing.T) {
	indents := rapid.SampledFrom([]string{"", "  ", keyIndent, innerIndent, innerIndent, innerIndent + " "})
	contents := rapid.OneOf(rapid.SampledFrom([]string{"", "a", "- {id: T1}", "# c", "text: |"}), awkwardText())
	rapid.Check(t, func(t *rapid.T) {
		text := "frozen:\n  - id: f1\n" + blockStart + "\n"
		for range rapid.IntRange(0, 4).Draw(t, "lines") {
			text += indents.Draw(t, "indent") + contents.Draw(t, "content") + "\n"
		}
		text += "  - {id: f2}\n"
		describe := func(top *yaml.Node) string {
			if top == nil {
				return "an error"
			}
			for _, item := range blockItems(valueOf(top, "frozen")) {
				item.HeadComment = "" // after a block, the parser may take a comment for one at the end of the file
			}
			return describeItem(top)
		}
		want := describe((&reader{}).parseYAML(text))
		if got := describe((&reader{text: text}).parse()); got != want {
			t.Fatalf("%q\ngot  %s\nwant %s", text, got, want)
		}
	})
}

func FuzzSkim(f *testing.F) {
	f.Add("      - {id: T3, name: 'it''s', date: \"1:2\", choices: -1 | é}")
	f.Fuzz(func(t *testing.T, middle string) { checkSkimming(t, suiteAround(middle)) })
}
