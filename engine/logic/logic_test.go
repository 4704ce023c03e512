package logic

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// model is random conditions, each also as a Go function.
type model struct {
	*Formula
	random *rand.Rand
	rows   [][]Value // all that are finished
}

type check = func(row []Value) bool

func newModel(seed uint64, columns, mostValues int) model {
	m := model{random: rand.New(rand.NewPCG(seed, 0)), rows: [][]Value{nil}}
	var values [][]Value
	count := 0
	for range columns {
		var column []Value
		var longer [][]Value
		for range max(1+m.random.IntN(mostValues), m.random.IntN(mostValues+1)) {
			column = append(column, Value(count))
			for _, row := range m.rows {
				longer = append(longer, append(slices.Clip(row), Value(count)))
			}
			count++
		}
		values, m.rows = append(values, column), longer
	}
	m.Formula = NewFormula(values, count)
	return m
}

func (m model) condition(depth int) (Condition, check) {
	kind := m.random.IntN(5)
	if depth == 0 || kind == 0 {
		column := m.random.IntN(len(m.values))
		some := slices.DeleteFunc(slices.Clone(m.values[column]), func(Value) bool { return m.random.IntN(2) == 0 })
		return m.OneOf(some...), func(row []Value) bool { return slices.Contains(some, row[column]) }
	}
	if kind == 1 {
		return m.sum(depth)
	}
	a, holdsA := m.condition(depth - 1)
	b, holdsB := m.condition(depth - 1)
	switch kind {
	case 2:
		return m.And(a, b).Not(), func(row []Value) bool { return !holdsA(row) || !holdsB(row) }
	case 3:
		return m.Or(a, b), func(row []Value) bool { return holdsA(row) || holdsB(row) }
	}
	return m.Xor(a, b), func(row []Value) bool { return holdsA(row) != holdsB(row) }
}

// sum has its limits near totals that some rows have.
func (m model) sum(depth int) (Condition, check) {
	largest := []int64{3, 1000, 1 << 50}[m.random.IntN(3)]
	var terms []Term
	amountOf := make([]int64, len(m.placeOf))
	for _, column := range m.values {
		var term Term
		for _, v := range column {
			amountOf[v] = m.random.Int64N(largest) - largest/3
			term = append(term, Addend{m.OneOf(v), amountOf[v]})
		}
		terms = append(terms, term)
	}
	counted, holds := m.condition(depth - 1)
	extra := m.random.Int64N(largest)
	terms = append(terms, Term{{counted, extra}, {counted.Not(), 0}}, Term{{counted, 0}, {counted.Not(), 1}})
	total := func(row []Value) int64 {
		total := int64(1)
		if holds(row) {
			total = extra
		}
		for _, v := range row {
			total += amountOf[v]
		}
		return total
	}
	near := []int64{total(m.anyRow()), total(m.anyRow()), total(m.anyRow())}
	slices.Sort(near)
	limits := [][2]int64{{-MaxTotal, near[0]}, {near[2], MaxTotal}, {near[1], near[1]}, {near[0], near[2]}}
	limit := limits[m.random.IntN(len(limits))]
	return m.Between(terms, limit[0], limit[1]), func(row []Value) bool {
		return limit[0] <= total(row) && total(row) <= limit[1]
	}
}

func (m model) anyRow() []Value { return m.rows[m.random.IntN(len(m.rows))] }

func (m model) partialRow() []Value {
	row := slices.Clone(m.anyRow())
	for range m.random.IntN(3 * len(row)) {
		row[m.random.IntN(len(row))] = Free
	}
	return row
}

// group returns some conditions as a group, and the rows that meet them.
func (m model) group(sums, others int) (*Group, [][]Value) {
	var required []Condition
	valid := slices.Clone(m.rows)
	for i := range sums + others {
		draw := m.condition
		if i < sums {
			draw = m.sum
		}
		c, holds := draw(2)
		required = append(required, c)
		valid = slices.DeleteFunc(valid, func(row []Value) bool { return !holds(row) })
	}
	var columns []Column
	for c := range m.values {
		columns = append(columns, Column(c))
	}
	return m.NewGroup(columns, m.Constraints(required...)), valid
}

func canFinish(row []Value, valid [][]Value) bool {
	return slices.ContainsFunc(valid, func(finished []Value) bool {
		return slices.EqualFunc(row, finished, func(v, w Value) bool { return v == Free || v == w })
	})
}

