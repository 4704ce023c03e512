package edit

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// LookAlikes returns the other compositions that could be uses of a part made from one.
// They differ from it at most in their own names and in weights.
func LookAlikes(index *tree.Index, id tree.NodeID) []*tree.Node {
	model := index.Node(id)
	if !canBecomeUse(index, model) {
		return nil
	}
	var found []*tree.Node
	for node := range index.Root().All() {
		if node != model && canBecomeUse(index, node) && index.UseAbove(node.ID) == index.UseAbove(id) &&
			areAlike(node, model, false) {
			found = append(found, node)
		}
	}
	return found
}

func canBecomeUse(index *tree.Index, node *tree.Node) bool {
	return node.Kind == tree.Composition && !node.IsUse() && node != index.Root() && len(node.Children) > 0
}

// MakePart makes a part of what lies under a composition, or of other nodes, which then get a composition.
// That and the look-alikes become its uses. A rule that each of them has about its own nodes becomes one rule
// of the part. No test changes.
func MakePart(ids []tree.NodeID, name string, lookAlikes []*tree.Node) Edit {
	return Edit{"make part", func(s State) (State, error) {
		name, err := s.checkPartName(name)
		if err != nil {
			return State{}, err
		}
		s, err = s.selectingGroup(ids, name)
		if err != nil {
			return State{}, err
		}
		model := s.Index.Node(s.Nodes[0])
		uses := append([]*tree.Node{model}, lookAlikes...)
		root := s.Doc.Root
		for _, use := range uses {
			if err := checkSelfContained(s.Index, use); err != nil {
				return State{}, err
			}
			root = updated(root, use.ID, func(n *tree.Node) {
				n.Part = name
				n.HasOwnWeights = !areAlike(use, model, true)
			})
		}
		s, err = s.withTree(root)
		if err != nil {
			return State{}, err
		}
		return s.sharingRules(uses), nil
	}}
}

// selectingGroup selects a composition with just the nodes under it. Unless they are one, it adds one around them.
func (s State) selectingGroup(ids []tree.NodeID, name string) (State, error) {
	nodes := Topmost(s.Index, ids)
	isElsewhere := func(node *tree.Node) bool { return s.Index.Parent(node.ID) != s.Index.Parent(nodes[0].ID) }
	if len(nodes) == 0 || nodes[0].Kind == tree.Class || slices.ContainsFunc(nodes, isElsewhere) {
		return State{}, errors.New("select a composition, or classifications that have the same parent")
	}
	if len(nodes) == 1 && canBecomeUse(s.Index, nodes[0]) {
		return s.selectingNodes(nodes[0].ID), nil
	}
	group := &tree.Node{ID: tree.NodeID(s.Index.IDs()), Kind: tree.Composition, Name: name, Children: nodes}
	return s.selectingNodes(group.ID).withTree(updated(s.Doc.Root, s.Index.Parent(nodes[0].ID).ID, func(n *tree.Node) {
		n.Children[slices.Index(n.Children, nodes[0])] = group
		n.Children = slices.DeleteFunc(n.Children, func(child *tree.Node) bool { return slices.Contains(nodes, child) })
	}))
}

func (s State) checkPartName(name string) (string, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return "", errors.New("a part needs a name")
	}
	if slices.Contains(s.PartNames(), name) {
		return "", fmt.Errorf("there is a part named %q already; choose another name", name)
	}
	return name, nil
}

