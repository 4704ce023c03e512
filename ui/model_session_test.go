package ui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"github.com/google/go-cmp/cmp"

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
			s.makeSequence, s.addState, s.addState, s.changeState, s.changeState, s.toggleMark, s.fold,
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
		shown := modelTest{id: int(test.ID), isPinned: test.Pinned, tag: strings.Join(test.Requirements, ",")}
		lines = append(lines, testLine(shown, len(test.States)))
		for _, line := range test.Lines() {
			if index.CheckOutputs() == nil {
				line = tree.NewChoices(index).WithOutputs(line)
			}
			var classes []string
			for _, class := range line.Classes {
				classes = append(classes, pathIn(index, class))
			}
			lines = append(lines, marksLine(tree.FormatDuration(line.Duration), classes))
		}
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
