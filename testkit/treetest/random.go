// Package treetest gives tests random trees, and the expected answers for them by brute force.
// It uses none of the product's rule, search or counting code to find those answers.
package treetest

import (
	"fmt"
	"strconv"

	"pgregory.net/rapid"

	"espalier/format"
	"espalier/tree"
)

// Model is a random document, with its rules also as Go functions.
type Model struct {
	Doc *tree.Document
	// Holds has one function for each of the document's rules, and for a rule of a part, for each use.
	Holds           []func(Choices) bool
	parents         map[*tree.Node]*tree.Node
	classifications []*tree.Node
	lastID          tree.NodeID
	outputs         []*tree.Node
	conditions      map[*tree.Node]condition // by output class
}

// Choices is a test, as the class of each classification that applies.
type Choices map[*tree.Node]*tree.Node

// Draw returns a small tree with refinements, compositions, weights, bad-input classes,
// strength groups and rules. Its rules may contradict each other.
func Draw(t *rapid.T) *Model {
	g := drawTree(t, 4)
	g.drawRules(4)
	m := g.Model
	for range rapid.SampledFrom([]int{0, 0, 0, 1, 2}).Draw(t, "groups") {
		group := tree.StrengthGroup{Strength: rapid.IntRange(2, 4).Draw(t, "group strength")}
		for range rapid.IntRange(1, 4).Draw(t, "group size") {
			group.Classifications = append(group.Classifications, g.anyClassification().ID)
		}
		m.Doc.Groups = append(m.Doc.Groups, group)
	}
	return m
}

func drawTree(t *rapid.T, mostBranches int) drawer {
	m := &Model{parents: map[*tree.Node]*tree.Node{}, conditions: map[*tree.Node]condition{}}
	m.Doc = &tree.Document{Root: m.add(nil, tree.Composition, "Random")}
	g := drawer{t: t, Model: m, withInvalid: rapid.IntRange(0, 2).Draw(t, "invalid classes") == 0}
	for range rapid.IntRange(1, mostBranches).Draw(t, "branches") {
		g.branch(m.Doc.Root, 0)
	}
	return g
}

func (g drawer) drawRules(most int) {
	for range rapid.IntRange(0, most).Draw(g.t, "rules") {
		text, holds := g.rule()
		g.addRule(tree.Rule{Text: text})
		g.Holds = append(g.Holds, holds)
	}
}

func (g drawer) addRule(r tree.Rule) {
	r.Enabled = true
	r.Bind(tree.NewIndex(g.Doc.Root), func(int) tree.Position { return tree.Position{Line: len(g.Doc.Rules) + 1} })
	if r.Err != nil {
		g.t.Fatalf("rule %s: %v", r.Text, r.Err)
	}
	r.ID = g.Doc.NewRuleID()
	g.Doc.Rules = append(g.Doc.Rules, r)
}

func (m *Model) add(parent *tree.Node, kind tree.Kind, name string) *tree.Node {
	m.lastID++
	node := &tree.Node{ID: m.lastID, Kind: kind, Name: name}
	m.parents[node] = parent
	if parent != nil {
		parent.Children = append(parent.Children, node)
	}
	return node
}

type drawer struct {
	t *rapid.T
	*Model
	withInvalid, withCounts bool
}

func (g drawer) oneIn(n int, label string) bool { return rapid.IntRange(1, n).Draw(g.t, label) == n }

// mostClassifications keeps a tree small enough to list all its tests.
const mostClassifications = 7

func (g drawer) branch(parent *tree.Node, depth int) {
	if len(g.classifications) >= mostClassifications {
		return
	}
	if g.oneIn(6, "composition") {
		parent = g.add(parent, tree.Composition, fmt.Sprint("G", g.lastID))
	}
	classification := g.add(parent, tree.Classification, fmt.Sprint("C", g.lastID))
	g.classifications = append(g.classifications, classification)
	names := rapid.Permutation([]string{"0", "1", "2", "5", "x"}).Draw(g.t, "names")
	for _, name := range names[:rapid.SampledFrom([]int{2, 3, 2, 4, 1}).Draw(g.t, "classes")] {
		class := g.add(classification, tree.Class, name)
		class.Invalid = g.withInvalid && g.oneIn(4, "invalid")
		class.Usage = g.weight(0.25)
		class.Error = g.weight(0.125)
		class.Cost = g.weight(40)
		if depth < 3 && g.oneIn(4, "refined") {
			for range rapid.IntRange(1, 2).Draw(g.t, "refinements") {
				g.branch(class, depth+1)
			}
		}
	}
}

func (g drawer) weight(unit float64) tree.Weight {
	if multiple := rapid.IntRange(-3, 8).Draw(g.t, "weight"); multiple >= 0 {
		return tree.Weight{Value: unit * float64(multiple), Set: true}
	}
	return tree.Weight{}
}

