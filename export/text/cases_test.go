package text_test

import (
	"bytes"
	"encoding/json"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markup "github.com/yuin/goldmark/renderer/html"

	"espalier/export/text"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
)

const kettle = `espalier: 2
name: Kettle
tree:
  - {classification: Power, classes: [Idle, {class: Heating, requirements: [HEAT 1]}]}
  - {classification: Lid, classes: [{class: Shut, values: [clicked]}, Open]}
  - {classification: Lamp, output: true, classes: [{class: Red, when: Power = Heating}, Dark]}
steps: |-
  Plug it in.
  Switch to {Power}.
suites:
  - name: Tea
    tests:
      - Idle | Open
      - states:
          - Idle | Shut
          - {choices: Heating | Shut, time: 2m, description: Listen}
          - Heating | Shut
`

type writer func(io.Writer, *runs.Record, map[tree.TestID]string) error

func written(t *testing.T, write writer, doc *tree.Document) string {
	t.Helper()
	var file strings.Builder
	if err := write(&file, recordOf(doc), nil); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestAScenarioSaysOnlyWhatChangesInEachState(t *testing.T) {
	got := written(t, text.WriteGherkin, treetest.Parse(t, kettle))
	_, got, _ = strings.Cut(regexp.MustCompile(`\[t\w+]`).ReplaceAllString(got, "[code]"), "\n")
	const want = `Feature: Kettle - Tea

  @T1
  Scenario: T1: Idle, Open [code]
    Given Power is "Idle"
    And Lid is "Open"
    When Plug it in.
    And Switch to Idle.
    Then Lamp: Dark

  @T2 @HEAT_1
  Scenario: T2: 3 states: Heating [code]
    # Requirements: HEAT 1
    # State 1
    Given Power is "Idle"
    And Lid is "Shut"
    And Lid has the value "clicked"
    When Plug it in.
    And Switch to Idle.
    Then Lamp: Dark
    # State 2
    When Power changes to "Heating"
    And Switch to Heating.
    And Listen
    And the state lasts "2m"
    Then Lamp: Red
    # State 3
    When nothing changes
    Then Lamp: Red
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestJSONNamesTheFailedState(t *testing.T) {
	state := edit.NewState(treetest.Parse(t, kettle))
	failed := tree.Result{Status: tree.Failed, FailedState: 2}
	state, err := edit.AddRuns(tree.IDsOf(state.CurrentSuite().Tests[1:]), failed).Apply(state)
	if err != nil {
		t.Fatal(err)
	}
	if got := written(t, text.WriteJSON, state.Doc); !strings.Contains(got, `"status":"Failed","failed_state":2`) {
		t.Error(got)
	}
}

func TestMarkdownAndJSONHaveEachState(t *testing.T) {
	doc := treetest.Parse(t, kettle)
	const second = "### State 2\n\n| Classification | Class |\n| --- | --- |\n| Power | Heating |\n\n" +
		"**Steps**\n\n1. Switch to Heating.\n2. Listen\n\n**Time:** 2m\n\n**Expected result**\n\n- Lamp: Red\n\n" +
		"### State 3\n\nChange nothing.\n"
	if page := written(t, text.WriteMarkdown, doc); !strings.Contains(page, second) {
		t.Error(page)
	}
	type state struct {
		Classes, Outputs map[string]string
		Seconds          float64 `json:"time_seconds"`
	}
	var got struct{ Tests []struct{ States []state } }
	if err := json.Unmarshal([]byte(written(t, text.WriteJSON, doc)), &got); err != nil {
		t.Fatal(err)
	}
	heating, red := map[string]string{"Power": "Heating", "Lid": "Shut"}, map[string]string{"Lamp": "Red"}
	want := []state{
		{map[string]string{"Power": "Idle", "Lid": "Shut"}, map[string]string{"Lamp": "Dark"}, 0},
		{heating, red, 120}, {heating, red, 0},
	}
	if diff := cmp.Diff(want, got.Tests[1].States); diff != "" || got.Tests[0].States != nil {
		t.Error(diff, got.Tests[0])
	}
}

var awkwardTexts = append([]string{
	"Scenario: x", "a\nScenario: b", "a\r@tag", "a\u2028Given b", "language: de", `"""`, "```", "| a |", "<x>", "1. a",
	"---", "===", "> q", "    code", "![i](x.png)", "<img src=x>", "www.example.org", "a@example.org", "**b**", "&lt;",
}, treetest.AwkwardNames...)

// everywhere returns a document that has a text in each place that an export shows.
func everywhere(t *testing.T, awkward string) *tree.Document {
	doc := treetest.Parse(t, "A: a")
	classification := doc.Root.Children[0]
	class := classification.Children[0]
	for _, node := range []*tree.Node{doc.Root, classification, class} {
		node.Name, node.Description = awkward, awkward
	}
	class.Values, class.Requirements = []string{awkward}, []string{awkward}
	test := tree.Test{Classes: []tree.NodeID{class.ID}, Name: awkward, Description: awkward, Expected: awkward}
	return doc.WithSuite(tree.Suite{Name: awkward, Tests: []tree.Test{test}})
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestUsersTextStaysTextInAFeature(t *testing.T) {
	for _, awkward := range awkwardTexts {
		file := written(t, text.WriteGherkin, everywhere(t, awkward))
		ids := (&messages.Incrementing{}).NewId
		parsed, err := gherkin.ParseGherkinDocument(strings.NewReader(file), ids)
		if err != nil {
			t.Fatalf("%v in\n%s", err, file)
		}
		scenarios := gherkin.Pickles(*parsed, "", ids)
		if len(scenarios) != 1 || len(scenarios[0].Tags) != 2 || parsed.Feature.Language != "en" {
			t.Fatalf("%q changes the structure of\n%s", awkward, file)
		}
		var steps []string
		for _, step := range scenarios[0].Steps {
			steps = append(steps, step.Text)
		}
		want := strings.ReplaceAll(`% is "%" % has the value "%" the test is run %`, "%", awkward)
		if got := strings.Join(steps, " "); oneLine(got) != oneLine(want) {
			t.Errorf("the steps are %q, want %q", got, want)
		}
	}
}

func TestUsersTextStaysTextInMarkdown(t *testing.T) {
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markup.WithUnsafe()))
	tags := regexp.MustCompile(`<[^>]*>`)
	render := func(awkward string) (structure []string, shown string) {
		var page bytes.Buffer
		if err := renderer.Convert([]byte(written(t, text.WriteMarkdown, everywhere(t, awkward))), &page); err != nil {
			t.Fatal(err)
		}
		structure = slices.DeleteFunc(tags.FindAllString(page.String(), -1), func(tag string) bool {
			return slices.Contains([]string{"code", "p", "li"}, strings.Trim(tag, "</>")) // one for each line
		})
		return structure, oneLine(html.UnescapeString(tags.ReplaceAllString(page.String(), "")))
	}
	wantStructure, plain := render("Plain")
	for _, awkward := range awkwardTexts {
		structure, shown := render(awkward)
		want := strings.ReplaceAll(plain, "Plain", oneLine(awkward))
		if diff := cmp.Diff(wantStructure, structure) + cmp.Diff(want, shown); diff != "" {
			t.Errorf("%q: %s", awkward, diff)
		}
	}
}
