package generator

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"espalier/engine/space"
	"espalier/generator/arrays"
	"espalier/generator/search"
	"espalier/tree"
)

// The parts of the steps that the searches for a cyclic, a widened and a stacked array get.
const (
	cyclicStepsDivisor = 4
	widenStepsDivisor  = 8
	stackStepsDivisor  = 8
)

// arrayStarts writes the starting arrays as rows, in the columns of the first layer.
// A cell stays free where its column has no leaf for the symbol.
func arrayStarts(ctx context.Context, targets *space.Targets, steps int, options Options) [][]space.Row {
	if !suitsArrays(ctx, targets) {
		return nil
	}
	s := targets.Space
	columns := targets.Layers[0].Columns()
	slices.SortStableFunc(columns, func(a, b []space.Value) int { return len(b) - len(a) })
	var starts [][]space.Row
	sh := shapeOf(targets, columns)
	for _, array := range append(startingArrays(ctx, sh, steps, options), sh.sumArrays(columns)...) {
		rows := make([]space.Row, len(array))
		for r, symbols := range array {
			rows[r] = s.NewRow()
			for c, leaves := range columns[:min(len(columns), len(symbols))] {
				if symbols[c] < len(leaves) {
					s.Put(rows[r], leaves[symbols[c]])
				}
			}
		}
		starts = append(starts, rows)
	}
	return starts
}

// startingArrays returns the algebraic arrays that may lead to a smaller suite than growing one from nothing.
// Some need a search of their own, which takes a part of steps.
func startingArrays(ctx context.Context, sh shape, steps int, options Options) []arrays.Array {
	f := arrays.NewField(sh.symbols)
	if sh.symbols < 2 || !sh.fits(f, 1) {
		return nil
	}
	if sh.strength == 2 && sh.symbols == 2 {
		return []arrays.Array{arrays.Binary(sh.largeColumns)}
	}
	found := []arrays.Array{arrays.Polynomial(f, sh.strength, sh.width)}
	if sh.largeColumns <= f.Order()+1 {
		return found
	}
	if larger := arrays.NewField(f.Order() + 1); sh.fits(larger, 1) {
		found = append(found, arrays.Polynomial(larger, sh.strength, sh.width))
	}
	if sh.strength == 2 {
		found = append(found, sh.pairwiseArrays(ctx, f, steps, options)...)
		return slices.DeleteFunc(found, func(a arrays.Array) bool { return a == nil })
	}
	blocks := 2
	if sh.strength == 3 && sh.fits(f, blocks) { // the widest stack of two is known
		found = append(found, arrays.Plane(f, sh.width))
		blocks++
	}
	// Ever higher stacks are searched for, until one has all large columns.
	random := search.NewRandom(options.Seed)
	steps /= stackStepsDivisor
	for ; options.Effort != tree.Quick && sh.fits(f, blocks); blocks++ {
		if last := found[len(found)-1]; len(last[0]) >= sh.largeColumns {
			break
		}
		found = append(found, arrays.Stack(ctx, f, sh.strength, blocks, sh.largeColumns, steps, random))
	}
	return slices.DeleteFunc(found, sh.isTooNarrow)
}

// sumArrays has the array for a tree whose large columns are one more than the strength.
func (sh shape) sumArrays(columns [][]space.Value) []arrays.Array {
	if sh.strength == 2 || sh.largeColumns != sh.strength+1 {
		return nil
	}
	var symbols []int
	rows := 1.0
	for _, leaves := range columns[:sh.largeColumns] {
		rows *= float64(len(leaves))
		symbols = append(symbols, len(leaves))
	}
	if rows/float64(symbols[sh.strength]) > sh.maxRows {
		return nil
	}
	return []arrays.Array{arrays.Sum(symbols)}
}

