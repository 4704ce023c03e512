package cte

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"espalier/format/builder"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/tree/rule"
)

// addGenerationRule turns a rule into a suite that has it as its goal and no tests yet, or says why not.
func (r *reader) addGenerationRule(content entry) {
	tokens := ruleToken.FindAllString(strings.TrimRight(content.value, "; \n\t"), -1)
	p := &generationParser{reader: r, tokens: tokens}
	cover := p.sum(0).String()
	if len(p.tokens) > 0 {
		p.unexpected()
	}
	if cover == "" {
		p.fail(errors.New("it names nothing that has classes"))
	} else if _, err := goal.Parse(cover, r.Index); err != nil {
		p.fail(err)
	}
	if len(r.goals) >= maxSuites {
		r.Fail(content.at, "a file may bring at most %d generation rules; remove some", maxSuites)
	}
	if p.err != nil {
		r.Note(content.at, "the generation rule %q is not carried over, as %v", content.key, p.err)
		return
	}
	name := cmp.Or(builder.TidyName(content.key), "Generation rule")
	suite := tree.Suite{Name: name, Settings: tree.Settings{Cover: cover}}
	r.goals = append(r.goals, &testGroup{Suite: suite, at: content.at})
	r.NoteOnce(content.at, "each generation rule becomes a suite with that goal; updating the suite makes its tests")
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
func (p *generationParser) sum(depth int) goal.Phrase {
	if depth > rule.MaxNesting {
		p.fail(fmt.Errorf("it nests more than %d deep", rule.MaxNesting))
	}
	factor := func() goal.Phrase { return p.factor(depth) }
	product := func() goal.Phrase { return goal.Times(p.separated("*", factor)...) }
	return goal.Plus(p.separated("+", product)...)
}

func (p *generationParser) separated(sign string, part func() goal.Phrase) []goal.Phrase {
	parts := []goal.Phrase{part()}
	for p.accept(sign) {
		parts = append(parts, part())
	}
	return parts
}

var functions = map[string]int{"pairwise": 2, "twowise": 2, "threewise": 3, "fourwise": 4}

func (p *generationParser) factor(depth int) goal.Phrase {
	inner := func() goal.Phrase { return p.sum(depth + 1) }
	if p.accept("(") {
		defer p.expect(")")
		return inner()
	}
	if len(p.tokens) == 0 {
		p.unexpected()
		return goal.Phrase{}
	}
	token := p.tokens[0]
	if together := functions[strings.ToLower(token)]; together > 0 {
		p.expect(token)
		p.expect("(")
		defer p.expect(")")
		return goal.Among(together, p.separated(",", inner)...)
	}
	if node := p.node(token); node != nil && node.Kind != tree.Class {
		p.expect(token)
		return p.operand(node)
	}
	if logicalID.MatchString(token) {
		p.fail(fmt.Errorf("the node %s is not a classification or composition of the tree", token))
	}
	p.unexpected()
	return goal.Phrase{}
}

// operand combines all that lies under a node in full, as the suites in real files show CTE XL to do.
func (p *generationParser) operand(node *tree.Node) goal.Phrase {
	for range node.All() {
		p.namedInGoals++
	}
	if p.namedInGoals > goal.MaxNodes {
		p.fail(errors.New("the generation rules of this file name too many nodes"))
	}
	return goal.Fully(p.Index, node)
}
