package ui

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"github.com/google/go-cmp/cmp"

	"espalier/analysis/listing"
	"espalier/format/sheet"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/rule"
	"espalier/ui/panels"
)

// TestRandomEditsAgreeWithAModel makes each edit in the window and in a model, and compares them after each.
func TestRandomEditsAgreeWithAModel(t *testing.T) {
	const steps = 120
	for run := range *monkeyRuns {
		seed := *monkeySeed + uint64(run)
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := newSession(t, seed)
			for range steps {
				s.step()
			}
			treetest.CheckReopens(t, s.editor.Document())
			for len(s.past) > 0 {
				s.undo()
				s.check()
			}
			if s.editor.UndoLabel() != "" {
				t.Errorf("%q is left to undo", s.editor.UndoLabel())
			}
		})
	}
}

// session is a user who keeps a model of the document.
type session struct {
	*user
	random       *rand.Rand
	m            *model
	past, future []model
	// The counters are not undone.
	lastKey  key
	lastTest int
	log      []string
}

func newSession(t *testing.T, seed uint64) *session {
	s := &session{user: newUser(t), random: rand.New(rand.NewPCG(seed, 1)), lastKey: rootKey}
	s.window.Resize(fyne.NewSize(2600, 1400)) // so that most of the tree can be clicked
	s.m = &model{nodes: map[key]modelNode{rootKey: {kind: tree.Composition}}}
	s.press("New tree")
	for _, parent := range []key{rootKey, rootKey, s.add(rootKey, tree.Composition)} {
		classification := s.add(parent, tree.Classification)
		s.add(classification, tree.Class)
		s.add(classification, tree.Class)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(strings.Join(s.log, "\n"))
		}
	})
	return s
}

func (s *session) note(words ...string) { s.log = append(s.log, strings.Join(words, " ")) }

func (s *session) step() {
	if s.random.IntN(8) == 0 {
		pick(s.random, s.undo, s.undo, s.redo)()
	} else if repaired := s.repair(); !repaired {
		pick(s.random,
			s.addNode, s.addNode, s.addNode, s.rename, s.replace, s.deleteNode, s.moveNode, s.moveNode, s.shiftNode,
			s.duplicateNode, s.changeKind, s.changeClass, s.changeClass, s.addRule, s.addRule, s.changeRule,
			s.addTest, s.addTest, s.toggleMark, s.toggleMark, s.toggleMark, s.changeTest, s.arrangeTests, s.actOnView,
			s.makePart, s.usePart, s.usePart, s.makeOutput, s.setCondition, s.setCondition)()
	}
	s.check()
}

func (s *session) check() {
	s.Helper()
	s.settle()
	if s.hasDialog() {
		s.Fatalf("a dialog is open: %s", textOf(s.front()))
	}
	if diff := cmp.Diff(s.m.lines(), documentLines(s.editor.State())); diff != "" {
		s.Fatalf("the document (+) differs from the model (-): %s", diff)
	}
	if (s.editor.UndoLabel() != "") != (len(s.past) > 0) || (s.editor.RedoLabel() != "") != (len(s.future) > 0) {
		s.Fatalf("it can undo %q and redo %q", s.editor.UndoLabel(), s.editor.RedoLabel())
	}
}

func pathIn(index *tree.Index, id tree.NodeID) string {
	if parent := index.Parent(id); parent != nil {
		return pathIn(index, parent.ID) + "/" + index.Node(id).Name
	}
	return ""
}

// casesIn lists the choices for which a condition has some truth.
func casesIn(index *tree.Index, r tree.Rule, truth rule.Truth) string {
	if r.Err != nil {
		return hasError
	}
	named := slices.Compact(slices.Sorted(slices.Values(rule.Classifications(r.Expr))))
	options := make([][]string, len(named))
	classAt := map[string]tree.NodeID{}
	for i, classification := range named {
		for _, class := range index.Node(classification).Children {
			options[i] = append(options[i], pathIn(index, class.ID))
			classAt[pathIn(index, class.ID)] = class.ID
		}
	}
	return casesOf(options, func(chosen []string) bool {
		return truth == rule.Eval(r.Expr, func(id tree.NodeID) (tree.NodeID, bool) {
			return classAt[chosen[slices.Index(named, id)]], true
		})
	})
}

func documentLines(state edit.State) (lines []string) {
	index := state.Index
	for _, n := range slices.Collect(state.Doc.Root.All())[1:] {
		var when string
		if n.When != "" {
			when = casesIn(index, index.Condition(n.ID), rule.True)
		}
		lines = append(lines, nodeLine(pathIn(index, n.ID), modelNode{
			kind: n.Kind, usage: n.Usage.String(), tag: strings.Join(n.Requirements, ","),
			isBadInput: n.Invalid, isOutput: n.IsOutput, part: n.Part,
		}, when))
	}
	for _, r := range state.Doc.Rules {
		shown := modelRule{isOn: r.Enabled, tag: strings.Join(r.Requirements, ",")}
		lines = append(lines, ruleLine(shown, casesIn(index, r, rule.False)))
	}
	for _, test := range state.CurrentSuite().Tests {
		if index.CheckOutputs() == nil {
			test = tree.NewChoices(index).WithOutputs(test)
		}
		var classes []string
		for _, class := range test.Classes {
			classes = append(classes, pathIn(index, class))
		}
		shown := modelTest{id: int(test.ID), isPinned: test.Pinned, tag: strings.Join(test.Requirements, ",")}
		lines = append(lines, testLine(shown, classes))
	}
	return lines
}

