package cte

import (
	"cmp"
	"slices"
	"strings"

	"espalier/format/builder"
	"espalier/internal/lazyregexp"
	"espalier/tree"
	"espalier/tree/rule"
)

// The types of the tags that hold rules.
const (
	logicalRules    = "DependencyManagerClassic"
	numericRules    = "NumericDependencyRules"
	generationRules = "TestcaseGeneratorClassic"
)

var (
	enabledAndText = lazyregexp.New(`(?s)^\s*(?:([01])\s*[;:])?(.*?)[\s;]*$`)
	ruleToken      = lazyregexp.New(`\d+(?:\.\d*)?[eE][+-]?\d+|[\w.]+|<=>|=>|[<>=!]=|<>|&&|\|\||\S`)
	// A logical rule drops the c of an id, and a numeric one keeps it.
	logicalID = lazyregexp.New(`^c?\d+$`)
	numericID = lazyregexp.New(`^c\d+$`)
)

func (r *reader) addRules() {
	for _, content := range r.rules {
		if !r.Fits(content.value, content.at) {
			return
		}
		if content.tag == generationRules {
			r.addGenerationRule(content)
		} else {
			r.addRule(content)
		}
	}
}

// node finds a node by its id, with or without the c.
func (r *reader) node(id string) *tree.Node { return r.nodes["c"+strings.TrimPrefix(id, "c")] }

// translator rewrites the ids of one rule as names.
type translator struct {
	*reader
	isNumeric bool
	// operands are the classifications whose classes the rule takes as numbers.
	operands []*tree.Node
	// deleted is the first id that stands for nothing.
	deleted string
}

func (r *reader) addRule(content entry) {
	parts := enabledAndText.FindStringSubmatch(content.value)
	t := &translator{reader: r, isNumeric: content.tag == numericRules}
	read := tree.Rule{
		Name:    content.key,
		Enabled: parts[1] != "0",
		Text:    builder.Translate(parts[2], ruleToken, t.rewrite).Text,
	}
	if t.isNumeric {
		read.Name = strings.TrimPrefix(read.Name, "r:")
		t.guard(&read, content.at)
	} else if mixesOperators(ruleToken.FindAllString(parts[2], -1)) {
		r.Note(content.at, "the rule %q mixes operators without brackets; "+
			"check that it means the same here, where AND is applied first", read.Name)
	}
	r.Parse(&read, func(int) tree.Position { return content.at })
	if t.deleted != "" && read.Err != nil {
		read.Err = content.at.Problemf(
			"the rule %q names the node %s, which is no longer in the tree; remove that part", read.Name, t.deleted)
	}
	r.Doc.Rules = append(r.Doc.Rules, read)
}

func (t *translator) rewrite(tokens []string, i int) string {
	token := tokens[i]
	if !numericID.MatchString(token) && (t.isNumeric || !logicalID.MatchString(token)) {
		return strings.ToUpper(token)
	}
	node := t.node(token)
	switch {
	case node == nil:
		t.deleted = cmp.Or(t.deleted, token)
		return rule.Bracket("deleted node " + token)
	case node.Kind == tree.Class && t.isNumeric && isCalculatedWith(tokens, i):
		return cmp.Or(numberOf(node), rule.Quote(node.Name))
	case node.Kind == tree.Class:
		return t.Comparison(node)
	case node.Kind == tree.Classification && t.isNumeric:
		if !slices.Contains(t.operands, node) {
			t.operands = append(t.operands, node)
		}
		return rule.Bracket(t.Index.Path(node.ID))
	}
	// Such a node holds when something under it is marked, which is whenever it applies.
	if under := classificationsOf(node); len(under) > 0 {
		return rule.SpellClassification(t.Index, under[0].ID) + ` LIKE "*"`
	}
	return rule.Bracket("empty " + string(node.Kind) + " " + node.Name)
}

func numberOf(class *tree.Node) string {
	if rule.ValueOf(class.Name).Number == nil {
		return ""
	}
	return class.Name
}

var calculation = lazyregexp.New(`^([-+*/%<>=]|[<>=!]=|<>)$`)

func isCalculatedWith(tokens []string, i int) bool {
	return i > 0 && calculation.MatchString(tokens[i-1]) || i+1 < len(tokens) && calculation.MatchString(tokens[i+1])
}

// classificationsOf returns the topmost classifications that have classes, at or under a node.
func classificationsOf(node *tree.Node) []*tree.Node {
	return (&tree.Node{Children: []*tree.Node{node}}).Classifications()
}

// guard limits a numeric rule to the tests in which all that it calculates with are numbers.
// CTE XL takes any other test as valid, while here the comparison would be false.
func (t *translator) guard(read *tree.Rule, at tree.Position) {
	var guards []string
	for _, operand := range t.operands {
		var numbers, others []string
		for _, class := range operand.Children {
			if numberOf(class) != "" {
				numbers = append(numbers, class.Name)
			} else {
				others = append(others, rule.Quote(class.Name))
			}
		}
		switch name := rule.Bracket(t.Index.Path(operand.ID)); {
		case len(numbers) == 0:
			if read.Enabled {
				t.Note(at, "the rule %q is turned off: no class of %q is a number, "+
					"so it excluded nothing before and would exclude much here", read.Name, operand.Name)
			}
			read.Enabled = false
			return
		case t.Index.ClassAbove(operand.ID) != nil:
			guards = append(guards, name+" IN {"+strings.Join(numbers, ", ")+"}")
		case len(others) > 0:
			guards = append(guards, name+" NOT IN {"+strings.Join(others, ", ")+"}")
		}
	}
	if len(guards) > 0 {
		read.Text = "IF " + strings.Join(guards, " AND ") + " THEN " + read.Text
		t.Note(at, "the rule %q now starts with an IF, "+
			"so that it still applies only where it has numbers to calculate with", read.Name)
	}
}

var connectives = []string{"AND", "OR", "NAND", "NOR", "XOR", "=>", "<=>"}

// mixesOperators reports whether the meaning of a rule depends on precedence, which the tools do not document.
func mixesOperators(tokens []string) bool {
	latest := []string{""} // the connective within each open bracket
	for _, token := range tokens {
		token := strings.ToUpper(token)
		last := &latest[len(latest)-1]
		switch {
		case token == "(":
			latest = append(latest, "")
		case token == ")" && len(latest) > 1:
			latest = latest[:len(latest)-1]
		case !slices.Contains(connectives, token):
		case *last != "" && (*last != token || token != "AND" && token != "OR"):
			return true
		default:
			*last = token
		}
	}
	return false
}
