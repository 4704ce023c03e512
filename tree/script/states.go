package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"espalier/internal/wording"
	"espalier/tree"
)

// NoChange is the instruction for a state that is like the one before it, and has no description.
const NoChange = "Change nothing"

// State is what a tester reads of one state of a sequence.
type State struct {
	// Changed has the classes that the state before does not have, in the order of the tree.
	Changed []tree.NodeID
	// Steps says what to change, and then has the state's description. The first state says all. It is never empty.
	Steps []string
	// Expected is the state's own, or else what the conditions and the outputs give. It may have several lines.
	Expected string
	// Time is how long the state lasts. Zero is not stated.
	Time time.Duration
}

// States returns the texts of each state of a sequence, or none for another test.
func (s *Script) States(test tree.Test) []State {
	var states []State
	var before tree.Test
	for at := range test.States {
		line := test.Line(at)
		changed := s.index.InTreeOrder(slices.DeleteFunc(slices.Clone(line.Classes), before.Has))
		steps := s.stepsFor(changed, line, before, at == 0)
		for text := range strings.Lines(line.Description) {
			if !isBlank(text) {
				steps = append(steps, strings.TrimSpace(text))
			}
		}
		if len(steps) == 0 {
			steps = []string{NoChange}
		}
		states = append(states, State{changed, steps, s.Expected(line), line.Duration})
		before = line
	}
	return states
}

// stepsFor returns the lines of the template that read differently than before, and then a line for each
// changed class that those do not show.
func (s *Script) stepsFor(changed []tree.NodeID, line, before tree.Test, isFirst bool) []string {
	var steps []string
	isShown := map[tree.NodeID]bool{}
	for i, parts := range s.steps {
		now := s.lines(s.steps[i:i+1], line)
		if len(now) == 0 || isBlank(now[0]) || !isFirst && slices.Equal(now, s.lines(s.steps[i:i+1], before)) {
			continue
		}
		steps = append(steps, strings.TrimSpace(now[0]))
		for _, p := range parts {
			isShown[p.classification] = isShown[p.classification] || p.classification != 0 && s.fill(p, line) != ""
		}
	}
	for _, id := range changed {
		if classification := s.index.Parent(id); !isShown[classification.ID] {
			steps = append(steps, s.describe(s.index.Path(classification.ID), s.index.Node(id), line))
		}
	}
	return steps
}

// stepsOfStates has a numbered line for each state.
func (s *Script) stepsOfStates(test tree.Test) string {
	var lines []string
	for at, state := range s.States(test) {
		line := fmt.Sprintf("%d. %s", at+1, strings.Join(state.Steps, "; "))
		if state.Time > 0 {
			line += " (for " + tree.FormatDuration(state.Time) + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// expectedOfStates has a numbered line for each state that expects something.
func (s *Script) expectedOfStates(test tree.Test) string {
	var lines []string
	for at := range test.States {
		if expected := s.Expected(test.Line(at)); expected != "" {
			lines = append(lines, fmt.Sprintf("%d. %s", at+1, strings.ReplaceAll(expected, "\n", "; ")))
		}
	}
	return strings.Join(lines, "\n")
}

// Shown is the cells of a state in a table, as [State] has their texts. Either may be empty.
type Shown struct{ Steps, Expected string }

// WithShown returns a sequence whose states have as their own texts what a table shows beyond those of the script.
func (s *Script) WithShown(sequence tree.Test, shown []Shown) tree.Test {
	sequence.States = slices.Clone(sequence.States)
	for at, given := range s.States(sequence) {
		state := &sequence.States[at]
		lines := []string{state.Description}
		for line := range strings.Lines(shown[at].Steps) {
			if line = strings.TrimSpace(line); !slices.Contains(given.Steps, line) {
				lines = append(lines, line)
			}
		}
		state.Description = strings.TrimSpace(strings.Join(lines, "\n"))
		if text := strings.TrimSpace(shown[at].Expected); wording.OneLine(text) != wording.OneLine(given.Expected) {
			state.Expected = cmp.Or(text, state.Expected)
		}
	}
	return sequence
}
