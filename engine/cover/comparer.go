package cover

import (
	"math/bits"
	"slices"

	"espalier/engine/space"
	"espalier/internal/bitset"
)

// comparer finds the tuples of a layer through a cell that at most one other row covers. It has no
// counts. It compares the cell's row with the other rows that hold the same value, in 64 columns at once.
// On a wide tree that is much quicker than counting, as a few rows are enough to settle most tuples.
type comparer struct {
	grid  *Grid
	layer *space.Layer
	words int // for a set of columns
	// digits has, by row and by word, a set of columns for each binary digit of a value's place in its column.
	digits []uint64
	depth  int // how many digits

	// The cell in focus, the columns in which its row has a leaf of the layer, and those with a bad input.
	row             space.Row
	value           space.Value
	columns, faulty []uint64
	// others lists the other rows that hold the value. Each 64 of them are a chunk.
	others []int
	// By word and then by chunk: the columns in which each of the others agrees with the row, and the others
	// that agree in each column. A last entry stays empty.
	byOther, byColumn [][65]uint64
	agreeing          [][]uint64 // by the number of chosen leaves: the others that hold them
	chosen, tuple     []space.Value
	visit             func(tuple []space.Value, other int)
}

// noRow stands for the other row of a tuple that has none.
const noRow = -1

func newComparer(g *Grid, layer *space.Layer) *comparer {
	s := g.space
	words := (s.Width() + 63) / 64
	m := &comparer{
		grid: g, layer: layer, words: words, depth: bits.Len(uint(len(s.Leaves(0)))),
		columns: make([]uint64, words), faulty: make([]uint64, words),
		agreeing: make([][]uint64, layer.Strength-1),
	}
	m.digits = make([]uint64, len(g.Rows)*words*m.depth)
	for r, row := range g.Rows {
		for c, v := range row {
			m.write(r, space.Column(c), v)
		}
	}
	return m
}

// comparingSteps estimates what a comparer spends on a cell.
func comparingSteps(layer *space.Layer, rows int) float64 {
	const usualRounds = 2
	words := (layer.Width() + 63) / 64
	chunks := rows*layer.Width()/len(layer.Leaves)/64 + 1
	sets := space.Binomial(layer.Width(), layer.Strength-2) * float64(words+1) / 2
	return float64(stepsPerChunk*chunks*words) + float64(sets*(stepsPerRowSet+usualRounds*stepsPerRound))
}

func (m *comparer) digitsOf(r, word int) []uint64 {
	return m.digits[(r*m.words+word)*m.depth:][:m.depth]
}

func (m *comparer) write(r int, c space.Column, v space.Value) {
	leaves := m.grid.space.Leaves(c)
	place := min(int(v-leaves[0]), len(leaves))
	digits := m.digitsOf(r, int(c)/64)
	for d := range digits {
		digits[d] = digits[d]&^(1<<(c%64)) | uint64(place>>d&1)<<(c%64)
	}
}

// eachScarce visits the tuples that v in column c forms with the cells of row r from a column on, and that
// at most one other row covers. Their leaves are ascending. visit must not change any row.
func (m *comparer) eachScarce(r int, c, from space.Column, v space.Value, visit func(tuple []space.Value, other int)) {
	if !m.layer.Has(v) {
		return
	}
	g := m.grid
	m.row, m.value, m.visit = g.Rows[r], v, visit
	clear(m.columns)
	clear(m.faulty)
	masked := g.badInputs[r] != 0
	for other := from; int(other) < len(m.row); other++ {
		if other != c && m.layer.Has(m.row[other]) {
			m.columns[other/64] |= 1 << (other % 64)
			if masked && g.space.IsBadInput(m.row[other]) {
				m.faulty[other/64] |= 1 << (other % 64)
			}
		}
	}
	m.compare(r, int(from)/64)
	g.Steps += stepsPerFocus + stepsPerFocusCell*(len(m.row)-int(from))
	m.choose(0, masked && !g.space.IsBadInput(v))
}

