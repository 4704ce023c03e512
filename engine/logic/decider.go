package logic

import (
	"context"
	"math"
)

// method is a way to decide whether the free cells of a row can be filled. It may give up.
type method interface {
	canFinish(row []Value) (answer Truth, steps int)
}

// Decider decides exactly whether rows can be finished so that the constraints of a group hold.
// It belongs to one goroutine.
//
// It walks the group's diagram. If that is not built at once, it searches instead, and whenever the
// search has taken as long as a larger diagram would, it tries to build that.
type Decider struct {
	ctx      context.Context
	group    *Group
	steps    *int
	attempts int // at a diagram
	method   method
	searcher *searcher
}

const (
	// stepsPerDiagramWork is what a unit of the work on a diagram takes.
	stepsPerDiagramWork = 20
	// stepsOfAWalk is about what a question takes for each level of a large diagram.
	stepsOfAWalk = 16
)

// NewDecider returns a decider that adds its work to steps. Once ctx ends, it may say no wrongly.
func (g *Group) NewDecider(ctx context.Context, steps *int) *Decider {
	d := &Decider{ctx: ctx, group: g, steps: steps}
	d.chooseMethod()
	return d
}

func (d *Decider) chooseMethod() {
	g := d.group
	if d.attempts < len(g.diagrams) {
		if built := g.diagrams[d.attempts](); built != nil {
			d.method, d.searcher = built.newWalker(g.formula), nil
			return
		}
	}
	d.attempts++
	if d.searcher == nil {
		d.searcher = g.newSearcher(d.ctx)
	}
	d.method = d.searcher
	d.searcher.patience = math.MaxInt
	if d.attempts < len(g.diagrams) {
		d.searcher.patience = stepsPerDiagramWork * diagramWork[d.attempts]
	}
}

// CanFinish reads only the cells of the group's columns.
func (d *Decider) CanFinish(row []Value) bool {
	for {
		answer, steps := d.method.canFinish(row)
		*d.steps += steps
		if answer != Unknown || d.ctx.Err() != nil {
			return answer == Yes
		}
		d.chooseMethod()
	}
}

// searcher decides rows without a diagram. It asks the solver only if evaluating does not tell.
type searcher struct {
	*Group
	ctx       context.Context
	evaluator *Evaluator
	solver    *Solver
	// patience is the steps after which it gives up. Those that a diagram would take too do not count.
	patience int
	steps    int // of the evaluator

	// solution is the last one found, or nil. trial is free outside the group.
	solution, trial []Value
	changed         []Column
}

func (g *Group) newSearcher(ctx context.Context) *searcher {
	s := &searcher{Group: g, ctx: ctx, solver: g.formula.newSolver(), trial: g.formula.newRow()}
	s.evaluator = g.formula.NewEvaluator(&s.steps)
	for _, l := range g.levels() {
		s.solver.addCell(l.column, l.first)
	}
	for _, c := range g.constraints {
		s.solver.require(c.Holds)
	}
	return s
}

func (s *searcher) canFinish(row []Value) (answer Truth, steps int) {
	if s.patience <= 0 {
		return Unknown, 0
	}
	s.steps, s.solver.steps = stepsPerLevel*len(s.columns), 0
	if s.solution != nil {
		answer = s.adaptSolution(row)
	}
	if answer == Unknown {
		answer = s.solve(row)
	}
	s.patience -= max(s.steps+s.solver.steps-stepsOfAWalk*len(s.columns), 0)
	return answer, s.steps + s.solver.steps
}

// wanted returns the value that the i-th column has in row, or else its safest, or Free.
func (s *searcher) wanted(row []Value, i int) Value {
	k := &s.kinds[i]
	if v := row[s.columns[i]]; v != Free {
		return k.first[k.of[s.formula.placeOf[v]]]
	}
	return k.safest
}

// adaptSolution writes the row over the last solution, and evaluates the constraints on the cells that this changes.
func (s *searcher) adaptSolution(row []Value) Truth {
	s.changed = s.changed[:0]
	for i, column := range s.columns {
		s.trial[column] = s.solution[column]
		if v := s.wanted(row, i); v != Free && v != s.trial[column] {
			s.trial[column] = v
			s.changed = append(s.changed, column)
		}
	}
	broken := s.brokenByChanges()
	if broken == nil {
		s.solution, s.trial = s.trial, s.solution
		return Yes
	}
	for i, column := range s.columns {
		s.trial[column] = s.wanted(row, i)
	}
	return min(s.evaluator.Evaluate(broken, s.trial), Unknown)
}

func (s *searcher) brokenByChanges() *Constraint {
	if len(s.changed) > len(s.constraints)/2 {
		for _, c := range s.constraints {
			if s.evaluator.Evaluate(c, s.trial) == No {
				return c
			}
		}
		return nil
	}
	for _, column := range s.changed {
		if broken := s.evaluator.Broken(s.Group, s.trial, column); broken != nil {
			return broken
		}
	}
	return nil
}

func (s *searcher) solve(row []Value) Truth {
	s.solver.asked = s.solver.asked[:0]
	for i := range s.columns {
		if v := s.wanted(row, i); v != Free {
			s.solver.asked = append(s.solver.asked, s.solver.ofValue[v])
		}
	}
	answer := s.solver.solve(s.ctx, s.patience)
	if answer == Yes {
		if s.solution == nil {
			s.solution = s.formula.newRow()
		}
		s.solver.Read(s.solution)
	}
	return answer
}
