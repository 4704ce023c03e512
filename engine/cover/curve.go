package cover

import (
	"context"
	"math"
	"runtime"
	"sort"
	"sync"

	"espalier/engine/space"
)

// Tolerance is by how much coverage may fall short of a level and still reach it. Without it,
// rounding could keep five of ten equal weights from being half.
const Tolerance = 1e-9

// Curve is the coverage of a suite after each of its tests.
type Curve struct {
	// Steps[n] is what the first n tests cover, so Steps[0] is nothing.
	Steps []Gain
	// Total is all the targets.
	Total Gain
}

// NewCurve measures rows in their order.
func NewCurve(ctx context.Context, targets *space.Targets, rows []space.Row) (Curve, error) {
	const (
		tuplesPerCore = 100_000 // fewer are not worth a goroutine
		mostParts     = 2       // the memory estimate allows for two counters
	)
	parts := make([][]Gain, min(runtime.GOMAXPROCS(0), 1+targets.Size()/tuplesPerCore, mostParts))
	var all sync.WaitGroup
	for part := range parts {
		all.Go(func() {
			counter := newPartCounter(targets, part, len(parts))
			for _, row := range rows {
				if ctx.Err() != nil || counter.Done() {
					return
				}
				parts[part] = append(parts[part], counter.Add(row))
			}
		})
	}
	all.Wait()
	curve := Curve{Steps: make([]Gain, len(rows)+1), Total: Gain{targets.Count, targets.Total}}
	for i := range rows {
		sum := curve.Steps[i]
		for _, gains := range parts {
			if i < len(gains) {
				sum = sum.Plus(gains[i])
			}
		}
		curve.Steps[i+1] = sum
	}
	return curve, ctx.Err()
}

// newPartCounter returns a counter that sees only the tuples that end in one of every so many leaves.
// The first part also sees all that is in no layer.
func newPartCounter(targets *space.Targets, part, parts int) *Counter {
	counter := NewCounter(targets)
	counter.layersOnly = part > 0
	for _, p := range counter.layerRows {
		for leaf := range p.openEnd {
			if leaf%parts != part {
				p.openEnd[leaf] = 0
			}
		}
	}
	return counter
}

// Tests is the length of the suite.
func (c Curve) Tests() int { return len(c.Steps) - 1 }

// IsComplete reports whether the suite covers every target.
func (c Curve) IsComplete() bool { return c.Steps[c.Tests()].Count == c.Total.Count }

// Missing is how many targets the suite does not cover.
func (c Curve) Missing() int { return c.Total.Count - c.Steps[c.Tests()].Count }

// WeightCoverage returns the share of all weight that the first n tests cover.
// It is 1 only if they cover every target.
func (c Curve) WeightCoverage(n int) float64 { return c.Steps[n].shareOf(c.Total) }

func (g Gain) shareOf(total Gain) float64 {
	if g.Count == total.Count {
		return 1
	}
	return min(float64(g.Weight)/float64(total.Weight), math.Nextafter(1, 0))
}

// Coverage returns the share of all targets that the first n tests cover.
func (c Curve) Coverage(n int) float64 {
	return float64(c.Steps[n].Count) / float64(c.Total.Count)
}

// WeightFor returns how much of a total weight reaches a level of coverage. Every target
// weighs something, so only all of them reach the level 1.
func WeightFor(level float64, total int64) int64 {
	if level >= 1 {
		return total
	}
	return int64(math.Ceil((level - Tolerance) * float64(total)))
}

// TestsToReach returns how many tests reach a level of weight coverage, if the suite does.
func (c Curve) TestsToReach(level float64) (int, bool) {
	n := sort.Search(len(c.Steps), func(n int) bool { return c.Steps[n].Weight >= WeightFor(level, c.Total.Weight) })
	return n, n < len(c.Steps)
}

// APCC returns the average percentage of combinatorial coverage, from 0 to 1:
// the mean coverage after 0, 1, … and all but the last of the tests.
func (c Curve) APCC() float64 {
	var sum float64
	for n := range c.Tests() {
		sum += c.Coverage(n)
	}
	return sum / float64(max(c.Tests(), 1))
}
