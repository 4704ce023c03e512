package ui

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/edit"
)

const mostNodes = 30

func (s *session) isFull() bool { return len(s.m.nodes) > mostNodes }

func (s *session) add(parent key, kind tree.Kind) key {
	name := s.newWord()
	s.note("add", string(kind), name, "under", s.m.path(parent))
	s.selectNodes(parent)
	if kind == tree.Composition {
		s.choose("Add composition")
	} else {
		s.keys("<Tab>")
	}
	s.keys(name, "<Return>")
	s.edit(func() {
		for _, twin := range s.m.twins(parent, true) {
			k := s.newKey()
			s.m.nodes[k] = modelNode{kind: kind, name: name}
			s.m.attach(k, twin, len(s.m.nodes[twin].children))
		}
	})
	return s.lastKey
}

func (s *session) addNode() {
	parent := pick(s.random, s.m.branch(rootKey)...)
	switch kind := s.m.nodes[parent].kind; {
	case s.isFull() || kind == tree.Class && !s.m.isInputClass(parent):
	case kind == tree.Classification:
		s.add(parent, tree.Class)
	default:
		s.add(parent, pick(s.random, tree.Classification, tree.Classification, tree.Composition))
	}
}

func (s *session) updateTwins(k key, change func(*modelNode)) {
	s.edit(func() {
		for _, twin := range s.m.twins(k, false) {
			s.m.update(twin, change)
		}
	})
}

// rename often takes the name of another node, so that rules need paths, or the name is refused.
func (s *session) rename() {
	k := s.anyNode(nil)
	if k == 0 {
		return
	}
	name := pick(s.random, s.newWord(), s.m.nodes[s.anyNode(nil)].name)
	s.note("rename", s.m.path(k), "to", name)
	s.selectNodes(k)
	if s.random.IntN(2) == 0 {
		s.keys("<F2>", name, "<Return>")
	} else {
		s.fill("Name", name)
		s.keys("<Return>")
	}
	if s.m.hasChildNamed(s.m.nodes[k].parent, name) {
		s.keys("<Escape>")
		return
	}
	s.updateTwins(k, func(n *modelNode) { n.name = name })
}

func (s *session) replace() {
	k := s.anyNode(nil)
	if k == 0 {
		return
	}
	old, word := strings.Fields(s.m.nodes[k].name)[0], s.newWord()
	s.note("replace", old, "by", word)
	s.choose("Replace…")
	s.fill("Find", old)
	s.fill("Replace with", word)
	s.press("Replace all")
	s.view.FocusView()
	s.edit(func() {
		for _, k := range s.m.branch(rootKey) {
			s.m.update(k, func(n *modelNode) { n.name = strings.ReplaceAll(n.name, old, word) })
		}
	})
}

func (s *session) deleteNode() {
	k := s.anyNode(func(k key) bool { return len(s.m.branch(k)) < 6 })
	if k == 0 {
		return
	}
	s.note("delete", s.m.path(k))
	s.selectNodes(k)
	s.keys("<Delete>")
	s.restructure(func() {
		for _, twin := range s.m.twins(k, false) {
			s.m.remove(twin)
		}
	})
}

func (s *session) canHold(parent key, kind tree.Kind) bool {
	return (s.m.nodes[parent].kind == tree.Classification) == (kind == tree.Class)
}

func (s *session) moveNode() {
	k := s.anyNode(s.m.isOrdinary)
	target := s.anyNode(func(k key) bool { return !s.m.anySpecial(s.m.line(k)) })
	if k == 0 || target == 0 {
		return
	}
	s.note("move", s.m.path(k), "to", s.m.path(target))
	s.selectNodes(k)
	s.choose("Cut")
	s.selectNodes(target)
	s.choose("Paste")
	node := s.m.nodes[k]
	parent, at := target, len(s.m.nodes[target].children)
	if !s.canHold(target, node.kind) {
		parent, at = s.m.nodes[target].parent, s.m.place(target)+1
	}
	isTaken := parent != node.parent && s.m.hasChildNamed(parent, node.name)
	if s.canHold(parent, node.kind) && !slices.Contains(s.m.line(parent), k) && !isTaken {
		s.restructure(func() { s.m.move(k, parent, at) })
	}
	s.keys("<Escape>")
}

