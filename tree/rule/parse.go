package rule

import (
	"fmt"
	"slices"
	"strings"
)

// MaxNesting is how deep brackets, NOT, IF and => may nest in one rule.
const MaxNesting = 100

// maxChained is how many operators other than AND and OR may join the parts of one rule.
// Each one nests those before it, so this limits the depth of recursion.
const maxChained = 1000

// phrase is a part of a rule whose names have not been looked up yet.
// Its token is the operator, or the name; its span includes the operands.
type phrase struct {
	token
	operands []phrase
}

func newPhrase(op symbol, start, end int, operands ...phrase) phrase {
	return phrase{token{span: span{start, end}, symbol: op}, operands}
}

// The operators that group to the left, loosest first.
var (
	logicLevels      = [][]symbol{{symOr, symNor}, {symXor}, {symAnd, symNand}}
	arithmeticLevels = [][]symbol{{symPlus, symMinus}, {symTimes, symDivide, symQuotient, symModulo}}
	relations        = []symbol{symEqual, symUnequal, symLess, symAtMost, symGreater, symAtLeast}
)

// parser keeps its first error and from then on sees only the end of the text,
// so that the grammar's methods need no error checks.
type parser struct {
	source  string
	tokens  []token
	taken   token // the latest one
	depth   int
	chained int
	err     error
}

func parse(source string) (phrase, error) {
	tokens, err := lex(source)
	if err != nil {
		return phrase{}, err
	}
	p := &parser{source: source, tokens: tokens}
	whole := p.statement()
	p.accept(symSemicolon)
	p.expect(symEnd, "AND, OR or the end of the rule")
	return whole, p.err
}

func (p *parser) accept(symbols ...symbol) bool {
	if !slices.Contains(symbols, p.tokens[0].symbol) {
		return false
	}
	p.taken = p.tokens[0]
	if p.taken.symbol != symEnd {
		p.tokens = p.tokens[1:]
	}
	return true
}

func (p *parser) expect(s symbol, wanted string) {
	if !p.accept(s) {
		p.unexpected(wanted)
	}
}

func (p *parser) unexpected(wanted string) {
	next := p.tokens[0]
	found := fmt.Sprintf("found %s", p.source[next.start:next.end])
	if next.symbol == symEnd {
		found = "the rule ends here"
	} else if slices.Contains(keywords, next.symbol) && next.text != "" {
		found += ` (a name with this word in it needs "quotes" or [brackets])`
	}
	p.fail(errorAt(next.start, "expected %s, but %s", wanted, found))
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.tokens = p.tokens[len(p.tokens)-1:]
}

func (p *parser) nested(part func() phrase) phrase {
	p.depth++
	if p.depth > MaxNesting {
		p.fail(errorAt(p.taken.start, "the rule nests more than %d deep; split it into several rules", MaxNesting))
	}
	defer func() { p.depth-- }()
	return part()
}

// finish makes a phrase that reaches from start to the latest token.
func (p *parser) finish(op symbol, start int, operands ...phrase) phrase {
	return newPhrase(op, start, p.taken.end, operands...)
}

func (p *parser) statement() phrase {
	if !p.accept(symIf) {
		return p.chain([][]symbol{{symIff}}, p.implication)
	}
	start := p.taken.start
	parts := []phrase{p.nested(p.statement)}
	p.expect(symThen, "THEN")
	parts = append(parts, p.nested(p.statement))
	if p.accept(symElse) {
		parts = append(parts, p.nested(p.statement))
	}
	return p.finish(symIf, start, parts...)
}

func (p *parser) implication() phrase {
	cond := p.chain(logicLevels, p.negation)
	if !p.accept(symImplies) {
		return cond
	}
	return p.finish(symIf, cond.start, cond, p.nested(p.implication))
}

