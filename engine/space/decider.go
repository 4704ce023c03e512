package space

import (
	"context"
	"math/bits"
	"slices"

	"github.com/go-air/gini/z"

	"espalier/tree"
)

const (
	// witnessWords is how many words of 64 solutions a decider keeps.
	witnessWords = 8
	// maxConflictsPerLiteral keeps the look-up of known conflicts short.
	maxConflictsPerLiteral = 128
)

// What each piece of work counts as, in steps. Steps stand in for time.
const (
	stepsPerQuestion    = 20
	stepsPerAskedValue  = 6
	stepsPerCheckedGate = 2 // in one row
	stepsPerWitnessGate = 3 // in 64 solutions at once
	stepsPerSolverCall  = 1000
	stepsPerSolverGate  = 60
)

// decider decides whether values of one component can be completed to a solution. The answer is
// exact; the solver is the last resort, after known solutions, the bounds of counts, known conflicts, known
// solutions with the values written over them, and the latest solution repaired to take them.
type decider struct {
	formula *formula
	solver  solver
	inputs  []z.Lit // by Value, shared among the deciders of an oracle

	// witnesses[w][x] has a bit for each of 64 solutions in which circuit variable x is true.
	// Variable 0 is unused in circuits, and stands for "no class is invalid" here.
	witnesses [witnessWords][]uint64
	recent    int // the word to try first
	turn      int // spreads new solutions over the bits
	conflicts map[z.Lit][][]z.Lit

	// latest is a solution without a bad-input class, which is free outside the component.
	latest Row
	fitter *Fitter

	given    Row // free but for the values of a question
	cells    []Value
	steps    int // of the last question
	asked    []z.Lit
	marks    []bool // by z.Lit
	gates    []uint64
	possible []bool // by z.Lit, for checks
}

func newDecider(f *formula, inputs []z.Lit, fitter *Fitter) *decider {
	for v, input := range f.inputs {
		inputs[v] = input
	}
	d := &decider{
		formula:   f,
		solver:    newSolver(f, f.valid),
		inputs:    inputs,
		fitter:    fitter,
		conflicts: map[z.Lit][][]z.Lit{},
		marks:     make([]bool, 2*f.circuit.Len()),
		possible:  make([]bool, 2*f.circuit.Len()),
		gates:     make([]uint64, f.circuit.Len()),
	}
	d.possible[f.circuit.T] = true // a count may have constants among its conditions
	return d
}

// admits decides values of distinct columns. Unless one is invalid, no class of the solution may be.
func (d *decider) admits(ctx context.Context, values []Value) bool {
	clean := d.formula.space.BadInput(values) == 0
	d.steps += stepsPerQuestion + stepsPerAskedValue*len(values)
	if d.witnessed(values, clean) {
		return true
	}
	if d.breaksCount(values) {
		return false
	}
	d.asked = d.asked[:0]
	for _, v := range values {
		d.asked = append(d.asked, d.inputs[v])
	}
	if clean {
		d.asked = append(d.asked, d.formula.clean)
	}
	if d.hasKnownConflict() {
		return false
	}
	if d.witnesses[0] != nil {
		fits := d.adaptWitness(values, clean)
		if fits || len(values) == len(d.formula.columns) {
			return fits
		}
	}
	if clean && d.latest != nil && d.fitter.Fit(d.latest, values, nil) {
		copy(d.latest, d.fitter.Trial)
		return d.adaptWitness(d.cellsOfLatest(), clean)
	}
	found := d.solve(ctx)
	if found && clean {
		d.readLatest()
	}
	return found
}

// breaksCount reports whether the values leave no way to meet a rule that has a count.
// Such conflicts are too many to keep: one for each choice of conditions.
func (d *decider) breaksCount(values []Value) bool {
	f := d.formula
	if len(f.counts) == 0 {
		return false
	}
	if d.given == nil {
		d.given = f.space.NewRow()
	}
	for _, c := range f.columns {
		d.given[c] = Free
	}
	f.space.Put(d.given, values...)
	return d.isCountBroken(d.given)
}

func (d *decider) isCountBroken(row Row) bool {
	checks := d.formula.tracedChecks()
	for i := range checks {
		if ch := &checks[i]; len(ch.counts) > 0 {
			d.steps += stepsPerCheckedGate * ch.size
			if ch.mayFail(row, d.possible) && !d.possible[ch.holds] {
				return true
			}
		}
	}
	return false
}

