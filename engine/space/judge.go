package space

import (
	"context"
	"math/bits"
	"slices"

	"github.com/go-air/gini/z"

	"espalier/tree"
)

const (
	// witnessWords is how many words of 64 solutions a judge keeps.
	witnessWords = 8
	// maxConflictsPerLiteral keeps the look-up of known conflicts short.
	maxConflictsPerLiteral = 128
)

// judge decides whether values of one component can be completed to a solution. The answer is
// exact; the solver is the last resort, after known solutions, known conflicts, known
// solutions with the values written over them, and the latest solution mended to take them.
type judge struct {
	formula *formula
	solver  solver
	inputs  []z.Lit // by Value, shared among the judges of an oracle

	// witnesses[w][x] has a bit for each of 64 solutions in which circuit variable x is true.
	// Variable 0 is unused in circuits, and stands for "no class is invalid" here.
	witnesses [witnessWords][]uint64
	recent    int // the word to try first
	turn      int // spreads new solutions over the bits
	conflicts map[z.Lit][][]z.Lit

	// latest is a solution without an invalid class, which is free outside the component.
	latest Row
	fitter *Fitter

	cells    []Value
	steps    int // of the last question
	asked    []z.Lit
	marks    []bool // by z.Lit
	gates    []uint64
	possible []bool // by z.Lit, for guards
}

func newJudge(f *formula, inputs []z.Lit, fitter *Fitter) *judge {
	for v, input := range f.inputs {
		inputs[v] = input
	}
	return &judge{
		formula: f, solver: newSolver(f, f.valid), inputs: inputs, fitter: fitter,
		conflicts: map[z.Lit][][]z.Lit{},
		marks:     make([]bool, 2*f.circuit.Len()),
		possible:  make([]bool, 2*f.circuit.Len()),
		gates:     make([]uint64, f.circuit.Len()),
	}
}

// admits decides values of distinct columns. Unless one is invalid, no class of the solution may be.
func (j *judge) admits(ctx context.Context, values []Value) bool {
	clean := j.formula.space.BadInput(values) == 0
	j.steps += 20 + 6*len(values)
	if j.witnessed(values, clean) {
		return true
	}
	j.asked = j.asked[:0]
	for _, v := range values {
		j.asked = append(j.asked, j.inputs[v])
	}
	if clean {
		j.asked = append(j.asked, j.formula.clean)
	}
	if j.hasKnownConflict() {
		return false
	}
	if j.witnesses[0] != nil {
		if fits := j.adaptWitness(values, clean); fits || len(values) == len(j.formula.columns) {
			return fits
		}
	}
	if clean && j.latest != nil && j.fitter.Fit(j.latest, values, nil) {
		copy(j.latest, j.fitter.Trial)
		return j.adaptWitness(j.cellsOfLatest(), clean)
	}
	found := j.solve(ctx)
	if found && clean {
		j.readLatest()
	}
	return found
}

func (j *judge) readLatest() {
	s := j.formula.space
	if j.latest == nil {
		j.latest = s.NewRow()
	}
	for _, c := range j.formula.columns {
		for _, v := range s.Values(c) {
			if j.solver.holds(j.inputs[v]) {
				j.latest[c] = v
			}
		}
	}
}

func (j *judge) cellsOfLatest() []Value {
	j.cells = j.cells[:0]
	for _, c := range j.formula.columns {
		j.cells = append(j.cells, j.latest[c])
	}
	return j.cells
}

func (j *judge) witnessed(values []Value, clean bool) bool {
	if j.witnesses[0] == nil {
		return false
	}
	for i := range witnessWords {
		word := j.witnesses[(j.recent+i)%witnessWords]
		holding := ^uint64(0)
		if clean {
			holding = word[0]
		}
		for _, v := range values {
			holding &= word[j.inputs[v].Var()]
			if holding == 0 {
				break
			}
		}
		if holding != 0 {
			j.recent = (j.recent + i) % witnessWords
			return true
		}
	}
	return false
}

func (j *judge) hasKnownConflict() bool {
	if len(j.conflicts) == 0 {
		return false
	}
	for _, literal := range j.asked {
		j.marks[literal] = true
	}
	isUnasked := func(literal z.Lit) bool { return !j.marks[literal] }
	found := slices.ContainsFunc(j.asked, func(literal z.Lit) bool {
		return slices.ContainsFunc(j.conflicts[literal], func(conflict []z.Lit) bool {
			return !slices.ContainsFunc(conflict, isUnasked)
		})
	})
	for _, literal := range j.asked {
		j.marks[literal] = false
	}
	return found
}

// adaptWitness writes values over 64 solutions at once, and keeps one that is still a solution.
func (j *judge) adaptWitness(values []Value, clean bool) bool {
	f := j.formula
	if len(values) <= tree.MaxStrength {
		// Tuples come in no useful order, unlike the growing rows of a generator.
		j.recent = (j.recent + 1) % witnessWords
	}
	word := j.witnesses[j.recent]
	copy(j.gates, word)
	for _, v := range values {
		for _, other := range f.space.Values(f.space.ColumnOf(v)) {
			j.gates[j.inputs[other].Var()] = 0
		}
		j.gates[j.inputs[v].Var()] = ^uint64(0)
	}
	f.circuit.Eval64(j.gates)
	j.steps += 3 * len(j.gates)
	j.gates[f.circuit.T.Var()] = ^uint64(0) // Eval64 leaves the top bit of the constant unset
	j.gates[0] = j.gate(f.clean)
	solutions := j.gate(f.valid)
	if clean {
		solutions &= j.gates[0]
	}
	if solutions == 0 {
		return false
	}
	j.turn++
	kept := uint64(1) << ((bits.TrailingZeros64(bits.RotateLeft64(solutions, -j.turn)) + j.turn) % 64)
	for x := range word {
		word[x] = word[x]&^kept | j.gates[x]&kept
	}
	return true
}

func (j *judge) gate(literal z.Lit) uint64 {
	if literal.IsPos() {
		return j.gates[literal.Var()]
	}
	return ^j.gates[literal.Var()]
}

func (j *judge) solve(ctx context.Context) bool {
	found, err := j.solver.solve(ctx, j.asked)
	j.steps += 1000 + 60*len(j.gates)
	if found {
		j.keepSolution()
	} else if err == nil {
		j.keepConflict(j.solver.conflict())
	}
	return found
}

func (j *judge) keepSolution() {
	const firstInput = 2 // after the unused variable and the constant
	j.turn++
	kept := uint64(1) << (j.turn % 64)
	first := j.witnesses[0] == nil
	if first {
		kept = ^uint64(0)
		j.witnesses[j.recent] = make([]uint64, firstInput+len(j.formula.inputs))
	}
	word := j.witnesses[j.recent]
	for x := range word {
		literal := z.Var(x).Pos()
		if x == 0 {
			literal = j.formula.clean
		}
		word[x] &^= kept
		if j.solver.holds(literal) {
			word[x] |= kept
		}
	}
	if first {
		for w := range j.witnesses {
			j.witnesses[w] = slices.Clone(word)
		}
	}
}

func (j *judge) keepConflict(conflict []z.Lit) {
	if len(conflict) == 0 {
		return
	}
	key := slices.MinFunc(conflict, func(a, b z.Lit) int { return len(j.conflicts[a]) - len(j.conflicts[b]) })
	if len(j.conflicts[key]) < maxConflictsPerLiteral {
		j.conflicts[key] = append(j.conflicts[key], conflict)
	}
}
