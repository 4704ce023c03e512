package ui

import (
	"fmt"
	"maps"
	"slices"

	"espalier/tree"
	"espalier/tree/edit"
)

const mostStates = 6

// makeSequence makes a sequence of a test, or of it and the one before it.
func (s *session) makeSequence() {
	if len(s.m.tests) == 0 {
		return
	}
	last := s.random.IntN(len(s.m.tests))
	first := max(last-s.random.IntN(2), 0)
	if s.m.tests[first].tag != "" && s.m.tests[last].tag != "" { // the model has only one tag for each test
		first = last
	}
	s.note("join the tests at", fmt.Sprint(first, last))
	var ids []tree.TestID
	sequence := modelTest{id: s.newTest().id}
	for _, test := range s.m.tests[first : last+1] {
		ids = append(ids, tree.TestID(test.id))
		sequence.states = append(sequence.states, cloneOf(marked(test)...)...)
		sequence.isPinned = sequence.isPinned || test.isPinned
		sequence.tag += test.tag
	}
	s.editor.SelectTests(ids...)
	s.choose("Join tests")
	s.edit(func() { s.m.tests = slices.Replace(s.m.tests, first, last+1, sequence) })
}

// anyState returns the place of a sequence and of one of its states.
func (s *session) anyState() (test, state int, exists bool) {
	for _, test := range s.random.Perm(len(s.m.tests)) {
		if count := len(s.m.tests[test].states); count > 0 {
			return test, s.random.IntN(count), true
		}
	}
	return 0, 0, false
}

// selectState leaves only its own sequence unfolded, so that the number of the state is on the board once.
func (s *session) selectState(test, state int) {
	s.selectTest(test)
	s.choose("Fold all sequences")
	s.choose("Fold or unfold the sequence")
	if number := fmt.Sprint(state + 1); s.isClickable(number) {
		s.click(number)
	} else {
		s.editor.SelectStates(edit.StateOf(tree.TestID(s.m.tests[test].id), state))
	}
	s.view.FocusView()
}

func (s *session) fold() {
	if _, _, exists := s.anyState(); exists {
		s.choose(pick(s.random, "Fold all sequences", "Unfold all sequences"))
	}
}

func (s *session) addState() {
	test, at, exists := s.anyState()
	if !exists || len(s.m.tests[test].states) >= mostStates {
		return
	}
	s.note("add a state after", fmt.Sprint(test, at))
	s.selectState(test, at)
	added := cloneOf(s.m.tests[test].states[at])[0]
	pick(s.random, func() {
		s.keys("<Return>")
		added = modelTest{marks: maps.Clone(added.marks)}
	}, func() {
		s.choose("Duplicate")
	}, func() {
		s.choose("Copy")
		at = s.random.IntN(at + 1)
		s.selectState(test, at)
		s.choose("Paste")
	})()
	s.edit(func() { s.m.tests[test].states = slices.Insert(s.m.tests[test].states, at+1, added) })
}

func (s *session) changeState() {
	test, at, exists := s.anyState()
	if !exists {
		return
	}
	s.note("change the state", fmt.Sprint(test, at))
	s.selectState(test, at)
	states := &s.m.tests[test].states
	switch kind := s.random.IntN(3); {
	case kind == 0 && at > 0:
		s.choose("Move left or up")
		s.edit(func() { (*states)[at-1], (*states)[at] = (*states)[at], (*states)[at-1] })
	case kind == 1 && len(*states) == 1:
		s.keys("<Delete>")
		s.edit(func() { s.m.tests = slices.Delete(s.m.tests, test, test+1) })
	case kind == 1:
		s.keys("<Delete>")
		s.edit(func() { *states = slices.Delete(*states, at, at+1) })
	default:
		time := fmt.Sprint(s.newKey(), "ms")
		s.keys("<F2>", time, "<Return>")
		s.edit(func() { (*states)[at].time = time })
	}
}
