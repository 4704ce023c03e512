package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"espalier/engine/sequence"
	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/tree"
)

// NotesOnReach names what a suite of sequences leaves out whatever its budget.
func NotesOnReach(targets *sequence.Targets) []tree.Problem {
	var notes []tree.Problem
	add := func(reach sequence.Reach, text string) {
		if numbers := targets.With(reach); len(numbers) > 0 {
			notes = append(notes, tree.Problem{Message: text + listTargets(targets, numbers)})
		}
	}
	add(sequence.Unreachable, "no sequence can reach ")
	add(sequence.TooFar, fmt.Sprintf("no sequence of at most %s can reach ", wording.Count(targets.Longest(), "state")))
	add(sequence.Undecided, "it could not be decided in reasonable time whether a sequence can reach ")
	return notes
}

func listTargets(targets *sequence.Targets, numbers []sequence.Number) string {
	if len(numbers) == 1 {
		return targets.Describe(numbers[0])
	}
	lines := []string{"these " + wording.Number(len(numbers)) + ":"}
	for _, number := range numbers[:min(len(numbers), MostNotesOfAKind)] {
		lines = append(lines, targets.Describe(number))
	}
	if more := len(numbers) - MostNotesOfAKind; more > 0 {
		lines = append(lines, "and "+wording.Number(more)+" more")
	}
	return strings.Join(lines, "\n  ")
}

// findUnreachable reports the classes and transitions that no sequence gets to, in a document that is about sequences.
func (d *diagnoser) findUnreachable(ctx context.Context, s *space.Space, doc *tree.Document) error {
	saysHow := func(classification *tree.Node) bool { return !classification.Changes.IsFree() }
	isAboutSequences := len(doc.SequenceRules()) > 0 || slices.ContainsFunc(s.Index().Classifications(), saysHow)
	if !isAboutSequences || s.Index().CheckOutputs() != nil {
		return nil
	}
	r := reachFinder{diagnoser: d, index: s.Index(), isLost: map[tree.NodeID]bool{}}
	for _, kind := range []tree.SequenceTargets{tree.EachClass, tree.EachTransition} {
		targets, err := sequence.NewTargets(ctx, s, doc, sequence.Options{Kind: kind, Model: tree.Unweighted})
		if err != nil {
			return err
		}
		r.addAll(ctx, targets)
	}
	return ctx.Err()
}

type reachFinder struct {
	*diagnoser
	index *tree.Index
	// isLost has the classes that cannot be reached, and listed counts the findings.
	isLost map[tree.NodeID]bool
	listed int
}

func (r *reachFinder) addAll(ctx context.Context, targets *sequence.Targets) {
	isCutOff := targets.CutOff()
	// Those that only follow from a class come last, so that they crowd out nothing.
	numbers := targets.With(sequence.Unreachable)
	slices.SortStableFunc(numbers, func(a, b sequence.Number) int {
		return trueFirst(r.lostIn(targets.All[a]) == 0, r.lostIn(targets.All[b]) == 0)
	})
	for _, number := range slices.Concat(numbers, targets.With(sequence.Undecided)) {
		target := targets.All[number]
		switch {
		case target[1] == 0 && r.Impossible[target[0]]:
		case r.listed == mostExplained:
			r.unreachableUnlisted++
		default:
			r.addOne(ctx, targets, number, isCutOff[target[0]])
		}
		if target[1] == 0 && targets.Reach[number] == sequence.Unreachable {
			r.isLost[target[0]] = true
		}
	}
}

// lostIn returns a class of a target that is known to be out of reach, or zero.
func (r *reachFinder) lostIn(target sequence.Target) tree.NodeID {
	if at := slices.IndexFunc(target[:], func(class tree.NodeID) bool { return r.isLost[class] }); at >= 0 {
		return target[at]
	}
	return 0
}

func (r *reachFinder) addOne(ctx context.Context, targets *sequence.Targets, number sequence.Number, isCutOff bool) {
	target, name := targets.All[number], targets.Describe(number)
	var cause string
	var rules []tree.Rule
	switch lost := r.lostIn(target); {
	case targets.Reach[number] == sequence.Undecided:
		cause = "this could not be decided in reasonable time"
	case lost != 0:
		cause = r.index.Node(lost).Name + " cannot be reached"
	case isCutOff:
		cause = r.whyCutOff(target[0], targets.CutOff())
	default:
		var isFound bool
		rules, isFound = targets.RulesAgainst(ctx, number)
		switch {
		case !isFound:
			cause = "the rules exclude it"
		case len(rules) == 0:
			cause = "it always comes with a bad input"
		}
	}
	f := Finding{Kind: Unreachable, Text: name, Nodes: target.Classes()}
	place := r.index.Node(target[0]).Position
	switch {
	case targets.Reach[number] == sequence.Undecided:
		f.Note = place.Problemf("no sequence was found that reaches %s, but %s", name, cause)
	case len(rules) > 0:
		f.Note = place.Problemf("no sequence can reach %s, because of %s", name, theseRules(rules))
	default:
		f.Note = place.Problemf("no sequence can reach %s, because %s", name, cause)
	}
	if cause != "" {
		f.Text += " (" + cause + ")"
	}
	r.listed++
	r.add(f, rules...)
}

func (r *reachFinder) whyCutOff(class tree.NodeID, isCutOff map[tree.NodeID]bool) string {
	if above := r.index.ClassAbove(class); above != nil && isCutOff[above.ID] {
		return r.whyCutOff(above.ID, isCutOff)
	}
	start := r.index.Parent(class).Changes.Start
	return fmt.Sprintf("no transitions lead from %s to %s", start, r.index.Node(class).Name)
}
