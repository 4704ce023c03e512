package ui

import (
	"fmt"
	"slices"

	"espalier/analysis/listing"
	"espalier/format/sheet"
	"espalier/tree"
	"espalier/ui/panels"
)

func (s *session) isOrdinaryClass(k key) bool {
	return s.m.nodes[k].kind == tree.Class && !s.m.anySpecial(s.m.line(k))
}

func (s *session) addRule() {
	r := modelRule{first: s.anyNode(s.isOrdinaryClass), requires: s.random.IntN(2) == 0, isOn: true}
	r.second = s.anyNode(func(k key) bool { return s.m.isInputClass(k) && !slices.Contains(s.m.siblings(r.first), k) })
	if r.first == 0 || r.second == 0 || len(s.m.rules) > 5 {
		return
	}
	command := map[bool]string{false: "Never together", true: "First requires"}[r.requires]
	s.note(command, s.m.path(r.first), s.m.path(r.second))
	s.selectNodes(r.first, r.second)
	s.choose(command)
	s.edit(func() { s.m.rules = append(s.m.rules, r) })
}

func (s *session) selectRule(at int) {
	s.view.ShowSidePage(panels.RulesPage)
	s.window.Canvas().Focus(listIn(s.view.rules.Content))
	s.keys("<Home>")
	s.keys(slices.Repeat([]string{"<Down>"}, at)...)
}

func (s *session) deleteRule(at int) {
	s.note("delete rule", fmt.Sprint(at))
	s.selectRule(at)
	s.keys("<Delete>")
	s.edit(func() { s.m.rules = slices.Delete(s.m.rules, at, at+1) })
}

func (s *session) changeRule() {
	if len(s.m.rules) == 0 {
		return
	}
	at, tag := s.random.IntN(len(s.m.rules)), fmt.Sprint("R", s.newKey())
	s.note("change rule", fmt.Sprint(at))
	s.selectRule(at)
	pick(s.random, func() { s.deleteRule(at) }, func() {
		s.keys("<Space>")
		s.edit(func() { s.m.rules[at].isOn = !s.m.rules[at].isOn })
	}, func() {
		s.fill("Requirements", tag)
		s.keys("<Return>")
		s.edit(func() { s.m.rules[at].tag = tag })
	})()
}

func (s *session) newTest() modelTest {
	s.lastTest++
	return modelTest{id: s.lastTest, marks: map[key]bool{}}
}

func (s *session) addTest() {
	k := s.anyNode(s.m.isInputClass)
	if k == 0 || len(s.m.tests) > 8 {
		return
	}
	s.note("add a test with", s.m.path(k))
	s.selectNodes(k)
	s.choose("Add test")
	s.edit(func() {
		test := s.newTest()
		s.m.choose(test, k)
		s.m.tests = append(s.m.tests, test)
	})
}

func (s *session) toggleMark() {
	k := s.anyNode(func(k key) bool { return s.m.isInputClass(k) && len(s.m.nodes[k].children) == 0 })
	name := s.m.nodes[k].name
	isNamesake := func(other key) bool { return other != k && s.m.nodes[other].name == name }
	if k == 0 || len(s.m.tests) == 0 || s.anyNode(isNamesake) != 0 {
		return
	}
	at := s.random.IntN(len(s.m.tests))
	id := tree.TestID(s.m.tests[at].id).String()
	line := s.random.IntN(max(len(s.m.tests[at].states), 1))
	if len(s.m.tests[at].states) > 0 {
		s.selectState(at, line) // which folds the other sequences
		id = fmt.Sprint(line + 1)
	}
	if !s.isClickable(name) || !s.isClickable(id) {
		return
	}
	s.note("mark", s.m.path(k), "in", id)
	s.mark(id, name)
	s.edit(func() {
		if test := marked(s.m.tests[at])[line]; test.marks[k] {
			s.m.clear(test, k)
		} else {
			s.m.choose(test, k)
		}
	})
}

func (s *session) changeTest() {
	if len(s.m.tests) == 0 {
		return
	}
	at, tag := s.random.IntN(len(s.m.tests)), fmt.Sprint("R", s.newKey())
	s.note("change test", fmt.Sprint(s.m.tests[at].id))
	s.selectTest(at)
	pick(s.random, func() {
		s.choose("Pin")
		s.edit(func() { s.m.tests[at].isPinned = !s.m.tests[at].isPinned })
	}, func() {
		s.fill("Such as R1", tag)
		s.keys("<Return>")
		s.edit(func() { s.m.tests[at].tag = tag })
	}, func() {
		s.choose("Duplicate")
		s.edit(func() {
			copied := cloneOf(s.m.tests[at])[0]
			copied.id, copied.isPinned = s.newTest().id, false
			s.m.tests = slices.Insert(s.m.tests, at+1, copied)
		})
	})()
}

func (s *session) arrangeTests() {
	if len(s.m.tests) < 2 {
		return
	}
	at := 1 + s.random.IntN(len(s.m.tests)-1)
	test := s.m.tests[at]
	s.note("arrange test", fmt.Sprint(test.id))
	s.selectTest(at)
	remove := func() { s.m.tests = slices.Delete(s.m.tests, at, at+1) }
	pick(s.random, func() {
		s.choose("Move left or up")
		s.edit(func() { s.m.tests[at-1], s.m.tests[at] = test, s.m.tests[at-1] })
	}, func() {
		s.choose("Delete")
		s.edit(remove)
	}, func() {
		s.choose("Cut")
		s.edit(remove)
		s.check()
		after := s.random.IntN(len(s.m.tests))
		s.selectTest(after)
		s.choose("Paste")
		s.edit(func() { s.m.tests = slices.Insert(s.m.tests, after+1, cloneOf(test)...) })
	})()
}

// actOnView pins or deletes what a filter shows. Neither that nor the sorting may touch anything else.
func (s *session) actOnView() {
	k := s.anyNode(s.m.isInputClass)
	isShown := func(test modelTest) bool {
		return slices.ContainsFunc(marked(test), func(line modelTest) bool { return line.marks[k] })
	}
	if !slices.ContainsFunc(s.m.tests, isShown) {
		return
	}
	s.note("act on the tests with", s.m.path(k))
	if err := s.editor.SetFilter(listing.Filter{Classes: []tree.NodeID{s.idOf(k)}}); err != nil {
		s.Fatal(err)
	}
	s.editor.SortBy(pick(s.random, listing.ByField(sheet.ID), listing.ByField(sheet.Requirements)))
	s.check()
	s.selectTest(slices.IndexFunc(s.m.tests, isShown))
	s.choose("Select all")
	pick(s.random, func() {
		s.choose("Delete")
		s.edit(func() { s.m.tests = slices.DeleteFunc(s.m.tests, isShown) })
	}, func() {
		tag := fmt.Sprint("R", s.newKey())
		s.fill("Such as R1", tag)
		s.keys("<Return>")
		s.edit(func() {
			for i, test := range s.m.tests {
				if isShown(test) {
					s.m.tests[i].tag = tag
				}
			}
		})
	})()
	s.editor.SetSort(listing.Sort{})
	_ = s.editor.SetFilter(listing.Filter{}) // which cannot fail
}
