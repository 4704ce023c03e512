package analysis_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func TestTheFaultsOfOutputsAreWordedWithExamples(t *testing.T) {
	doc := treetest.Parse(t, `espalier: 2
tree:
  - {classification: Gap, classes: [1, 2, 3]}
  - {classification: Road, classes: [dry, wet]}
  - {classification: Light, classes: [day, night]}
  - classification: Warning
    output: true
    classes:
      - {class: Amber, when: Gap < 3}
      - {class: Red, when: Gap = 1 AND Road = wet}
      - {class: Blue, when: Gap = 3 AND Road = wet AND Light = night}
      - {class: Green, when: Road = dry}
      - {class: Grey, when: Road = dry AND Road = wet}
rules: [Road = wet => Light = day]`)
	diagnosis, err := analysis.Diagnose(t.Context(), doc, space.DefaultMemory)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, finding := range diagnosis.Findings {
		got = append(got, finding.Note.Message)
	}
	want := []string{
		"the output Warning = Red can never occur, because an earlier class always holds first: " +
			"Amber for Gap = 1, Road = wet",
		"the output Warning = Blue can never occur, because of this rule:\n  line 14: Road = wet => Light = day",
		"the output Warning = Grey can never occur, because its condition never holds",
		"no class of Warning holds for Gap = 3, Road = wet, Light = day; " +
			"add a last class without a condition, or widen a condition",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheFaultsOfOutputsAreThoseOfBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawGoalCase(t)
		diagnosis, err := analysis.Diagnose(t.Context(), c.Doc, space.DefaultMemory)
		if err != nil {
			t.Fatal(err)
		}
		for _, output := range tree.NewIndex(c.Doc.Root).Outputs() {
			lacksClass := slices.ContainsFunc(c.Valid, func(test treetest.Choices) bool {
				return c.Applies(output, test) && c.OutputsOf(test)[output] == nil
			})
			isNamed := slices.ContainsFunc(diagnosis.Findings, func(f analysis.Finding) bool {
				return f.Note.Message != "" && len(f.Nodes) > 0 && f.Nodes[0] == output.ID
			})
			if isNamed != lacksClass {
				t.Fatalf("%s lacks a class: %v; findings: %v", output.Name, lacksClass, diagnosis.Findings)
			}
			for _, class := range output.Children {
				occurs := c.Targets[treetest.Key([]tree.NodeID{class.ID})] != nil
				if occurs == diagnosis.Impossible[class.ID] {
					t.Fatalf("class %s of %s occurs: %v", class.Name, output.Name, occurs)
				}
			}
		}
	})
}