func eachGroup(t *testing.T, visit func(m model, g *Group, valid [][]Value)) {
	for seed := range uint64(300) {
		m := newModel(seed, 2+int(seed%7), 4)
		g, valid := m.group(int(seed%3), int(seed%4))
		visit(m, g, valid)
		if t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

func TestEveryMethodDecidesAsBruteForceDoes(t *testing.T) {
	answers := map[bool]int{}
	eachGroup(t, func(m model, g *Group, valid [][]Value) {
		searcher := g.newSearcher(t.Context())
		methods := map[string]method{
			"narrow diagram": newDiagram(g, g.narrowOrder(), 1<<30).newWalker(m.Formula),
			"plain diagram":  newDiagram(g, g.plainOrder(), 1<<30).newWalker(m.Formula),
			"search":         searcher,
		}
		for i := range 60 {
			row := m.partialRow()
			want := canFinish(row, valid)
			answers[want]++
			for name, method := range methods {
				if got, _ := method.canFinish(row, 1<<30); got != truthOf(want) {
					t.Errorf("%s says %d of %v", name, got, row)
				}
			}
			if i%10 == 0 { // as after a long search
				searcher.solver.mixHardLimits()
				searcher.solver.forgetLongClauses()
			}
		}
	})
	if answers[true] < 1000 || answers[false] < 1000 {
		t.Errorf("the answers are one-sided: %v", answers)
	}
}

func TestADeciderStaysExactWhileItChangesItsMethod(t *testing.T) {
	changes := 0
	eachGroup(t, func(m model, g *Group, valid [][]Value) {
		g.attempts = nil
		for _, work := range []int{1, 10, 100, 1000} {
			g.attempts = append(g.attempts, g.newAttempt(work, work == 1000))
		}
		d := g.NewDecider(t.Context(), new(int))
		first := d.method
		for i := range 60 {
			if i%10 == 9 {
				d.patience = 0
			}
			if row := m.partialRow(); d.CanFinish(row) != canFinish(row, valid) {
				t.Errorf("%T is wrong about %v", d.method, row)
			}
		}
		if d.method != first {
			changes++
		}
	})
	if changes < 30 {
		t.Errorf("only %d deciders changed their method", changes)
	}
}

func TestEvaluatingIsExactOnFinishedRowsAndSafeOnOthers(t *testing.T) {
	eachGroup(t, func(m model, g *Group, valid [][]Value) {
		e := m.NewEvaluator(new(int))
		for range 60 {
			row := m.partialRow()
			got := Yes
			for _, c := range g.constraints {
				got = min(got, e.Evaluate(c, row))
			}
			if got == -truthOf(canFinish(row, valid)) || got == Unknown && !slices.Contains(row, Free) {
				t.Errorf("got %d for %v", got, row)
			}
		}
	})
}

func TestValuesThatAreAlikeCanBeExchanged(t *testing.T) {
	eachGroup(t, func(m model, g *Group, valid [][]Value) {
		for range 20 {
			row := m.anyRow()
			exchanged := slices.Clone(row)
			for c, v := range row {
				exchanged[c] = g.Alike(v)
			}
			if canFinish(row, valid) != canFinish(exchanged, valid) {
				t.Errorf("%v is not like %v", row, exchanged)
			}
		}
	})
}

func TestAProverFindsARowOrBlamesEnough(t *testing.T) {
	for seed := range uint64(200) {
		m := newModel(seed, 2+int(seed%6), 4)
		p := m.NewProver(t.Context(), True)
		if seed%3 == 0 {
			p.patience = 0
		}
		checks := map[Condition]check{}
		meets := func(conditions []Condition) check {
			return func(row []Value) bool {
				return !slices.ContainsFunc(conditions, func(c Condition) bool { return !checks[c](row) })
			}
		}
		var asked []Condition
		for range 20 {
			c, holds := m.condition(2)
			checks[c] = holds
			asked = append(asked[:m.random.IntN(len(asked)+1)], c, c)
			if p.CanHold(asked...) {
				if row := p.Example(); !meets(asked)(row) {
					t.Fatalf("seed %d: %v is no solution", seed, row)
				}
			} else if slices.ContainsFunc(m.rows, meets(p.Blamed(asked))) {
				t.Fatalf("seed %d: the blamed conditions can hold", seed)
			}
		}
	}
}

// These take the solver thousands of conflicts, and are too large for brute force.
func TestTheSolverAgreesWithTheDiagramOnOpposingLimits(t *testing.T) {
	const columns, size = 13, 4
	random := rand.New(rand.NewPCG(1, 0))
	values := make([][]Value, columns)
	var all []Column
	for v := range Value(columns * size) {
		values[v/size] = append(values[v/size], v)
		all = append(all, Column(v/size))
	}
	f := NewFormula(values, columns*size)
	var price, quality []Term
	for _, column := range values {
		var prices, qualities Term
		for _, v := range column {
			amount := random.Int64N(300)
			prices = append(prices, Addend{f.OneOf(v), amount})
			qualities = append(qualities, Addend{f.OneOf(v), amount + random.Int64N(100)})
		}
		price, quality = append(price, prices), append(quality, qualities)
	}
	g := f.NewGroup(slices.Compact(all), f.Constraints(f.Between(price, 0, 1900), f.Between(quality, 2750, MaxTotal)))
	walker, searcher := newDiagram(g, g.narrowOrder(), 1<<30).newWalker(f), g.newSearcher(t.Context())
	answers := map[Truth]int{}
	for range 300 {
		row := f.newRow()
		for range 4 {
			v := Value(random.IntN(columns * size))
			row[v/size] = v
		}
		want, _ := walker.canFinish(row, 0)
		answers[want]++
		if got, _ := searcher.canFinish(row, 1<<30); got != want {
			t.Fatalf("got %d for %v", got, row)
		}
	}
	if answers[Yes] == 0 || answers[No] == 0 || len(searcher.solver.mixed) == 0 {
		t.Errorf("the questions were too easy: %v", answers)
	}
}
