package treetest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"espalier/tree"
)

// GoalCase is a random model with parts, outputs and counts, and a random cover expression for it.
type GoalCase struct {
	*Model
	Valid   []Choices
	Cover   string
	Weights tree.WeightModel
	// Targets has the combinations of the goal, and each possible output class by itself.
	Targets Tuples
	// Named has the leaves that the expression names.
	Named map[*tree.Node]bool

	// inCleanTest has the output classes of valid tests without a bad input.
	inCleanTest map[*tree.Node]bool
}

// combination is a set of leaves. A smaller one has fewer operands than an n-wise part asks for.
type combination struct {
	leaves  []*tree.Node
	smaller bool
}

// expression is a text with what it stands for, coverable or not.
type expression struct {
	text         string
	combinations []combination
	// strength is n if it asks for any n of all leaves.
	strength int
}

// DrawGoalCase returns a case whose goal has a coverable combination.
func DrawGoalCase(t *rapid.T) GoalCase {
	c := GoalCase{Model: drawWithOutputs(t), Named: map[*tree.Node]bool{}, inCleanTest: map[*tree.Node]bool{}}
	c.Valid = c.ValidTests()
	g := drawer{t: t, Model: c.Model}
	var terms []expression
	var texts []string
	for range rapid.IntRange(1, 3).Draw(t, "terms") {
		term := g.term(2)
		terms = append(terms, term)
		texts = append(texts, term.text)
		for _, one := range term.combinations {
			for _, leaf := range one.leaves {
				c.Named[leaf] = true
			}
		}
	}
	c.Cover = strings.Join(texts, " + ")
	c.Targets = c.targetsOf(terms)
	if len(c.Targets) == 0 {
		t.Skip("nothing to cover")
	}
	for _, test := range c.Valid {
		for _, class := range c.OutputsOf(test) {
			c.Targets[keyOf([]*tree.Node{class})] = []*tree.Node{class}
			c.inCleanTest[class] = c.inCleanTest[class] || c.BadInputClasses(test) == 0
		}
	}
	c.Weights = rapid.SampledFrom(c.Models()).Draw(t, "weights")
	return c
}

func (c GoalCase) targetsOf(terms []expression) Tuples {
	wholeStrength := 0
	for _, term := range terms {
		wholeStrength = max(wholeStrength, min(term.strength, mostLeaves(c.Doc.Root)))
	}
	targets := Tuples{}
	for _, term := range terms {
		coverable := slices.DeleteFunc(slices.Clone(term.combinations), func(one combination) bool {
			return !slices.ContainsFunc(c.Valid, func(test Choices) bool { return c.covers(test, one.leaves) })
		})
		for _, one := range coverable {
			liesIn := func(other combination) bool { return c.liesIn(one.leaves, other.leaves) }
			isAsked := term.strength >= wholeStrength && term.strength > 0 || len(one.leaves) > wholeStrength
			if !one.smaller || isAsked && !slices.ContainsFunc(coverable, liesIn) {
				targets[keyOf(one.leaves)] = one.leaves
			}
		}
	}
	return targets
}

func (m *Model) liesIn(part, whole []*tree.Node) bool {
	isOutside := func(leaf *tree.Node) bool { return !slices.Contains(whole, leaf) }
	return len(part) < len(whole) && !slices.ContainsFunc(part, isOutside) &&
		slices.ContainsFunc(part, m.isInvalid) == slices.ContainsFunc(whole, m.isInvalid)
}

func (m *Model) covers(test Choices, leaves []*tree.Node) bool {
	isLacking := func(leaf *tree.Node) bool { return test[m.parents[leaf]] != leaf }
	return !slices.ContainsFunc(leaves, isLacking) &&
		(slices.ContainsFunc(leaves, m.isInvalid) || m.BadInputClasses(test) == 0)
}

// CoveredBy returns the targets that a valid test covers.
func (c GoalCase) CoveredBy(test Choices) Tuples {
	covered := maps.Clone(c.Targets)
	maps.DeleteFunc(covered, func(_ string, leaves []*tree.Node) bool { return !c.covers(test, leaves) })
	for _, class := range c.OutputsOf(test) {
		if c.BadInputClasses(test) == 0 || !c.inCleanTest[class] {
			covered[keyOf([]*tree.Node{class})] = []*tree.Node{class}
		}
	}
	return covered
}

