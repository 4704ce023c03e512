package measure

import (
	"context"
	"strings"

	"espalier/engine/cover"
	"espalier/engine/space"
	"espalier/internal/bitset"
	"espalier/tree"
)

// OfCombinations returns targets that a sequence covers by any of its states.
func OfCombinations(targets *space.Targets) Targets { return combinations{targets} }

type combinations struct{ of *space.Targets }

func (c combinations) Space() *space.Space          { return c.of.Space }
func (c combinations) Model() tree.WeightModel      { return c.of.Model }
func (c combinations) Combinations() *space.Targets { return c.of }
func (c combinations) Size() Number                 { return c.of.Size() }
func (c combinations) Total() cover.Gain            { return cover.Gain{Count: c.of.Count, Weight: c.of.Total} }
func (c combinations) Weight(number Number) int64   { return c.of.Weight(number) }
func (c combinations) Unweighted() Targets          { return combinations{c.of.Unweighted()} }
func (c combinations) TraceOf(test tree.Test) Trace { return Trace{Rows: rowsOf(c.of.Space, test)} }
func (c combinations) NewCounter() Counter          { return combinationCounter{cover.NewCounter(c.of)} }

func (c combinations) Describe(number Number) (string, []tree.NodeID) {
	return DescribeLeaves(c.of.Space, c.of.Tuple(number))
}

// DescribeLeaves names a combination for people, and lists its classes in the order of the tree.
func DescribeLeaves(s *space.Space, leaves []space.Value) (string, []tree.NodeID) {
	var classes []tree.NodeID
	for _, leaf := range leaves {
		classes = append(classes, s.Class(leaf))
	}
	classes = s.Index().InTreeOrder(classes)
	var names []string
	for _, class := range classes {
		names = append(names, s.Index().Describe(class))
	}
	return strings.Join(names, ", "), classes
}

func (c combinations) CurveByState(ctx context.Context, traces []Trace) (cover.Curve, error) {
	return cover.NewCurve(ctx, c.of, Rows(traces))
}

type combinationCounter struct{ rows *cover.Counter }

func (c combinationCounter) Open() bitset.Set { return c.rows.Open }
func (c combinationCounter) Done() bool       { return c.rows.Done() }
func (c combinationCounter) Clone() Counter   { return combinationCounter{c.rows.Clone()} }
func (c combinationCounter) Reset()           { c.rows.Reset() }

func (c combinationCounter) Gain(trace Trace) cover.Gain {
	if len(trace.Rows) == 1 {
		return c.rows.Gain(trace.Rows[0])
	}
	return c.Clone().Add(trace) // states share combinations, which count once
}

func (c combinationCounter) Add(trace Trace) (gain cover.Gain) {
	for i := 0; i < len(trace.Rows) && !c.Done(); i++ {
		gain = gain.Plus(c.rows.Add(trace.Rows[i]))
	}
	return gain
}
