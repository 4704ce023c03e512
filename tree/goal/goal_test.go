package goal_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/tree/rule"
)

const shop = `espalier: 1
name: Shop
tree:
  - classification: Payment
    classes:
      - Cash
      - class: Card
        tree:
          - {classification: Brand, classes: [Visa, Amex]}
          - {classification: Limit, classes: [low, high]}
  - {classification: Stop and go, classes: [s1, s2]}
  - {classification: Size (cm), classes: [z1, z2]}
  - {classification: Empty, classes: []}
  - {classification: Warning, output: true, classes: [{class: Red, when: Cash}, Silent]}
  - composition: From
    tree: [{classification: City, classes: [Oslo, Rome]}, {classification: Day, classes: [Mon, Sun]}]
  - composition: To
    tree: [{classification: City, classes: [Bern, Riga]}, {classification: To, classes: [t1, t2]}]
`

func shopIndex(t treetest.Fataler) *tree.Index { return tree.NewIndex(treetest.Parse(t, shop).Root) }

// meaning writes an expression with the names of its leaves.
func meaning(index *tree.Index, e goal.Expr) string {
	all := func(exprs []goal.Expr, separator string) string {
		var texts []string
		for _, expr := range exprs {
			texts = append(texts, meaning(index, expr))
		}
		return "(" + strings.Join(texts, separator) + ")"
	}
	switch e := e.(type) {
	case goal.Sum:
		return all(e.Terms, " + ")
	case goal.Product:
		return all(e.Factors, " * ")
	case goal.NWise:
		return fmt.Sprint(e.N, all(e.Operands, ", "))
	}
	var names []string
	for _, leaf := range e.(goal.Each).Leaves {
		names = append(names, index.Node(leaf).Name)
	}
	return strings.Join(names, "|")
}

func TestMeaning(t *testing.T) {
	index := shopIndex(t)
	for source, want := range map[string]string{
		`Payment`:                       "Cash|Visa|Amex|low|high",
		`card`:                          "Visa|Amex|low|high",
		`From`:                          "Oslo|Rome|Mon|Sun",
		`To`:                            "t1|t2",
		`[/To]`:                         "Bern|Riga|t1|t2",
		`Day + Brand * Limit`:           "(Mon|Sun + (Visa|Amex * low|high))",
		`(Day + Cash) * To/City`:        "((Mon|Sun + Cash) * Bern|Riga)",
		`Stop and go*[Size (cm)]`:       "(s1|s2 * z1|z2)",
		`PAIRWISE(From, Brand, Empty)`:  "2(Oslo|Rome, Mon|Sun, Visa|Amex)",
		`pairwise(Payment, Day)`:        "2(Cash|Visa|Amex|low|high, Mon|Sun)",
		`pairwise(Payment, Brand, Day)`: "2(Cash|low|high, Visa|Amex, Mon|Sun)",
		`threewise(Day, Day, Brand)`:    "2(Mon|Sun, Visa|Amex)",
		`nwise(4, From, Brand, Limit)`:  "4(Oslo|Rome, Mon|Sun, Visa|Amex, low|high)",
		`pairwise(Brand * Limit, Day)`:  "2(Mon|Sun, (Visa|Amex * low|high))",
	} {
		if expr, err := goal.Parse(source, index); err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got := meaning(index, expr); got != want {
			t.Errorf("%s means %s, not %s", source, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	index := shopIndex(t)
	for source, want := range map[string]string{
		``:                       "0 expected the name of a classification, but the expression ends here",
		`Day +`:                  "5 expected the name of a classification",
		`Day, Brand`:             "3 expected +, * or the end, but found ,",
		`Day * Paymnt`:           `6 unknown name "Paymnt"; did you mean "Payment"?`,
		`City`:                   `0 "City" is ambiguous; write [From/City] or [To/City]`,
		`parwise(Day)`:           `0 unknown function "parwise"; did you mean "pairwise"?`,
		`Size (cm)`:              `0 unknown function "Size"; choose from pairwise, threewise, nwise, or put a name`,
		`pairwise(Day`:           "12 expected a comma or )",
		`nwise(Day, Brand)`:      "6 expected a strength from 1 to 6",
		`nwise(7, Day)`:          "6 expected a strength from 1 to 6",
		`[Day`:                   "0 this [ is never closed",
		`Day * Warning`:          "6 Warning is an output",
		`Red`:                    "0 Red is an output",
		`Day * Empty`:            "6 Empty has no classes to cover",
		strings.Repeat("(", 999): "100 the expression nests more than 100 deep",

		strings.Repeat("* + ", 40_000) + "Day": "117644 the names of this expression stand for more than 1,000,000",
	} {
		_, err := goal.Parse(source, index)
		problem, ok := errors.AsType[*rule.Error](err)
		if !ok {
			t.Errorf("%.40s is accepted", source)
		} else if got := fmt.Sprint(problem.Offset, " ", problem.Message); !strings.HasPrefix(got, want) {
			t.Errorf("%.40s: %s", source, got)
		}
	}
}

func TestCompletion(t *testing.T) {
	index := shopIndex(t)
	for typed, want := range map[string]string{
		`pai`:                `pairwise(`,
		`pairwise(Day, si`:   `pairwise(Day, [Size (cm)]`,
		`Day * [From/`:       `Day * [From/City]`,
		`Stop a`:             `[Stop and go]`,
		`pairwise(Day `:      `pairwise(Day ,`,
		`pairwise(*`:         `pairwise(*,`,
		`pairwise(Day, To) `: `pairwise(Day, To) *`,
		`nwise(4, Li`:        `nwise(4, Limit`,
	} {
		start, suggestions := goal.Complete(typed, index)
		if len(suggestions) == 0 || typed[:start]+suggestions[0] != want {
			t.Errorf("%q is completed from %d with %q", typed, start, suggestions)
		}
	}
}

func TestAGoalFollowsTheTree(t *testing.T) {
	before := shopIndex(t)
	for _, c := range []struct{ old, now, source, want string }{
		{"Day", "Day of week (UTC)", `pairwise(Day,Brand)*Limit`, `pairwise([Day of week (UTC)], Brand) * Limit`},
		{"Day", "Brand", `Brand*Limit`, `[Card/Brand] * Limit`},
		{"Day", "Date", `Brand*Limit`, `Brand*Limit`},
		{"Day", "Date", `Gone * Day`, `Gone * Date`},
		{"Day", "", `pairwise(Day, Brand, Limit) + Day`, `pairwise(Brand, Limit)`},
		{"Day", "", `Day * Brand + Limit`, `Day * Brand + Limit`},
		{"Day", "", `pairwise(Day)`, `pairwise(Day)`},
		{"To", "", `To * Day`, `[/To/To] * Day`},
	} {
		id, _ := before.Find(c.old)
		after := tree.NewIndex(changed(before.Root(), id, c.now))
		if got := goal.Respell(c.source, before, after); got != c.want {
			t.Errorf("after %s became %q, %s reads %s", c.old, c.now, c.source, got)
		}
	}
}

// changed returns a tree in which a node has another name, or without one is gone.
func changed(node *tree.Node, id tree.NodeID, name string) *tree.Node {
	copied := *node
	copied.Children = nil
	if node.ID == id {
		copied.Name = name
	}
	for _, child := range node.Children {
		if child.ID != id || name != "" {
			copied.Children = append(copied.Children, changed(child, id, name))
		}
	}
	return &copied
}

func TestGroupsMeanTheSameAsAnExpression(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		doc := treetest.Draw(t).Doc
		index := tree.NewIndex(doc.Root)
		strength := rapid.IntRange(2, 3).Draw(t, "strength")
		source := goal.WithGroups(index, strength, doc.Groups)
		if source == "" {
			source = fmt.Sprintf("nwise(%d, *)", strength)
		}
		got, err := goal.Parse(source, index)
		if want := goal.OfStrength(index, strength, doc.Groups); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s means %v, not %v: %v", source, got, want, err)
		}
	})
}

