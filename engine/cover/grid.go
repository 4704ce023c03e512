package cover

import (
	"math/bits"
	"slices"

	"espalier/engine/space"
	"espalier/tree"
)

// MaxGridRows and MaxGridTuples are the most that a [Tally] or a [Timeline] can number.
const (
	MaxGridRows   = 1<<16 - 4
	MaxGridTuples = 1<<31 - 2
)

// Grid is a suite that a search changes cell by cell. It finds the rows that hold some values,
// and the tuples that pass through a cell. Its targets must have no output classes.
type Grid struct {
	Targets *space.Targets
	// Rows is for reading. A row keeps its bad-input class, or its lack of one, until it is replaced.
	Rows []space.Row
	// Steps counts the work done so far, as a measure of effort.
	Steps int

	space     *space.Space
	badInputs []tree.NodeID // by row
	words     int
	holding   []uint64 // words for each value: the rows that hold it
	clean     []uint64 // the rows without a bad-input class
	byLayer   []cellTuples
}

// Cost is what a grid takes to set up.
type Cost struct{ Bytes, Steps float64 }

func gridCost(targets *space.Targets, rows, bytesPerTuple int) Cost {
	return Cost{float64(targets.Size() * bytesPerTuple), stepsPerLoadedTuple * float64(rows) * targets.TuplesPerRow()}
}

func newGrid(targets *space.Targets, rows []space.Row) Grid {
	s := targets.Space
	words := (len(rows) + 63) / 64
	g := Grid{
		Targets:   targets,
		Rows:      make([]space.Row, len(rows)),
		space:     s,
		badInputs: make([]tree.NodeID, len(rows)),
		words:     words,
		holding:   make([]uint64, words*s.ValueCount()),
		clean:     make([]uint64, words),
	}
	for r, row := range rows {
		g.Rows[r] = s.NewRow()
		g.setBadInput(r, s.BadInput(row))
		for c, v := range row {
			g.write(r, space.Column(c), v)
		}
	}
	for _, layer := range targets.Layers {
		g.byLayer = append(g.byLayer, newCellTuples(layer, uint32(targets.Size())))
	}
	g.byLayer = append(g.byLayer, newBlockTuples(targets, uint32(targets.Size()))...)
	return g
}

// BadInput returns the bad-input class of a row, or zero.
func (g *Grid) BadInput(r int) tree.NodeID { return g.badInputs[r] }

// Copy returns the rows that have not been removed, as they are now.
func (g *Grid) Copy() []space.Row {
	width := g.space.Width()
	rows := make([]space.Row, 0, len(g.Rows))
	cells := make(space.Row, 0, len(g.Rows)*width)
	for _, row := range g.Rows {
		if row[0] != space.Free {
			cells = append(cells, row...)
			rows = append(rows, slices.Clip(cells[len(cells)-width:]))
		}
	}
	g.Steps += len(cells)/cellsPerCopyStep + stepsPerCopiedRow*len(rows)
	return rows
}

func (g *Grid) setBadInput(r int, badInput tree.NodeID) {
	g.badInputs[r] = badInput
	g.clean[r/64] &^= 1 << (r % 64)
	if badInput == 0 {
		g.clean[r/64] |= 1 << (r % 64)
	}
}

func (g *Grid) write(r int, c space.Column, v space.Value) {
	for _, changed := range [...]space.Value{g.Rows[r][c], v} {
		if changed != space.Free {
			g.holding[int(changed)*g.words+r/64] ^= 1 << (r % 64)
		}
	}
	g.Rows[r][c] = v
}

// Near is a row that holds all of a tuple but its leaf number Lacks.
type Near struct{ Row, Lacks int }

// AppendNear appends the rows that one change of a cell would make hold a tuple.
func (g *Grid) AppendNear(near []Near, tuple []space.Value) []Near {
	for at := range g.words {
		all := ^uint64(0)
		allButOne := uint64(0)
		for _, leaf := range tuple {
			holding := g.holding[int(leaf)*g.words+at]
			allButOne = allButOne&holding | all&^holding
			all &= holding
		}
		for lacks, leaf := range tuple {
			for rows := allButOne &^ g.holding[int(leaf)*g.words+at]; rows != 0; rows &= rows - 1 {
				if r := at*64 + bits.TrailingZeros64(rows); r < len(g.Rows) && g.Rows[r][0] != space.Free {
					near = append(near, Near{r, lacks})
				}
			}
		}
	}
	g.Steps += stepsPerRowSetWord*g.words*len(tuple) + stepsPerNearRow*len(near)
	return near
}

// focus prepares the lists of the tuples through a cell whose other leaves lie before column end.
func (g *Grid) focus(r int, c space.Column, end int) {
	for i := range g.byLayer {
		g.Steps += g.byLayer[i].focus(g.space, g.Rows[r][:end], c, g.badInputs[r] != 0)
	}
}
