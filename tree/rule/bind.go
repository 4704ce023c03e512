package rule

import (
	"errors"
	"regexp"
	"strings"

	"espalier/internal/spelling"
)

// binder turns phrases into expressions by looking up their names. It keeps its first error.
type binder struct {
	source   string
	names    Names
	fromPICT bool
	// lookBack is at the first PREVIOUS. It is an error unless mayLookBack.
	lookBack                  *Error
	mayLookBack, isInPrevious bool
	byNumber                  map[ID]map[string][]ID

	mentions []mention
	sets     []classSet
	rewrites []rewrite
	notes    []*Error
	changes  []*Error
	err      *Error
	// lacking is the first number that is missing. It is kept apart from err, since the
	// names of such a rule are known, and must follow when nodes are renamed.
	lacking *Error
	// numberless has the classifications that lack every number.
	numberless []ID
}

type rewrite struct {
	span
	text string
}

func (b *binder) fail(at phrase, format string, args ...any) {
	if b.err == nil {
		b.err = errorAt(at.start, format, args...)
	}
}

// note records a part of the rule that is allowed, but probably not meant.
func (b *binder) note(at phrase, format string, args ...any) {
	b.notes = append(b.notes, errorAt(at.start, format, args...))
}

// failToFind reports a name that could not be looked up. enclose writes the one that was probably meant.
func (b *binder) failToFind(at phrase, err error, enclose func(string) string) {
	if b.err != nil {
		return
	}
	b.fail(at, "%v", err)
	if unknown, isUnknown := errors.AsType[*spelling.UnknownError](err); isUnknown {
		if meant, ok := unknown.Meant(); ok {
			b.err.Fix = &Fix{at.end, enclose(meant)}
		}
	}
}

// name reads a phrase as one name. That includes names like RAID-5 and n/a, which parse as arithmetic.
func (b *binder) name(p phrase) string {
	if len(p.operands) == 0 {
		return p.text
	}
	return b.source[p.start:p.end]
}

func (b *binder) condition(p phrase) Expr {
	switch p.symbol {
	case symOpen:
		return b.condition(p.operands[0])
	case symNot:
		return Not{b.condition(p.operands[0])}
	case symPrevious:
		return b.previous(p)
	case symAnd:
		return b.logic(And, p)
	case symOr:
		return b.logic(Or, p)
	case symXor:
		return b.logic(Xor, p)
	case symNand:
		return Not{b.logic(And, p)}
	case symNor:
		return Not{b.logic(Or, p)}
	case symIff:
		return Not{b.logic(Xor, p)}
	case symIf:
		parts := b.logic(And, p).Terms
		parts = append(parts, Logic{Op: And}) // without ELSE: an AND of nothing, which always holds
		return If{parts[0], parts[1], parts[2]}
	default:
		return b.predicate(p)
	}
}

func (b *binder) logic(op Connective, p phrase) Logic {
	terms := make([]Expr, len(p.operands))
	for i, operand := range p.operands {
		terms[i] = b.condition(operand)
	}
	return Logic{op, terms}
}

func (b *binder) predicate(p phrase) Expr {
	switch p.symbol {
	case symEqual:
		return b.noteSet(p, false, b.equality(p.operands[0], p.operands[1]))
	case symUnequal:
		return Not{b.noteSet(p, true, b.equality(p.operands[0], p.operands[1]))}
	case symLess:
		return b.compare(Less, p.operands[0], p.operands[1])
	case symAtMost:
		return b.compare(AtMost, p.operands[0], p.operands[1])
	case symGreater:
		return b.compare(Less, p.operands[1], p.operands[0])
	case symAtLeast:
		return b.compare(AtMost, p.operands[1], p.operands[0])
	case symIn:
		return b.within(p, false)
	case symNotIn:
		return Not{b.within(p, true)}
	case symLike:
		return b.like(b.classification(p.operands[0]), p.operands[1])
	case symIsNegative:
		return b.anyInvalid(p.operands)
	case symIsPositive:
		return Not{b.anyInvalid(p.operands)}
	default:
		return b.classAlone(p)
	}
}

