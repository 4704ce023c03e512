package edit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// SetCondition says when an output takes a class. Empty text means "otherwise".
// A text with an error is kept and flagged, so that nothing typed is lost.
func SetCondition(class tree.NodeID, text string) Edit {
	return Edit{"condition", func(s State) (State, error) {
		if !s.Index.IsOutput(class) || s.Index.Node(class).Kind != tree.Class {
			return State{}, errors.New("only a class of an output has a condition")
		}
		return s.withFigures(updated(s.Doc.Root, class, func(n *tree.Node) { n.When = strings.TrimSpace(text) }))
	}}
}

// MakeOutput turns a classification into an output. Tests lose their marks in it, and its classes their weights.
// A rule of the form "class <=> condition" becomes the condition of that class.
func MakeOutput(id tree.NodeID) Edit {
	return Edit{"make output", func(s State) (State, error) {
		if !isInput(s.Index, id, tree.Classification) {
			return State{}, errors.New("select a classification that is not an output yet")
		}
		conditions := map[tree.NodeID]string{}
		scope := s.Index.ScopeAt(id)
		s = s.changing(func(doc *tree.Document) {
			doc.Rules = slices.DeleteFunc(slices.Clone(doc.Rules), func(r tree.Rule) bool {
				class, condition := definedBy(r, scope, id)
				if class == 0 || conditions[class] != "" {
					return false
				}
				conditions[class] = condition
				return true
			})
		})
		return s.selectingNodes(id).withTree(updated(s.Doc.Root, id, func(output *tree.Node) {
			var defined, others []*tree.Node
			for _, class := range output.Children {
				class = copyOf(class)
				class.When = conditions[class.ID]
				copyWeights(class, &tree.Node{})
				if class.When != "" {
					defined = append(defined, class)
				} else {
					others = append(others, class)
				}
			}
			output.IsOutput = true
			output.Changes = tree.Changes{}
			output.Setup = 0
			output.Children = slices.Concat(defined, others) // a class without a condition hides all later ones
		}))
	}}
}

// definedBy returns the class of a classification that a rule says is chosen exactly when some condition on
// other classifications holds, with that condition. A rule with a name or tags says more, so it is left alone.
func definedBy(r tree.Rule, scope *tree.Index, classification tree.NodeID) (class tree.NodeID, condition string) {
	left, right, isEquivalence := strings.Cut(r.Text, "<=>")
	saysMore := r.Name != "" || len(r.Requirements) > 0
	if !isEquivalence || !r.Enabled || r.LooksBack || r.Part != scope.Root().Part || saysMore {
		return 0, ""
	}
	texts := []string{left, right}
	sides := []rule.Expr{exprOf(left, scope), exprOf(right, scope)}
	if !reflect.DeepEqual(exprOf(r.Text, scope), rule.Not{Expr: rule.Logic{Op: rule.Xor, Terms: sides}}) {
		return 0, ""
	}
	for i, side := range sides {
		chosen, _ := side.(rule.Chosen)
		if chosen.Classification == classification && len(chosen.Classes) == 1 &&
			!slices.Contains(rule.Classifications(sides[1-i]), classification) {
			return chosen.Classes[0], withoutParentheses(texts[1-i], scope)
		}
	}
	return 0, ""
}

// exprOf returns nil for a text with an error.
func exprOf(text string, scope *tree.Index) rule.Expr {
	parsed, _ := rule.ParseLookingBack(text, scope)
	return parsed.Expr
}

func withoutParentheses(condition string, scope *tree.Index) string {
	condition = strings.TrimSpace(condition)
	inner := strings.TrimSuffix(strings.TrimPrefix(condition, "("), ")")
	if reflect.DeepEqual(exprOf(inner, scope), exprOf(condition, scope)) {
		return strings.TrimSpace(inner)
	}
	return condition
}

// MakeInput turns an output into a classification that tests choose from.
// Its conditions become rules, and tests keep the classes that it had in them.
func MakeInput(id tree.NodeID) Edit {
	return Edit{"make input", func(s State) (State, error) {
		output := s.Index.Node(id)
		if !output.IsOutput {
			return State{}, errors.New("select an output first")
		}
		before := s.Index
		s, err := s.selectingNodes(id).withTree(updated(s.Doc.Root, id, func(n *tree.Node) { n.IsOutput = false }))
		if err != nil {
			return State{}, err
		}
		scope := s.Index.ScopeAt(id)
		return s.changing(func(doc *tree.Document) {
			doc.Suites = withOutputsMarked(doc.Suites, before, s.Index)
			doc.Rules = slices.Clip(doc.Rules)
			for _, text := range rulesFor(output, scope) {
				r := tree.Rule{ID: doc.NewRuleID(), Part: scope.Root().Part, Text: text, Enabled: true}
				parse(&r, s.Index)
				doc.Rules = append(doc.Rules, r)
			}
		}), nil
	}}
}

// rulesFor returns the rules that make an input take the classes that it took as an output.
func rulesFor(output *tree.Node, scope *tree.Index) []string {
	var rest alternatives
	for _, class := range output.Children {
		rest = append(rest, class.ID)
	}
	var rules []string
	for i, class := range output.Children {
		text := rest[i:i+1].condition(scope, "=", "IN")
		if class.When != "" {
			text = fmt.Sprintf("%s <=> (%s)", text, class.When)
		} else if i == len(rest)-1 {
			break
		}
		rules = append(rules, fmt.Sprintf("IF %s THEN (%s)", rest[i:].condition(scope, "=", "IN"), text))
	}
	return rules
}

// withOutputsMarked gives tests the classes that were computed for them and are now inputs.
func withOutputsMarked(suites []tree.Suite, before, after *tree.Index) []tree.Suite {
	choices := tree.NewChoices(before)
	suites = slices.Clone(suites)
	for s := range suites {
		tests := slices.Clone(suites[s].Tests)
		for i, test := range tests {
			tests[i] = test.WithMarks(func(marks []tree.NodeID) []tree.NodeID {
				all := choices.WithOutputs(tree.Test{Classes: marks}).Classes
				return slices.DeleteFunc(slices.Clone(all), after.IsOutput)
			})
		}
		suites[s].Tests = tests
	}
	return suites
}
