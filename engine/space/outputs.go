package space

import (
	"context"
	"slices"

	"espalier/tree"
)

// outputTarget is a class of an output. It lies in no column, so that it neither links the inputs nor slows a search.
type outputTarget struct {
	class tree.NodeID
	// needsBadInput says that only tests with a bad input have the class. Otherwise those do not cover it.
	needsBadInput bool
}

func outputClasses(index *tree.Index) []tree.NodeID {
	var classes []tree.NodeID
	for _, output := range index.Outputs() {
		for _, class := range output.Children {
			classes = append(classes, class.ID)
		}
	}
	return classes
}

// markOutputs numbers some output classes, and marks those that a valid test can have.
func (t *Targets) markOutputs(ctx context.Context, classes []tree.NodeID) error {
	if len(classes) == 0 {
		return nil
	}
	solver, err := t.Space.NewOutputSolver(ctx)
	if err != nil {
		return err
	}
	for _, class := range classes {
		has := solver.formula.chosen(class)
		target := outputTarget{class, !solver.allows(has, solver.formula.clean)}
		if !target.needsBadInput || solver.allows(has) {
			t.Wanted.Add(t.Size())
		}
		t.outputs = append(t.outputs, target)
	}
	return nil
}

// FirstOutput is the number of the first output class. It is [Targets.Size] if there are none.
func (t *Targets) FirstOutput() Tuple { return t.tuples }

// Combinations returns the targets without the output classes.
func (t *Targets) Combinations() *Targets {
	if len(t.outputs) == 0 {
		return t
	}
	rest := *t
	rest.outputs = nil
	rest.Wanted = slices.Clone(t.Wanted)
	for number := range t.Wanted.Range(t.tuples, t.Size()) {
		rest.Wanted.Remove(number)
		rest.Count--
		rest.Total -= t.Weight(number)
	}
	return &rest
}

func (t *Targets) mostClassesOfAnOutput() int {
	counts := map[*tree.Node]int{}
	most := 0
	for number := range t.Wanted.Range(t.tuples, t.Size()) {
		output := t.Space.index.Parent(t.outputs[number-t.tuples].class)
		counts[output]++
		most = max(most, counts[output])
	}
	return most
}

// OutputReader computes the outputs of rows. It belongs to one goroutine.
type OutputReader struct {
	targets *Targets
	choices *tree.Choices
	numbers map[tree.NodeID]Tuple
}

// NewOutputReader returns a reader for the output classes among the targets.
func (t *Targets) NewOutputReader() *OutputReader {
	r := &OutputReader{t, tree.NewChoices(t.Space.index), map[tree.NodeID]Tuple{}}
	for i, target := range t.outputs {
		r.numbers[target.class] = t.tuples + i
	}
	return r
}

// CoveredBy returns the numbers of the output classes that a row covers.
func (r *OutputReader) CoveredBy(row Row) []Tuple {
	t := r.targets
	test := t.Space.TestOf(row)
	if len(test.Classes) == 0 {
		return nil // it stands for an invalid test
	}
	masked := t.Space.BadInput(row) != 0
	var numbers []Tuple
	for _, class := range r.choices.Outputs(test) {
		if number := r.numbers[class]; !masked || t.outputs[number-t.tuples].needsBadInput {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// Cause returns leaves of a row that are enough to cover one of its output classes.
func (r *OutputReader) Cause(row Row, number Tuple) []Value {
	s := r.targets.Space
	return row.Reduced(s, func(part Row) bool {
		return s.BadInput(part) == s.BadInput(row) && slices.Contains(r.CoveredBy(part), number)
	})
}

// Reduced returns leaves of the row that are enough for something, and of which none can be left out.
func (r Row) Reduced(s *Space, isEnough func(part Row) bool) []Value {
	part := slices.Clone(r)
	for c, v := range slices.Backward(r) {
		part[c] = Free
		if s.IsLeaf(v) && !isEnough(part) {
			part[c] = v
		}
	}
	return slices.DeleteFunc(part, func(v Value) bool { return v == Free })
}

// WithTuples returns the targets without weights and output classes, and with further coverable tuples.
func (t *Targets) WithTuples(tuples [][]Value) *Targets {
	more := t.Combinations().Unweighted()
	more.known = &knownBottlenecks{}
	var blocks []*Block
	for _, tuple := range tuples {
		block := &Block{}
		for _, leaf := range tuple {
			block.Sides = append(block.Sides, Side{Column: t.Space.ColumnOf(leaf), First: leaf, Last: leaf})
		}
		blocks = append(blocks, block)
	}
	more.addBlocks(blocks)
	more.Wanted = append(slices.Clone(more.Wanted), make([]uint64, len(tuples)/64+1)...)
	more.Wanted.AddRange(t.tuples, more.tuples)
	more.Count += len(tuples)
	more.Total += int64(len(tuples))
	return more
}
