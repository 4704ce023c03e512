package verify

import (
	"cmp"
	"encoding/binary"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// Rules can be very hard to solve, so the search gives up after so many steps: on one question, and on all
// of them together. A step takes some nanoseconds.
const (
	stepsPerQuestion = 50_000_000
	stepsInAll       = 2_000_000_000
	// firstRestart is the steps after which the search starts anew, with the rules that failed most in front.
	firstRestart = 20_000
)

// search looks for a valid test that holds given classes, by backtracking over the tree.
// After each choice it strikes out the classes that would break a rule.
type search struct {
	*problem
	known map[question]rule.Truth

	// struck lists the options that the choices so far rule out.
	struck           []*option
	steps, stepLimit int
	undecided        int
}

type question struct {
	component *component
	classes   string
}

func newSearch(c *Checker) *search {
	return &search{problem: newProblem(c), known: map[question]rule.Truth{}}
}

// findsTest reports whether it found a valid test that covers the leaves.
func (s *search) findsTest(leaves []*tree.Node) bool {
	found := s.decide(leaves)
	if found == rule.Undecided {
		s.undecided++
	}
	return found == rule.True
}

func (s *search) decide(leaves []*tree.Node) rule.Truth {
	var invalid *tree.Node
	for i, leaf := range leaves {
		own := s.index.BadInputClass(leaf.ID)
		invalid = cmp.Or(invalid, own)
		isSibling := func(other *tree.Node) bool { return s.index.Parent(other.ID) == s.index.Parent(leaf.ID) }
		if own != nil && own != invalid || slices.ContainsFunc(leaves[:i], isSibling) {
			return rule.False
		}
	}
	// The components of the leaves come first, as one of them nearly always says no.
	found := rule.True
	for i := 0; i < len(leaves) && found != rule.False; i++ {
		found = min(found, s.ask(s.optionOf[leaves[i].ID].variable.component, leaves))
	}
	for i := 0; i < len(s.components) && found != rule.False; i++ {
		found = min(found, s.ask(s.components[i], leaves))
	}
	return found
}

// ask decides whether a component can be filled in around those of the leaves that lie in it.
func (s *search) ask(home *component, leaves []*tree.Node) rule.Truth {
	var key []byte
	var given []*option
	var allowedInvalid *tree.Node
	for _, leaf := range leaves {
		if o := s.optionOf[leaf.ID]; o.variable.component == home {
			given = s.appendWithAncestors(given, o)
			allowedInvalid = cmp.Or(allowedInvalid, o.badInput)
			key = binary.AppendUvarint(key, uint64(o.class.ID))
		}
	}
	answer, isKnown := s.known[question{home, string(key)}]
	if !isKnown {
		for _, o := range home.badInputs {
			if o.badInput != allowedInvalid {
				s.strike(o)
			}
		}
		answer = s.assume(home, given)
		s.restore(0)
		s.known[question{home, string(key)}] = answer
	}
	return answer
}

func (s *search) appendWithAncestors(options []*option, o *option) []*option {
	if o.variable.above != nil {
		options = s.appendWithAncestors(options, o.variable.above)
	}
	return append(options, o)
}

// assume chooses some options, each after the one above it, and then searches for the others.
func (s *search) assume(home *component, given []*option) rule.Truth {
	for _, o := range given {
		switch o.variable.chosen {
		case nil:
			s.choose(o)
			defer s.unchoose(o)
		case o:
		default:
			return rule.False // the leaves lie under different classes of one classification
		}
	}
	if slices.ContainsFunc(given, s.breaksRule) || slices.ContainsFunc(given, s.leavesNoOption) {
		return rule.False
	}
	end := min(s.steps+stepsPerQuestion, stepsInAll)
	answer := rule.Undecided
	for steps := firstRestart; answer == rule.Undecided && s.steps < end; steps *= 2 {
		s.stepLimit = min(s.steps+steps, end)
		answer = s.fill(home)
	}
	return answer
}

// fill chooses a class in every open classification that applies.
func (s *search) fill(home *component) rule.Truth {
	next := s.mostRestricted(home)
	switch {
	case next == nil:
		return rule.True
	case s.steps >= s.stepLimit:
		return rule.Undecided
	case next.open > 1 && s.sumsCannotHold(home):
		return rule.False
	}
	found := rule.False
	for i := 0; i < len(next.options) && found == rule.False; i++ {
		if o := next.options[i]; !o.isStruck {
			struck := len(s.struck)
			s.choose(o)
			if !s.breaksRule(o) && !s.leavesNoOption(o) {
				found = s.fill(home)
			}
			s.unchoose(o)
			s.restore(struck)
		}
	}
	return found
}

// mostRestricted returns the open variable with the fewest options for the failures of its undecided rules.
func (s *search) mostRestricted(home *component) *variable {
	var best *variable
	bestWeight := 0.0
	for _, v := range home.variables {
		s.steps++
		if !v.isOpen() {
			continue
		}
		if v.open <= 1 {
			return v
		}
		weight := 0.0
		for _, u := range v.uses {
			if u.constraint.isPending() {
				weight += u.share * float64(1+u.constraint.failures)
			}
		}
		s.steps += len(v.uses)
		if weight /= float64(v.open); best == nil || weight > bestWeight {
			best, bestWeight = v, weight
		}
	}
	return best
}

func (s *search) breaksRule(o *option) bool {
	for _, u := range o.variable.uses {
		if s.truthOf(u.constraint) == rule.False {
			u.constraint.failures++
			return true
		}
	}
	return false
}

// leavesNoOption strikes out what the rules on a chosen option forbid, and reports whether a variable has none left.
func (s *search) leavesNoOption(chosen *option) bool {
	for _, own := range chosen.variable.uses {
		c := own.constraint
		if s.truthOf(c) == rule.True {
			continue
		}
		for _, u := range c.uses {
			if !u.variable.isOpen() {
				continue
			}
			for _, o := range u.variable.options {
				if !o.isStruck && s.truthWith(u, o) == rule.False {
					s.strike(o)
				}
			}
			if u.variable.open == 0 {
				c.failures++
				return true
			}
		}
	}
	return false
}

func (s *search) choose(o *option) {
	s.set(o.variable, o)
	for _, u := range o.variable.uses {
		u.constraint.key += u.keyOf(o)
	}
	s.steps += len(o.variable.uses)
}

func (s *search) unchoose(o *option) {
	s.set(o.variable, nil)
	for _, u := range o.variable.uses {
		u.constraint.key -= u.keyOf(o)
	}
}

func (s *search) set(v *variable, o *option) {
	v.chosen = o
	if o == nil {
		s.chosen.Set(v.id, 0)
	} else {
		s.chosen.Set(v.id, o.class.ID)
	}
}

func (s *search) strike(o *option) {
	o.isStruck = true
	o.variable.open--
	s.struck = append(s.struck, o)
}

func (s *search) restore(struck int) {
	for _, o := range s.struck[struck:] {
		o.isStruck = false
		o.variable.open++
	}
	s.struck = s.struck[:struck]
}
