package tree

// Evidence is what a log and the history of runs have said about the classes of a tree. It never changes.
//
// The figures themselves are in the classes. Evidence holds for a class only while that still has the figure which
// it was given, so no edit has to know of it, whether in the window or in the file. See [Weights.Source].
type Evidence struct {
	// Log may be nil.
	Log *Log
	// History has the classes whose errors were taken from runs.
	History []ClassHistory
}

// MaxLoggedClasses bounds the counts of pairs that a document keeps.
const MaxLoggedClasses = 1000

// Log is how many sessions of a log had each class, and each pair of classes.
type Log struct {
	// File is the name of the log, without its folder.
	File     string
	Sessions int
	// Classes has those of one classification side by side.
	Classes []LoggedClass
	// counts is a triangle, with a row and a column for each class.
	counts []int
}

// LoggedClass is a class with the classification that it was counted in.
type LoggedClass struct{ Classification, Class NodeID }

// LogPlace is a place in [Log.Classes].
type LogPlace int

// NotLogged is the place of a class that no count holds for.
const NotLogged LogPlace = -1

// NewLog returns a log without sessions.
func NewLog(file string, classes []LoggedClass) *Log {
	return &Log{File: file, Classes: classes, counts: make([]int, len(classes)*(len(classes)+1)/2)}
}

// CountsOf returns the sessions that a class shares with each class before it, and last all its sessions.
// Only who makes the log may change them.
func (l *Log) CountsOf(class LogPlace) []int {
	start := class * (class + 1) / 2
	return l.counts[start : start+class+1]
}

// Count is how many sessions had a class.
func (l *Log) Count(class LogPlace) int { return l.Together(class, class) }

// Together is how many sessions had both classes.
func (l *Log) Together(a, b LogPlace) int { return l.CountsOf(max(a, b))[min(a, b)] }

// Columns groups the places that isWanted accepts by their classification.
func (l *Log) Columns(isWanted func(LogPlace) bool) [][]LogPlace {
	var columns [][]LogPlace
	var last NodeID
	for place := range LogPlace(len(l.Classes)) {
		if !isWanted(place) {
			continue
		}
		if classification := l.Classes[place].Classification; len(columns) == 0 || classification != last {
			columns = append(columns, nil)
			last = classification
		}
		columns[len(columns)-1] = append(columns[len(columns)-1], place)
	}
	return columns
}

// Holds reports whether the counts at a place are in force: the class is still an input of
// the same classification, and its usage is still its count.
func (l *Log) Holds(index *Index, place LogPlace) bool {
	logged := l.Classes[place]
	return index.hasFigure(logged.Class, Usage, float64(l.Count(place))) &&
		index.Parent(logged.Class).ID == logged.Classification
}

// ClassHistory is the runs of a class, with the error that was worked out from them.
type ClassHistory struct {
	Class        NodeID
	Runs, Failed int
	Error        float64
}

// Holds reports whether the class still has that error.
func (h ClassHistory) Holds(index *Index) bool { return index.hasFigure(h.Class, Error, h.Error) }

func (x *Index) hasFigure(class NodeID, figure Figure, value float64) bool {
	node := x.Node(class)
	return node != nil && node.Kind == Class && *node.Weight(figure) == Weight{Value: value, Set: true}
}
