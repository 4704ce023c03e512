package space

import (
	"slices"

	"espalier/tree"
)

// logWeigher computes the usage of a tuple from the counts of a log. docs/weights.md has the formulas.
type logWeigher struct {
	log     *tree.Log
	lineage []lineage // by leaf
	// columnOf has, by place in the log, the row of dependence that belongs to the class's classification.
	columnOf   []int
	dependence [][]float64

	// marks has, by class, the number of the last tuple whose weight includes that class.
	marks  []int
	number int
	places []tree.LogPlace
}

// lineage is a leaf with the classes above it, split at the lowest one that the log has counted.
type lineage struct {
	// below has the shares of the classes under that one, or of all if there is none.
	below   []tree.Inherited
	counted tree.NodeID
	place   tree.LogPlace
	// above has the classes that the counted one implies.
	above []tree.NodeID
}

// newLogWeigher returns nil unless the model is usage, and usages come from a log.
func newLogWeigher(s *Space, model tree.WeightModel) *logWeigher {
	if model != tree.ByUsage || s.weights.Log() == nil {
		return nil
	}
	w := &logWeigher{log: s.weights.Log(), marks: make([]int, s.index.IDs())}
	for leaf := range s.leaves {
		w.lineage = append(w.lineage, s.lineageOf(leaf))
	}
	columns := w.log.Columns(func(place tree.LogPlace) bool { return w.log.Holds(s.index, place) })
	w.columnOf = make([]int, len(w.log.Classes))
	for i, column := range columns {
		for _, place := range column {
			w.columnOf[place] = i
		}
		w.dependence = append(w.dependence, make([]float64, i+1))
		for j, other := range columns[:i] {
			w.dependence[i][j] = chiSquared(w.log, column, other)
		}
	}
	return w
}

func (s *Space) lineageOf(leaf Value) lineage {
	l := lineage{place: tree.NotLogged}
	for class := s.index.Node(s.Class(leaf)); class != nil; class = s.index.ClassAbove(class.ID) {
		switch place := s.weights.PlaceInLog(class.ID); {
		case l.place != tree.NotLogged:
			l.above = append(l.above, class.ID)
		case place != tree.NotLogged:
			l.counted = class.ID
			l.place = place
		default:
			l.below = append(l.below, tree.Inherited{Value: s.weights.Of(class.ID).Share, Source: class.ID})
		}
	}
	return l
}

// chiSquared measures how far two classifications are from independent, as 1 + χ² ÷ sessions.
// Having none of a classification's classes counts as one more class.
func chiSquared(log *tree.Log, rows, columns []tree.LogPlace) float64 {
	var sum float64
	add := func(both, inRow, inColumn int) {
		if both > 0 && inRow > 0 && inColumn > 0 {
			sum += float64(both) * float64(both) / (float64(inRow) * float64(inColumn))
		}
	}
	rest := func(of int, classes []tree.LogPlace, count func(tree.LogPlace) int) int {
		for _, class := range classes {
			of -= count(class)
		}
		return of
	}
	noRow := rest(log.Sessions, rows, log.Count)
	noColumn := rest(log.Sessions, columns, log.Count)
	neither := noColumn
	for _, a := range rows {
		for _, b := range columns {
			add(log.Together(a, b), log.Count(a), log.Count(b))
		}
		alone := rest(log.Count(a), columns, func(b tree.LogPlace) int { return log.Together(a, b) })
		add(alone, log.Count(a), noColumn)
		neither -= alone
	}
	for _, b := range columns {
		add(rest(log.Count(b), rows, func(a tree.LogPlace) int { return log.Together(a, b) }), noRow, log.Count(b))
	}
	add(neither, noRow, noColumn)
	return sum
}

// of returns the share of the sessions that have all the leaves. The classes that the log lacks
// are taken to be independent of all others.
func (w *logWeigher) of(leaves []Value) float64 {
	w.number++
	for _, leaf := range leaves {
		for _, class := range w.lineage[leaf].above {
			w.marks[class] = w.number
		}
	}
	w.places = w.places[:0]
	product := 1.0
	for _, leaf := range leaves {
		l := &w.lineage[leaf]
		if l.place != tree.NotLogged && w.isNew(l.counted) {
			w.places = append(w.places, l.place)
		}
		for _, share := range l.below {
			if w.isNew(share.Source) {
				product *= share.Value
			}
		}
	}
	if len(w.places) == 0 {
		return product
	}
	return product * w.sessions(w.places) / float64(w.log.Sessions)
}

// isNew reports whether the tuple's weight does not include a class yet. From now on, it does.
func (w *logWeigher) isNew(class tree.NodeID) bool {
	isNew := w.marks[class] != w.number
	w.marks[class] = w.number
	return isNew
}

// sessions returns how many sessions had all the classes, which it reorders. That is exact for one or two.
// More are joined one by one, each to the class that it depends on most, as in a Chow-Liu tree.
func (w *logWeigher) sessions(classes []tree.LogPlace) float64 {
	if len(classes) <= 2 {
		return float64(w.log.Together(classes[0], classes[len(classes)-1]))
	}
	rarestPair := w.log.Sessions
	for i, a := range classes {
		for _, b := range classes[:i] {
			rarestPair = min(rarestPair, w.log.Together(a, b))
		}
	}
	if rarestPair == 0 {
		return 0
	}
	slices.Sort(classes) // so that ties do not depend on the order of the leaves
	estimate := float64(w.log.Count(classes[0]))
	for joined := 1; joined < len(classes); joined++ {
		to, next := w.closest(classes[:joined], classes[joined:])
		classes[joined], classes[joined+next] = classes[joined+next], classes[joined]
		estimate *= float64(w.log.Together(to, classes[joined])) / float64(w.log.Count(to))
	}
	return min(estimate, float64(rarestPair))
}

// closest returns one of the joined classes, and the place among the others of the class that depends most on it.
func (w *logWeigher) closest(joined, others []tree.LogPlace) (to tree.LogPlace, next int) {
	strongest := -1.0
	for _, a := range joined {
		for i, b := range others {
			row, column := w.columnOf[a], w.columnOf[b]
			if dependence := w.dependence[max(row, column)][min(row, column)]; dependence > strongest {
				strongest = dependence
				to = a
				next = i
			}
		}
	}
	return to, next
}
