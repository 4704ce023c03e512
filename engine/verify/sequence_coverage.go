package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"espalier/tree"
)

// Path is a class, a transition or two successive transitions, as their classes. The rest is zero.
type Path = [3]tree.NodeID

// SequenceGoal is what a suite of sequences claims.
type SequenceGoal struct {
	Kind tree.SequenceTargets
	// Covered has what the suite says that it covers, and Open what it admits to leave out. It claims
	// that no sequence of at most MaxStates states covers anything else.
	Covered, Open []Path
	MaxStates     int
	// Kept is how many of the first tests were not generated, and so may be unfinished or longer.
	Kept int
}

// Sequences walks every sequence, and checks the claim. If ctx ends, it only stops confirming what is out of reach.
func (c *Checker) Sequences(ctx context.Context, tests []tree.Test, claim SequenceGoal) (Report, error) {
	covered := map[Path]bool{}
	for i, test := range tests {
		validity := c.Judge(test)
		switch {
		case validity.Violation != "":
			return Report{}, fmt.Errorf("sequence %d is invalid: %s", i+1, validity.Violation)
		case i < claim.Kept:
		case validity.Unfinished:
			return Report{}, fmt.Errorf("sequence %d is unfinished", i+1)
		case len(test.States) > claim.MaxStates:
			return Report{}, fmt.Errorf("sequence %d has more than %d states", i+1, claim.MaxStates)
		}
		c.follow(test, covered)
	}
	for _, path := range claim.Covered {
		if !covered[path] {
			return Report{}, fmt.Errorf("it does not cover %s", c.describe(path))
		}
	}
	for _, path := range claim.Open {
		covered[path] = true
		if path[2] != 0 {
			covered[Path{path[0], path[1]}] = true
			covered[Path{path[1], path[2]}] = true
		}
	}
	report := Report{Covered: len(claim.Covered)}
	e := &explorer{Checker: c, ctx: ctx, goal: claim, stepsLeft: explorerSteps}
	for _, classification := range slices.Concat(c.index.Classifications(), c.index.Outputs()) {
		left := slices.DeleteFunc(pathsIn(classification, claim.Kind), func(path Path) bool { return covered[path] })
		left, isCertain := e.ruleOut(classification, left)
		if len(left) > 0 && isCertain {
			return Report{}, fmt.Errorf("no sequence covers %s", c.describe(left[0]))
		}
		report.Undecided += len(left)
	}
	return report, nil
}

func (c *Checker) describe(path Path) string {
	var names []string
	for _, class := range path {
		if class != 0 {
			names = append(names, c.index.Describe(class))
		}
	}
	return strings.Join(names, ", then ")
}

func pathsIn(classification *tree.Node, kind tree.SequenceTargets) []Path {
	var paths []Path
	if kind == tree.EachClass {
		for _, class := range classification.Children {
			if class.IsLeaf() {
				paths = append(paths, Path{class.ID})
			}
		}
		return paths
	}
	next := successors(classification)
	for _, class := range classification.Children {
		for _, second := range next[class.ID] {
			paths = append(paths, Path{class.ID, second})
			for i := 0; i < len(next[second]) && kind == tree.EachTransitionPair; i++ {
				paths = append(paths, Path{class.ID, second, next[second][i]})
			}
		}
	}
	return paths
}

// successors has the classes to which the transitions of a classification lead from each.
func successors(classification *tree.Node) map[tree.NodeID][]tree.NodeID {
	next := map[tree.NodeID][]tree.NodeID{}
	for _, t := range classification.Transitions() {
		if classification.Changes.IsRestricted && t.From != t.To {
			next[t.From] = append(next[t.From], t.To)
		}
	}
	return next
}

// trail is the class of a classification, and the one from which it came in a change that counted.
type trail struct{ came, class tree.NodeID }

// onTo returns the trail after one more state, and tells what that state covers unless it is masked.
func (t trail) onTo(class tree.NodeID, isMasked bool, cover func(Path)) trail {
	counts := class != 0 && !isMasked
	if counts {
		cover(Path{class})
	}
	switch {
	case class == t.class:
		return t
	case !counts || t.class == 0:
		return trail{class: class}
	}
	cover(Path{t.class, class})
	if t.came != 0 {
		cover(Path{t.came, t.class, class})
	}
	return trail{t.class, class}
}

// isMasked reports whether a state with some classes has a bad input, under which one of them does not lie.
func (c *Checker) isMasked(class tree.NodeID, hasBadInput bool) bool {
	return hasBadInput && class != 0 && c.index.BadInputClass(class) == nil
}

func (c *Checker) hasBadInput(classes []tree.NodeID) bool {
	return slices.ContainsFunc(classes, func(class tree.NodeID) bool { return c.index.Node(class).Invalid })
}

// follow notes all that a valid sequence covers.
func (c *Checker) follow(test tree.Test, covered map[Path]bool) {
	classifications := c.index.Classifications()
	trails := make([]trail, len(classifications))
	cover := func(path Path) { covered[path] = true }
	for _, line := range test.Lines() {
		for _, class := range c.chosen.Outputs(line) {
			cover(Path{class})
		}
		hasBadInput := c.hasBadInput(line.Classes)
		c.choose(c.chosen, line.Classes)
		for i, classification := range classifications {
			class := c.chosen.Of(classification.ID)
			trails[i] = trails[i].onTo(class, c.isMasked(class, hasBadInput), cover)
		}
		c.chosen.Forget(line.Classes)
	}
}
