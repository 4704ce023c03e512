package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"espalier/format/grid"
	"espalier/format/table"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
)

// Weighing is a change of weights that some evidence asks for.
type Weighing struct {
	Edit    edit.Edit
	Summary string
	// Notes say what the user should know besides.
	Notes []tree.Problem
}

func (w *Weighing) notef(format string, args ...any) {
	w.Notes = append(w.Notes, tree.Position{}.Problemf(format, args...))
}

// LogWeighing is a weighing by a log, with how that was read. After an error it has only the reading.
type LogWeighing struct {
	Weighing
	Table table.LogReading
}

// WeighByLog counts the sessions of a log, which is read from path.
func (j Job) WeighByLog(ctx context.Context, doc *tree.Document, path string, log grid.Stream,
	options table.LogOptions,
) (LogWeighing, error) {
	report := j.stage("Counting sessions")
	read, err := table.ReadLog(path, log, doc, options, func(done float64) error {
		report(done)
		return ctx.Err()
	})
	w := LogWeighing{Weighing{Notes: read.Notes}, read}
	if err != nil {
		return w, err
	}
	index := tree.NewIndex(doc.Root)
	columns := read.Log.Columns(func(place tree.LogPlace) bool { return read.Log.Classes[place].Class != 0 })
	var classes []tree.NodeID
	for _, column := range columns {
		for _, place := range column {
			classes = append(classes, read.Log.Classes[place].Class)
		}
	}
	w.Edit = edit.TakeUsage(read.Log)
	w.Summary = fmt.Sprintf("Usage from %s, for %d of %s", wording.Count(read.Log.Sessions, "session"),
		len(columns), wording.Count(len(index.Classifications()), "classification"))
	w.noteReplaced(index, tree.Usage, classes)
	return w, nil
}

// FailureWeighing is a weighing by the runs of all rounds.
type FailureWeighing struct {
	Weighing
	Rates runs.FailureRates
}

// WeighByFailures works out the errors of the classes. It fails if no run says anything about them.
func WeighByFailures(doc *tree.Document) (FailureWeighing, error) {
	index := tree.NewIndex(doc.Root)
	rates := runs.NewFailureRates(doc, index)
	switch {
	case rates.Runs == 0 && rates.Unusable > 0:
		return FailureWeighing{}, errors.New("no run has tested a class that is still in the tree, " +
			"so the errors stay as they are")
	case rates.Runs == 0:
		return FailureWeighing{}, errors.New("no test has passed or failed yet, " +
			"so the errors stay as they are; merge results first")
	}
	w := FailureWeighing{Weighing{Edit: edit.TakeErrors(rates.Classes)}, rates}
	w.Summary = fmt.Sprintf("Errors of %s from %s in %s, of which %s failed",
		wording.Count(len(rates.Classes), "class"), wording.Count(rates.Runs, "run"),
		wording.Count(rates.Rounds, "round"), wording.Number(rates.Failed))
	if rates.Failed == 0 {
		w.notef("no test has failed, so the errors only show which classes were run least")
	}
	if rates.WithBadInput > 0 {
		w.notef("counted only for their bad input, which masks the other classes: %s",
			wording.Count(rates.WithBadInput, "run"))
	}
	if rates.Unusable > 0 {
		w.notef("left out, as the tree has none of the classes that they tested: %s",
			wording.Count(rates.Unusable, "run"))
	}
	hasRuns := map[tree.NodeID]bool{}
	var classes, others []tree.NodeID
	for _, history := range rates.Classes {
		hasRuns[history.Class] = true
		classes = append(classes, history.Class)
	}
	for node := range doc.Root.Inputs() {
		if node.Kind == tree.Class && !hasRuns[node.ID] {
			others = append(others, node.ID)
		}
	}
	if len(others) > 0 {
		w.notef("no run has tested %s; these keep a typed error, or else take an inherited one or the mean",
			wording.List(others, namedClasses, index.Describe))
	}
	w.noteReplaced(index, tree.Error, classes)
	return w, nil
}

const namedClasses = 3

// noteReplaced says, before all other notes, which typed figures give way to evidence.
func (w *Weighing) noteReplaced(index *tree.Index, figure tree.Figure, classes []tree.NodeID) {
	weights := tree.NewWeights(index)
	var typed []tree.NodeID
	for _, class := range classes {
		if weights.Source(class, figure).Kind == tree.Typed {
			typed = append(typed, class)
		}
	}
	if len(typed) > 0 {
		names := wording.List(typed, namedClasses, index.Describe)
		w.Notes = slices.Insert(w.Notes, 0, tree.Position{}.Problemf("this replaces the typed %s of %s", figure, names))
	}
}
