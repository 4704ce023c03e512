package verify

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// The explorer gives up after so many classes tried and rules evaluated: in one view, and in all together.
const (
	stepsPerView  = 4_000_000
	explorerSteps = 16_000_000
)

// explorer confirms that paths cannot be reached. It visits every state of a view, which is some of the
// classifications. A rule applies there as far as they decide it, so what no view reaches is out of reach.
type explorer struct {
	*Checker
	ctx       context.Context
	goal      SequenceGoal
	stepsLeft int
}

// view has classifications in the order of the tree. size is the number of ways to give them classes.
type view struct {
	classifications []*tree.Node
	size            float64
}

func (e *explorer) viewOf(ids []tree.NodeID) view {
	ids = e.inputsOf(ids)
	v := view{size: 1}
	for _, classification := range e.index.Classifications() {
		if slices.Contains(ids, classification.ID) {
			v.classifications = append(v.classifications, classification)
			v.size *= float64(len(classification.Children))
		}
	}
	return v
}

func idsOf(nodes []*tree.Node) []tree.NodeID {
	ids := make([]tree.NodeID, len(nodes))
	for i, node := range nodes {
		ids[i] = node.ID
	}
	return ids
}

// ruleOut returns those paths of a classification that it cannot confirm to be out of reach, and whether they are
// certainly within reach. It tries ever larger views, each with the classifications of one more rule.
func (e *explorer) ruleOut(subject *tree.Node, paths []Path) (left []Path, isCertain bool) {
	if len(paths) == 0 {
		return nil, false
	}
	all := e.index.Classifications()
	views := []view{e.viewOf([]tree.NodeID{subject.ID}), e.viewOf(idsOf(all))}
	known := map[string]bool{}
	for len(paths) > 0 && e.stepsLeft > 0 && e.ctx.Err() == nil {
		slices.SortStableFunc(views, func(a, b view) int { return cmp.Compare(a.size, b.size) })
		v := views[0]
		views = views[1:]
		reached := e.explore(v, subject)
		if reached == nil {
			break
		}
		paths = slices.DeleteFunc(paths, func(path Path) bool { return !reached[path] })
		if len(v.classifications) == len(all) {
			return paths, true
		}
		ids := idsOf(v.classifications)
		for _, r := range e.rulesNaming(ids...) {
			wider := e.viewOf(append(rule.Classifications(r.Expr), ids...))
			key := fmt.Sprint(idsOf(wider.classifications))
			if len(wider.classifications) > len(ids) && !known[key] {
				known[key] = true
				views = append(views, wider)
			}
		}
	}
	return paths, false
}

func (e *explorer) rulesNaming(classifications ...tree.NodeID) []tree.Rule {
	e.stepsLeft -= len(e.rules) + len(e.sequenceRules)
	return slices.DeleteFunc(slices.Concat(e.rules, e.sequenceRules), func(r tree.Rule) bool {
		return !slices.ContainsFunc(rule.Classifications(r.Expr), func(id tree.NodeID) bool {
			return slices.Contains(classifications, id)
		})
	})
}

// visit is a state of a view, with the trail of the classification that the search is about.
type visit struct {
	classes []tree.NodeID
	trail
	depth int
}

// exploration is a breadth-first search in one view.
type exploration struct {
	*explorer
	view
	subject *tree.Node
	// rulesOf and conditions are by classification. The conditions are the rules as they stand after from.
	rulesOf    [][]tree.Rule
	conditions [][]rule.Expr
	options    []map[tree.NodeID][]tree.NodeID

	queue   []visit
	from    visit
	classes []tree.NodeID
	seen    map[string]bool
	key     []byte
	reached map[Path]bool
}

