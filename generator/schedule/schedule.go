// Package schedule chooses tests together with their order, so that they cover much in little time.
// The time is that of the tests and of the changes of set-up between them.
package schedule

import (
	"cmp"
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/setup"
	"espalier/engine/space"
	"espalier/prioritizer"
	"espalier/tree"
)

// Problem asks for the quickest rows that cover enough, or else for those that cover most within the budgets.
// It does not change, so goroutines may share it.
type Problem struct {
	// Targets has no output classes.
	Targets *space.Targets
	Model   *setup.Model
	// Start is what is set up before the first row.
	Start setup.State
	// MaxTime and MaxTests are the budgets. Zero is none.
	MaxTime  setup.Time
	MaxTests int
	// Enough is a weight of the targets, above zero.
	Enough int64
	// Bonus, unless zero, is the weight of the targets that come before all others. Those weigh less, even together.
	Bonus int64

	columns []space.Column  // by classification of the model
	classes [][]tree.NodeID // by classification and value
	costs   []setup.Time    // by column: the most that a change of its cell takes
}

// Prepared returns the problem, ready for its methods.
func (p Problem) Prepared() *Problem {
	s := p.Targets.Space
	p.columns = make([]space.Column, len(p.Model.Costs))
	p.classes = make([][]tree.NodeID, len(p.Model.Costs))
	p.costs = make([]setup.Time, s.Width())
	for k, classification := range p.Model.Classifications {
		p.classes[k] = make([]tree.NodeID, s.ValueCount())
		for _, class := range classification.Children {
			for _, leaf := range s.Members(class.ID) {
				p.columns[k] = s.ColumnOf(leaf)
				p.classes[k][leaf] = class.ID
			}
		}
		p.costs[p.columns[k]] += p.Model.Costs[k]
	}
	return &p
}

// Plan is rows in their order, with their time and the weight that they cover.
type Plan struct {
	Rows   []space.Row
	Time   setup.Time
	Weight int64
}

// Compare puts the better plan first. Both must keep to the budgets.
func (p *Problem) Compare(a, b Plan) int {
	return cmp.Or(cmp.Compare(min(b.Weight, p.Enough), min(a.Weight, p.Enough)), cmp.Compare(a.Time, b.Time))
}

// Best returns the first of the best plans.
func (p *Problem) Best(plans ...Plan) Plan { return slices.MinFunc(plans, p.Compare) }

// Within takes, in their order, those rows that add something and fit the budgets, until they cover enough.
func (p *Problem) Within(rows []space.Row) Plan {
	var plan Plan
	counter := cover.NewCounter(p.Targets)
	state := slices.Clone(p.Start)
	for _, stop := range p.Stops(rows) {
		time := plan.Time + p.Model.Change(state, stop.First) + stop.Own
		if plan.Weight < p.Enough && p.allows(len(plan.Rows)+1, time) && counter.Add(rows[stop.Item]).Count > 0 {
			plan = Plan{append(plan.Rows, rows[stop.Item]), time, counter.Covered.Weight}
			state.Take(stop.Last)
		}
	}
	return plan
}

func (p *Problem) allows(tests int, time setup.Time) bool {
	return (p.MaxTests == 0 || tests <= p.MaxTests) && (p.MaxTime == 0 || time <= p.MaxTime)
}

// Stops returns a stop for each finished row, with the row's place as its item.
func (p *Problem) Stops(rows []space.Row) []setup.Stop {
	stops := make([]setup.Stop, len(rows))
	for i, row := range rows {
		state := p.stateOf(row, p.Model.NewState())
		stops[i] = setup.Stop{First: state, Last: state, Own: p.Model.Usual, Item: i}
	}
	return stops
}

// Route returns that of rows.
func (p *Problem) Route(rows []space.Row) *setup.Route {
	return &setup.Route{Model: p.Model, Start: p.Start, Stops: p.Stops(rows)}
}

// InOrder returns rows in the order that takes least time, and then covers most weight soonest.
func (p *Problem) InOrder(ctx context.Context, rows []space.Row, seed uint64) []space.Row {
	counter := cover.NewCounter(p.Targets)
	gains := prioritizer.Gains{Work: float64(len(rows)) * p.Targets.TuplesPerRow()}
	gains.Of = func(order prioritizer.Order) []int64 {
		counter.Reset()
		weights := make([]int64, len(order))
		for i, place := range order {
			weights[i] = counter.Add(rows[place]).Weight
		}
		return weights
	}
	given := prioritizer.AsGiven(len(rows))
	options := prioritizer.Options{Seed: seed}
	order, _ := prioritizer.ByTime(ctx, p.Route(rows), given, gains, options) // it is whole even if it was stopped
	return prioritizer.Apply(order, rows)
}

// stateOf writes the classes of a finished row into a state, and returns that.
func (p *Problem) stateOf(row space.Row, state setup.State) setup.State {
	for k, c := range p.columns {
		state[k] = p.classes[k][row[c]]
	}
	return state
}

// changeFor returns the least time that the changes for a test with some leaves take.
func (p *Problem) changeFor(from setup.State, leaves []space.Value) setup.Time {
	var sum setup.Time
	for k, classes := range p.classes {
		differs := func(v space.Value) bool { return classes[v] != 0 && classes[v] != from[k] }
		if from[k] != 0 && slices.ContainsFunc(leaves, differs) {
			sum += p.Model.Costs[k]
		}
	}
	return sum
}