func (s *session) shiftNode() {
	k := s.anyNode(func(k key) bool { return s.m.place(k) > 0 })
	if k == 0 {
		return
	}
	s.note("shift", s.m.path(k))
	s.selectNodes(k)
	s.choose("Move left or up")
	s.restructure(func() {
		for _, twin := range s.m.twins(k, false) {
			s.m.move(twin, s.m.nodes[twin].parent, s.m.place(twin)-1)
		}
	})
}

// duplicateNode copies the rules inside a branch, and lets copied outputs name the copies.
func (s *session) duplicateNode() {
	k := s.anyNode(func(k key) bool { return len(s.m.twins(k, false)) == 1 && len(s.m.branch(k)) < 9 })
	if k == 0 || s.isFull() {
		return
	}
	s.note("duplicate", s.m.path(k))
	s.selectNodes(k)
	s.choose("Duplicate")
	s.edit(func() {
		copies := s.m.copyBranch(k, s.newKey)
		s.addNumbered(copies[k], s.m.nodes[k].parent, s.m.place(k)+1)
		for _, copied := range copies {
			if when := s.m.nodes[copied].when; copies[when] != 0 {
				s.m.update(copied, func(n *modelNode) { n.when = copies[when] })
			}
		}
		for _, r := range s.m.rules {
			if copies[s.m.nodes[r.first].parent] != 0 && copies[s.m.nodes[r.second].parent] != 0 {
				r.first, r.second = copies[r.first], copies[r.second]
				s.m.rules = append(s.m.rules, r)
			}
		}
	})
}

func (s *session) addNumbered(k, parent key, at int) {
	name := s.m.nodes[k].name
	for n := 2; s.m.hasChildNamed(parent, s.m.nodes[k].name); n++ {
		s.m.update(k, func(node *modelNode) { node.name = fmt.Sprint(name, " ", n) })
	}
	s.m.attach(k, parent, at)
}

// changeKind takes a node that has at most children without children.
func (s *session) changeKind() {
	k := s.anyNode(func(k key) bool { return s.m.isOrdinary(k) && len(s.m.branch(k)) == len(s.m.nodes[k].children)+1 })
	node, kind := s.m.nodes[k], pick(s.random, tree.Composition, tree.Classification, tree.Class)
	if k == 0 || kind == node.kind || kind == tree.Class && node.kind == tree.Classification && len(node.children) > 0 {
		return
	}
	parent, at := node.parent, s.m.place(k)
	if node.kind == tree.Class {
		parent, at = s.m.nodes[parent].parent, s.m.place(parent)+1
	} else if kind == tree.Class && at > 0 {
		parent = s.m.siblings(k)[at-1]
		at = len(s.m.nodes[parent].children)
	}
	if s.m.anySpecial([]key{parent}) {
		return
	}
	s.note("change", s.m.path(k), "to", string(kind))
	s.selectNodes(k)
	s.chooseExactly("Change to a " + string(kind))
	if s.canHold(parent, kind) && (parent == node.parent || !s.m.hasChildNamed(parent, node.name)) {
		s.restructure(func() { s.replaceByKind(k, kind, parent, at) })
	}
}

func (s *session) replaceByKind(k key, kind tree.Kind, parent key, at int) {
	old := maps.Clone(s.m.nodes)
	s.m.remove(k)
	changed := s.newKey()
	s.m.nodes[changed] = modelNode{kind: kind, name: old[k].name}
	s.m.attach(changed, parent, at)
	for i, child := range old[k].children {
		node := modelNode{kind: old[child].kind, name: old[child].name}
		if kind == tree.Classification {
			node.kind = tree.Class
		} else if node.kind == tree.Class {
			node.kind = tree.Classification
		}
		s.m.nodes[s.newKey()] = node
		s.m.attach(s.lastKey, changed, i)
	}
}