func TestAFormGivesAnExpressionThatReadsBack(t *testing.T) {
	index := shopIndex(t)
	var ids []tree.NodeID
	for _, branch := range goal.Branches(index) {
		ids = append(ids, branch.ID)
	}
	branches := rapid.SliceOfNDistinct(rapid.SampledFrom(ids), 0, 3, rapid.ID)
	treetest.Check(t, func(t *rapid.T) {
		form := goal.Form{Overall: rapid.IntRange(0, 2).Draw(t, "overall")}
		for term := range rapid.IntRange(1, 2).Draw(t, "terms") {
			if term > 0 {
				form = form.Next(index)
			}
			form.Strength = rapid.IntRange(1, goal.InFull).Draw(t, "strength")
			form.Combined = branches.Draw(t, "combined")
			form.ForEach = branches.Draw(t, "for each")
		}
		source := form.Expression(index)
		if _, err := goal.Parse(source, index); err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		if again := goal.FormOf(source, index, 2).Expression(index); again != source {
			t.Fatalf("%s reads back as %s", source, again)
		}
	})
}

func TestSelectedClassesBecomeACondition(t *testing.T) {
	index := shopIndex(t)
	var selected []tree.NodeID
	for _, name := range []string{"Bern", "Amex", "Visa", "Day"} {
		id, _ := index.Find(name)
		selected = append(selected, id)
	}
	if got := goal.Holding(index, selected); got != "Brand IN {Visa, Amex} AND [To/City] = Bern" {
		t.Error(got)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`pairwise(From, Brand) * Day + [To/City]`, `nwise(4, *, "Card")`, `(*) * (Day + Cash)`, `[a\]`, "Day\xff(",
	} {
		f.Add(seed)
	}

	index := shopIndex(f)
	day, _ := index.Find("Day")
	renamed := tree.NewIndex(changed(index.Root(), day, "Brand"))
	f.Fuzz(func(t *testing.T, source string) {
		if start, _ := goal.Complete(source, index); start > len(source) {
			t.Fatalf("completion starts at %d", start)
		}
		expr, err := goal.Of(index, source, 2)
		if err != nil {
			_ = err.Error() // its place must lie within the text
			return
		}
		if source == "" {
			return
		}
		respelled := goal.Respell(source, index, renamed)
		if again, err := goal.Parse(respelled, renamed); err != nil || !reflect.DeepEqual(again, expr) {
			t.Fatalf("%q means something else as %q: %v", source, respelled, err)
		}
		shown := goal.FormOf(source, index, 2).Expression(index)
		if _, err := goal.Parse(shown, index); err != nil {
			t.Fatalf("%q is shown as %q: %v", source, shown, err)
		}
	})
}