// compare lists the other rows, and notes where they agree with row r, from a word on.
func (m *comparer) compare(r, firstWord int) {
	g := m.grid
	m.others = m.others[:0]
	for at, rows := range g.holding[int(m.value)*g.words:][:g.words] {
		if g.badInputs[r] == 0 { // otherwise the tuples have a bad input, and any row that holds one counts
			rows &= g.clean[at]
		}
		for ; rows != 0; rows &= rows - 1 {
			if other := at*64 + bits.TrailingZeros64(rows); other != r {
				m.others = append(m.others, other)
			}
		}
	}
	chunks := (len(m.others) + 63) / 64
	m.byOther = slices.Grow(m.byOther[:0], m.words*chunks)[:m.words*chunks]
	m.byColumn = slices.Grow(m.byColumn[:0], m.words*chunks)[:m.words*chunks]
	for k := range m.agreeing {
		m.agreeing[k] = resized(m.agreeing[k], chunks)
	}
	for chunk := range chunks {
		others := m.others[chunk*64 : min(chunk*64+64, len(m.others))]
		m.agreeing[0][chunk] = bitset.Low(len(others))
		for word := firstWord; word < m.words; word++ {
			own, agree := m.digitsOf(r, word), &m.byOther[word*chunks+chunk]
			for i, other := range others {
				var differ uint64
				for d, digit := range m.digitsOf(other, word) {
					differ |= digit ^ own[d]
				}
				agree[i] = ^differ
			}
			m.byColumn[word*chunks+chunk] = *agree
			transpose((*[64]uint64)(m.byColumn[word*chunks+chunk][:]))
		}
	}
	g.Steps += stepsPerChunk * chunks * (m.words - firstWord)
}

// transpose mirrors a square of bits, by swapping smaller and smaller parts of it.
func transpose(square *[64]uint64) {
	mask := uint64(1<<32 - 1)
	for size := uint(32); size > 0; size, mask = size/2, mask^mask<<(size/2) {
		for i := uint(0); i < 64; i = (i + size + 1) &^ size {
			upper, lower := &square[i&63], &square[(i+size)&63]
			swapped := (*upper>>(size&63) ^ *lower) & mask
			*upper ^= swapped << (size & 63)
			*lower ^= swapped
		}
	}
}

// choose adds a leaf from a column on to the chosen ones, in every way. With masked, the tuple still needs a bad input.
func (m *comparer) choose(from int, masked bool) {
	before, after := m.agreeing[len(m.chosen)], m.agreeing[len(m.chosen)+1]
	for word := from / 64; word < m.words; word++ {
		byColumn := m.byColumn[word*len(before):]
		for rest := m.columns[word] &^ bitset.Low(max(from-word*64, 0)); rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			for chunk, rows := range before {
				after[chunk] = rows & byColumn[chunk][bit]
			}
			m.chosen = append(m.chosen, m.row[word*64+bit])
			if stillMasked := masked && m.faulty[word]>>bit&1 == 0; len(m.chosen) < m.layer.Strength-2 {
				m.choose(word*64+bit+1, stillMasked)
			} else {
				m.finish(word*64+bit+1, after, stillMasked)
			}
			m.chosen = m.chosen[:len(m.chosen)-1]
		}
	}
}

// finish is choose for the last leaf, given the others that hold the chosen ones.
func (m *comparer) finish(from int, agreeing []uint64, masked bool) {
	columns := m.columns
	if masked {
		columns = m.faulty
	}
	earlier := bitset.Low(from % 64)
	for word := from / 64; word < m.words; word++ {
		scarce, rounds := atMostOnce(columns[word]&^earlier, agreeing, m.byOther[word*len(agreeing):])
		m.grid.Steps += stepsPerRowSet + stepsPerRound*rounds
		for ; scarce != 0; scarce &= scarce - 1 {
			m.report(word, bits.TrailingZeros64(scarce), agreeing)
		}
		earlier = 0
	}
}

// atMostOnce returns those of the columns in which at most one of some rows agrees. A round takes
// several rows, as asking whether to stop costs more than taking one. Most time is spent here.
func atMostOnce(columns uint64, rows []uint64, byOther [][65]uint64) (scarce uint64, rounds int) {
	var once uint64
	for chunk, rest := range rows {
		agree := &byOther[chunk]
		for ; rest != 0 && columns != 0; rounds++ {
			for range 4 {
				a := agree[bits.TrailingZeros64(rest)]
				rest &= rest - 1
				b := agree[bits.TrailingZeros64(rest)]
				rest &= rest - 1
				columns &^= once&(a|b) | a&b
				once |= a | b
			}
		}
	}
	return columns, rounds
}

func (m *comparer) report(word, bit int, agreeing []uint64) {
	other := noRow
	for chunk, rows := range agreeing {
		if rows &= m.byColumn[word*len(agreeing)+chunk][bit]; rows != 0 {
			other = m.others[chunk*64+bits.TrailingZeros64(rows)]
		}
	}
	tuple := append(append(m.tuple[:0], m.chosen...), m.row[word*64+bit], m.value)
	for at := len(tuple) - 1; at > 0 && tuple[at] < tuple[at-1]; at-- {
		tuple[at], tuple[at-1] = tuple[at-1], tuple[at]
	}
	m.tuple = tuple
	m.grid.Steps += stepsPerScarceTuple
	m.visit(tuple, other)
}