// suitsArrays reports whether the first layer has more columns than the strength, at least half of all
// tuples are targets, and some test has no bad input.
func suitsArrays(ctx context.Context, targets *space.Targets) bool {
	if len(targets.Layers) == 0 {
		return false
	}
	layer := targets.Layers[0]
	return layer.Strength >= 2 && layer.Width() > layer.Strength && 2*targets.Count >= layer.End &&
		targets.Space.NewOracle(ctx).Allows(nil)
}

// shape is what the choice of arrays needs to know about the targets.
type shape struct {
	strength, width, symbols int
	// largeColumns counts the columns that have more than two thirds as many leaves as there are symbols.
	largeColumns int
	// maxRows is the size above which an array is of no use.
	maxRows float64
	// fewExclusions says that at least nine in ten tuples are targets.
	fewExclusions bool
}

const (
	// A greedy suite exceeds the lower bound by a factor that grows with the strength and with the
	// logarithm of the width. greedyExcessDivisor scales that estimate.
	greedyExcessDivisor = 6
	// maxArrayRows leaves room, under the limit on tests, for the rows that an array still needs.
	maxArrayRows = tree.MaxTests / 4
	// minCyclicSymbols is the fewest symbols for which a cyclic array is searched.
	minCyclicSymbols = 4
	// maxWidenedBlocks is the most blocks of a product array that is also tried with copied columns.
	maxWidenedBlocks = 2
)

// shapeOf is given the columns of the first layer, the largest first.
func shapeOf(targets *space.Targets, columns [][]space.Value) shape {
	strength := targets.Layers[0].Strength
	sh := shape{
		strength:      strength,
		width:         len(columns),
		symbols:       len(columns[strength-1]),
		fewExclusions: 10*targets.Count >= 9*targets.Layers[0].End,
	}
	for sh.largeColumns < sh.width && 3*len(columns[sh.largeColumns]) > 2*sh.symbols {
		sh.largeColumns++
	}
	excess := float64(sh.strength*bits.Len(uint(sh.width-sh.strength))) / greedyExcessDivisor
	sh.maxRows = min(float64(targets.LowerBound())*(1+excess), maxArrayRows)
	return sh
}

// fits reports whether so many stacked orthogonal arrays have few enough rows to be of use.
func (sh shape) fits(f arrays.Field, blocks int) bool {
	rows := float64(math.Pow(float64(f.Order()), float64(sh.strength)) * float64(blocks))
	shared := float64(f.Order() * (blocks - 1))
	return rows-shared <= sh.maxRows
}

// isTooNarrow reports whether an array has fewer than three quarters of the large columns.
// Above strength 2, the other columns then need so many rows that the array saves nothing.
func (sh shape) isTooNarrow(a arrays.Array) bool { return 4*len(a[0]) < 3*sh.largeColumns }

// pairwiseArrays has nil for each search that failed.
func (sh shape) pairwiseArrays(ctx context.Context, f arrays.Field, steps int, options Options) []arrays.Array {
	var found []arrays.Array
	options.Progress, options.OnOffer = nil, nil
	searches := options.Effort != tree.Quick
	// On a tree with many exclusions, this search costs more than the whole suite.
	if searches && sh.fewExclusions && sh.symbols >= minCyclicSymbols {
		random := search.NewRandom(options.Seed)
		found = append(found, arrays.Cyclic(sh.symbols, sh.largeColumns, steps/cyclicStepsDivisor, random))
	}
	for blocks := 1; sh.fits(f, blocks); blocks++ {
		product := arrays.Product(f, blocks, sh.width)
		if blocks > 1 && arrays.ProductWidth(f, blocks+1) >= sh.largeColumns {
			found = append(found, product)
		}
		if arrays.ProductWidth(f, blocks) >= sh.largeColumns {
			break
		}
		if searches && blocks <= maxWidenedBlocks {
			found = append(found, widened(ctx, product, sh.symbols, sh.largeColumns, steps/widenStepsDivisor, options))
		}
	}
	return found
}