// explore returns the paths of a classification that a view reaches, or nil if it is too large.
func (e *explorer) explore(v view, subject *tree.Node) map[Path]bool {
	width := len(v.classifications)
	x := &exploration{
		explorer: e, view: v, subject: subject, conditions: make([][]rule.Expr, width),
		queue: []visit{{}}, classes: make([]tree.NodeID, width), seen: map[string]bool{}, reached: map[Path]bool{},
	}
	for _, classification := range v.classifications {
		x.rulesOf = append(x.rulesOf, e.rulesNaming(classification.ID))
		x.options = append(x.options, optionsOf(classification))
	}
	reserve := max(e.stepsLeft-stepsPerView, 0)
	e.stepsLeft -= reserve
	defer func() { e.stepsLeft += reserve }()
	for ; len(x.queue) > 0 && x.queue[0].depth < e.goal.MaxStates; x.queue = x.queue[1:] {
		x.leave(x.queue[0])
		if e.stepsLeft <= 0 || e.ctx.Err() != nil {
			return nil
		}
	}
	return x.reached
}

// optionsOf has the classes that may follow each class, or none.
func optionsOf(classification *tree.Node) map[tree.NodeID][]tree.NodeID {
	all := idsOf(classification.Children)
	options := successors(classification)
	for _, class := range all {
		options[class] = append(options[class], class)
		if !classification.Changes.IsRestricted {
			options[class] = all
		}
	}
	options[0] = all
	if start := classification.Start(); start != nil {
		options[0] = []tree.NodeID{start.ID}
	}
	return options
}

func (x *exploration) leave(from visit) {
	x.from = from
	var before rule.Test
	for i, class := range from.classes {
		x.before.Set(x.classifications[i].ID, class)
		before = x.before.Lookup
	}
	for i, rules := range x.rulesOf {
		x.conditions[i] = x.conditions[i][:0]
		x.stepsLeft -= len(rules)
		for _, r := range rules {
			if r.LooksBack {
				r.Expr = rule.After(r.Expr, before)
			}
			if x.chosen.Eval(r.Expr) != rule.True {
				x.conditions[i] = append(x.conditions[i], r.Expr)
			}
		}
	}
	for _, classification := range x.classifications {
		x.before.Set(classification.ID, 0)
	}
	x.fill(0, nil)
}

// fill arrives at each way to give classes to the classifications from the i-th on.
func (x *exploration) fill(i int, badInput *tree.Node) {
	if i == len(x.classifications) {
		x.arrive(badInput != nil)
		return
	}
	id := x.classifications[i].ID
	options := []tree.NodeID{0}
	if x.chosen.Has(x.index.ClassAbove(id)) {
		options = x.options[i][0]
		if x.from.classes != nil {
			options = x.options[i][x.from.classes[i]]
		}
	}
	isBroken := func(condition rule.Expr) bool { return x.chosen.Eval(condition) == rule.False }
	for _, class := range options {
		own := badInput
		if class != 0 {
			own = cmp.Or(x.index.BadInputClass(class), badInput)
		}
		x.classes[i] = class
		x.chosen.Set(id, class)
		x.stepsLeft -= 1 + len(x.conditions[i])
		if x.stepsLeft > 0 && (badInput == nil || own == badInput) && !slices.ContainsFunc(x.conditions[i], isBroken) {
			x.fill(i+1, own)
		}
	}
	x.chosen.Set(id, 0)
}

func (x *exploration) arrive(hasBadInput bool) {
	class, _ := x.chosen.Lookup(x.subject.ID)
	next := x.from.onTo(class, x.isMasked(class, hasBadInput), func(path Path) { x.reached[path] = true })
	if x.goal.Kind != tree.EachTransitionPair {
		next.came = 0
	}
	x.key = binary.AppendUvarint(x.key[:0], uint64(next.came))
	for _, class := range x.classes {
		x.key = binary.AppendUvarint(x.key, uint64(class))
	}
	if !x.seen[string(x.key)] {
		x.seen[string(x.key)] = true
		x.queue = append(x.queue, visit{slices.Clone(x.classes), next, x.from.depth + 1})
	}
}