// chain parses operands joined by the operators of levels.
func (p *parser) chain(levels [][]symbol, operand func() phrase) phrase {
	if len(levels) == 0 {
		return operand()
	}
	left := p.chain(levels[1:], operand)
	for p.accept(levels[0]...) {
		op := p.taken.symbol
		if op != symAnd && op != symOr {
			p.chained++
			if p.chained > maxChained {
				p.fail(errorAt(p.taken.start,
					"the rule has more than %d operators besides AND and OR; split it into several rules", maxChained))
			}
		}
		right := p.chain(levels[1:], operand)
		if op == left.symbol && (op == symAnd || op == symOr) {
			left = p.finish(op, left.start, append(left.operands, right)...)
		} else {
			left = p.finish(op, left.start, left, right)
		}
	}
	return left
}

func (p *parser) negation() phrase {
	if !p.accept(symNot) {
		return p.comparison()
	}
	start := p.taken.start
	return p.finish(symNot, start, p.nested(p.negation))
}

func (p *parser) comparison() phrase {
	left := p.sum()
	if p.accept(relations...) {
		op := p.taken.symbol
		return p.finish(op, left.start, left, p.sum())
	}
	negated := p.accept(symNot)
	switch {
	case p.accept(symIn):
		op := symIn
		if negated {
			op = symNotIn
		}
		return p.finish(op, left.start, append([]phrase{left}, p.set()...)...)
	case p.accept(symLike):
		if !p.accept(symQuoted, symWords) {
			p.unexpected(`a pattern in quotes, such as "Win*"`)
		}
		left = p.finish(symLike, left.start, left, phrase{token: p.taken})
	case negated:
		p.unexpected("IN or LIKE after NOT")
	}
	if negated {
		return p.finish(symNot, left.start, left)
	}
	return left
}

func (p *parser) set() []phrase {
	p.expect(symOpenSet, "{")
	members := []phrase{p.sum()}
	for p.accept(symComma) {
		members = append(members, p.sum())
	}
	p.expect(symCloseSet, "a comma or }")
	return members
}

func (p *parser) sum() phrase {
	return p.chain(arithmeticLevels, p.operand)
}

func (p *parser) operand() phrase {
	start := p.tokens[0].start
	switch {
	case p.accept(symWords, symQuoted, symBracket):
		return p.nameOrCall()
	case p.accept(symMinus, symPlus):
		op := p.taken.symbol
		return p.finish(op, start, p.nested(p.operand))
	case p.accept(symOpen):
		inner := p.nested(p.statement)
		p.expect(symClose, ")")
		return p.finish(symOpen, start, inner)
	case p.accept(symIsNegative, symIsPositive):
		op := p.taken.symbol
		p.expect(symOpen, "(")
		var arguments []phrase
		if p.accept(symWords, symBracket) {
			arguments = []phrase{{token: p.taken}}
		}
		p.expect(symClose, ")")
		return p.finish(op, start, arguments...)
	}
	p.unexpected("a name or a number")
	return phrase{}
}

// nameOrCall goes on from a name that has just been taken.
func (p *parser) nameOrCall() phrase {
	name := p.taken
	switch {
	case name.is(symText) && p.accept(symOpen):
		if !p.accept(symWords, symQuoted, symBracket) {
			p.unexpected("a classification")
		}
		argument := phrase{token: p.taken}
		p.expect(symClose, ")")
		return p.finish(symText, name.start, argument)
	case name.is(symPrevious) && p.accept(symOpen):
		condition := p.nested(p.statement)
		p.expect(symClose, ")")
		return p.finish(symPrevious, name.start, condition)
	case name.is(symCount) && p.accept(symOpen):
		conditions := []phrase{p.nested(p.statement)}
		for p.accept(symComma) {
			conditions = append(conditions, p.nested(p.statement))
		}
		p.expect(symClose, "a comma or )")
		return p.finish(symCount, name.start, conditions...)
	}
	return phrase{token: name}
}

// is reports whether t is a plain word that spells the name of a function.
func (t token) is(function symbol) bool {
	return t.symbol == symWords && strings.EqualFold(t.text, string(function))
}