func (g drawer) term(depth int) expression {
	kind := rapid.IntRange(0, 5).Draw(g.t, "term")
	switch {
	case depth == 0 || kind == 0:
		return g.name()
	case kind <= 2:
		return product(g.factor(depth-1), g.factor(depth-1))
	}
	var named []*tree.Node
	var nested []expression
	var texts []string
	if kind == 3 {
		named, texts = g.classifications, []string{"*"}
	}
	for i := rapid.IntRange(2, 4).Draw(g.t, "operands"); kind > 3 && i > 0; i-- {
		if kind == 5 && depth > 1 && g.oneIn(2, "nested") {
			a, b := g.name(), g.name()
			nested = append(nested, rapid.SampledFrom([]expression{sum(a, b), product(a, b)}).Draw(g.t, "nested"))
			texts = append(texts, nested[len(nested)-1].text)
		} else if classification := g.anyClassification(); !slices.Contains(named, classification) {
			named = append(named, classification)
			texts = append(texts, "["+g.path(classification)+"]")
		}
	}
	return g.nWise(named, nested, strings.Join(texts, ", "))
}

func sum(a, b expression) expression {
	return expression{text: a.text + " + " + b.text, combinations: slices.Concat(a.combinations, b.combinations)}
}

func product(a, b expression) expression {
	return expression{text: a.text + " * " + b.text, combinations: joined(a.combinations, b.combinations)}
}

func (g drawer) nWise(named []*tree.Node, operands []expression, list string) expression {
	isOfNames, leaves := len(operands) == 0, 0
	hasOnlyOwnLeaves := true
	for _, classification := range named {
		operand := g.leavesUnder(classification, named)
		if len(operand) > 0 {
			operands = append(operands, expression{combinations: operand})
		}
		for _, one := range operand {
			hasOnlyOwnLeaves = hasOnlyOwnLeaves && g.parents[one.leaves[0]] == g.parents[operand[0].leaves[0]]
			leaves++
		}
	}
	n := rapid.IntRange(1, min(3, len(operands))).Draw(g.t, "n")
	e := expression{text: fmt.Sprintf("nwise(%d, %s)", n, list)}
	for size := 1; size <= n; size++ {
		for _, one := range products(operands, size) {
			e.combinations = append(e.combinations, combination{one.leaves, one.smaller || size < n})
		}
	}
	if isOfNames && leaves == len(g.leavesUnder(g.Doc.Root, nil)) {
		if !hasOnlyOwnLeaves {
			g.t.Skip("only the columns tell whether this is a strength of the whole tree")
		}
		e.strength = n
	}
	return e
}

func (g drawer) factor(depth int) expression {
	if depth <= 0 {
		return g.name()
	}
	a := g.term(depth)
	if g.oneIn(4, "sum") {
		a = sum(a, g.term(depth-1))
	}
	return expression{text: "(" + a.text + ")", combinations: a.combinations}
}

// name stands for the leaves under a classification.
func (g drawer) name() expression {
	classification := g.anyClassification()
	e := expression{text: "[" + g.path(classification) + "]", combinations: g.leavesUnder(classification, nil)}
	if len(e.combinations) == len(g.leavesUnder(g.Doc.Root, nil)) {
		e.strength = 1
	}
	return e
}

// leavesUnder leaves out those that lie under one of some other classifications.
func (m *Model) leavesUnder(top *tree.Node, others []*tree.Node) []combination {
	if m.isInputLeaf(top) {
		return []combination{{leaves: []*tree.Node{top}}}
	}
	var all []combination
	for _, child := range top.Children {
		if !slices.Contains(others, child) {
			all = append(all, m.leavesUnder(child, others)...)
		}
	}
	return all
}

func (m *Model) isInputLeaf(node *tree.Node) bool {
	isInput := func(child *tree.Node) bool { return !child.IsOutput }
	return node.Kind == tree.Class && !m.parents[node].IsOutput && !slices.ContainsFunc(node.Children, isInput)
}

// products joins every so many of the operands.
func products(operands []expression, size int) []combination {
	if size == 0 {
		return []combination{{}}
	}
	var all []combination
	for i, operand := range operands {
		all = append(all, joined(operand.combinations, products(operands[i+1:], size-1))...)
	}
	return all
}

// joined has no repeats.
func joined(left, right []combination) []combination {
	var all []combination
	seen := map[string]bool{}
	for _, a := range left {
		for _, b := range right {
			both := combination{slices.Clone(a.leaves), a.smaller || b.smaller}
			for _, leaf := range b.leaves {
				if !slices.Contains(both.leaves, leaf) {
					both.leaves = append(both.leaves, leaf)
				}
			}
			if key := fmt.Sprint(keyOf(both.leaves), both.smaller); !seen[key] {
				seen[key] = true
				all = append(all, both)
			}
		}
	}
	return all
}
