package sequence

import (
	"context"
	"errors"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

var errTooHard = errors.New("the proof takes too long")

// prover finds a shortest walk that covers a target, or proves that there is none. The method is
// property-directed reachability (IC3): it works back from the target, and learns which facts never hold together.
// What it learns serves the later targets too.
type prover struct {
	*unrolling
	ctx context.Context
	// levels[k] has the facts that are known not to hold together within k states, but not yet within k+1.
	levels []level
	// work adds up the sizes of its questions. At limit it gives up.
	work, limit int
	// turnedOn has the switches of the rules that apply.
	turnedOn []literal
	// needed has the literals that any proof so far has rested on.
	needed map[literal]bool
}

type level struct {
	excluded [][]fact
	isOn     literal
}

// always stands for the level of what holds in any number of states.
const always = -1

func (t *Targets) newProver(ctx context.Context, v view, hasSwitches bool) (*prover, error) {
	u, err := t.unroll(ctx, v, 1, hasSwitches)
	return &prover{unrolling: u, ctx: ctx, levels: make([]level, 1), needed: map[literal]bool{}}, err
}

// decide works for at most so long. The walk is nil unless the target is reachable.
func (p *prover) decide(number Number, work int) (Reach, Walk) {
	p.limit = p.work + work
	covering := p.covering(number, 1)
	for depth := 0; ; depth++ {
		isPossible, err := p.canStep(always, covering)
		if err == nil && !isPossible {
			return Unreachable, nil
		}
		var walk Walk
		if err == nil {
			walk, err = p.walkTo(covering, depth)
		}
		if walk == nil && err == nil {
			err = p.advance(depth)
		}
		switch {
		case walk == nil && err == nil:
		case p.MaxStates > 0 && depth >= p.MaxStates:
			return TooFar, nil
		case walk != nil:
			return Reachable, walk
		default:
			return Undecided, nil
		}
	}
}

// viewsOf lists ever wider views in which to decide a target. The last is the whole tree.
func (t *Targets) viewsOf(number Number) []view {
	var views []view
	if class := t.All[number][0]; !t.index.IsOutput(class) {
		isAny := func(tree.Rule) bool { return true }
		near := t.withRules(t.with(nil, t.places[class]), isAny)
		views = slices.DeleteFunc([]view{near, t.withRules(near, isAny)}, t.isWhole)
	}
	return append(slices.CompactFunc(views, slices.Equal), t.whole())
}

// canStep asks whether a step can meet a goal, from a position that is not known to need more than so many states.
func (p *prover) canStep(depth int, goal []literal) (bool, error) {
	given := slices.Concat([]literal{p.frames[1].isValid}, p.turnedOn)
	if depth == 0 {
		given = append(given, p.frames[0].Exists.Not())
	} else if depth != always {
		for _, l := range p.levels[min(depth, len(p.levels)):] {
			given = append(given, l.isOn)
		}
	}
	if p.work > p.limit {
		return false, errTooHard
	}
	p.work += p.Size()
	answer := p.Solve(p.ctx, append(given, goal...))
	if answer == rule.Undecided {
		p.work += workOfProof
		return false, errTooHard
	}
	if answer == rule.False && len(p.switches) > 0 {
		for _, l := range p.Conflict() {
			p.needed[l] = true
		}
	}
	return answer == rule.True, nil
}

// walkTo returns a walk whose last step meets a goal after at most so many states, or nil if there is none.
func (p *prover) walkTo(goal []literal, depth int) (Walk, error) {
	for {
		isPossible, err := p.canStep(depth, goal)
		if !isPossible {
			return nil, err
		}
		last := p.read(p.frames[1].Classes)
		if !p.Holds(p.frames[0].Exists) {
			return Walk{last}, nil
		}
		facts := p.factsOf(position{p.read(p.frames[0].Classes), p.read(p.frames[0].came)})
		walk, err := p.walkTo(p.stating(facts, 1), depth-1)
		if walk != nil {
			return append(walk, last), nil
		}
		if err == nil {
			facts, err = p.fewest(facts, depth-1)
		}
		if err != nil {
			return nil, err
		}
		p.exclude(facts, depth)
	}
}

// fewest leaves out all it can of some facts, which the last question has shown that no step can bring about.
func (p *prover) fewest(facts []fact, depth int) ([]fact, error) {
	facts = p.inConflict(facts)
	for _, dropped := range slices.Clone(facts) {
		fewer := slices.DeleteFunc(slices.Clone(facts), func(f fact) bool { return f == dropped })
		if len(fewer) == len(facts) {
			continue
		}
		// Steps from where the facts hold already do not count, since something has to be the first.
		isNew := p.Variable()
		p.forbid(fewer, isNew)
		isPossible, err := p.canStep(depth, append(p.stating(fewer, 1), isNew))
		if err != nil {
			return nil, err
		}
		if !isPossible {
			facts = p.inConflict(fewer)
		}
		p.Require(isNew.Not())
	}
	return facts, nil
}

func (p *prover) inConflict(facts []fact) []fact {
	conflict := p.Conflict()
	var blamed []fact
	for i, l := range p.stating(facts, 1)[:len(facts)] {
		if slices.Contains(conflict, l) {
			blamed = append(blamed, facts[i])
		}
	}
	return blamed
}

// forbid keeps some facts from holding together in the first frame, while a condition holds.
func (p *prover) forbid(facts []fact, condition literal) {
	clause := append(p.stating(facts, 0), condition)
	for i, l := range clause {
		clause[i] = l.Not()
	}
	p.Require(clause...)
}

func (p *prover) exclude(facts []fact, depth int) {
	for len(p.levels) <= depth {
		p.levels = append(p.levels, level{isOn: p.Variable()})
	}
	p.levels[depth].excluded = append(p.levels[depth].excluded, facts)
	p.forbid(facts, p.levels[depth].isOn)
}

// advance moves each exclusion one level up if it holds there too. Once that leaves a level
// empty, further states bring nothing new, so all that is above it holds always.
func (p *prover) advance(depth int) error {
	for at := 1; at <= depth && at < len(p.levels); at++ {
		var stuck [][]fact
		for _, facts := range p.levels[at].excluded {
			isPossible, err := p.canStep(at, p.stating(facts, 1))
			if err != nil {
				return err
			}
			if isPossible {
				stuck = append(stuck, facts)
			} else {
				p.exclude(facts, at+1)
			}
		}
		p.levels[at].excluded = stuck
		if len(stuck) == 0 {
			for _, l := range p.levels[at:] {
				p.Require(p.frames[1].isValid.Not(), l.isOn)
			}
			p.levels = p.levels[:at]
		}
	}
	return nil
}
