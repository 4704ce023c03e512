package cte

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/rule"
)

// term is a part of a generation rule: every so many of its operands are to be combined in
// full. An operand is classifications with all that lies under them.
type term struct {
	operands [][]*tree.Node
	together int
}

// maxGroups keeps one rule from filling the document with strength groups.
const maxGroups = 30

var errTooManyGroups = fmt.Errorf("it would take more than %d strength groups", maxGroups)

// addGenerationRule turns a rule into strength groups, or says why not.
func (r *reader) addGenerationRule(content entry) {
	tokens := ruleToken.FindAllString(strings.TrimRight(content.value, "; \n\t"), -1)
	p := &generationParser{reader: r, tokens: tokens}
	terms := p.sum(0)
	if len(p.tokens) > 0 {
		p.unexpected()
	}
	var groups []tree.StrengthGroup
	for _, t := range terms {
		if p.err != nil {
			break
		}
		groups = append(groups, p.groupsFor(t)...)
	}
	const pairs = 2
	groups = slices.DeleteFunc(groups, func(g tree.StrengthGroup) bool { return g.Strength <= pairs })
	all := r.width(r.Doc.Root.Classifications())
	switch name := content.key; {
	case p.err != nil:
		r.Note(content.at, "the generation rule %q is not carried over, as %v", name, p.err)
	case len(groups) == 0:
		r.Note(content.at, "the generation rule %q needs no strength group; "+
			"a suite of strength 2 covers what it asks for", name)
	case slices.ContainsFunc(groups, func(g tree.StrengthGroup) bool { return g.Strength == all }):
		r.Note(content.at, "the generation rule %q asks for every valid test; "+
			"the method \"complete\" makes those", name)
	case slices.ContainsFunc(groups, func(g tree.StrengthGroup) bool { return g.Strength > tree.MaxStrength }):
		r.Note(content.at, "the generation rule %q is not carried over, "+
			"as it combines more than %d classifications at once", name, tree.MaxStrength)
	default:
		for _, group := range groups {
			group.Position = content.at
			r.Doc.Groups = append(r.Doc.Groups, group)
		}
		r.Note(content.at, "the generation rule %q becomes %s, which every new suite covers",
			name, wording.Count(len(groups), "strength group"))
	}
}

// width is the most leaves that one test can have under some classifications.
func (r *reader) width(classifications []*tree.Node) int {
	sum := 0
	for _, classification := range classifications {
		if r.widths[classification] == 0 {
			for _, class := range classification.Children {
				r.widths[classification] = max(r.widths[classification], 1, r.width(class.Classifications()))
			}
		}
		sum += r.widths[classification]
	}
	return sum
}

// generationParser keeps its first error, and from then on sees the end of the rule.
type generationParser struct {
	*reader
	tokens []string
	err    error
}

func (p *generationParser) fail(err error) {
	p.tokens = nil
	if p.err == nil {
		p.err = err
	}
}

func (p *generationParser) unexpected() {
	if len(p.tokens) == 0 {
		p.fail(errors.New("it ends too early"))
	} else {
		p.fail(fmt.Errorf("%q is not supported here", p.tokens[0]))
	}
}

func (p *generationParser) accept(token string) bool {
	found := len(p.tokens) > 0 && strings.EqualFold(p.tokens[0], token)
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *generationParser) expect(token string) {
	if !p.accept(token) {
		p.unexpected()
	}
}

// sum reads a + b, which asks for what each side asks for.
func (p *generationParser) sum(depth int) []term {
	if depth > rule.MaxNesting {
		p.fail(fmt.Errorf("it nests more than %d deep", rule.MaxNesting))
	}
	var terms []term
	for {
		factors := [][]term{p.factor(depth)}
		for p.accept("*") {
			factors = append(factors, p.factor(depth))
		}
		terms = append(terms, p.combine(factors, len(factors))...)
		if !p.accept("+") {
			return terms
		}
	}
}

var functions = map[string]int{"pairwise": 2, "twowise": 2, "threewise": 3, "fourwise": 4}

func (p *generationParser) factor(depth int) []term {
	if p.accept("(") {
		defer p.expect(")")
		return p.sum(depth + 1)
	}
	if len(p.tokens) == 0 {
		p.unexpected()
		return nil
	}
	token := p.tokens[0]
	if together := functions[strings.ToLower(token)]; together > 0 {
		p.expect(token)
		p.expect("(")
		arguments := [][]term{p.sum(depth + 1)}
		for p.accept(",") {
			arguments = append(arguments, p.sum(depth+1))
		}
		p.expect(")")
		return p.combine(arguments, min(together, len(arguments)))
	}
	if node := p.node(token); node != nil && node.Kind != tree.Class {
		p.expect(token)
		return []term{{[][]*tree.Node{classificationsOf(node)}, 1}}
	}
	if logicalID.MatchString(token) {
		p.fail(fmt.Errorf("the node %s is not a classification or composition of the tree", token))
	}
	p.unexpected()
	return nil
}

// combine asks for every so many of the parts together. The tools combine whole rows of a nested part,
// and which rows those are is up to their generator, so only parts that are combined in full can be followed.
func (p *generationParser) combine(parts [][]term, together int) []term {
	if len(parts) == 1 {
		return parts[0]
	}
	whole := term{together: together}
	for _, part := range parts {
		if len(part) != 1 || part[0].together < len(part[0].operands) {
			p.fail(errors.New("it combines the rows of a nested rule, which strength groups cannot express"))
			return nil
		}
		whole.operands = append(whole.operands, slices.Concat(part[0].operands...))
	}
	return []term{whole}
}

// groupsFor needs one group if each operand gives a test one leaf, and else one for each choice of operands.
func (p *generationParser) groupsFor(t term) []tree.StrengthGroup {
	if !slices.ContainsFunc(t.operands, func(operand []*tree.Node) bool { return p.width(operand) > 1 }) {
		return []tree.StrengthGroup{p.group(slices.Concat(t.operands...), t.together)}
	}
	var groups []tree.StrengthGroup
	var choose func(chosen []*tree.Node, from, more int)
	choose = func(chosen []*tree.Node, from, more int) {
		if more == 0 {
			groups = append(groups, p.group(chosen, tree.MaxNodes))
		}
		for i := from; more > 0 && i+more <= len(t.operands) && len(groups) <= maxGroups; i++ {
			choose(slices.Concat(chosen, t.operands[i]), i+1, more-1)
		}
	}
	choose(nil, 0, t.together)
	if len(groups) > maxGroups {
		p.fail(errTooManyGroups)
	}
	return groups
}

// group covers classifications at a strength, or in full if they have fewer leaves than that.
func (p *generationParser) group(classifications []*tree.Node, strength int) tree.StrengthGroup {
	slices.SortFunc(classifications, func(a, b *tree.Node) int { return int(a.ID - b.ID) })
	var group tree.StrengthGroup
	var outermost []*tree.Node
	for _, node := range classifications {
		if len(outermost) == 0 || !p.Index.IsWithin(node.ID, outermost[len(outermost)-1].ID) {
			outermost = append(outermost, node)
			group.Classifications = append(group.Classifications, node.ID)
		}
	}
	group.Strength = min(strength, p.width(outermost))
	return group
}