func (g drawer) anyClassification() *tree.Node {
	return g.classifications[rapid.IntRange(0, len(g.classifications)-1).Draw(g.t, "classification")]
}

func (g drawer) anyClass(of *tree.Node) *tree.Node {
	return of.Children[rapid.IntRange(0, len(of.Children)-1).Draw(g.t, "class")]
}

type condition = func(Choices) bool

func (g drawer) rule() (string, condition) {
	a, holdsA := g.condition(1)
	b, holdsB := g.condition(1)
	if g.oneIn(5, "else") {
		c, holdsC := g.condition(0)
		return fmt.Sprintf("IF %s THEN %s ELSE %s;", a, b, c), func(t Choices) bool {
			return holdsA(t) && holdsB(t) || !holdsA(t) && holdsC(t)
		}
	}
	return fmt.Sprintf("if %s then %s", a, b), func(t Choices) bool { return !holdsA(t) || holdsB(t) }
}

var connectives = []struct {
	spelling string
	holds    func(a, b bool) bool
}{
	{"AND", func(a, b bool) bool { return a && b }}, {"||", func(a, b bool) bool { return a || b }},
	{"XOR", func(a, b bool) bool { return a != b }}, {"<=>", func(a, b bool) bool { return a == b }},
	{"NAND", func(a, b bool) bool { return !a || !b }}, {"NOR", func(a, b bool) bool { return !a && !b }},
	{"=>", func(a, b bool) bool { return !a || b }},
}

func (g drawer) condition(depth int) (string, condition) {
	if depth == 0 || !g.oneIn(3, "connective") {
		return g.atom()
	}
	a, holdsA := g.condition(depth - 1)
	b, holdsB := g.condition(depth - 1)
	op := connectives[rapid.IntRange(0, len(connectives)-1).Draw(g.t, "op")]
	return fmt.Sprintf("(%s %s %s)", a, op.spelling, b), func(t Choices) bool { return op.holds(holdsA(t), holdsB(t)) }
}

// atomKind draws no calculation with a classification that has no number, as that is an error.
func (g drawer) atomKind(p, q *tree.Node) int {
	const firstCalculation, last = 5, 8
	lacksNumbers := func(c *tree.Node) bool { return len(c.Children) == 1 && c.Children[0].Name == "x" }
	kind := rapid.IntRange(0, last).Draw(g.t, "atom")
	if kind >= firstCalculation && (lacksNumbers(p) || lacksNumbers(q)) {
		return last
	}
	return kind
}

func (g drawer) atom() (string, condition) {
	if g.withCounts && g.oneIn(4, "count") {
		return g.count()
	}
	return g.comparison()
}

func (g drawer) comparison() (string, condition) {
	p := g.anyClassification()
	q := g.anyClassification()
	x := g.anyClass(p)
	y := g.anyClass(p)
	numbers := func(holds func(a, b int) bool) condition {
		return func(t Choices) bool {
			if t[p] == nil || t[q] == nil {
				return false
			}
			a, errA := strconv.Atoi(t[p].Name)
			b, errB := strconv.Atoi(t[q].Name)
			return errA == nil && errB == nil && holds(a, b)
		}
	}
	switch g.atomKind(p, q) {
	case 0:
		return fmt.Sprintf("%s = %s", p.Name, x.Name), func(t Choices) bool { return t[p] == x }
	case 1:
		return fmt.Sprintf(`[%s] <> "%s"`, p.Name, x.Name), func(t Choices) bool { return t[p] != x }
	case 2:
		return fmt.Sprintf("NOT [%s/%s]", p.Name, x.Name), func(t Choices) bool { return t[p] != x }
	case 3:
		return fmt.Sprintf("%s NOT IN {%s, %s}", p.Name, x.Name, y.Name), func(t Choices) bool {
			return t[p] != x && t[p] != y
		}
	case 4:
		return fmt.Sprintf("[%s] != [%s]", p.Name, q.Name), func(t Choices) bool {
			return t[p] == nil || t[q] == nil || t[p].Name != t[q].Name
		}
	case 5:
		return fmt.Sprintf("%s + 2 * %s <= 5", p.Name, q.Name), numbers(func(a, b int) bool { return a+2*b <= 5 })
	case 6:
		return fmt.Sprintf("%s / %s > 0.5", p.Name, q.Name), numbers(func(a, b int) bool { return b != 0 && 2*a > b })
	case 7:
		return fmt.Sprintf("%s %% 2 = %s - 1", p.Name, q.Name), numbers(func(a, b int) bool { return a%2 == b-1 })
	default:
		return fmt.Sprintf(`%s LIKE "%s*"`, p.Name, x.Name), func(t Choices) bool { return t[p] == x }
	}
}

// Fataler is the part of a test that [Parse] needs.
type Fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Parse reads a model or a table from text, or fails the test.
func Parse(t Fataler, text string) *tree.Document {
	t.Helper()
	file, err := format.Read("model", []byte(text), format.Options{})
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	return file.Document
}
