package edit

import (
	"reflect"
	"slices"

	"espalier/tree"
)

// Revision identifies a state of the document within one history.
type Revision int

const (
	// undoMemory bounds the past, in bytes. Only steps that rewrite a huge suite come near it.
	undoMemory = 256 << 20
	// keptSteps can always be undone, however large they are.
	keptSteps = 3
)

// History is the present state, with undo and redo.
type History struct {
	present      State
	revision     Revision
	latest       Revision
	past, future []snapshot
}

// NewHistory starts a history at a document.
func NewHistory(doc *tree.Document) *History { return &History{present: NewState(doc)} }

// State returns the present state.
func (h *History) State() State { return h.present }

// Revision returns the present revision. Undo and redo bring back earlier ones.
func (h *History) Revision() Revision { return h.revision }

// Select changes the selection. That is not an undo step.
func (h *History) Select(selection Selection) { h.present.Selection = selection }

// Push makes next, the result of an edit of the present state, the present.
func (h *History) Push(label string, next State) {
	h.past = append(h.past, newSnapshot(label, h.revision, h.present, next.Doc))
	h.future = nil
	h.latest++
	h.present = next
	h.revision = h.latest
	h.forgetOldest()
}

func (h *History) forgetOldest() {
	bytes := 0
	for i, snap := range slices.Backward(h.past) {
		bytes += snap.bytes
		if bytes > undoMemory && len(h.past)-i > keptSteps {
			h.past = slices.Delete(h.past, 0, i+1)
			return
		}
	}
}

// Amend is like Push, but makes the edit part of the step before it.
func (h *History) Amend(next State) {
	label := h.UndoLabel()
	h.Undo()
	h.Push(label, next)
}

// Discard takes back the last step, without a redo.
func (h *History) Discard() {
	h.Undo()
	h.future = nil
}

// UndoLabel names the step that Undo would take back, or is empty.
func (h *History) UndoLabel() string { return lastLabel(h.past) }

// RedoLabel names the step that Redo would repeat, or is empty.
func (h *History) RedoLabel() string { return lastLabel(h.future) }

func lastLabel(snapshots []snapshot) string {
	if len(snapshots) == 0 {
		return ""
	}
	return snapshots[len(snapshots)-1].label
}

// Undo takes back the last step, if there is one.
func (h *History) Undo() { h.step(&h.past, &h.future) }

// Redo repeats the step that was last taken back, if there is one.
func (h *History) Redo() { h.step(&h.future, &h.past) }

func (h *History) step(from, to *[]snapshot) {
	if len(*from) == 0 {
		return
	}
	target := (*from)[len(*from)-1]
	*from = slices.Delete(*from, len(*from)-1, len(*from))
	state := target.restore(h.present)
	*to = append(*to, newSnapshot(target.label, h.revision, h.present, state.Doc))
	h.present = state
	h.revision = target.revision
}

// snapshot is a state next to the present, or next to another snapshot. Trees share their
// unchanged branches anyway; lists of tests are kept only as far as they differ from the neighbour's.
type snapshot struct {
	label     string
	revision  Revision
	doc       tree.Document // without tests
	selection Selection
	tests     []suiteDifference // by suite
	bytes     int               // about what it holds and its neighbour does not
}

// difference is a list, as the start and end of the neighbour's with others in between.
type difference[T any] struct {
	start, end int
	between    []T
}

// suiteDifference is a list of tests. If only one differs, and in its states, those are kept as a difference too.
type suiteDifference struct {
	difference[tree.Test]
	states *difference[tree.State]
}

func testsOf(doc *tree.Document, suite int) []tree.Test {
	if suite < len(doc.Suites) {
		return doc.Suites[suite].Tests
	}
	return nil
}

func newSnapshot(label string, revision Revision, s State, neighbour *tree.Document) snapshot {
	snap := snapshot{label: label, revision: revision, doc: *s.Doc, selection: s.Selection}
	snap.doc.Suites = slices.Clone(s.Doc.Suites)
	if !IsShared(s.Doc.Rules, neighbour.Rules) {
		snap.bytes += bytesOf(s.Doc.Rules)
	}
	for i, suite := range s.Doc.Suites {
		d := suiteDifferenceOf(suite.Tests, testsOf(neighbour, i))
		snap.tests = append(snap.tests, d)
		snap.bytes += d.bytesBeside(testsOf(neighbour, i))
		snap.doc.Suites[i].Tests = nil
	}
	return snap
}

