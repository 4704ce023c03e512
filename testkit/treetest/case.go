package treetest

import (
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"

	"espalier/tree"
)

// Case is a random model that has valid tests, with a strength and weights to use on it.
type Case struct {
	*Model
	Valid    []Choices
	Strength int
	Weights  tree.WeightModel
	Targets  Tuples
}

// DrawCase returns a random case. Its strength is at most the number of leaves in the largest test.
func DrawCase(t *rapid.T) Case { return drawCaseOf(t, Draw(t)) }

// DrawAnyCase is [DrawCase] or [DrawArithmeticCase].
func DrawAnyCase(t *rapid.T) Case {
	if rapid.Bool().Draw(t, "arithmetic") {
		return DrawArithmeticCase(t)
	}
	return DrawCase(t)
}

func drawCaseOf(t *rapid.T, m *Model) Case {
	c := Case{Model: m}
	c.Valid = c.ValidTests()
	if len(c.Valid) == 0 {
		t.Skip("no valid test")
	}
	c.Strength = min(rapid.SampledFrom([]int{2, 3, 1, 2, 4, 5, 6}).Draw(t, "strength"), mostLeaves(c.Doc.Root))
	c.Weights = rapid.SampledFrom(c.Models()).Draw(t, "weights")
	c.Targets = c.Model.Targets(c.Strength)
	return c
}

func mostLeaves(node *tree.Node) int {
	most := 0
	for _, child := range node.Children {
		if child.IsOutput {
			continue
		}
		if node.Kind == tree.Classification {
			most = max(most, mostLeaves(child))
		} else {
			most += mostLeaves(child)
		}
	}
	return max(most, 1)
}

// Fresh returns the targets in open that a valid test covers, and their weight.
func (c Case) Fresh(test Choices, open Tuples) (fresh Tuples, weight float64) {
	fresh = Tuples{}
	for key, tuple := range c.Covered(test, max(c.Strength, LargestTuple)) {
		if open[key] != nil {
			fresh[key] = tuple
			weight += c.Weight(tuple, c.Weights)
		}
	}
	return fresh, weight
}

// TotalWeight is the weight of all targets.
func (c Case) TotalWeight() float64 {
	var total float64
	for _, tuple := range c.Targets {
		total += c.Weight(tuple, c.Weights)
	}
	return total
}

// Check runs a property with a fixed seed, so that a failure in CI is one that anybody can repeat.
// -rapid.seed=0 draws fresh cases, and -rapid.checks says how many.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	given := os.Getenv("RAPID_SEED") != ""
	flag.Visit(func(f *flag.Flag) { given = given || f.Name == "rapid.seed" })
	if !given {
		if err := flag.Set("rapid.seed", "2027"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