// edit changes the model, as one step that can be undone.
func (s *session) edit(change func()) {
	s.past = append(s.past, s.m.clone())
	s.future = nil
	change()
}

func (s *session) undo() { s.travel("Undo", &s.past, &s.future) }

func (s *session) redo() { s.travel("Redo", &s.future, &s.past) }

func (s *session) travel(command string, from, to *[]model) {
	if last := len(*from) - 1; last >= 0 {
		s.note(command)
		s.choose(command)
		*to = append(*to, *s.m)
		*s.m = (*from)[last]
		*from = (*from)[:last]
	}
}

func (s *session) newKey() key {
	s.lastKey++
	return s.lastKey
}

// newWord is no part of any other, so that it can be replaced.
func (s *session) newWord() string { return fmt.Sprintf("w%dz", s.newKey()) }

// anyNode returns zero if no node but the root is wanted.
func (s *session) anyNode(isWanted func(key) bool) key {
	keys := slices.DeleteFunc(s.m.branch(rootKey)[1:], func(k key) bool { return isWanted != nil && !isWanted(k) })
	if len(keys) == 0 {
		return 0
	}
	return pick(s.random, keys...)
}

func (s *session) idOf(k key) tree.NodeID {
	if k == rootKey {
		return s.editor.State().Doc.Root.ID
	}
	return s.editor.State().Index.Node(s.idOf(s.m.nodes[k].parent)).Children[s.m.place(k)].ID
}

// isClickable reports whether the board shows a text exactly once.
func (s *session) isClickable(text string) bool {
	count := 0
	each(s.view.board, fyne.Position{}, func(object fyne.CanvasObject, at fyne.Position) {
		drawn, isText := object.(*canvas.Text)
		if isText && drawn.Text == text && at.X > 0 && at.X+drawn.Size().Width < s.view.board.Size().Width {
			count++
		}
	})
	return count == 1
}

// selectNodes clicks where a name tells the node.
func (s *session) selectNodes(keys ...key) {
	var ids []tree.NodeID
	for _, k := range keys {
		ids = append(ids, s.idOf(k))
	}
	name := s.m.nodes[keys[0]].name
	isNamesake := func(k key) bool { return k != keys[0] && s.m.nodes[k].name == name }
	s.view.ShowSidePage(panels.InspectorPage)
	if len(keys) == 1 && !slices.ContainsFunc(s.m.branch(rootKey), isNamesake) && s.isClickable(name) {
		s.click(name)
		return
	}
	s.editor.SelectNodes(ids...)
	s.view.FocusView()
}

func (s *session) selectTest(at int) {
	if id := tree.TestID(s.m.tests[at].id); s.isClickable(id.String()) {
		s.click(id.String())
	} else {
		s.editor.SelectTests(id)
	}
	s.view.ShowSidePage(panels.InspectorPage)
}

// restructure follows a command that must ask first if it does harm. The user may then cancel.
func (s *session) restructure(change func()) {
	before, future := s.m.clone(), s.future
	s.edit(change)
	if s.m.harms(before) && !s.hasDialog() {
		s.Fatal("it has not asked")
	}
	if s.hasDialog() && s.random.IntN(4) == 0 {
		s.note("cancel")
		s.keys("<Escape>")
		*s.m, s.past, s.future = before, s.past[:len(s.past)-1], future
	} else if s.hasDialog() {
		s.keys("<Return>")
	}
}

// repair removes one error, as a later node of the same name would change what its text means.
func (s *session) repair() bool {
	if at := slices.IndexFunc(s.m.rules, s.m.isBroken); at >= 0 {
		s.deleteRule(at)
		return true
	}
	broken := s.m.brokenConditions()
	if len(broken) > 0 {
		s.typeCondition(broken[0], 0)
	}
	return len(broken) > 0
}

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
	if !s.isClickable(name) || !s.isClickable(id) {
		return
	}
	s.note("mark", s.m.path(k), "in", id)
	s.mark(id, name)
	s.edit(func() {
		if test := s.m.tests[at]; test.marks[k] {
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
			copied := s.newTest()
			copied.marks, copied.tag = maps.Clone(s.m.tests[at].marks), s.m.tests[at].tag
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
		s.edit(func() { s.m.tests = slices.Insert(s.m.tests, after+1, test) })
	})()
}

// actOnView pins or deletes what a filter shows. Neither that nor the sorting may touch anything else.
func (s *session) actOnView() {
	k := s.anyNode(s.m.isInputClass)
	isShown := func(test modelTest) bool { return test.marks[k] }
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
	cannotBeComputed := func(k key) bool { return len(s.m.nodes[k].children) > 0 || s.m.nodes[k].isBadInput || isNamed(k) }
	k := s.anyNode(func(k key) bool {
		node := s.m.nodes[k]
		return node.kind == tree.Classification && s.m.isOrdinary(k) && !slices.ContainsFunc(node.children, cannotBeComputed)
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
			for _, test := range s.m.tests {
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

// chooseExactly picks an item of the main menu whose label is the start of another's.
func (u *user) chooseExactly(label string) {
	u.Helper()
	for _, item := range itemsOf(u.window.MainMenu().Items...) {
		if item.Label == label && !item.Disabled {
			item.Action()
			u.settle()
			return
		}
	}
	u.Fatalf("no menu offers %q", label)
}
