// Package verify checks finished suites against the tree's own rules. It shares no search or
// counting code with the generators, so a fault in those cannot hide itself.
package verify

import (
	"fmt"

	"espalier/tree"
	"espalier/tree/rule"
)

// Verdict says whether a test is valid.
type Verdict struct {
	// Fault is why the test is invalid, or empty.
	Fault string
	// Unfinished says that a classification applies but has no class.
	Unfinished bool
}

// Checker judges tests of one document. It belongs to one goroutine.
type Checker struct {
	index  *tree.Index
	rules  []tree.Rule
	groups []tree.StrengthGroup
	// chosen holds the class of each classification, by id; zero is none so far.
	chosen []tree.NodeID
}

// NewChecker returns a checker. Rules that are switched off or faulty are not applied.
func NewChecker(doc *tree.Document, index *tree.Index) *Checker {
	c := &Checker{index: index, groups: doc.Groups, chosen: make([]tree.NodeID, index.IDs())}
	for _, r := range doc.Rules {
		if r.Enabled && r.Expr != nil {
			c.rules = append(c.rules, r)
		}
	}
	return c
}

// choice is the [rule.Test] of the classes in chosen.
func (c *Checker) choice(classification tree.NodeID) (class tree.NodeID, decided bool) {
	if class := c.chosen[classification]; class != 0 || len(c.index.Node(classification).Children) == 0 {
		return class, true
	}
	for above := c.index.ClassAbove(classification); above != nil; above = c.index.ClassAbove(above.ID) {
		if chosen := c.chosen[c.index.Parent(above.ID).ID]; chosen != 0 {
			return 0, chosen != above.ID
		}
	}
	return 0, false
}

func (c *Checker) isChosen(class *tree.Node) bool {
	return class == nil || c.chosen[c.index.Parent(class.ID).ID] == class.ID
}

// Judge checks one test. An unfinished test is faulty only if it breaks a rule already.
func (c *Checker) Judge(test tree.Test) Verdict {
	defer c.forget(test.Classes)
	for _, class := range test.Classes {
		classification := c.index.Parent(class).ID
		if c.chosen[classification] != 0 {
			return Verdict{Fault: fmt.Sprintf("it has two classes of %q", c.index.Path(classification))}
		}
		c.chosen[classification] = class
	}
	verdict := Verdict{Fault: c.fault(test)}
	for _, classification := range c.index.Classifications() {
		if c.chosen[classification.ID] == 0 && c.isChosen(c.index.ClassAbove(classification.ID)) {
			verdict.Unfinished = true
		}
	}
	return verdict
}

// Meets says for each condition whether a test meets it.
func (c *Checker) Meets(test tree.Test, conditions []rule.Expr) []rule.Truth {
	if len(conditions) == 0 {
		return nil
	}
	defer c.forget(test.Classes)
	for _, class := range test.Classes {
		c.chosen[c.index.Parent(class).ID] = class
	}
	truths := make([]rule.Truth, len(conditions))
	for i, condition := range conditions {
		truths[i] = rule.Eval(condition, c.choice)
	}
	return truths
}

func (c *Checker) forget(classes []tree.NodeID) {
	for _, class := range classes {
		c.chosen[c.index.Parent(class).ID] = 0
	}
}

func (c *Checker) fault(test tree.Test) string {
	var invalid *tree.Node
	for _, class := range test.Classes {
		if above := c.index.ClassAbove(class); !c.isChosen(above) {
			return fmt.Sprintf("%s applies only with %s", c.index.Describe(class), c.index.Describe(above.ID))
		}
		switch own := c.index.InvalidClass(class); {
		case invalid == nil:
			invalid = own
		case own != nil && own != invalid:
			return fmt.Sprintf("it has two bad inputs, %s and %s", c.index.Describe(invalid.ID), c.index.Describe(own.ID))
		}
	}
	for _, r := range c.rules {
		if rule.Eval(r.Expr, c.choice) == rule.False {
			return "it breaks the rule " + r.Label()
		}
	}
	return ""
}
