package tree

import (
	"strings"

	"espalier/internal/wording"
)

// SourceKind is where a figure came from, in one word.
type SourceKind string

// The sources of a figure. NoSource is for a figure that no class has.
const (
	NoSource    SourceKind = ""
	Typed       SourceKind = "typed"
	FromLog     SourceKind = "log"
	FromHistory SourceKind = "history"
	FromAbove   SourceKind = "inherited"
	ByDefault   SourceKind = "default"
)

// WeightSource is where the figure in force for a class came from.
type WeightSource struct {
	Kind SourceKind
	// Detail may be empty.
	Detail string
}

// String is, for example, "log, 5,023 of 50,000 sessions".
func (s WeightSource) String() string {
	if s.Detail == "" {
		return string(s.Kind)
	}
	return string(s.Kind) + ", " + s.Detail
}

// takeEvidence finds the classes for which some evidence still holds.
func (w *Weights) takeEvidence(evidence Evidence) {
	w.logged = map[NodeID]LogPlace{}
	w.history = map[NodeID]ClassHistory{}
	for _, history := range evidence.History {
		if history.Holds(w.index) {
			w.history[history.Class] = history
		}
	}
	if evidence.Log == nil {
		return
	}
	for place := range LogPlace(len(evidence.Log.Classes)) {
		if evidence.Log.Holds(w.index, place) {
			w.log = evidence.Log
			w.logged[evidence.Log.Classes[place].Class] = place
		}
	}
}

// Log returns the log that usages come from, or nil.
func (w *Weights) Log() *Log { return w.log }

// PlaceInLog returns where [Weights.Log] has the counts that are in force for a class, or [NotLogged].
func (w *Weights) PlaceInLog(class NodeID) LogPlace {
	if place, isLogged := w.logged[class]; isLogged {
		return place
	}
	return NotLogged
}

// HasEvidence reports whether any figure comes from a log or from the history of runs.
func (w *Weights) HasEvidence() bool { return len(w.logged)+len(w.history) > 0 }

// Source says where a figure of a class came from.
func (w *Weights) Source(class NodeID, figure Figure) WeightSource {
	place, isLogged := w.logged[class]
	history, hasHistory := w.history[class]
	switch node := w.index.Node(class); {
	case !w.Has(figure) || node.Kind != Class || w.index.IsOutput(class):
		return WeightSource{}
	case figure == Usage && isLogged:
		return WeightSource{FromLog, outOf(w.log.Count(place), w.log.Sessions, "session")}
	case figure == Error && hasHistory:
		return WeightSource{FromHistory, outOf(history.Failed, history.Runs, "run") + " failed"}
	case node.Weight(figure).Set:
		return WeightSource{Kind: Typed}
	case figure == Usage:
		return WeightSource{Kind: ByDefault}
	}
	supplier := w.Of(class).Error.Source
	if figure == Cost {
		supplier = w.Of(class).Cost.Source
	}
	if supplier != class {
		return WeightSource{FromAbove, "from " + w.index.Node(supplier).Name}
	}
	return WeightSource{ByDefault, "the mean of the others"}
}

func outOf(some, all int, noun string) string {
	return wording.Number(some) + " of " + wording.Count(all, noun)
}

// Sources has a line for each figure of a class that the tree has, such as "Usage: typed".
func (w *Weights) Sources(class NodeID) string {
	var lines []string
	for _, figure := range Figures {
		if source := w.Source(class, figure); source.Kind != NoSource {
			lines = append(lines, capitalized(string(figure))+": "+source.String())
		}
	}
	return strings.Join(lines, "\n")
}
