package acts

import (
	"slices"
	"strings"

	"espalier/format/builder"
	"espalier/internal/lazyregexp"
	"espalier/tree"
	"espalier/tree/rule"
)

var (
	token = lazyregexp.New(`"[^"]*"|[\pL\pM\pN_.$]+|<?=>|<>|[<>=!]=|&&|\|\||[^\s\pZ]`)
	word  = lazyregexp.New(`^[\pL\pM\pN_.$]`)
	label = lazyregexp.New(`^([\pL\pM\pN_. -]+):`)
)

// addConstraint adds a constraint as a rule. locate gives the place of a byte of its text.
func (m *model) addConstraint(text string, comments tree.Comments, locate func(offset int) tree.Position) {
	if !m.Fits(text, locate(0)) {
		return
	}
	read := tree.Rule{Enabled: true, Comments: comments}
	start := 0
	if found := label.FindStringSubmatch(text); found != nil {
		read.Name = strings.TrimSpace(found[1])
		start = len(found[0])
	}
	written := m.translate(token.FindAllString(text[start:], -1), locate(0))
	translation := builder.Translate(text[start:], token, func(_ []string, i int) string { return written[i] })
	read.Text = translation.Text
	m.Parse(&read, func(offset int) tree.Position { return locate(start + translation.Origin(offset)) })
	m.Doc.Rules = append(m.Doc.Rules, read)
}

// rewrite translates one token.
func (m *model) rewrite(tokens []string, i int) string {
	switch this := tokens[i]; {
	case this == "/":
		return "//"
	case this == "~":
		return "!"
	case isQuoted(this):
		return rule.Quote(this[1 : len(this)-1])
	case !word.MatchString(this) || rule.ValueOf(this).Number != nil:
		return this
	default:
		return m.rewriteWord(tokens, i)
	}
}

func isOneOf(token string, choices ...string) bool { return slices.Contains(choices, token) }

var relationTokens = []string{"=", "==", "!=", "<>", "<", "<=", ">", ">="}

func isRelation(token string) bool { return isOneOf(token, relationTokens...) }

func isOperator(token string) bool {
	return isRelation(token) || isOneOf(token, "+", "-", "*", "/", "%")
}

// rewriteWord takes a word as a parameter first, and then as a value. Our rules do it the other way round.
func (m *model) rewriteWord(tokens []string, i int) string {
	at := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i]
	}
	before, after := i-1, i+1
	for at(before) == "(" && at(after) == ")" {
		before--
		after++
	}
	this := tokens[i]
	isOperand := isOperator(at(before)) || isOperator(at(after))
	parameter := m.parameters[this]
	if !isOperand {
		parameter = m.parameter(this)
	}
	switch {
	case parameter == nil && isOperand && (m.parameters[at(before-1)] != nil || m.parameters[at(after+1)] != nil):
		return rule.SpellClass(this)
	case parameter == nil:
		return this
	case !isOperand:
		return m.isTrue(parameter, isNegation(at(i-1)))
	case isRelation(at(before)):
		return rule.Bracket(m.Index.Path(parameter.ID))
	default:
		return rule.SpellClassification(m.Index, parameter.ID)
	}
}

// isTrue writes out a parameter that stands alone as a condition. That is an error unless it has the value true.
func (m *model) isTrue(parameter *tree.Node, negated bool) string {
	text := rule.SpellClassification(m.Index, parameter.ID) + " = true"
	if class, err := m.Index.ClassOf(parameter.ID, "true"); err == nil {
		text = m.Comparison(m.Index.Node(class))
	}
	if negated {
		return "(" + text + ")"
	}
	return text
}
