package space

import (
	"context"
	"slices"

	"espalier/engine/logic"
	"espalier/tree"
)

// OutputSolver finds valid tests in which outputs have certain classes. It belongs to one goroutine.
// Once its context ends it may find none wrongly.
type OutputSolver struct {
	*Explainer
	// meets says that an output applies and the condition of its class holds, whatever the earlier classes do.
	meets map[tree.NodeID]logic.Condition
	// lacksClass says that an output applies and takes no class.
	lacksClass map[tree.NodeID]logic.Condition
}

// NewOutputSolver fails if a condition of an output has an error.
func (s *Space) NewOutputSolver(ctx context.Context) (*OutputSolver, error) {
	if err := s.index.CheckOutputs(); err != nil {
		return nil, err
	}
	f, err := newFormula(ctx, s)
	if err != nil {
		return nil, err
	}
	o := &OutputSolver{meets: map[tree.NodeID]logic.Condition{}, lacksClass: map[tree.NodeID]logic.Condition{}}
	f.outputs = map[tree.NodeID]logic.Condition{}
	for _, output := range s.index.Outputs() {
		applies := logic.True
		if above := s.index.ClassAbove(output.ID); above != nil {
			applies = f.chosen(above.ID)
		}
		open := applies
		for _, class := range output.Children {
			holds, err := f.encode(ctx, tree.Rule{Expr: s.index.Condition(class.ID).Expr, Position: class.Position})
			if err != nil {
				return nil, err
			}
			o.meets[class.ID] = f.And(applies, holds)
			f.outputs[class.ID] = f.And(open, holds)
			open = f.And(open, holds.Not())
		}
		o.lacksClass[output.ID] = open
	}
	o.Explainer = newExplainer(ctx, f)
	return o, nil
}

func (o *OutputSolver) allows(given ...logic.Condition) bool {
	return o.prover.CanHold(append([]logic.Condition{o.formula.valid}, given...)...)
}

// CanOccur reports whether a valid test has a class of an output.
func (o *OutputSolver) CanOccur(class tree.NodeID) bool { return o.allows(o.formula.chosen(class)) }

// NeedsBadInput reports whether no valid test without a bad input has a class of an output.
func (o *OutputSolver) NeedsBadInput(class tree.NodeID) bool {
	return !o.allows(o.formula.chosen(class), o.formula.clean)
}

// WithoutClass returns a valid row like wish in which an output applies but takes no class, or nil.
func (o *OutputSolver) WithoutClass(output tree.NodeID, wish Row) Row {
	return o.example(o.lacksClass[output], wish)
}

// MeetingCondition returns a valid row like wish that meets the condition of an output's class, or nil.
func (o *OutputSolver) MeetingCondition(class tree.NodeID, wish Row) Row {
	return o.example(o.meets[class], wish)
}

// RulesAgainstCondition is [Explainer.RulesAgainst] for a condition that no valid row meets.
func (o *OutputSolver) RulesAgainstCondition(class tree.NodeID) ([]tree.Rule, error) {
	return o.rulesAgainst([]logic.Condition{o.meets[class]})
}

// example has no bad input if that is possible.
func (o *OutputSolver) example(holds logic.Condition, wish Row) Row {
	if row := o.nearest([]logic.Condition{holds, o.formula.clean}, wish); row != nil {
		return row
	}
	return o.nearest([]logic.Condition{holds}, wish)
}

// Covering returns a valid row that has the kept leaves, covers some numbered output classes, and is
// otherwise like wish, or nil. If any leaves are kept, they settle whether the row has a bad input.
func (o *OutputSolver) Covering(t *Targets, numbers []Tuple, kept []Value, wish Row) Row {
	var given []logic.Condition
	clean := len(kept) > 0 && t.Space.BadInput(kept) == 0
	for _, number := range numbers {
		target := t.outputs[number-t.tuples]
		given = append(given, o.formula.chosen(target.class))
		clean = clean || !target.needsBadInput
	}
	if clean {
		given = append(given, o.formula.clean)
	}
	return o.nearest(append(given, o.formula.cellsOf(kept)...), wish)
}

// nearest gives up cells of wish that the solver blames, and then takes back each that it can.
func (o *OutputSolver) nearest(given []logic.Condition, wish Row) Row {
	if !o.allows(given...) {
		return nil
	}
	isGiven := func(cell logic.Condition) bool { return slices.Contains(given, cell) }
	kept := slices.DeleteFunc(o.formula.cellsOf(wish), isGiven)
	var dropped []logic.Condition
	for len(kept) > 0 && !o.allows(slices.Concat(given, kept)...) {
		if o.ctx.Err() != nil {
			return nil
		}
		blamed := o.prover.Blamed(kept)
		at := len(kept) - 1
		for at > 0 && !slices.Contains(blamed, kept[at]) {
			at--
		}
		dropped = append(dropped, kept[at])
		kept = slices.Delete(kept, at, at+1)
	}
	for _, cell := range dropped {
		if o.allows(slices.Concat(given, kept, []logic.Condition{cell})...) {
			kept = append(kept, cell)
		}
	}
	if !o.allows(slices.Concat(given, kept)...) {
		return nil
	}
	return o.prover.Example()
}
