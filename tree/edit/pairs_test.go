package edit_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/rule"
)

const pairs = `espalier: 2
tree:
  - {classification: A, classes: ["1", "2", "3"]}
  - {classification: B, classes: [x, y, z]}
  - {classification: C, classes: [off, {class: on, tree: [{classification: D, classes: [p, q, r]}]}]}
rules: [%q]
`

func keepsRules(s edit.State, test tree.Test) bool {
	rules, _ := s.Doc.EnabledRules()
	for _, r := range rules {
		if tree.NewChoices(s.Index).Meets(test, []rule.Expr{r.Expr})[0] != rule.True {
			return false
		}
	}
	return true
}

func TestAllowingAPairChangesNothingElse(t *testing.T) {
	for _, c := range []struct{ rule, a, b, want string }{
		{"IF A = 1 THEN B <> x", "x", "1", ""},
		{"NOT (x AND A = 1)", "1", "x", ""},
		{"IF A = 1 THEN B NOT IN {x, y}", "1", "x", "IF A = 1 THEN B <> y"},
		{"IF A IN {1, 2} THEN B <> x", "x", "2", "IF A = 1 THEN B <> x"},
		{"IF B = x THEN A = 1", "3", "x", "IF B = x THEN A IN {1, 3}"},
		{"IF A > 1 THEN B = x;", "2", "y", "(IF A > 1 THEN B = x) OR (A = 2 AND B = y)"},
		{"IF A = 1 THEN D = p", "1", "q", "IF A = 1 THEN D IN {p, q}"},
		{"IF A = 1 THEN D IN {p, q}", "1", "r", "IF A = 1 THEN D IN {p, q, r}"},
		{"IF D <> p THEN A = 1", "2", "q", "(IF D <> p THEN A = 1) OR (D = q AND A = 2)"},
	} {
		before := edit.NewState(treetest.Parse(t, fmt.Sprintf(pairs, c.rule)))
		a, b := nodeNamed(before, c.a), nodeNamed(before, c.b)
		after, err := edit.AllowPair(a, b).Apply(before)
		if err != nil {
			t.Fatalf("%s: %v", c.rule, err)
		}
		var texts []string
		for _, r := range after.Doc.Rules {
			texts = append(texts, r.Text)
		}
		if got := strings.Join(texts, "; "); got != c.want {
			t.Errorf("%s has become %q, want %q", c.rule, got, c.want)
		}
		for _, choices := range treetest.AllTestsOf(before.Doc) {
			test := choices.Test()
			if keepsRules(after, test) != (keepsRules(before, test) || test.Has(a) && test.Has(b)) {
				t.Errorf("%q differs from %q for %s", texts, c.rule, choices.Names(before.Doc))
			}
		}
	}
}

func TestARuleAboutMoreThanThePairIsLeftAlone(t *testing.T) {
	for _, text := range []string{"IF A = 1 THEN B = y AND C = off", "A <> 1", "IF A = 2 THEN B <> x"} {
		s := edit.NewState(treetest.Parse(t, fmt.Sprintf(pairs, text)))
		_, err := edit.AllowPair(nodeNamed(s, "1"), nodeNamed(s, "x")).Apply(s)
		if !errors.Is(err, edit.ErrNoRuleToChange) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
