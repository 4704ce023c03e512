package ui

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"espalier/tree"
)

// model is what a document should be after some edits. It shares no code with the editor.
// Its nodes are known by keys of its own, and by their paths to the window.
type model struct {
	nodes map[key]modelNode
	rules []modelRule
	tests []modelTest
}

// key is zero for no node.
type key int

const rootKey key = 1

type modelNode struct {
	parent           key
	children         []key
	kind             tree.Kind
	name, usage, tag string
	isBadInput       bool
	isOutput         bool
	// when is the class under which an output takes this one.
	when key
	// part names the part that this is a use of.
	part string
}

// modelRule says that a test with the first class has the second, or that it has not.
type modelRule struct {
	first, second  key
	requires, isOn bool
	tag            string
}

type modelTest struct {
	id    int
	marks map[key]bool
	// A sequence has states in place of marks. A state has only marks and a time.
	states   []modelTest
	time     string
	isPinned bool
	tag      string
}

func (m model) clone() model {
	m.nodes = maps.Clone(m.nodes)
	m.rules = slices.Clone(m.rules)
	m.tests = cloneOf(m.tests...)
	return m
}

func cloneOf(tests ...modelTest) []modelTest {
	tests = slices.Clone(tests)
	for i := range tests {
		tests[i].marks = maps.Clone(tests[i].marks)
		tests[i].states = cloneOf(tests[i].states...)
	}
	return tests
}

// marked lists all that has marks: the single tests, and the states of the sequences.
func marked(tests ...modelTest) (lines []modelTest) {
	for _, test := range tests {
		if len(test.states) == 0 {
			lines = append(lines, test)
		}
		lines = append(lines, test.states...)
	}
	return lines
}

func (m *model) update(k key, change func(*modelNode)) {
	node := m.nodes[k]
	node.children = slices.Clone(node.children)
	change(&node)
	m.nodes[k] = node
}

func (m *model) has(k key) bool { return m.nodes[k].kind != "" }

// branch lists a node and all beneath it, parents first.
func (m *model) branch(top key) []key {
	keys := []key{top}
	for _, child := range m.nodes[top].children {
		keys = append(keys, m.branch(child)...)
	}
	return keys
}

// line lists a node and all above it.
func (m *model) line(k key) (keys []key) {
	for ; k != 0; k = m.nodes[k].parent {
		keys = append(keys, k)
	}
	return keys
}

func (m *model) classesInLine(k key) []key {
	return slices.DeleteFunc(m.line(k), func(k key) bool { return m.nodes[k].kind != tree.Class })
}

func (m *model) path(k key) string {
	if k == rootKey {
		return ""
	}
	return m.path(m.nodes[k].parent) + "/" + m.nodes[k].name
}

func (m *model) siblings(k key) []key { return m.nodes[m.nodes[k].parent].children }

func (m *model) place(k key) int { return slices.Index(m.siblings(k), k) }

func (m *model) hasChildNamed(parent key, name string) bool {
	return slices.ContainsFunc(m.nodes[parent].children, func(k key) bool { return m.nodes[k].name == name })
}

func (m *model) isInputClass(k key) bool {
	return m.nodes[k].kind == tree.Class && !m.nodes[m.nodes[k].parent].isOutput
}

// isOrdinary reports whether a node has nothing to do with parts or outputs: above it, or beneath it.
func (m *model) isOrdinary(k key) bool { return !m.anySpecial(m.line(k)) && !m.anySpecial(m.branch(k)) }

func (m *model) anySpecial(keys []key) bool {
	return slices.ContainsFunc(keys, func(k key) bool { return m.nodes[k].part != "" || m.nodes[k].isOutput })
}

// twins lists a node with those that stand for it in the other uses of a part. With self, a use counts as in itself.
func (m *model) twins(k key, self bool) []key {
	node := m.nodes[k]
	if node.part != "" && self {
		return slices.DeleteFunc(m.branch(rootKey), func(use key) bool { return m.nodes[use].part != node.part })
	}
	if k == rootKey {
		return []key{k}
	}
	var twins []key
	for _, parent := range m.twins(node.parent, true) {
		twins = append(twins, m.nodes[parent].children[m.place(k)])
	}
	return twins
}

