package edit

import (
	"errors"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/script"
)

// Replacement puts a text in place of a query, in some of the texts that hold it.
//
// A new name is a rename, so rules and placeholders follow it by themselves.
type Replacement struct {
	Query Query
	With  string
	Hits  []Hit
	// IsForAll leaves working conditions alone. They would change twice, or lose a keyword such as OR.
	IsForAll bool
	// KeepsRuns says that renamed classes are still the same.
	KeepsRuns bool
}

// Count returns how many of the hits would change.
func (r Replacement) Count(s State) int {
	count := 0
	replace := r.visitor(s)
	for _, hit := range r.Hits {
		if replace(hit.Spot, hit.Text) != hit.Text {
			count++
		}
	}
	return count
}

// ClassWithRuns returns one of the classes that would be renamed and has runs, or zero.
func (r Replacement) ClassWithRuns(s State) tree.NodeID {
	names := r.names()
	for _, hit := range r.Hits {
		_, isRenamed := names[hit.Node]
		if isRenamed && hit.Role == AsName && s.Index.Node(hit.Node).Kind == tree.Class && s.HasRuns(hit.Node) {
			return hit.Node
		}
	}
	return 0
}

// Edit makes the replacement, as one step.
func (r Replacement) Edit() Edit {
	return Edit{"replace", func(s State) (State, error) {
		if r.Count(s) == 0 {
			return State{}, errors.New("nothing here can be replaced: an ID never changes, " +
				"placeholders follow the tree, and rules are replaced one at a time")
		}
		var err error
		if names := r.names(); len(names) > 0 {
			s, err = s.renamed(names, r.KeepsRuns)
		}
		if err == nil {
			s, err = r.inNodes(s)
		}
		if err != nil {
			return State{}, err
		}
		return r.inTests(r.inRules(s)), nil
	}}
}

func (r Replacement) names() map[tree.NodeID]string {
	names := map[tree.NodeID]string{}
	for _, hit := range r.Hits {
		if hit.Owner != OfNode || hit.Role != AsName {
			continue
		}
		if name := strings.TrimSpace(r.Query.replacedIn(hit.Text, r.With)); name != hit.Text {
			names[hit.Node] = name
		}
	}
	return names
}

func (r Replacement) has(owner Owner) bool {
	return slices.ContainsFunc(r.Hits, func(hit Hit) bool { return hit.Owner == owner })
}

func (r Replacement) visitor(s State) visitor {
	isHit := make(map[Spot]bool, len(r.Hits))
	for _, hit := range r.Hits {
		isHit[hit.Spot] = true
	}
	idCells := map[tree.Fingerprint]int{}
	for _, suite := range s.Doc.Suites {
		idCells[suite.Fingerprint] = tree.OwnIDCell(suite.Columns)
	}
	replace := func(text string) string { return r.Query.replacedIn(text, r.With) }
	return func(spot Spot, text string) string {
		isID := spot.Role == AsID || spot.Role == AsCell && spot.Item == idCells[spot.Suite]
		if !isHit[spot] || isID || spot.Role == AsCondition && r.IsForAll && s.conditionAt(spot).Err == nil {
			return text
		}
		isResult := spot.Role == AsExpected && spot.Owner == OfScript
		now := replace(text)
		if spot.Role == AsSteps || isResult {
			now = script.MapLiterals(text, replace)
		}
		now = strings.TrimSpace(now)
		if now == "" && (spot.Role == AsCondition || isResult) { // these cannot be empty, or then mean "otherwise"
			return text
		}
		return now
	}
}

func (s State) conditionAt(spot Spot) tree.Rule {
	switch spot.Owner {
	case OfNode:
		return s.Index.Condition(spot.Node)
	case OfRule:
		return s.Doc.Rules[s.Doc.PlaceOfRule(spot.Rule)]
	default:
		return s.Doc.Expectations[s.Doc.PlaceOfExpectation(spot.Rule)].When
	}
}

// inNodes replaces in all but names.
func (r Replacement) inNodes(s State) (State, error) {
	replace := r.visitor(s)
	isChanged := false
	butNames := visitor(func(spot Spot, text string) string {
		if spot.Role == AsName {
			return text
		}
		now := replace(spot, text)
		isChanged = isChanged || now != text
		return now
	})
	root := rebuilt(s.Doc.Root, func(node *tree.Node) *tree.Node {
		isChanged = false
		copied := *node
		butNames.node(&copied)
		if isChanged {
			return &copied
		}
		return node
	})
	if root == s.Doc.Root {
		return s, nil
	}
	if !r.IsForAll && r.Hits[0].Role == AsCondition { // its names are not to be spelled as they were
		return s.withFigures(root)
	}
	return s.withTree(root)
}

func (r Replacement) inRules(s State) State {
	if !r.has(OfRule) && !r.has(OfScript) {
		return s
	}
	replace := r.visitor(s)
	return s.changing(func(doc *tree.Document) {
		doc.Rules = slices.Clone(doc.Rules)
		for i := range doc.Rules {
			replace.rule(&doc.Rules[i])
			if doc.Rules[i].Text != s.Doc.Rules[i].Text {
				parse(&doc.Rules[i], s.Index)
			}
		}
		replace.text(Spot{Owner: OfScript}, AsSteps, &doc.Steps.Text)
		doc.Expectations = slices.Clone(doc.Expectations)
		for i := range doc.Expectations {
			replace.expectation(&doc.Expectations[i])
		}
		respellScript(doc, s.Index, s.Index) // reads the conditions again
	})
}

func (r Replacement) inTests(s State) State {
	replace := r.visitor(s)
	for _, old := range s.Doc.Suites {
		if !slices.ContainsFunc(r.Hits, func(hit Hit) bool { return hit.Suite == old.Fingerprint }) {
			continue
		}
		suite := s.Doc.Suite(old.Fingerprint)
		suite.Tests = copyOfTests(suite.Tests)
		for i := range suite.Tests {
			replace.test(suite.Fingerprint, &suite.Tests[i])
		}
		s.Doc = s.Doc.WithSuite(suite)
	}
	return s
}