// PartNames lists the parts that can be used.
func (s State) PartNames() []string {
	names := slices.Clone(s.Index.Parts())
	if s.Doc.Unused != nil {
		names = append(names, tree.NewIndex(s.Doc.Unused.Root).Parts()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// checkSelfContained fails if an output under a node depends on something outside it.
func checkSelfContained(index *tree.Index, top *tree.Node) error {
	for class := range top.All() {
		for _, id := range rule.Classifications(index.Condition(class.ID).Expr) {
			if !index.IsWithin(id, top.ID) {
				return fmt.Errorf("the condition of %s names %q, which would be outside the part; "+
					"move that output out of %q first", index.Describe(class.ID), index.Path(id), top.Name)
			}
		}
	}
	return nil
}

// sharingRules replaces each rule that all the new uses of a part have by one rule of the part.
func (s State) sharingRules(uses []*tree.Node) State {
	outer := s.Index.ScopeAt(uses[0].ID)
	return s.changing(func(doc *tree.Document) {
		doc.Rules = slices.Clone(doc.Rules)
		for i := 0; i < len(doc.Rules); i++ {
			shared, ok := s.inPart(doc.Rules[i], s.Index.Node(uses[0].ID))
			if !ok {
				continue
			}
			repeats := map[tree.RuleID]bool{}
			for _, use := range uses[1:] {
				wanted := exprOf(shared.Text, s.Index.Within(use))
				isRepeat := func(r tree.Rule) bool {
					return r.Part == outer.Root().Part && r.Enabled == shared.Enabled && r.Name == shared.Name &&
						slices.Equal(r.Requirements, shared.Requirements) &&
						reflect.DeepEqual(exprOf(r.Text, outer), wanted)
				}
				if at := slices.IndexFunc(doc.Rules, isRepeat); at >= 0 {
					repeats[doc.Rules[at].ID] = true
				}
			}
			if len(repeats) == len(uses)-1 {
				doc.Rules[i] = shared
				doc.Rules = slices.DeleteFunc(doc.Rules, func(r tree.Rule) bool { return repeats[r.ID] })
				i = doc.PlaceOfRule(shared.ID)
			}
		}
	})
}

// inPart returns a rule as one of a use's part. It reports false unless the rule says the same there.
func (s State) inPart(r tree.Rule, use *tree.Node) (tree.Rule, bool) {
	outer, inner := s.Index.ScopeAt(use.ID), s.Index.Within(use)
	meaning := exprOf(r.Text, outer)
	if r.Part != outer.Root().Part || len(rule.Classifications(meaning)) == 0 {
		return r, false
	}
	r.Part = use.Part
	r.Text = rule.Respell(r.Text, outer, inner)
	parse(&r, s.Index)
	return r, reflect.DeepEqual(exprOf(r.Text, inner), meaning)
}

// PartFor returns the part that a rule could belong to, as it names only nodes of one use. It may be empty.
func (s State) PartFor(r tree.Rule) string {
	shared, _ := s.shared(r)
	return shared.Part
}

// shared returns a rule as one of the innermost part that has all its nodes.
func (s State) shared(r tree.Rule) (tree.Rule, bool) {
	named := rule.Classifications(r.Expr)
	if len(named) == 0 {
		return tree.Rule{}, false
	}
	for use := s.Index.UseAbove(named[0]); use != nil; use = s.Index.UseAbove(use.ID) {
		if shared, ok := s.inPart(r, use); ok {
			if inner, ok := s.shared(shared); ok {
				return inner, true
			}
			return shared, true
		}
	}
	return tree.Rule{}, false
}

// ShareRule makes a rule about one use hold in all uses of its part.
func ShareRule(id tree.RuleID) Edit {
	return Edit{"rule for all uses", func(s State) (State, error) {
		at := s.Doc.PlaceOfRule(id)
		if at < 0 {
			return State{}, errRuleGone
		}
		shared, ok := s.shared(s.Doc.Rules[at])
		if !ok {
			return State{}, errors.New("a rule of a part may name only what is in one use of that part")
		}
		return s.changingRule(id, func(r *tree.Rule) { *r = shared })
	}}
}

// UsePart adds another use of a part at a node, and selects it.
func UsePart(at tree.NodeID, part string) Edit {
	return Edit{"use part", func(s State) (State, error) {
		from := s
		if s.Index.Definition(part) == nil && s.Doc.Unused != nil {
			from = NewState(s.Doc.Unused)
		}
		definition := from.Index.Definition(part)
		if definition == nil {
			return State{}, fmt.Errorf("there is no part named %q", part)
		}
		use := &tree.Node{Kind: tree.Composition, Name: part, Part: part, Children: definition.Children}
		s, err := Insert("", placeForUse(s.Index, at, use), use).Apply(s)
		if err != nil {
			return State{}, err
		}
		s = s.withRulesOfParts(from, []*tree.Node{use})
		return s.changing(func(doc *tree.Document) { doc.Unused = withoutUsed(doc.Unused, s.Index) }), nil
	}}
}

// placeForUse is beside the use that a node lies in, as a part cannot hold itself. Otherwise it is near the node.
func placeForUse(index *tree.Index, at tree.NodeID, use *tree.Node) Place {
	held := tree.NewIndex(use)
	place, _ := PlaceNear(index, at, tree.Composition) // a composition fits in or beside any node
	for node := index.Node(at); node != nil; node = index.Parent(node.ID) {
		if node.Part == use.Part || held.Definition(node.Part) != nil || node.IsOutput {
			place = After(index, node.ID)
		}
	}
	return place
}

func withoutUsed(unused *tree.Document, index *tree.Index) *tree.Document {
	if unused == nil {
		return nil
	}
	s := NewState(unused)
	var used []tree.NodeID
	for _, use := range unused.Root.Children {
		if index.Definition(use.Part) != nil {
			used = append(used, use.ID)
		}
	}
	if len(used) == len(unused.Root.Children) {
		return nil
	}
	if rest, err := Delete(used).Apply(s); err == nil {
		return rest.Doc
	}
	return unused
}

// fittingParts returns nodes to be inserted, whose uses fit the parts of a tree. A use that is like the tree's
// part of its name is one more use of that. Any other keeps its content, as a part with a free name.
func fittingParts(index *tree.Index, nodes []*tree.Node) []*tree.Node {
	names := map[string]string{}
	fit := func(node *tree.Node) *tree.Node {
		if !node.IsUse() {
			return node
		}
		node = copyOf(node)
		part := node.Part
		for n := 2; names[part] == ""; n++ {
			if definition := index.Definition(node.Part); definition == nil || areAlike(node, definition, false) {
				names[part] = node.Part
			}
			node.Part = fmt.Sprintf("%s %d", part, n)
		}
		node.Part = names[part]
		if definition := index.Definition(node.Part); definition != nil && !areAlike(node, definition, true) {
			node.HasOwnWeights = true
		}
		return node
	}
	fitted := make([]*tree.Node, len(nodes))
	for i, node := range nodes {
		fitted[i] = rebuilt(node, fit)
	}
	return fitted
}

// withRulesOfParts brings along the rules of the parts that the selected nodes, which are copies of the originals,
// have brought into the document.
func (s State) withRulesOfParts(from State, originals []*tree.Node) State {
	brought := map[string]string{}
	copies := idSet(s.Index, nil)
	note := func(original, copied *tree.Node) {
		copies[copied.ID] = true
		if original.IsUse() {
			brought[original.Part] = copied.Part
		}
	}
	for i, original := range originals {
		for _, twin := range s.Index.Twins(s.Nodes[i]) {
			note(original, twin)
			eachPair(original, twin, note)
		}
	}
	maps.DeleteFunc(brought, func(_, part string) bool {
		return slices.ContainsFunc(s.Index.Uses(part), func(use *tree.Node) bool { return !copies[use.ID] })
	})
	return s.changing(func(doc *tree.Document) {
		doc.Rules = slices.Clip(doc.Rules)
		for _, r := range from.Doc.Rules {
			if part, isBrought := brought[r.Part]; isBrought {
				r.ID = doc.NewRuleID()
				r.Part = part
				parse(&r, s.Index)
				doc.Rules = append(doc.Rules, r)
			}
		}
	})
}

// Detach makes a use a plain copy, with copies of the part's rules.
func Detach(id tree.NodeID) Edit {
	return Edit{"detach", func(s State) (State, error) {
		use := s.Index.Node(id)
		if !use.IsUse() {
			return State{}, errNoUse
		}
		inner, outer := s.Index.Within(use), s.Index.ScopeAt(id)
		var copies []tree.Rule
		for _, r := range s.Doc.Rules {
			if r.Part != use.Part {
				continue
			}
			copied := r.InUse(inner, outer)
			if r.Err == nil && !reflect.DeepEqual(exprOf(copied.Text, outer), copied.Expr) {
				return State{}, fmt.Errorf("the rule %s would say something else outside its part; "+
					"let it name the classifications that it is about", r.Label())
			}
			copies = append(copies, copied)
		}
		s = s.changing(func(doc *tree.Document) {
			for i := range copies {
				copies[i].ID = doc.NewRuleID()
			}
			doc.Rules = slices.Concat(doc.Rules, copies)
		})
		return s.selectingNodes(id).withTree(updated(s.Doc.Root, id, func(n *tree.Node) {
			n.Part = ""
			n.HasOwnWeights = false
		}))
	}}
}

var errNoUse = errors.New("select a use of a part first")

// SetOwnWeights gives a use weights of its own, which start as they are, or those of its part again.
func SetOwnWeights(id tree.NodeID, own bool) Edit {
	return Edit{"own weights", func(s State) (State, error) {
		use := s.Index.Node(id)
		if !use.IsUse() {
			return State{}, errNoUse
		}
		definition := s.Index.Definition(use.Part)
		return s.withFigures(updated(s.Doc.Root, id, func(n *tree.Node) {
			n.HasOwnWeights = own
			if !own && s.Index.SharesWeights(definition) {
				n.Children = withWeightsOf(n.Children, definition.Children)
			}
		}))
	}}
}

func withWeightsOf(nodes, models []*tree.Node) []*tree.Node {
	var copies []*tree.Node
	for i, node := range nodes {
		node = copyOf(node)
		copyWeights(node, models[i])
		node.Children = withWeightsOf(node.Children, models[i].Children)
		copies = append(copies, node)
	}
	return copies
}

// RenamePart gives a part another name.
func RenamePart(old, name string) Edit {
	return Edit{"rename part", func(s State) (State, error) {
		if strings.TrimSpace(name) == old {
			return s, nil
		}
		name, err := s.checkPartName(name)
		if err != nil {
			return State{}, err
		}
		s.Doc = withPartRenamed(s.Doc, old, name)
		s.Index = tree.NewIndex(s.Doc.Root)
		return s, nil
	}}
}

func withPartRenamed(doc *tree.Document, old, name string) *tree.Document {
	if doc == nil {
		return nil
	}
	next := *doc
	next.Unused = withPartRenamed(doc.Unused, old, name)
	next.Root = rebuilt(doc.Root, func(node *tree.Node) *tree.Node {
		if node.Part == old {
			node = copyOf(node)
			node.Part = name
		}
		return node
	})
	next.Rules = slices.Clone(doc.Rules)
	for i := range next.Rules {
		if next.Rules[i].Part == old {
			next.Rules[i].Part = name
		}
	}
	if comments, has := doc.PartComments[old]; has {
		next.PartComments = maps.Clone(doc.PartComments)
		next.PartComments[name] = comments
	}
	return &next
}
