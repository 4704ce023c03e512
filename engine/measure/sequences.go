package measure

import (
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/sequence"
	"espalier/engine/space"
	"espalier/internal/bitset"
	"espalier/tree"
)

// OfSequences returns the classes, transitions or pairs of transitions that sequences can reach.
func OfSequences(targets *sequence.Targets) Targets { return sequences{targets, targets.Model} }

type sequences struct {
	of    *sequence.Targets
	model tree.WeightModel
}

func (s sequences) Space() *space.Space          { return s.of.Space() }
func (s sequences) Model() tree.WeightModel      { return s.model }
func (s sequences) Combinations() *space.Targets { return nil }
func (s sequences) Size() Number                 { return len(s.of.All) }
func (s sequences) Unweighted() Targets          { return sequences{s.of, tree.Unweighted} }

func (s sequences) Total() cover.Gain {
	if s.model == tree.Unweighted {
		return cover.Gain{Count: s.of.Count, Weight: int64(s.of.Count)}
	}
	return cover.Gain{Count: s.of.Count, Weight: s.of.Total}
}

func (s sequences) Weight(number Number) int64 {
	if s.model == tree.Unweighted {
		return 1
	}
	return s.of.Weights[number]
}

func (s sequences) Describe(number Number) (string, []tree.NodeID) {
	return s.of.Describe(number), s.of.All[number].Classes()
}

func (s sequences) TraceOf(test tree.Test) Trace {
	return Trace{rowsOf(s.Space(), test), s.of.CoveredBy(test)}
}

func (s sequences) NewCounter() Counter { return s.newCounter() }

func (s sequences) newCounter() *hitCounter {
	return &hitCounter{s, slices.Clone(s.of.Wanted), s.of.Count}
}

func (s sequences) CurveByState(ctx context.Context, traces []Trace) (cover.Curve, error) {
	curve := cover.Curve{Steps: make([]cover.Gain, 1, States(traces)+1), Total: s.Total()}
	counter := s.newCounter()
	var sum cover.Gain
	for _, trace := range traces {
		hits := trace.hits
		for state := range trace.Rows {
			for ; len(hits) > 0 && hits[0].State == state; hits = hits[1:] {
				sum = sum.Plus(counter.Add(Trace{hits: hits[:1]}))
			}
			curve.Steps = append(curve.Steps, sum)
		}
	}
	return curve, ctx.Err()
}

type hitCounter struct {
	targets sequences
	open    bitset.Set
	left    int
}

func (c *hitCounter) Open() bitset.Set { return c.open }
func (c *hitCounter) Done() bool       { return c.left == 0 }
func (c *hitCounter) Clone() Counter   { return &hitCounter{c.targets, slices.Clone(c.open), c.left} }
func (c *hitCounter) Reset()           { *c = *c.targets.newCounter() }

func (c *hitCounter) Gain(trace Trace) (gain cover.Gain) {
	for _, hit := range trace.hits {
		if c.open.Has(hit.Target) {
			gain = gain.Plus(cover.Gain{Count: 1, Weight: c.targets.Weight(hit.Target)})
		}
	}
	return gain
}

func (c *hitCounter) Add(trace Trace) cover.Gain {
	gain := c.Gain(trace)
	for _, hit := range trace.hits {
		c.open.Remove(hit.Target)
	}
	c.left -= gain.Count
	return gain
}
