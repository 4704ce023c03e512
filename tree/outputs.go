package tree

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"espalier/tree/rule"
)

// Inputs is like [Node.All], but leaves out outputs and their classes.
func (n *Node) Inputs() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		n.walk(func(node *Node) bool { return !node.IsOutput }, yield)
	}
}

// Outputs lists the outputs that have classes, in the order of the tree. An output depends only on earlier ones.
func (x *Index) Outputs() []*Node { return x.outputs }

// IsOutput reports whether a node is an output, or a class of one.
func (x *Index) IsOutput(id NodeID) bool {
	node := x.Node(id)
	return node != nil && (node.IsOutput || node.Kind == Class && x.Parent(id).IsOutput)
}

// Condition returns [Node.When] of an output's class, as it was read. Without a text, its Expr always holds.
// The output takes the first class whose condition holds, if the class above the output is chosen.
func (x *Index) Condition(class NodeID) Rule { return x.conditions()[class] }

func (x *Index) readConditions() map[NodeID]Rule {
	conditions := map[NodeID]Rule{}
	for _, output := range x.outputs {
		for _, class := range output.Children {
			conditions[class.ID] = x.ReadCondition(class.ID, class.When)
		}
	}
	return conditions
}

// ReadCondition reads a text as the condition of an output's class.
func (x *Index) ReadCondition(class NodeID, text string) Rule {
	at := x.Node(class).Position
	condition := Rule{Text: text, Enabled: true, Expr: rule.Logic{Op: rule.And}, Position: at}
	if text == "" {
		return condition
	}
	condition.Parse(rule.Parse, x.ScopeAt(class), func(int) Position { return at })
	own := x.Parent(class)
	for _, id := range rule.Classifications(condition.Expr) {
		if id == own.ID {
			condition.fail("an output cannot depend on itself; it takes the first class whose condition holds")
		} else if x.Node(id).IsOutput && x.entries[id].rank > x.entries[own.ID].rank {
			condition.fail(fmt.Sprintf("%q is a later output; move it before %q", x.Path(id), x.Path(own.ID)))
		}
	}
	return condition
}

func (r *Rule) fail(message string) {
	r.Expr = nil
	r.LooksBack = false
	r.Err = Problem{Position: r.Position, Message: message}
}

// ConditionError says what is wrong with the condition of an output's class, if anything, and whose it is.
func (x *Index) ConditionError(class NodeID) error {
	problem, hasError := errors.AsType[Problem](x.Condition(class).Err)
	if !hasError {
		return nil
	}
	return problem.Position.Problemf("in the condition of %s, %s", x.Describe(class), problem.Message)
}

// CheckOutputs fails if a condition of an output has an error.
func (x *Index) CheckOutputs() error {
	var errs []error
	for _, output := range x.outputs {
		for _, class := range output.Children {
			errs = append(errs, x.ConditionError(class.ID))
		}
	}
	return errors.Join(errs...)
}

// CheckNoOutputs fails if a condition that is to exclude tests names an output.
func (x *Index) CheckNoOutputs(condition rule.Expr) error {
	for _, id := range rule.Classifications(condition) {
		if x.Node(id).IsOutput {
			return fmt.Errorf("%q is an output, which follows from the inputs and excludes no test; "+
				"name inputs here, or give its classes conditions", x.Path(id))
		}
	}
	return nil
}

// computed is the class of an output, for the choices of one moment.
type computed struct {
	moment  uint64
	class   NodeID
	decided bool
}

// output computes the class of an output that applies. It remembers that, as later outputs may ask many times.
func (c *Choices) output(output *Node) (class NodeID, decided bool) {
	if known := c.computed[output.ID]; known.moment == c.moment {
		return known.class, known.decided
	}
	result := computed{moment: c.moment, decided: true}
	for _, candidate := range output.Children {
		truth := c.Eval(c.index.Condition(candidate.ID).Expr)
		if truth == rule.True {
			result.class = candidate.ID
		}
		if truth != rule.False {
			result.decided = truth == rule.True
			break
		}
	}
	c.computed[output.ID] = result
	return result.class, result.decided
}

// Outputs returns the classes that the outputs take in a test, in ascending order. An output has none
// while it depends on a choice that is still open. No class may be chosen before, and none is afterwards.
func (c *Choices) Outputs(test Test) []NodeID {
	if len(c.index.outputs) == 0 {
		return nil
	}
	c.choose(test.Classes)
	defer c.Forget(test.Classes)
	var classes []NodeID
	for _, output := range c.index.outputs {
		if class, _ := c.Lookup(output.ID); class != 0 {
			classes = append(classes, class)
		}
	}
	slices.Sort(classes)
	return classes
}

// WithOutputs returns a test whose classes include those of its outputs. It is for showing, never for storing.
func (c *Choices) WithOutputs(test Test) Test {
	if outputs := c.Outputs(test); len(outputs) > 0 {
		test.Classes = slices.Concat(test.Classes, outputs)
		slices.Sort(test.Classes)
	}
	return test
}

// checkOutput fails if a class of an output has something that only inputs can have.
func checkOutput(output *Node) error {
	if !output.Changes.IsFree() || output.Setup != 0 {
		return output.Position.Problemf("%q is an output, so it has no start, transitions or setup", output.Name)
	}
	for _, class := range output.Children {
		var what string
		switch {
		case len(class.Children) > 0:
			what = "be refined"
		case class.Invalid:
			what = "be bad input"
		case class.HasWeights():
			what = "have weights"
		default:
			continue
		}
		return class.Position.Problemf("%q is a class of the output %q, so it cannot %s", class.Name, output.Name, what)
	}
	return nil
}

// HasWeights reports whether a class sets any figure.
func (n *Node) HasWeights() bool { return n.Usage.Set || n.Error.Set || n.Cost.Set }
