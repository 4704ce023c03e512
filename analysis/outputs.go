package analysis

import (
	"context"
	"fmt"

	"espalier/engine/space"
	"espalier/tree"
	"espalier/tree/rule"
)

// outputCheck looks for what the conditions of outputs leave open, or never reach.
type outputCheck struct {
	*diagnoser
	space   *space.Space
	solver  *space.OutputSolver
	choices *tree.Choices
	// usual is the test that examples stay close to.
	usual space.Row
}

// findOutputFaults does nothing while a condition has an error.
func (d *diagnoser) findOutputFaults(ctx context.Context, s *space.Space) error {
	index := s.Index()
	if len(index.Outputs()) == 0 || index.CheckOutputs() != nil {
		return nil
	}
	solver, err := s.NewOutputSolver(ctx)
	if err != nil {
		return err
	}
	c := outputCheck{d, s, solver, tree.NewChoices(index), s.NewOracle(ctx).UsualRow()}
	for _, output := range index.Outputs() {
		c.findInputsWithoutClass(output)
		for _, class := range output.Children {
			if solver.CanOccur(class.ID) {
				continue
			}
			if err := c.explainUnreachable(output, class); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (c outputCheck) findInputsWithoutClass(output *tree.Node) {
	row := c.solver.WithoutClass(output.ID, c.usual)
	if row == nil {
		return
	}
	var classes []tree.NodeID
	for _, class := range output.Children {
		classes = append(classes, class.ID)
	}
	example, inputs := c.example(row, output, rule.Not{Expr: rule.Chosen{Classification: output.ID, Classes: classes}})
	text := fmt.Sprintf("class of %s holds for %s; add a last class without a condition, or widen a condition",
		c.space.Index().Path(output.ID), example)
	c.add(Finding{
		Kind:  Warning,
		Text:  "No " + text + ".",
		Nodes: append([]tree.NodeID{output.ID}, inputs...),
		Note:  output.Position.Problemf("no %s", text),
	})
}

func (c outputCheck) explainUnreachable(output, class *tree.Node) error {
	index := c.space.Index()
	c.Impossible[class.ID] = true
	var rules []tree.Rule
	reason := "its condition never holds"
	if row := c.solver.MeetingCondition(class.ID, c.usual); row != nil {
		reason = c.takenEarlier(row, output, class)
	} else {
		var err error
		if rules, err = c.solver.RulesAgainstCondition(class.ID); err != nil {
			return err
		}
	}
	name := index.Describe(class.ID)
	text := fmt.Sprintf("%s (%s)", name, reason)
	if len(rules) > 0 {
		text, reason = name, "of "+theseRules(rules)
	}
	note := class.Position.Problemf("the output %s can never occur, because %s", name, reason)
	c.add(Finding{Kind: ImpossibleClass, Text: text, Nodes: []tree.NodeID{class.ID}, Note: note}, rules...)
	return nil
}

// takenEarlier words a row that meets the condition of a class, and gets an earlier class.
func (c outputCheck) takenEarlier(row space.Row, output, class *tree.Node) string {
	index := c.space.Index()
	var earlier *tree.Node
	for _, id := range c.choices.Outputs(c.space.TestOf(row)) {
		if index.Parent(id) == output {
			earlier = index.Node(id)
		}
	}
	takes := rule.Chosen{Classification: output.ID, Classes: []tree.NodeID{earlier.ID}}
	example, _ := c.example(row, output, takes, index.Condition(class.ID).Expr)
	return fmt.Sprintf("an earlier class always holds first: %s for %s", earlier.Name, example)
}

// example words the few classes of a row that make an output apply, and some conditions hold.
func (c outputCheck) example(row space.Row, output *tree.Node, conditions ...rule.Expr) (string, []tree.NodeID) {
	index := c.space.Index()
	if above := index.ClassAbove(output.ID); above != nil {
		applies := rule.Chosen{Classification: index.Parent(above.ID).ID, Classes: []tree.NodeID{above.ID}}
		conditions = append(conditions, applies)
	}
	all := []rule.Expr{rule.Logic{Op: rule.And, Terms: conditions}}
	leaves := row.Reduced(c.space, func(part space.Row) bool {
		return c.choices.Meets(c.space.TestOf(part), all)[0] == rule.True
	})
	if len(leaves) == 0 {
		return "any test", nil
	}
	combination := combinationOf(c.space, leaves)
	return combination.Text, combination.Classes
}
