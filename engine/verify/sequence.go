package verify

import (
	"fmt"

	"espalier/tree"
	"espalier/tree/rule"
)

// StateValidity says whether a state of a sequence, and the change into it, are allowed.
type StateValidity struct {
	Validity
	// Classifications has those that a start, a transition or a rule with PREVIOUS objects to.
	Classifications []tree.NodeID
}

// JudgeState checks one state of a sequence, counted from 0. It looks only at that state and the one before.
// What depends on a choice that is still open is not a violation.
func (c *Checker) JudgeState(test tree.Test, at int) StateValidity {
	line := test.Line(at)
	validity := StateValidity{Validity: c.Judge(line)}
	if validity.Violation != "" {
		return validity
	}
	var before rule.Test
	if at > 0 {
		before = c.before.Lookup
		c.choose(c.before, test.States[at-1].Classes)
		defer c.before.Forget(test.States[at-1].Classes)
	}
	c.choose(c.chosen, line.Classes)
	defer c.chosen.Forget(line.Classes)
	validity.Violation, validity.Classifications = c.forbiddenChange(before, line.Classes)
	return validity
}

func (c *Checker) choose(choices *tree.Choices, classes []tree.NodeID) {
	for _, class := range classes {
		choices.Set(c.index.Parent(class).ID, class)
	}
}

func (c *Checker) forbiddenChange(before rule.Test, classes []tree.NodeID) (why string, concerned []tree.NodeID) {
	for _, class := range classes {
		classification := c.index.Parent(class)
		var from *tree.Node
		if before != nil {
			earlier, decided := before(classification.ID)
			if !decided {
				continue
			}
			from = c.index.Node(earlier)
		}
		if c.allows(classification, from, class) {
			continue
		}
		name := c.index.Path(classification.ID)
		to := c.index.Node(class).Name
		if concerned == nil && from == nil {
			why = fmt.Sprintf("%s starts with %s, not %s", name, classification.Changes.Start, to)
		} else if concerned == nil {
			why = fmt.Sprintf("%s has no transition from %s to %s", name, from.Name, to)
		}
		concerned = append(concerned, classification.ID)
	}
	for i := 0; i < len(c.sequenceRules) && why == ""; i++ {
		if r := c.sequenceRules[i]; c.chosen.Eval(rule.After(r.Expr, before)) == rule.False {
			return "it breaks the rule " + r.Label(), rule.Classifications(r.Expr)
		}
	}
	return why, concerned
}

// allows is [tree.Node.Allows], but takes no longer with many transitions.
func (c *Checker) allows(classification, from *tree.Node, to tree.NodeID) bool {
	if c.transitions == nil {
		c.transitions = map[tree.Transition]bool{}
		for _, each := range c.index.Classifications() {
			for _, t := range each.Transitions() {
				c.transitions[t] = true
			}
		}
	}
	return from != nil && c.transitions[tree.Transition{From: from.ID, To: to}] ||
		classification.Allows(from, c.index.Node(to))
}

// judgeSequence names the first state that is not allowed.
func (c *Checker) judgeSequence(test tree.Test) Validity {
	var whole Validity
	for at := range test.States {
		state := c.JudgeState(test, at)
		whole.Unfinished = whole.Unfinished || state.Unfinished
		if state.Violation != "" && whole.Violation == "" {
			whole.Violation = fmt.Sprintf("in state %d, %s", at+1, state.Violation)
		}
	}
	return whole
}
