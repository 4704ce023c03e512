package logic

import "context"

// searcher decides rows without a diagram. It asks the solver only if evaluating does not tell.
type searcher struct {
	*Group
	ctx       context.Context
	evaluator *Evaluator
	solver    *solver
	steps     int // of the evaluator

	// solution is the last one found, or nil. trial is free outside the group.
	solution, trial []Value
	changed         []Column
}

func (g *Group) newSearcher(ctx context.Context) *searcher {
	s := &searcher{Group: g, ctx: ctx, solver: g.formula.newSolver(), trial: g.formula.newRow()}
	s.evaluator = g.formula.NewEvaluator(&s.steps)
	for _, l := range g.narrowOrder() {
		s.solver.addCell(l.column, l.first)
	}
	for _, c := range g.constraints {
		s.solver.require(c.Holds)
	}
	return s
}

func (s *searcher) canFinish(row []Value, patience int) (answer Truth, steps int) {
	s.steps, s.solver.steps = stepsPerLevel*len(s.columns), 0
	if s.solution != nil {
		answer = s.adaptSolution(row)
	}
	if answer == Unknown {
		answer = s.solve(row, patience)
	}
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

func (s *searcher) solve(row []Value, patience int) Truth {
	s.solver.asked = s.solver.asked[:0]
	for i := range s.columns {
		if v := s.wanted(row, i); v != Free {
			s.solver.asked = append(s.solver.asked, s.solver.ofValue[v])
		}
	}
	answer := s.solver.solve(s.ctx, patience)
	if answer == Yes {
		if s.solution == nil {
			s.solution = s.formula.newRow()
		}
		s.solver.read(s.solution)
	}
	return answer
}
