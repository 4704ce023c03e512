package logic

import "slices"

func (f *Formula) newSolver() *solver {
	s := &solver{
		formula: f, literalOf: map[Condition]literal{True: always}, ofValue: make([]literal, len(f.placeOf)),
		cellOf: map[Column]*cell{}, mixed: map[[2]literal]bool{},
	}
	s.assign(s.newVariable(nil), reason{})
	return s
}

func (s *solver) newVariable(of *cell) literal {
	s.variables = append(s.variables, variable{cell: of})
	s.truths = append(s.truths, Unknown, Unknown)
	s.implied = append(s.implied, nil, nil)
	s.watches = append(s.watches, nil, nil)
	s.limitsOn = append(s.limitsOn, nil, nil)
	return literal(len(s.truths) - 2)
}

// addCell gives the solver a column, in which it knows only some values.
func (s *solver) addCell(column Column, values []Value) {
	c := &cell{column: column, values: values}
	for _, v := range values {
		var l literal
		if len(values) == 2 && len(c.literals) == 1 {
			l = c.literals[0].not()
		} else {
			l = s.newVariable(c)
			s.variables[l>>1].isValue = len(values) > 2
		}
		s.ofValue[v] = l
		c.literals = append(c.literals, l)
	}
	s.cells, s.cellOf[column] = append(s.cells, c), c
	s.addClause(c.literals...)
}

func (s *solver) require(c Condition) {
	switch g := s.formula.gateOf(c); {
	case g.kind != andGate:
		s.addClause(s.encode(c))
	case c.isNegated():
		s.addClause(s.encodeAll(negated(g.inputs))...)
	default:
		for _, input := range g.inputs {
			s.require(input)
		}
	}
}

func (s *solver) encodeAll(conditions []Condition) []literal {
	literals := make([]literal, len(conditions))
	for i, c := range conditions {
		literals[i] = s.encode(c)
	}
	return literals
}

// encode returns the literal that is true exactly when a condition holds.
func (s *solver) encode(c Condition) literal {
	if c.isNegated() {
		return s.encode(c.Not()).not()
	}
	l, isKnown := s.literalOf[c]
	if isKnown {
		return l
	}
	switch g := s.formula.gateOf(c); g.kind {
	case memberGate:
		l = s.encodeMember(g)
	case andGate:
		l = s.encodeAnd(s.encodeAll(g.inputs)...)
	case sumGate:
		l = s.encodeAnd(s.encodeAtMost(g.sum, g.sum.most), s.encodeAtMost(g.sum, g.sum.least-1).not())
	}
	s.literalOf[c] = l
	return l
}

func (s *solver) encodeMember(g *gate) literal {
	var inside, outside []literal
	for place, v := range s.formula.values[g.column] {
		switch l := s.ofValue[v]; {
		case l == always: // the solver does not know the value
		case g.places.Has(place):
			inside = append(inside, l)
		default:
			outside = append(outside, l)
		}
	}
	switch {
	case len(inside) == 1:
		return inside[0]
	case len(outside) == 1:
		return outside[0].not()
	}
	member := s.newVariable(s.cellOf[g.column])
	s.defineOr(member, inside)
	s.defineOr(member.not(), outside)
	return member
}

func (s *solver) encodeAnd(inputs ...literal) literal {
	var failures []literal
	for _, l := range inputs {
		if l != always {
			failures = append(failures, l.not())
		}
	}
	if len(failures) == 1 {
		return failures[0].not()
	}
	all := s.newVariable(nil)
	s.defineOr(all.not(), failures)
	return all
}

func (s *solver) defineOr(either literal, inputs []literal) {
	for _, l := range inputs {
		s.addClause(l.not(), either)
	}
	s.addClause(append(inputs, either.not())...)
}

// addClause requires one of the literals.
func (s *solver) addClause(literals ...literal) {
	s.backtrack(0)
	literals = slices.Compact(slices.Sorted(slices.Values(literals)))
	for i, l := range literals {
		if s.truths[l] == Yes || i > 0 && literals[i-1] == l.not() {
			return
		}
	}
	literals = slices.DeleteFunc(literals, func(l literal) bool { return s.truths[l] == No })
	switch len(literals) {
	case 0:
		s.isContradiction = true
	case 1:
		s.assign(literals[0], reason{})
	default:
		s.attach(literals)
	}
}
