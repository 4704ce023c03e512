package rule

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Wording is a condition as text, or else a constant. Joining wordings simplifies the constants away.
type Wording struct {
	// Truth is Undecided for text.
	Truth Truth
	text  string
	// compound text needs brackets within other text.
	compound, negated bool
}

func (w Wording) String() string {
	if w.negated {
		return "NOT (" + w.text + ")"
	}
	return w.text
}

// Not returns the opposite condition.
func (w Wording) Not() Wording {
	w.negated = !w.negated && w.Truth == Undecided
	w.Truth = -w.Truth
	return w
}

// All holds when every part does.
func All(parts ...Wording) Wording { return join(symAnd, False, parts) }

// Any holds when some part does.
func Any(parts ...Wording) Wording { return join(symOr, True, parts) }

func join(op symbol, decisive Truth, parts []Wording) Wording {
	whole := Wording{Truth: -decisive}
	seen := map[Wording]bool{}
	var texts []string
	for _, part := range parts {
		if part.Truth == decisive {
			return part
		}
		if part.Truth == Undecided && !seen[part] {
			whole = part
			seen[part] = true
			texts = append(texts, part.operand())
		}
	}
	if len(texts) > 1 {
		return Wording{text: strings.Join(texts, " "+string(op)+" "), compound: true}
	}
	return whole
}

func (w Wording) operand() string {
	if w.compound && !w.negated {
		return "(" + w.text + ")"
	}
	return w.String()
}

func either(a, b Wording) Wording {
	if a.Truth == Undecided {
		a, b = b, a
	}
	switch a.Truth {
	case True:
		return b.Not()
	case False:
		return b
	default:
		return Wording{text: b.operand() + " XOR " + a.operand(), compound: true}
	}
}

// Assume returns what a rule asks of the other classifications once this class is chosen.
// The parts that do not depend on the class keep their text.
func Assume(source string, names Speller, classification ID, class Class) (Wording, error) {
	whole, err := parse(source)
	if err != nil {
		return Wording{}, err
	}
	a := assumer{&binder{source: source, names: names}, names, classification, class}
	a.condition(whole)
	if a.err != nil {
		return Wording{}, a.err
	}
	return a.word(whole), nil
}

type assumer struct {
	*binder
	speller Speller
	assumed ID
	class   Class
}

var connectives = []symbol{symAnd, symOr, symXor, symNand, symNor, symIff, symIf}

func (a assumer) word(p phrase) Wording {
	p = ungrouped(p)
	a.mentions = nil
	expr := a.condition(p)
	compound := slices.Contains(connectives, p.symbol)
	switch {
	case !slices.Contains(Classifications(expr), a.assumed):
		return Wording{text: a.source[p.start:p.end], compound: compound}
	case !compound && p.symbol != symNot:
		return a.wordComparison(p, expr)
	}
	parts := make([]Wording, len(p.operands))
	for i, operand := range p.operands {
		parts[i] = a.word(operand)
	}
	return connect(p.symbol, parts)
}

func connect(op symbol, parts []Wording) Wording {
	switch op {
	case symAnd:
		return All(parts...)
	case symOr:
		return Any(parts...)
	case symNot, symNand:
		return All(parts...).Not()
	case symNor:
		return Any(parts...).Not()
	case symXor:
		return either(parts[0], parts[1])
	case symIff:
		return either(parts[0], parts[1]).Not()
	}
	parts = append(parts, Wording{Truth: True}) // for an IF without ELSE
	if parts[1] == parts[2] {
		return parts[1]
	}
	return All(Any(parts[0].Not(), parts[1]), Any(parts[0], parts[2]))
}

// wordComparison lists the classes that fit, if one other classification is left.
// If several are left, it writes in the name of the assumed class.
func (a assumer) wordComparison(p phrase, comparison Expr) Wording {
	others := slices.DeleteFunc(Classifications(comparison), func(id ID) bool { return id == a.assumed })
	truthWith := func(other ID) Truth {
		return Eval(comparison, func(classification ID) (ID, bool) {
			if classification == a.assumed {
				return a.class.ID, true
			}
			return other, true
		})
	}
	others = slices.Compact(others)
	if len(others) > 1 {
		return Wording{text: a.withClassWrittenIn(p)}
	}
	if len(others) == 0 {
		return Wording{Truth: truthWith(0)}
	}
	var fitting []string
	for _, class := range a.names.Classes(others[0]) {
		if truthWith(class.ID) == True {
			fitting = append(fitting, Quote(class.Name))
		}
	}
	if len(fitting) == 0 {
		return Wording{Truth: False}
	}
	return Wording{text: Bracket(a.speller.Path(others[0])) + " IN {" + strings.Join(fitting, ", ") + "}"}
}

func (a assumer) withClassWrittenIn(p phrase) string {
	mentions := a.mentions
	rewrites := a.wordCounts(p)
	for _, m := range mentions {
		if m.id == a.assumed {
			rewrites = append(rewrites, rewrite{m.span, Quote(a.class.Name)})
		}
	}
	return rewritten(a.source[:p.end], rewrites)[p.start:]
}

// wordCounts rewrites each COUNT in a comparison, so that it has only the conditions that are still open.
func (a assumer) wordCounts(p phrase) (rewrites []rewrite) {
	if p.symbol != symCount {
		for _, operand := range p.operands {
			rewrites = append(rewrites, a.wordCounts(operand)...)
		}
		return rewrites
	}
	var open []string
	holding := 0
	for _, operand := range p.operands {
		if condition := a.word(operand); condition.Truth == Undecided {
			open = append(open, condition.String())
		} else if condition.Truth == True {
			holding++
		}
	}
	text := strconv.Itoa(holding)
	if len(open) > 0 {
		text = fmt.Sprintf("(%s(%s) + %d)", symCount, strings.Join(open, ", "), holding)
	}
	return []rewrite{{p.span, text}}
}
