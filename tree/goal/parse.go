package goal

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"espalier/internal/spelling"
	"espalier/tree"
	"espalier/tree/rule"
)

// signs end a plain name.
const signs = `+*(),["`

// parser keeps its first error and from then on sees only the end of the text.
type parser struct {
	source string
	at     int
	depth  int
	err    *rule.Error
}

func parse(source string) (Phrase, *rule.Error) {
	p := &parser{source: source}
	whole := p.sum()
	if p.next() != "" {
		p.unexpected("+, * or the end")
	}
	return whole, p.err
}

func errorAt(offset int, format string, args ...any) *rule.Error {
	return &rule.Error{Offset: offset, Message: fmt.Sprintf(format, args...)}
}

func (p *parser) fail(err *rule.Error) {
	if p.err == nil {
		p.err = err
	}
	p.at = len(p.source)
}

// next skips space, and returns the sign or the plain name that follows.
func (p *parser) next() string {
	rest := strings.TrimLeftFunc(p.source[p.at:], unicode.IsSpace)
	p.at = len(p.source) - len(rest)
	if end := strings.IndexAny(rest, signs); end >= 0 {
		rest = rest[:max(end, 1)]
	}
	return strings.TrimRightFunc(rest, unicode.IsSpace)
}

func (p *parser) accept(sign string) bool {
	found := p.next() == sign
	if found {
		p.at += len(sign)
	}
	return found
}

func (p *parser) expect(sign, wanted string) {
	if !p.accept(sign) {
		p.unexpected(wanted)
	}
}

func (p *parser) unexpected(wanted string) {
	if found := p.next(); found != "" {
		p.fail(errorAt(p.at, "expected %s, but found %s", wanted, found))
	} else {
		p.fail(errorAt(p.at, "expected %s, but the expression ends here", wanted))
	}
}

func (p *parser) sum() Phrase {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > rule.MaxNesting {
		p.fail(errorAt(p.at, "the expression nests more than %d deep; write it more simply", rule.MaxNesting))
	}
	return Plus(p.separated("+", p.product)...)
}

func (p *parser) product() Phrase { return Times(p.separated("*", p.operand)...) }

func (p *parser) separated(sign string, part func() Phrase) []Phrase {
	parts := []Phrase{part()}
	for p.accept(sign) {
		parts = append(parts, part())
	}
	return parts
}

func (p *parser) operand() Phrase {
	text := p.next()
	start := p.at
	switch text {
	case "", "+", ",", ")":
		p.unexpected("the name of a classification")
		return Phrase{}
	case "*":
		p.at++
		return Phrase{shape: wholeTree, start: start, end: p.at}
	case "(":
		p.at++
		inner := p.sum()
		p.expect(")", "+, * or )")
		return inner
	case "[", `"`:
		path, end, err := rule.Enclosed(p.source, start)
		p.at = end
		if err != nil {
			p.fail(errorAt(start, "%v", err))
		}
		return Phrase{shape: name, name: path, start: start, end: end}
	}
	p.at += len(text)
	word := Phrase{shape: name, name: text, start: start, end: p.at}
	if p.accept("(") {
		return p.call(word)
	}
	return word
}

func (p *parser) call(function Phrase) Phrase {
	n := p.strengthOf(function)
	operands := p.separated(",", p.sum)
	p.expect(")", "a comma or )")
	return Among(n, operands...)
}

// strengthOf reads the first argument, if that is the strength.
func (p *parser) strengthOf(function Phrase) int {
	for n, word := range functions {
		if strings.EqualFold(function.name, word) {
			return n
		}
	}
	if !strings.EqualFold(function.name, nWiseFunction) {
		unknown := spelling.Unknown("function", function.name, []string{functions[2], functions[3], nWiseFunction})
		err := errorAt(function.start, "%v", unknown)
		if meant, ok := unknown.Meant(); ok {
			err.Fix = &rule.Fix{End: function.end, Text: meant}
		} else {
			err.Message += ", or put a name with ( in it into [brackets]"
		}
		p.fail(err)
	}
	text := p.next()
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > tree.MaxStrength {
		p.unexpected(fmt.Sprintf("a strength from 1 to %d, as in nwise(4, A, B, C, D, E)", tree.MaxStrength))
	}
	p.accept(text)
	p.expect(",", "a comma")
	return n
}
