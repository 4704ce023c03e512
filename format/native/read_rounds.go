package native

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"espalier/tree"
)

// writtenRun is a run that lacks its ID or its version, as someone has written it by hand.
type writtenRun struct {
	run      *tree.Run
	position tree.Position
}

func (r *reader) readRounds(list *yaml.Node, frozen map[string]tree.Frozen) {
	r.unfinished = map[tree.RoundID][]writtenRun{}
	rounds := map[tree.RoundID]bool{}
	runIDs := map[tree.RunID]bool{}
	for _, item := range r.list(list) {
		fields := r.fields(item, "suite", "id", "name", "build", "deleted", "frozen", "runs")
		round := tree.Round{
			RoundID:  r.readRoundID(item, fields),
			Name:     r.scalar(fields["name"]),
			Build:    r.scalar(fields["build"]),
			Deleted:  sortedIDs(r.texts(fields["deleted"])),
			Comments: commentsOf(item),
		}
		if rounds[round.RoundID] {
			r.fail(item, "the round %s of the suite %s occurs twice; move the runs into one, and remove the other",
				round.Number, round.Suite)
		}
		rounds[round.RoundID] = true
		if id := r.scalar(fields["frozen"]); id != "" {
			round.Frozen = frozen[id]
			if round.Frozen == "" {
				r.fail(fields["frozen"],
					"there is no frozen text with the ID %q; restore it from an earlier copy of the file", id)
			}
		}
		round.Runs = r.readRuns(fields["runs"], round.RoundID, runIDs)
		if slices.Contains(r.editedFrozen, round.Frozen) && len(r.errs) == 0 {
			round = afterReplaceAll(round)
		}
		r.doc.Rounds = append(r.doc.Rounds, round)
	}
	slices.SortFunc(r.doc.Rounds, func(a, b tree.Round) int { return a.Compare(b.RoundID) })
}

func (r *reader) readRoundID(item *yaml.Node, fields map[string]*yaml.Node) tree.RoundID {
	var id tree.RoundID
	if suite := r.required(item, fields, "suite"); suite != nil {
		id.Suite = tree.Fingerprint(r.scalar(suite))
		if !id.Suite.IsValid() {
			r.fail(suite, "%q is not a valid fingerprint; copy the fingerprint of this round's suite", id.Suite)
		}
	}
	if number := r.required(item, fields, "id"); number != nil {
		var err error
		id.Number, err = tree.ParseRoundNumber(r.scalar(number))
		r.check(number, err)
	}
	return id
}

// readRuns returns the complete runs. The others have to wait for the tests.
func (r *reader) readRuns(list *yaml.Node, round tree.RoundID, seen map[tree.RunID]bool) []*tree.Run {
	items, count := r.items(list)
	complete := slices.Grow([]*tree.Run(nil), count)
	own := make(map[tree.RunID]*tree.Run, count)
	for item := range items {
		run := r.readRun(item)
		if run.ID != "" && seen[run.ID] && reflect.DeepEqual(own[run.ID], run) {
			continue // keeping both sides of a conflict in git repeats lines
		}
		own[run.ID] = run
		if run.ID != "" && seen[run.ID] {
			r.fail(item, "the run ID %s occurs twice; remove one of the runs, or only its ID to get a new one", run.ID)
		}
		seen[run.ID] = true
		r.doc.LastTest = max(r.doc.LastTest, run.Test)
		if run.ID == "" || run.Version == nil {
			r.unfinished[round] = append(r.unfinished[round], writtenRun{run, r.position(item)})
		} else {
			complete = append(complete, run)
		}
	}
	slices.SortFunc(complete, tree.CompareRuns)
	return complete
}

var runKeys = []string{
	"id", "test", "status", "state", "tester", "date", "defect", "comment", "extra",
	"as", "accepted", "unseen", "after", "from",
}

func (r *reader) readRun(item *yaml.Node) *tree.Run {
	fields := r.lineFields(item, runKeys)
	run := &tree.Run{
		ID:       tree.RunID(r.scalar(fields["id"])),
		Test:     r.testID(r.required(item, fields, "test")),
		Result:   r.readResult(fields),
		Extra:    r.readExtra(fields["extra"]),
		Version:  r.versionNamed(fields["as"]),
		Accepted: r.versionNamed(fields["accepted"]),
		Unseen:   r.cells(fields["unseen"]),
		After:    sortedIDs(r.cells(fields["after"])),
		Origin:   tree.Origin(r.scalar(fields["from"])),
		Comments: commentsOf(item),
	}
	if state := fields["state"]; !isEmpty(state) {
		var err error
		run.FailedState, err = tree.ParseStateNumber(r.scalar(state))
		r.check(state, err)
		if run.Status != tree.Failed {
			r.fail(state, "only a failed run names a state; remove it, or change the status")
		}
	}
	if strings.ContainsAny(string(run.ID), "./ ") { // a sheet's fingerprint cell could not hold it
		r.fail(fields["id"], "%q is not a valid run ID; remove it to get a new one", run.ID)
	}
	if run.Origin != tree.FromDocument && !slices.Contains(tree.Origins, run.Origin) {
		run.Origin = oneOf(r, fields["from"], "origin", tree.Origins)
	}
	return run
}

func (r *reader) readExtra(n *yaml.Node) []tree.Cell {
	texts := r.cells(n)
	if len(texts)%2 != 0 {
		r.fail(n, "expected a header and a text for each column, such as \"Notes | slow\"")
		return nil
	}
	var cells []tree.Cell
	for pair := range slices.Chunk(texts, 2) {
		cells = append(cells, tree.Cell{Header: pair[0], Text: pair[1]})
	}
	slices.SortStableFunc(cells, func(a, b tree.Cell) int { return cmp.Compare(a.Header, b.Header) })
	return cells
}

func (r *reader) versionNamed(n *yaml.Node) *tree.Version {
	id := r.scalar(n)
	if id == "" {
		return nil
	}
	version := r.versions[id]
	if version == nil {
		r.fail(n, "there is no version with the ID %q; restore it from an earlier copy of the file", id)
	}
	return version
}

func sortedIDs(texts []string) []tree.RunID {
	var ids []tree.RunID
	for _, text := range texts {
		ids = append(ids, tree.RunID(text))
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
