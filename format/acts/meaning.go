package acts

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// Our rules have no words for true and false.
const (
	always = "1 = 1"
	never  = "1 = 0"
)

// constraint is one that is being translated. Where our rules would read its tokens in another way than ACTS,
// it gets brackets or other words. What ACTS would not read stays as it is, for the parser of rules to judge.
type constraint struct {
	*model
	at     tree.Position
	tokens []string
	// written has our text for each token.
	written []string
	// closers has the place of the ) for each (, and zero for all other tokens.
	closers []int
}

// span is the tokens from a place up to another, without that one.
type span struct{ from, to int }

// translate returns our text for each token of a constraint.
func (m *model) translate(tokens []string, at tree.Position) []string {
	c := &constraint{model: m, at: at, tokens: tokens, closers: make([]int, len(tokens))}
	var open []int
	for i, token := range tokens {
		c.written = append(c.written, m.rewrite(tokens, i))
		switch {
		case token == "/":
			m.NoteOnce(at, "ACTS divides whole numbers, so / is written //, which drops the remainder")
		case token == "(":
			open = append(open, i)
		case token == ")" && len(open) > 0:
			c.closers[open[len(open)-1]] = i
			open = open[:len(open)-1]
		}
	}
	if !c.hasSecondConstraint() { // the error for that must not be about a bracket that was added here
		c.whole(span{0, len(tokens)}, 0)
	}
	return c.written
}

// hasSecondConstraint reports whether a parameter follows where a constraint may end.
func (c *constraint) hasSecondConstraint() bool {
	for i := 1; i < len(c.tokens); i++ {
		if (isQuoted(c.tokens[i-1]) || c.tokens[i-1] == ")") && c.parameters[c.tokens[i]] != nil {
			return true
		}
	}
	return false
}

// split cuts a span at the operators that are outside brackets.
func (c *constraint) split(s span, operators ...string) []span {
	var parts []span
	start := s.from
	for i := s.from; i < s.to; i = max(i, c.closers[i]) + 1 {
		if slices.Contains(operators, c.tokens[i]) {
			parts = append(parts, span{start, i})
			start = i + 1
		}
	}
	return append(parts, span{start, s.to})
}

func (s span) isEmpty() bool { return s.from >= s.to }

func (c *constraint) isGroup(s span) bool { return s.to-s.from > 2 && c.closers[s.from] == s.to-1 }

// alone returns the only token of a span besides brackets around it, or nothing.
func (c *constraint) alone(s span) string {
	for c.isGroup(s) {
		s = span{s.from + 1, s.to - 1}
	}
	if s.to-s.from != 1 {
		return ""
	}
	return c.tokens[s.from]
}

func (c *constraint) enclose(s span) {
	c.written[s.from] = "(" + c.written[s.from]
	c.written[s.to-1] += ")"
}

// replace writes a condition in place of a span.
func (c *constraint) replace(s span, condition string) {
	clear(c.written[s.from:s.to])
	c.written[s.from] = condition
	if s != (span{0, len(c.tokens)}) {
		c.enclose(span{s.from, s.from + 1})
	}
}

// whole translates a constraint, or what is in brackets. Tools that build on ACTS also write <=>.
func (c *constraint) whole(s span, depth int) {
	for _, side := range c.split(s, "<=>") {
		c.implication(side, depth)
	}
}

// implication groups a => b => c to the left, where our rules would group it to the right.
func (c *constraint) implication(s span, depth int) {
	parts := c.split(s, "=>")
	if depth > rule.MaxNesting || len(parts) > rule.MaxNesting+2 || slices.ContainsFunc(parts, span.isEmpty) {
		return // the parser refuses these
	}
	for i, part := range parts {
		for _, term := range c.split(part, "||", "&&") {
			c.condition(term, depth)
		}
		if i > 0 && i < len(parts)-1 {
			c.enclose(span{s.from, part.to})
		}
	}
}

// condition translates what stands between logical operators.
func (c *constraint) condition(s span, depth int) {
	// ACTS reads !a = b as (!a) = b. That holds exactly when !(a = b) does, which is how our rules read it.
	for !s.isEmpty() && isNegation(c.tokens[s.from]) {
		s.from++
	}
	sides := c.split(s, relationTokens...)
	right := sides[len(sides)-1]
	switch {
	case depth > rule.MaxNesting || slices.ContainsFunc(sides, span.isEmpty):
	case c.isGroup(s):
		c.whole(span{s.from + 1, s.to - 1}, depth+1)
	case len(sides) > 1:
		c.comparison(span{s.from, right.from - 1}, right, depth)
	case isLiteral(c.alone(s)):
		c.NoteOnce(c.at, "rules have no true and false, so these are written as %s and %s", always, never)
		c.replace(s, textOfTruth(strings.EqualFold(c.alone(s), "true")))
	}
}

func (c *constraint) comparison(left, right span, depth int) {
	relation := c.tokens[left.to]
	areLiterals := isLiteral(c.alone(left)) && isLiteral(c.alone(right))
	if !areLiterals && !c.isCompound(left) && !c.isCompound(right) {
		if text := c.compareTexts(c.alone(left), relation, c.alone(right)); text != "" {
			c.replace(span{left.from, right.to}, text)
		}
		return
	}
	connective := map[string]string{"=": "<=>", "==": "<=>", "!=": "XOR"}[relation]
	if connective == "" || !c.isBoolean(left) || !c.isBoolean(right) {
		return
	}
	for _, side := range []span{left, right} {
		c.booleanOperand(side, depth+1)
	}
	c.written[left.to] = connective
	c.enclose(span{left.from, right.to})
}

// booleanOperand translates a side of a comparison of two conditions.
func (c *constraint) booleanOperand(s span, depth int) {
	name := s
	for !name.isEmpty() && isNegation(c.tokens[name.from]) {
		name.from++
	}
	if parameter := c.parameters[c.alone(name)]; parameter != nil && !isLiteral(parameter.Name) {
		c.replace(name, c.isTrue(parameter, false))
		return
	}
	c.condition(s, depth)
	if !c.isGroup(s) && c.alone(s) == "" {
		c.enclose(s)
	}
}

// isCompound reports whether a span is a condition with an operator, and not a number or a name.
func (c *constraint) isCompound(s span) bool {
	return slices.ContainsFunc(c.tokens[s.from:s.to], func(token string) bool {
		return isRelation(token) || isNegation(token) || isOneOf(token, "=>", "&&", "||")
	})
}

// isBoolean is false where an operator is missing, as between two constraints on one line.
func (c *constraint) isBoolean(s span) bool {
	for i := s.from + 1; i < s.to; i++ {
		if (isName(c.tokens[i-1]) || c.tokens[i-1] == ")") && (isName(c.tokens[i]) || c.tokens[i] == "(") {
			return false
		}
	}
	return c.isCompound(s) || isLiteral(c.alone(s)) || c.parameters[c.alone(s)] != nil
}

func isLiteral(token string) bool { return isOneOf(strings.ToLower(token), "true", "false") }

func isNegation(token string) bool { return isOneOf(token, "!", "~") }

func isName(token string) bool { return isQuoted(token) || word.MatchString(token) }

func isQuoted(token string) bool { return len(token) > 1 && token[0] == '"' }

func textOfTruth(holds bool) string {
	if holds {
		return always
	}
	return never
}