func differenceOf[T any](list, other []T, isSame func(a, b *T) bool) difference[T] {
	var d difference[T]
	common := min(len(list), len(other))
	if common > 0 && &list[0] == &other[0] {
		d.start = common
	}
	for d.start < common && isSame(&list[d.start], &other[d.start]) {
		d.start++
	}
	for d.start+d.end < common && isSame(&list[len(list)-1-d.end], &other[len(other)-1-d.end]) {
		d.end++
	}
	if d.start+d.end < len(list)/2 {
		return difference[T]{between: list} // copying most of a long list would take a frame, and save little
	}
	d.between = append(d.between, list[d.start:len(list)-d.end]...)
	return d
}

func (d difference[T]) appliedTo(other []T) []T {
	switch {
	case d.start+d.end == 0:
		return d.between
	case len(d.between)+d.end == 0:
		return other[:d.start]
	default:
		return spliced(other, d.start, len(other)-d.end, d.between)
	}
}

func suiteDifferenceOf(tests, other []tree.Test) suiteDifference {
	d := suiteDifference{difference: differenceOf(tests, other, isSame)}
	if len(d.between) == 1 && len(tests) == len(other) && !IsShared(tests[d.start].States, other[d.start].States) {
		d.states = new(differenceOf(tests[d.start].States, other[d.start].States, isSameState))
		d.between[0].States = nil
	}
	return d
}

func (d suiteDifference) appliedTo(other []tree.Test) []tree.Test {
	if d.states != nil {
		d.between = slices.Clone(d.between)
		d.between[0].States = d.states.appliedTo(other[d.start].States)
	}
	return d.difference.appliedTo(other)
}

func bytesOf[T any](list []T) int { return len(list) * int(reflect.TypeFor[T]().Size()) }

// bytesBeside estimates the memory that d does not share with other. It is too high for tests that only moved.
func (d suiteDifference) bytesBeside(other []tree.Test) int {
	bytes := bytesOf(d.between)
	if d.states != nil {
		bytes += bytesOf(d.states.between)
	}
	for i := range d.between {
		classes := d.between[i].Classes
		if at := d.start + i; at >= len(other) || !IsShared(classes, other[at].Classes) {
			bytes += bytesOf(classes)
		}
		states := d.between[i].States
		if at := d.start + i; at >= len(other) || !IsShared(states, other[at].States) {
			bytes += bytesOf(states)
		}
	}
	return bytes
}

// isSame may say no for equal tests, as it compares their lists by identity. Edits never change comments.
func isSame(a, b *tree.Test) bool {
	return a.ID == b.ID && a.Name == b.Name && a.Pinned == b.Pinned && a.Duration == b.Duration &&
		a.Description == b.Description && a.Expected == b.Expected && a.Was == b.Was &&
		a.IsGenerated == b.IsGenerated &&
		a.IsFollowUp == b.IsFollowUp && IsShared(a.Turns, b.Turns) && IsShared(a.Requirements, b.Requirements) &&
		IsShared(a.Classes, b.Classes) && IsShared(a.Extra, b.Extra) && IsShared(a.States, b.States)
}

func isSameState(a, b *tree.State) bool {
	return IsShared(a.Classes, b.Classes) && a.Description == b.Description && a.Expected == b.Expected &&
		a.Time == b.Time && a.Position == b.Position
}

// IsShared reports whether two slices are one and the same, as the unchanged parts of two documents are.
func IsShared[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func (s snapshot) restore(neighbour State) State {
	doc := s.doc
	doc.LastTest = max(doc.LastTest, neighbour.Doc.LastTest) // an ID is never given out twice
	doc.LastExported = max(doc.LastExported, neighbour.Doc.LastExported)
	doc.LastRule = max(doc.LastRule, neighbour.Doc.LastRule)
	doc.Suites = slices.Clone(doc.Suites)
	for i, d := range s.tests {
		doc.Suites[i].Tests = d.appliedTo(testsOf(neighbour.Doc, i))
	}
	if doc.Root != neighbour.Doc.Root {
		neighbour.Index = tree.NewIndex(doc.Root)
	}
	return State{&doc, neighbour.Index, s.selection}
}
