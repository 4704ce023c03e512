// Package verify checks finished suites against the tree's own rules. It shares no search or
// counting code with the generators, so an error in those cannot hide itself.
package verify

import (
	"fmt"

	"espalier/tree"
	"espalier/tree/rule"
)

// Validity says whether a test is valid.
type Validity struct {
	// Violation is why the test is invalid, or empty.
	Violation string
	// Unfinished says that a classification applies but has no class.
	Unfinished bool
}

// Checker judges tests of one document. It belongs to one goroutine.
type Checker struct {
	index                *tree.Index
	rules, sequenceRules []tree.Rule
	// before has the state before the one that is chosen.
	chosen, before *tree.Choices
	// transitions has those of the tree, once a change has been judged.
	transitions map[tree.Transition]bool
}

// NewChecker returns a checker. Rules that are turned off or have an error are not applied.
func NewChecker(doc *tree.Document, index *tree.Index) *Checker {
	c := &Checker{index: index, chosen: tree.NewChoices(index), before: tree.NewChoices(index)}
	for _, r := range doc.FlatRules() {
		switch {
		case !r.Enabled || r.Expr == nil:
		case r.LooksBack:
			c.sequenceRules = append(c.sequenceRules, r)
		default:
			c.rules = append(c.rules, r)
		}
	}
	return c
}

// fork returns a checker of the same document for another goroutine.
func (c *Checker) fork() *Checker {
	return &Checker{
		index: c.index, rules: c.rules, sequenceRules: c.sequenceRules,
		chosen: tree.NewChoices(c.index), before: tree.NewChoices(c.index),
	}
}

// Judge checks one test or sequence. An unfinished test is invalid only if it breaks a rule already.
func (c *Checker) Judge(test tree.Test) Validity {
	if test.IsSequence() {
		return c.judgeSequence(test)
	}
	defer c.chosen.Forget(test.Classes)
	for _, class := range test.Classes {
		classification := c.index.Parent(class).ID
		if c.chosen.Of(classification) != 0 {
			return Validity{Violation: fmt.Sprintf("it has two classes of %q", c.index.Path(classification))}
		}
		c.chosen.Set(classification, class)
	}
	validity := Validity{Violation: c.violation(test)}
	for _, classification := range c.index.Classifications() {
		if c.chosen.Of(classification.ID) == 0 && c.chosen.Has(c.index.ClassAbove(classification.ID)) {
			validity.Unfinished = true
		}
	}
	return validity
}

func (c *Checker) violation(test tree.Test) string {
	var invalid *tree.Node
	for _, class := range test.Classes {
		if above := c.index.ClassAbove(class); !c.chosen.Has(above) {
			return fmt.Sprintf("%s applies only with %s", c.index.Describe(class), c.index.Describe(above.ID))
		}
		switch own := c.index.BadInputClass(class); {
		case invalid == nil:
			invalid = own
		case own != nil && own != invalid:
			return fmt.Sprintf("it has two bad inputs, %s and %s",
				c.index.Describe(invalid.ID), c.index.Describe(own.ID))
		}
	}
	for _, r := range c.rules {
		if c.chosen.Eval(r.Expr) == rule.False {
			return "it breaks the rule " + r.Label()
		}
	}
	return ""
}
