package verify

import (
	"cmp"
	"encoding/binary"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// Rules can be very hard to solve, so the search gives up after so many rule evaluations:
// on one question, and on all of them together.
const (
	stepsPerQuestion = 200_000
	stepsInAll       = 20_000_000
)

// search looks for a valid test that holds given classes, by backtracking over the tree.
type search struct {
	*Checker
	components  []*component
	componentOf []*component  // by classification id
	rulesOf     [][]rule.Expr // by classification id: the rules that its choice can decide
	known       map[question]rule.Truth

	allowedInvalid   *tree.Node
	steps, stepLimit int
	undecided        int
}

// component is a set of classifications, parents first, that no rule or refinement links to any other.
type component struct{ classifications []*tree.Node }

type question struct {
	component *component
	classes   string
}

func newSearch(c *Checker) *search {
	s := &search{
		Checker:     c,
		known:       map[question]rule.Truth{},
		componentOf: make([]*component, c.index.IDs()),
		rulesOf:     make([][]rule.Expr, c.index.IDs()),
	}
	neighbours := make([][]tree.NodeID, c.index.IDs())
	link := func(a, b tree.NodeID) {
		neighbours[a] = append(neighbours[a], b)
		neighbours[b] = append(neighbours[b], a)
	}
	for _, classification := range c.index.Classifications() {
		if above := c.index.ClassAbove(classification.ID); above != nil {
			link(classification.ID, c.index.Parent(above.ID).ID)
		}
	}
	for _, r := range c.rules {
		deciders := s.inputsOf(rule.Classifications(r.Expr))
		for _, id := range deciders {
			link(id, deciders[0])
			s.rulesOf[id] = append(s.rulesOf[id], r.Expr)
		}
	}
	for _, classification := range c.index.Classifications() {
		if s.componentOf[classification.ID] == nil {
			s.components = append(s.components, &component{})
			s.markComponent(classification.ID, s.components[len(s.components)-1], neighbours)
		}
		home := s.componentOf[classification.ID]
		home.classifications = append(home.classifications, classification)
	}
	return s
}

func (s *search) markComponent(id tree.NodeID, home *component, neighbours [][]tree.NodeID) {
	if s.componentOf[id] == nil {
		s.componentOf[id] = home
		for _, next := range neighbours[id] {
			s.markComponent(next, home, neighbours)
		}
	}
}

// findsTest reports whether it found a valid test that covers the leaves.
func (s *search) findsTest(leaves []*tree.Node) bool {
	var invalid *tree.Node
	for _, leaf := range leaves {
		own := s.index.BadInputClass(leaf.ID)
		invalid = cmp.Or(invalid, own)
		if own != nil && own != invalid {
			return false
		}
	}
	// The components of the leaves come first, as one of them nearly always says no.
	found := rule.True
	for i := 0; i < len(leaves) && found != rule.False; i++ {
		found = min(found, s.ask(s.componentOf[s.index.Parent(leaves[i].ID).ID], leaves))
	}
	for i := 0; i < len(s.components) && found != rule.False; i++ {
		found = min(found, s.ask(s.components[i], leaves))
	}
	if found == rule.Undecided {
		s.undecided++
	}
	return found == rule.True
}

// ask decides whether a component can be filled in around those of the leaves that lie in it.
func (s *search) ask(home *component, leaves []*tree.Node) rule.Truth {
	var key []byte
	var given []*tree.Node
	for _, leaf := range leaves {
		if s.componentOf[s.index.Parent(leaf.ID).ID] == home {
			given = append(given, leaf)
			key = binary.AppendUvarint(key, uint64(leaf.ID))
		}
	}
	if answer, ok := s.known[question{home, string(key)}]; ok {
		return answer
	}
	var fixed []tree.NodeID
	defer func() { s.chosen.Forget(fixed) }()
	s.allowedInvalid = nil
	for _, leaf := range given {
		if s.allowedInvalid == nil {
			s.allowedInvalid = s.index.BadInputClass(leaf.ID)
		}
		for class := leaf; class != nil && !s.chosen.Has(class); class = s.index.ClassAbove(class.ID) {
			if s.chosen.Of(s.index.Parent(class.ID).ID) != 0 {
				return rule.False // the leaves lie under different classes of one classification
			}
			s.chosen.Set(s.index.Parent(class.ID).ID, class.ID)
			fixed = append(fixed, class.ID)
		}
	}
	answer := rule.False
	if !slices.ContainsFunc(fixed, func(class tree.NodeID) bool { return s.breaksRule(s.index.Parent(class)) }) {
		s.stepLimit = min(s.steps+stepsPerQuestion, stepsInAll)
		answer = s.fill(home)
	}
	s.known[question{home, string(key)}] = answer
	return answer
}

func (s *search) breaksRule(classification *tree.Node) bool {
	for _, expr := range s.rulesOf[classification.ID] {
		s.steps++
		if s.chosen.Eval(expr) == rule.False {
			return true
		}
	}
	return false
}

// fill chooses a class in every open classification that applies, the most restricted one first.
func (s *search) fill(home *component) rule.Truth {
	if s.steps >= s.stepLimit {
		return rule.Undecided
	}
	var next *tree.Node
	var fewest []tree.NodeID
	for _, classification := range home.classifications {
		if s.chosen.Of(classification.ID) != 0 || !s.chosen.Has(s.index.ClassAbove(classification.ID)) {
			continue
		}
		if options := s.options(classification); next == nil || len(options) < len(fewest) {
			next, fewest = classification, options
			if len(options) <= 1 {
				break
			}
		}
	}
	if next == nil {
		return rule.True
	}
	found := rule.False
	for i := 0; i < len(fewest) && found == rule.False; i++ {
		s.chosen.Set(next.ID, fewest[i])
		found = s.fill(home)
	}
	s.chosen.Set(next.ID, 0)
	return found
}

func (s *search) options(classification *tree.Node) []tree.NodeID {
	var options []tree.NodeID
	for _, class := range classification.Children {
		s.chosen.Set(classification.ID, class.ID)
		s.steps++
		invalid := s.index.BadInputClass(class.ID)
		if (invalid == nil || invalid == s.allowedInvalid) && !s.breaksRule(classification) {
			options = append(options, class.ID)
		}
	}
	s.chosen.Set(classification.ID, 0)
	return options
}