func (d *decider) readLatest() {
	if d.latest == nil {
		d.latest = d.formula.space.NewRow()
	}
	d.solver.read(d.formula, d.latest)
}

func (d *decider) cellsOfLatest() []Value {
	d.cells = d.cells[:0]
	for _, c := range d.formula.columns {
		d.cells = append(d.cells, d.latest[c])
	}
	return d.cells
}

func (d *decider) witnessed(values []Value, clean bool) bool {
	if d.witnesses[0] == nil {
		return false
	}
	for i := range witnessWords {
		word := d.witnesses[(d.recent+i)%witnessWords]
		holding := ^uint64(0)
		if clean {
			holding = word[0]
		}
		for _, v := range values {
			holding &= word[d.inputs[v].Var()]
			if holding == 0 {
				break
			}
		}
		if holding != 0 {
			d.recent = (d.recent + i) % witnessWords
			return true
		}
	}
	return false
}

func (d *decider) hasKnownConflict() bool {
	if len(d.conflicts) == 0 {
		return false
	}
	for _, literal := range d.asked {
		d.marks[literal] = true
	}
	isUnasked := func(literal z.Lit) bool { return !d.marks[literal] }
	found := slices.ContainsFunc(d.asked, func(literal z.Lit) bool {
		return slices.ContainsFunc(d.conflicts[literal], func(conflict []z.Lit) bool {
			return !slices.ContainsFunc(conflict, isUnasked)
		})
	})
	for _, literal := range d.asked {
		d.marks[literal] = false
	}
	return found
}

// adaptWitness writes values over 64 solutions at once, and keeps one that is still a solution.
func (d *decider) adaptWitness(values []Value, clean bool) bool {
	f := d.formula
	if len(values) <= tree.MaxStrength {
		// Tuples come in no useful order, unlike the growing rows of a generator.
		d.recent = (d.recent + 1) % witnessWords
	}
	word := d.witnesses[d.recent]
	copy(d.gates, word)
	for _, v := range values {
		for _, other := range f.space.Values(f.space.ColumnOf(v)) {
			d.gates[d.inputs[other].Var()] = 0
		}
		d.gates[d.inputs[v].Var()] = ^uint64(0)
	}
	f.circuit.Eval64(d.gates)
	d.steps += stepsPerWitnessGate * len(d.gates)
	d.gates[f.circuit.T.Var()] = ^uint64(0) // Eval64 leaves the top bit of the constant unset
	d.gates[0] = d.gate(f.clean)
	solutions := d.gate(f.valid)
	if clean {
		solutions &= d.gates[0]
	}
	if solutions == 0 {
		return false
	}
	d.turn++
	kept := uint64(1) << ((bits.TrailingZeros64(bits.RotateLeft64(solutions, -d.turn)) + d.turn) % 64)
	for x := range word {
		word[x] = word[x]&^kept | d.gates[x]&kept
	}
	return true
}

func (d *decider) gate(literal z.Lit) uint64 {
	if literal.IsPos() {
		return d.gates[literal.Var()]
	}
	return ^d.gates[literal.Var()]
}

func (d *decider) solve(ctx context.Context) bool {
	found, err := d.solver.solve(ctx, d.asked)
	d.steps += stepsPerSolverCall + stepsPerSolverGate*len(d.gates)
	if found {
		d.keepSolution()
	} else if err == nil {
		d.keepConflict(d.solver.conflict())
	}
	return found
}

func (d *decider) keepSolution() {
	const firstInput = 2 // after the unused variable and the constant
	d.turn++
	kept := uint64(1) << (d.turn % 64)
	first := d.witnesses[0] == nil
	if first {
		kept = ^uint64(0)
		d.witnesses[d.recent] = make([]uint64, firstInput+len(d.formula.inputs))
	}
	word := d.witnesses[d.recent]
	for x := range word {
		literal := z.Var(x).Pos()
		if x == 0 {
			literal = d.formula.clean
		}
		word[x] &^= kept
		if d.solver.holds(literal) {
			word[x] |= kept
		}
	}
	if first {
		for w := range d.witnesses {
			d.witnesses[w] = slices.Clone(word)
		}
	}
}

func (d *decider) keepConflict(conflict []z.Lit) {
	if len(conflict) == 0 {
		return
	}
	key := slices.MinFunc(conflict, func(a, b z.Lit) int { return len(d.conflicts[a]) - len(d.conflicts[b]) })
	if len(d.conflicts[key]) < maxConflictsPerLiteral {
		d.conflicts[key] = append(d.conflicts[key], conflict)
	}
}
