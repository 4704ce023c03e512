package verify

import (
	"fmt"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// overOutputs checks and counts the classes of the outputs. A test with a bad input covers
// one only if no test without a bad input can have it.
func (w *walk) overOutputs(tests []tree.Test) error {
	index := w.search.index
	if err := index.CheckOutputs(); err != nil || len(index.Outputs()) == 0 {
		return err
	}
	inClean, inMasked := map[tree.NodeID]bool{}, map[tree.NodeID]bool{}
	for _, test := range tests {
		seen := inClean
		if slices.ContainsFunc(test.Classes, func(class tree.NodeID) bool { return index.Node(class).Invalid }) {
			seen = inMasked
		}
		for _, class := range w.search.chosen.Outputs(test) {
			seen[class] = true
		}
	}
	for _, output := range index.Outputs() {
		for _, class := range output.Children {
			if inClean[class.ID] {
				w.covered++
			} else if err := w.checkOutputClass(class, inMasked[class.ID]); err != nil {
				return err
			}
		}
	}
	return w.ctx.Err()
}

// checkOutputClass is for a class that no test without a bad input has.
func (w *walk) checkOutputClass(class *tree.Node, isInMasked bool) error {
	if !isInMasked && !w.complete || w.ctx.Err() != nil {
		return w.ctx.Err()
	}
	index := w.search.index
	has := rule.Chosen{Classification: index.Parent(class.ID).ID, Classes: []tree.NodeID{class.ID}}
	if w.search.chosen.Eval(has) == rule.False {
		return nil
	}
	requiring := *w.search.Checker
	requiring.rules = append(slices.Clip(requiring.rules), tree.Rule{Expr: has})
	// These follow from has. But each can fail by itself, long before the output's class is decided.
	siblings := index.Parent(class.ID).Children
	for _, earlier := range siblings[:slices.Index(siblings, class)] {
		requiring.rules = append(requiring.rules, tree.Rule{Expr: rule.Not{Expr: index.Condition(earlier.ID).Expr}})
	}
	requiring.rules = append(requiring.rules, index.Condition(class.ID))
	s := newSearch(&requiring)
	possible := s.findsTest(nil)
	if !isInMasked && s.undecided == 0 {
		for node := range index.Root().Inputs() {
			possible = possible || node.IsLeaf() && w.isBadInput(node) && s.findsTest([]*tree.Node{node})
		}
	}
	switch {
	case possible && w.complete:
		return fmt.Errorf("no test covers %s", index.Describe(class.ID))
	case possible:
	case s.undecided > 0:
		w.search.undecided++
	case isInMasked:
		w.covered++
	}
	return nil
}

// inputsOf replaces each output among some classifications by those that decide its class.
func (c *Checker) inputsOf(classifications []tree.NodeID) []tree.NodeID {
	var inputs []tree.NodeID
	seen := map[tree.NodeID]bool{}
	for i := 0; i < len(classifications); i++ {
		node := c.index.Node(classifications[i])
		if seen[node.ID] {
			continue
		}
		seen[node.ID] = true
		if above := c.index.ClassAbove(node.ID); above != nil {
			classifications = append(classifications, c.index.Parent(above.ID).ID)
		}
		if !node.IsOutput {
			inputs = append(inputs, node.ID)
			continue
		}
		for _, class := range node.Children {
			classifications = append(classifications, rule.Classifications(c.index.Condition(class.ID).Expr)...)
		}
	}
	slices.Sort(inputs)
	return inputs
}