func (s *session) changeClass() {
	k := s.anyNode(s.m.isInputClass)
	if k == 0 {
		return
	}
	s.selectNodes(k)
	usage, tag := fmt.Sprint(s.newKey()), fmt.Sprint("R", s.lastKey)
	s.note("change class", s.m.path(k), usage)
	pick(s.random, func() {
		s.press("Weights")
		s.keys(usage, "<Return>")
		s.press("Tree")
		s.updateTwins(k, func(n *modelNode) { n.usage = usage })
	}, func() {
		s.fill("Tags, such as", tag)
		s.view.FocusView()
		s.updateTwins(k, func(n *modelNode) { n.tag = tag })
	}, func() {
		s.choose("Bad input")
		s.updateTwins(k, func(n *modelNode) { n.isBadInput = !n.isBadInput })
	})()
}

// makePart takes a composition that no rule is about, and that nothing else looks like.
func (s *session) makePart() {
	k := s.anyNode(func(k key) bool {
		isInside := func(r modelRule) bool { return slices.Contains(s.m.line(r.first), k) }
		return s.m.nodes[k].kind == tree.Composition && len(s.m.nodes[k].children) > 0 && s.m.isOrdinary(k) &&
			!slices.ContainsFunc(s.m.rules, isInside)
	})
	if k == 0 || len(edit.LookAlikes(s.editor.State().Index, s.idOf(k))) > 0 {
		return
	}
	part := fmt.Sprint("P", s.newKey())
	s.note("make a part of", s.m.path(k))
	s.selectNodes(k)
	s.choose("Make a part")
	s.keys(part, "<Return>")
	s.edit(func() { s.m.update(k, func(n *modelNode) { n.part = part }) })
}

// usePart pastes a use, or detaches one.
func (s *session) usePart() {
	use := s.anyNode(func(k key) bool { return s.m.nodes[k].part != "" })
	if use == 0 {
		return
	}
	s.selectNodes(use)
	if s.isFull() || s.random.IntN(4) == 0 {
		s.note("detach", s.m.path(use))
		s.press("Detach")
		s.edit(func() { s.m.update(use, func(n *modelNode) { n.part = "" }) })
		return
	}
	isInside := func(r modelRule) bool { return slices.Contains(s.m.line(r.first), use) }
	if slices.ContainsFunc(s.m.rules, isInside) {
		return
	}
	s.note("paste", s.m.path(use))
	s.choose("Copy")
	s.selectNodes(rootKey)
	s.choose("Paste")
	s.edit(func() { s.addNumbered(s.m.copyBranch(use, s.newKey)[use], rootKey, len(s.m.nodes[rootKey].children)) })
}

func (s *session) makeOutput() {
	isNamed := func(class key) bool { return s.anyNode(func(k key) bool { return s.m.nodes[k].when == class }) != 0 }
	cannotBeComputed := func(k key) bool {
		return len(s.m.nodes[k].children) > 0 || s.m.nodes[k].isBadInput || isNamed(k)
	}
	k := s.anyNode(func(k key) bool {
		node := s.m.nodes[k]
		return node.kind == tree.Classification && s.m.isOrdinary(k) &&
			!slices.ContainsFunc(node.children, cannotBeComputed)
	})
	if k == 0 || s.random.IntN(2) == 0 {
		return
	}
	s.note("make an output of", s.m.path(k))
	s.selectNodes(k)
	s.choose("Output")
	s.restructure(func() {
		s.m.update(k, func(n *modelNode) { n.isOutput = true })
		for _, class := range s.m.nodes[k].children {
			s.m.update(class, func(n *modelNode) { n.usage = "" })
			for _, test := range marked(s.m.tests...) {
				delete(test.marks, class)
			}
		}
	})
}

func (s *session) setCondition() {
	class := s.anyNode(func(k key) bool { return s.m.nodes[s.m.nodes[k].parent].isOutput })
	if when := s.anyNode(s.m.isInputClass); class != 0 && when != 0 && when != s.m.nodes[class].when {
		s.typeCondition(class, when)
	}
}

func (s *session) typeCondition(class, when key) {
	s.note("condition of", s.m.path(class), "is", s.m.path(max(when, rootKey)))
	s.selectNodes(class)
	s.fill("Otherwise", "")
	s.keys("<BackSpace>")
	if when != 0 {
		s.pasteText("[" + s.m.path(s.m.nodes[when].parent) + `] = "` + s.m.nodes[when].name + `"`)
	}
	s.keys("<Return>")
	s.edit(func() { s.m.update(class, func(n *modelNode) { n.when = when }) })
}