func (m *model) attach(k, parent key, at int) {
	m.update(k, func(n *modelNode) { n.parent = parent })
	m.update(parent, func(n *modelNode) { n.children = slices.Insert(n.children, at, k) })
}

func (m *model) detach(k key) {
	at := m.place(k)
	m.update(m.nodes[k].parent, func(n *modelNode) { n.children = slices.Delete(n.children, at, at+1) })
}

func (m *model) remove(top key) {
	m.detach(top)
	for _, k := range m.branch(top) {
		delete(m.nodes, k)
		for _, test := range marked(m.tests...) {
			delete(test.marks, k)
		}
	}
}

// copyBranch returns the keys of the copies by those of their originals. The copy has no place yet.
func (m *model) copyBranch(top key, newKey func() key) map[key]key {
	copies := map[key]key{}
	for _, k := range m.branch(top) {
		copies[k] = newKey()
		node := m.nodes[k]
		node.children = nil
		m.nodes[copies[k]] = node
		if k != top {
			m.attach(copies[k], copies[node.parent], m.place(k))
		}
	}
	return copies
}

// rivalIn returns the class that a test has instead of another, or zero.
func (m *model) rivalIn(test modelTest, class key) key {
	for _, sibling := range m.siblings(class) {
		if sibling != class && test.marks[sibling] {
			return sibling
		}
	}
	return 0
}

func (m *model) unmark(test modelTest, top key) {
	for _, k := range m.branch(top) {
		delete(test.marks, k)
	}
}

func (m *model) isMarkedIn(test modelTest, top key) bool {
	return slices.ContainsFunc(m.branch(top), func(k key) bool { return test.marks[k] })
}

// move gives tests the classes above the new place, or takes the moved ones from those that have others there.
func (m *model) move(k, parent key, at int) {
	if m.nodes[k].parent == parent && m.place(k) < at {
		at--
	}
	m.detach(k)
	m.attach(k, parent, at)
	for _, test := range marked(m.tests...) {
		needed := m.classesInLine(k)
		if slices.ContainsFunc(needed, func(class key) bool { return m.rivalIn(test, class) != 0 }) {
			m.unmark(test, k)
		} else if m.isMarkedIn(test, k) {
			m.choose(test, k)
		}
	}
}

func (m *model) choose(test modelTest, k key) {
	for _, class := range m.classesInLine(k) {
		if rival := m.rivalIn(test, class); rival != 0 {
			m.unmark(test, rival)
		}
		test.marks[class] = true
	}
}

// clear also takes away the classes above that have nothing else chosen beneath them.
func (m *model) clear(test modelTest, leaf key) {
	for _, class := range m.classesInLine(leaf) {
		if slices.ContainsFunc(m.nodes[class].children, func(k key) bool { return m.isMarkedIn(test, k) }) {
			return
		}
		delete(test.marks, class)
	}
}

func (m *model) isBroken(r modelRule) bool {
	return !m.isInputClass(r.first) || !m.isInputClass(r.second)
}

func (m *model) brokenConditions() []key {
	return slices.DeleteFunc(m.branch(rootKey), func(k key) bool {
		return m.nodes[k].when == 0 || m.has(m.nodes[k].when)
	})
}

// harms reports whether a test has lost a class, or a rule or a condition has got an error.
func (m *model) harms(before model) bool {
	now := marked(m.tests...)
	for i, test := range marked(before.tests...) {
		for mark := range test.marks {
			if !now[i].marks[mark] {
				return true
			}
		}
	}
	return slices.ContainsFunc(m.rules, m.isBroken) || len(m.brokenConditions()) > 0
}

