package measure

import (
	"context"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/internal/bitset"
	"espalier/tree"
)

// Number numbers the targets.
type Number = int

// Targets is what a suite has to cover. It does not change, so goroutines may share it.
type Targets interface {
	Space() *space.Space
	Model() tree.WeightModel
	// Combinations is nil for the targets of sequences.
	Combinations() *space.Targets
	// Size is one more than the highest number.
	Size() Number
	Total() cover.Gain
	Weight(Number) int64
	// Describe names a target for people, and lists its classes.
	Describe(Number) (string, []tree.NodeID)
	// Unweighted returns the same targets, each with a weight of 1.
	Unweighted() Targets

	// TraceOf is for a valid test.
	TraceOf(tree.Test) Trace
	NewCounter() Counter
	// CurveByState measures traces in their order, with a step for each of their rows.
	CurveByState(context.Context, []Trace) (cover.Curve, error)
}

// Counter knows which targets are still uncovered. It belongs to one goroutine.
type Counter interface {
	// Gain returns what a trace would newly cover, and Add also covers that.
	Gain(Trace) cover.Gain
	Add(Trace) cover.Gain
	// Open has the uncovered targets. Callers only read it.
	Open() bitset.Set
	Done() bool
	Clone() Counter
	// Reset makes every target uncovered again.
	Reset()
}

// After returns a counter that has covered some traces.
func After(ctx context.Context, targets Targets, traces []Trace) Counter {
	counter := targets.NewCounter()
	for _, trace := range traces {
		if counter.Done() || ctx.Err() != nil {
			break
		}
		counter.Add(trace)
	}
	return counter
}

// Curve is the coverage after each test, and after each state.
type Curve struct {
	cover.Curve
	ByState cover.Curve
	// Ends[n] is how many states the first n tests have. A test that is not a sequence has one.
	Ends []int
}

// NewCurve measures traces in their order.
func NewCurve(ctx context.Context, targets Targets, traces []Trace) (Curve, error) {
	byState, err := targets.CurveByState(ctx, traces)
	c := Curve{Curve: byState, ByState: byState, Ends: make([]int, len(traces)+1)}
	c.Steps = make([]cover.Gain, len(traces)+1)
	for i, trace := range traces {
		c.Ends[i+1] = c.Ends[i] + len(trace.Rows)
		c.Steps[i+1] = byState.Steps[c.Ends[i+1]]
	}
	return c, err
}

func rowsOf(s *space.Space, test tree.Test) []space.Row {
	if !test.IsSequence() {
		return []space.Row{s.RowOf(test)}
	}
	rows := make([]space.Row, len(test.States))
	for at := range rows {
		rows[at] = s.RowOf(test.Line(at))
	}
	return rows
}
