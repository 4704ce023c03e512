package space_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/engine/space"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/rule"
)

func TestACircuitCalculatesAsBruteForceDoes(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		c := treetest.DrawArithmeticCase(t)
		circuit := space.NewCircuit(0)
		now := space.Moment{Classes: map[tree.NodeID]space.Literal{}}
		var classes []*tree.Node
		for node := range c.Doc.Root.All() {
			if node.Kind == tree.Class {
				now.Classes[node.ID] = circuit.Variable()
				classes = append(classes, node)
			}
		}
		for i, r := range c.Doc.Rules {
			holds, err := circuit.Encode(t.Context(), r, space.Moment{}, now)
			if err != nil {
				t.Fatal(err)
			}
			for _, test := range rapid.SliceOfN(rapid.SampledFrom(c.AllTests()), 10, 10).Draw(t, "tests") {
				given := []space.Literal{holds}
				for _, class := range classes {
					given = append(given, now.Classes[class.ID])
					if !slices.Contains(test.Test().Classes, class.ID) {
						given[len(given)-1] = now.Classes[class.ID].Not()
					}
				}
				if got := circuit.Solve(t.Context(), given); (got == rule.True) != c.Holds[i](test) {
					t.Fatalf("%s is %d for %v", r.Text, got, test.Test().Classes)
				}
			}
		}
	})
}

// budget is a limit on 24 quantities from 0 to 3, with prices that give nearly every test a total of its own.
func budget(limit string) (model string, cents []int) {
	var terms []string
	for i := range 24 {
		cents = append(cents, 1_000_003+i*i*i*7919)
		terms = append(terms, fmt.Sprintf("[p%d] * %d.%02d", i, cents[i]/100, cents[i]%100))
	}
	return parameters(24, "0, 1, 2, 3") + strings.Join(terms, " + ") + " <= " + limit + ";\n", cents
}

func TestABudgetWithManyTotalsExcludesOnlyWhatIsTooDear(t *testing.T) {
	model, cents := budget("2500000.50")
	targets, err := compile(t, treetest.Parse(t, model)).PlainTargets(t.Context(), 2)
	want := 0
	for i, a := range cents {
		for _, b := range cents[:i] {
			for quantities := range 16 {
				if quantities/4*a+quantities%4*b <= 250_000_050 {
					want++
				}
			}
		}
	}
	if err != nil || targets.Count != want {
		t.Errorf("got %d pairs, %v; want %d", targets.Count, err, want)
	}
}

func TestAClassThatAnExactSumExcludesIsExplained(t *testing.T) {
	// All prices but the first are even, so the first quantity cannot be 2. Bounds do not show that.
	terms, total := []string{"[p0]"}, 1
	for i := 1; i < 16; i++ {
		price := 2 * (1009 + i*i*37)
		terms = append(terms, fmt.Sprintf("[p%d] * %d", i, price))
		total += price * (1 + i%4)
	}
	sum := fmt.Sprintf("%s = %d", strings.Join(terms, " + "), total)
	s := compile(t, treetest.Parse(t, parameters(16, "1, 2, 3, 4")+"[p1] <> [p2];\n"+sum+";"))
	explainer, err := s.NewExplainer(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	impossible := s.NewOracle(t.Context()).ImpossibleLeaves()
	if !slices.Contains(impossible, s.Leaves(0)[1]) {
		t.Fatalf("the impossible leaves are %v", impossible)
	}
	rules, err := explainer.RulesAgainst(s.Leaves(0)[1])
	if err != nil || len(rules) != 1 || !strings.Contains(rules[0].Text, "+") {
		t.Errorf("got %v, %v", rules, err)
	}
}