// isChosen reports whether a test has a class, and whether that is certain yet.
func (m *model) isChosen(test modelTest, class key) (isChosen, isCertain bool) {
	isExcluded := slices.ContainsFunc(m.classesInLine(class), func(k key) bool { return m.rivalIn(test, k) != 0 })
	return test.marks[class], test.marks[class] || isExcluded
}

// outputsOf lists the classes that follow from a test's marks.
func (m *model) outputsOf(test modelTest) (classes []key) {
	for _, output := range m.branch(rootKey) {
		above := m.classesInLine(output)
		if !m.nodes[output].isOutput || len(above) > 0 && !test.marks[above[0]] {
			continue
		}
		for _, class := range m.nodes[output].children {
			holds, isCertain := true, true
			if when := m.nodes[class].when; when != 0 {
				holds, isCertain = m.isChosen(test, when)
			}
			if holds {
				classes = append(classes, class)
			}
			if holds || !isCertain {
				break
			}
		}
	}
	return classes
}

// The following write the lines by which the model and the document are compared.

func nodeLine(path string, n modelNode, when string) string {
	return fmt.Sprintf("%s %s usage=%s tag=%s bad=%v output=%v part=%s when=%s",
		n.kind, path, n.usage, n.tag, n.isBadInput, n.isOutput, n.part, when)
}

func ruleLine(r modelRule, meaning string) string {
	return fmt.Sprintf("rule on=%v tag=%s forbids %s", r.isOn, r.tag, meaning)
}

func testLine(t modelTest, states int) string {
	return fmt.Sprintf("T%d pinned=%v tag=%s states=%d", t.id, t.isPinned, t.tag, states)
}

func marksLine(time string, classes []string) string {
	slices.Sort(classes)
	return fmt.Sprintf("time=%s %s", time, strings.Join(classes, ", "))
}

const hasError = "an error"

// casesOf lists the choices of classes for which something holds. Each list of options is one
// classification's, and an empty path stands for none of them.
func casesOf(options [][]string, holds func(chosen []string) bool) string {
	var cases []string
	var try func(chosen []string)
	try = func(chosen []string) {
		if len(chosen) < len(options) {
			for _, option := range append([]string{""}, options[len(chosen)]...) {
				try(append(slices.Clip(chosen), option))
			}
		} else if holds(chosen) {
			cases = append(cases, strings.Join(slices.Sorted(slices.Values(chosen)), "&"))
		}
	}
	try(nil)
	slices.Sort(cases)
	return strings.Join(cases, " | ")
}

func (m *model) paths(keys []key) (paths []string) {
	for _, k := range keys {
		paths = append(paths, m.path(k))
	}
	return paths
}

func (m *model) meaningOf(r modelRule) string {
	if m.isBroken(r) {
		return hasError
	}
	options := [][]string{m.paths(m.siblings(r.first))}
	if m.nodes[r.first].parent != m.nodes[r.second].parent {
		options = append(options, m.paths(m.siblings(r.second)))
	}
	return casesOf(options, func(chosen []string) bool {
		return slices.Contains(chosen, m.path(r.first)) && slices.Contains(chosen, m.path(r.second)) != r.requires
	})
}

func (m *model) lines() (lines []string) {
	for _, k := range m.branch(rootKey)[1:] {
		var when string
		if class := m.nodes[k].when; m.has(class) {
			when = m.path(class)
		} else if class != 0 {
			when = hasError
		}
		lines = append(lines, nodeLine(m.path(k), m.nodes[k], when))
	}
	for _, r := range m.rules {
		lines = append(lines, ruleLine(r, m.meaningOf(r)))
	}
	for _, test := range m.tests {
		lines = append(lines, testLine(test, len(test.states)))
		for _, line := range marked(test) {
			classes := slices.Collect(maps.Keys(line.marks))
			if len(m.brokenConditions()) == 0 {
				classes = append(classes, m.outputsOf(line)...)
			}
			lines = append(lines, marksLine(line.time, m.paths(classes)))
		}
	}
	return lines
}