// within binds x IN {…}, where x is a classification or a count.
func (b *binder) within(p phrase, negated bool) Expr {
	subject, members := p.operands[0], p.operands[1:]
	if subject.symbol != symCount {
		return b.noteSet(p, negated, b.membership(b.classification(subject), members))
	}
	count := b.side(subject)
	either := Logic{Op: Or}
	for _, member := range members {
		either.Terms = append(either.Terms, b.compareNumbers(Equal, count, b.side(member), ""))
	}
	return either
}

func (b *binder) classification(p phrase) ID {
	id, err := b.names.Classification(b.name(p))
	if err != nil {
		b.failToFind(p, err, Bracket)
	}
	return b.mention(p, asClassification, id)
}

func (b *binder) classAlone(p phrase) Expr {
	classification, class, err := b.names.Class(b.name(p))
	if err == nil {
		return Chosen{classification, []ID{b.mention(p, asCondition, class)}}
	}
	if _, classificationErr := b.names.Classification(b.name(p)); classificationErr == nil {
		b.fail(p, "%q is a classification, not a condition; compare it with one of its classes", b.name(p))
	} else if len(p.operands) > 0 {
		b.fail(p, "%s is a calculation, not a condition; compare it with something", b.name(p))
	}
	b.failToFind(p, err, Bracket)
	return nil
}

func (b *binder) membership(classification ID, members []phrase) Expr {
	chosen := Chosen{Classification: classification}
	if b.err != nil {
		return chosen
	}
	var kept []string
	for i, member := range members {
		class, err := b.classOf(classification, member)
		var unknown *spelling.UnknownError
		switch {
		case err == nil:
			chosen.Classes = append(chosen.Classes, b.mention(member, asMember, class))
			kept = append(kept, b.source[member.start:member.end])
		case b.fromPICT && errors.As(err, &unknown) && !unknown.IsTypo() && (len(kept) > 0 || i < len(members)-1):
			b.changes = append(b.changes, errorAt(member.start, "%s, so it is left out of this set", unknown.Fact()))
		default:
			b.failToFind(member, err, Quote)
		}
	}
	if len(kept) < len(members) {
		all := span{members[0].start, members[len(members)-1].end}
		b.rewrites = append(b.rewrites, rewrite{all, strings.Join(kept, ", ")})
	}
	return chosen
}

func (b *binder) like(classification ID, pattern phrase) Expr {
	wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern.text))
	matcher, err := regexp.Compile("(?is)^" + wildcards + "$")
	if err != nil {
		b.fail(pattern, "this pattern cannot be used: %v", err)
		return nil
	}
	chosen := b.classesWhere(classification, func(c Class) bool { return matcher.MatchString(c.Name) })
	if len(chosen.Classes) == 0 {
		b.note(pattern, "the pattern %q matches no class", pattern.text)
	}
	return chosen
}

// anyInvalid holds when a bad-input class is chosen in the named classification, or anywhere.
func (b *binder) anyInvalid(arguments []phrase) Expr {
	classifications := b.names.AllClassifications()
	if len(arguments) > 0 {
		classifications = []ID{b.classification(arguments[0])}
	}
	either := Logic{Op: Or}
	for _, id := range classifications {
		if chosen := b.classesWhere(id, func(c Class) bool { return c.Invalid }); len(chosen.Classes) > 0 {
			either.Terms = append(either.Terms, chosen)
		}
	}
	return either
}

func (b *binder) classesWhere(classification ID, wanted func(Class) bool) Chosen {
	chosen := Chosen{Classification: classification}
	if b.err != nil {
		return chosen
	}
	for _, class := range b.names.Classes(classification) {
		if wanted(class) {
			chosen.Classes = append(chosen.Classes, class.ID)
		}
	}
	return chosen
}
