package space

// quickCountSteps keeps QuickCount to about a second.
const quickCountSteps = 600_000_000

// QuickCount returns a number of ways, without an invalid class, that there are at least to fill
// the columns of one component. It stops once the count passes enough, and may fall far short:
// it asks no solver, and gives up when dead ends have taken too many steps.
func (o *Oracle) QuickCount(columns []Column, enough float64) float64 {
	c := quickCount{Oracle: o, row: o.space.NewRow(), enough: enough, lastStep: o.Steps + quickCountSteps}
	for solution := range o.Completions(o.space.NewRow(), columns) {
		c.solution = solution
		c.fill(columns)
		break
	}
	return c.count
}

type quickCount struct {
	*Oracle
	row, solution Row
	count, enough float64
	lastStep      int
}

// fill starts from a known solution, so that its first choices lead somewhere.
func (q *quickCount) fill(columns []Column) {
	if len(columns) == 0 {
		q.count++
		return
	}
	c := columns[0]
	try := func(v Value) {
		if q.row[c] = v; q.count <= q.enough && q.Steps < q.lastStep && !q.space.IsInvalid(v) && !q.mustFail(v) {
			q.fill(columns[1:])
		}
	}
	try(q.solution[c])
	for _, v := range q.space.Values(c) {
		if v != q.solution[c] {
			try(v)
		}
	}
	q.row[c] = Free
}

func (q *quickCount) mustFail(v Value) bool {
	component := q.space.componentOf(v)
	possible := q.judgeOf(component).possible
	q.Steps += 10
	for _, g := range q.guardsOf(v, component) {
		if q.Steps += g.steps(); g.mayFail(q.row, possible) && !possible[g.holds] {
			return true
		}
	}
	return false
}
