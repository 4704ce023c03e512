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
// and the tuples that pass through a cell.
type Grid struct {
	Targets *space.Targets
	// Rows is for reading. A row keeps its invalid class, or its lack of one, until it is replaced.
	Rows []space.Row
	// Steps counts the work done so far, as a measure of effort.
	Steps int

	space   *space.Space
	faults  []tree.NodeID // by row
	words   int
	holding []uint64 // words for each value: the rows that hold it
	clean   []uint64 // the rows without an invalid class
	fans    []fan    // by layer
}

func newGrid(targets *space.Targets, rows []space.Row) Grid {
	s, words := targets.Space, (len(rows)+63)/64
	g := Grid{
		Targets: targets, Rows: make([]space.Row, len(rows)), space: s, faults: make([]tree.NodeID, len(rows)),
		words: words, holding: make([]uint64, words*s.ValueCount()), clean: make([]uint64, words),
	}
	for r, row := range rows {
		g.Rows[r] = s.NewRow()
		g.setFault(r, s.BadInput(row))
		for c, v := range row {
			g.write(r, space.Column(c), v)
		}
	}
	for _, layer := range targets.Layers {
		g.fans = append(g.fans, newFan(layer, uint32(targets.Size())))
	}
	return g
}

// BadInput returns the invalid class of a row, or zero.
func (g *Grid) BadInput(r int) tree.NodeID { return g.faults[r] }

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
	g.Steps += len(cells)/8 + 4*len(rows)
	return rows
}

func (g *Grid) setFault(r int, fault tree.NodeID) {
	g.faults[r] = fault
	g.clean[r/64] &^= 1 << (r % 64)
	if fault == 0 {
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
		all, allButOne := ^uint64(0), uint64(0)
		for _, leaf := range tuple {
			holding := g.holding[int(leaf)*g.words+at]
			all, allButOne = all&holding, allButOne&holding|all&^holding
		}
		for lacks, leaf := range tuple {
			for rows := allButOne &^ g.holding[int(leaf)*g.words+at]; rows != 0; rows &= rows - 1 {
				if r := at*64 + bits.TrailingZeros64(rows); r < len(g.Rows) && g.Rows[r][0] != space.Free {
					near = append(near, Near{r, lacks})
				}
			}
		}
	}
	g.Steps += 3*g.words*len(tuple) + 4*len(near)
	return near
}

// focus prepares the fans for the tuples through a cell whose other leaves lie before column end.
func (g *Grid) focus(r int, c space.Column, end int) {
	for i := range g.fans {
		g.fans[i].focus(g.space, g.Rows[r][:end], c, g.faults[r] != 0)
		if f := &g.fans[i]; f.masked {
			g.Steps += 6 * f.counts[len(f.others)]
		}
	}
	g.Steps += len(g.fans) * (20 + 2*end)
}
