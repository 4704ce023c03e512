package rule

import (
	"errors"
	"math/big"

	"espalier/internal/spelling"
)

// equality binds left = right. A plain word opposite a classification is first tried as one of its classes.
func (b *binder) equality(left, right phrase) Expr {
	left = ungrouped(left)
	right = ungrouped(right)
	subject, isSubject := b.subject(left)
	if !isSubject {
		subject, isSubject = b.subject(right)
		if !isSubject {
			b.refuseQuotedClassification(left)
			return Compare{Op: Equal, Left: b.term(left), Right: b.term(right)}
		}
		if _, err := b.names.ClassOf(subject, b.name(left)); err != nil && isName(left) {
			return Compare{Op: Equal, Left: b.term(left), Right: b.term(right)}
		}
		left, right = right, left
	}
	class, err := b.names.ClassOf(subject, b.name(right))
	_, isOther := b.subject(right)
	switch {
	case err == nil && (!isOther || right.symbol != symBracket):
		return Chosen{b.mention(left, asClassification, subject), []ID{b.mention(right, asMember, class)}}
	case isOther || b.isCalculation(right):
		return Compare{Op: Equal, Left: b.term(left), Right: b.term(right)}
	case right.symbol == symBracket:
		b.classification(right)
	}
	b.failToFind(right, err, Quote)
	return nil
}

// refuseQuotedClassification catches "Disk type" = SSD, which would compare two texts.
func (b *binder) refuseQuotedClassification(p phrase) {
	if _, err := b.names.Classification(p.text); p.symbol == symQuoted && err == nil && b.err == nil {
		b.fail(p, "quotes are for classes; write the classification as %s", Bracket(p.text))
		b.err.Fix = &Fix{p.end, Bracket(p.text)}
	}
}

func ungrouped(p phrase) phrase {
	for p.symbol == symOpen {
		p = p.operands[0]
	}
	return p
}

// isName reports whether p is written as a classification would be.
func isName(p phrase) bool {
	return p.symbol == symBracket || p.symbol == symWords && ValueOf(p.text).Number == nil
}

// isCalculation tells 2 * Items from -1, and from a misspelt RAID-5.
func (b *binder) isCalculation(p phrase) bool {
	if len(p.operands) == 0 || ValueOf(b.name(p)).Number != nil {
		return false
	}
	for len(p.operands) > 0 {
		p = p.operands[0]
	}
	_, known := b.subject(p)
	return known || p.symbol == symBracket || !isName(p)
}

// subject returns the classification that p names, if it names one.
func (b *binder) subject(p phrase) (ID, bool) {
	if len(p.operands) == 0 && !isName(p) {
		return 0, false
	}
	id, err := b.names.Classification(b.name(p))
	_, isUnknown := errors.AsType[*spelling.UnknownError](err)
	if err != nil && !isUnknown && p.symbol == symBracket {
		b.fail(p, "%v", err)
	}
	return id, err == nil
}

// ordering binds < and <=. As in PICT, names that are not numbers are ordered alphabetically.
func (b *binder) ordering(op Relation, left, right phrase) Expr {
	left = ungrouped(left)
	right = ungrouped(right)
	c := Compare{Op: op, Left: b.term(left), Right: b.term(right)}
	leftNumbers, leftNames := tally(c.Left)
	rightNumbers, rightNames := tally(c.Right)
	if left.symbol == symQuoted || right.symbol == symQuoted {
		c.Alphabetical = leftNames+rightNames > 0
	} else {
		c.Alphabetical = leftNumbers+rightNumbers == 0
	}
	_, leftComputed := c.Left.(Arithmetic)
	_, rightComputed := c.Right.(Arithmetic)
	if !c.Alphabetical || leftComputed || rightComputed {
		c.Alphabetical = false
		b.needNumbers(left, c.Left)
		b.needNumbers(right, c.Right)
		if b.fromPICT && leftNames > 0 && rightNames > 0 {
			b.note(left, "this compares numbers by value and is false for other classes, "+
				"where PICT would order all of them alphabetically")
		}
	}
	return c
}

// tally counts the values of t that are numbers, and those that are not.
func tally(t Term) (numbers, names int) {
	switch t := t.(type) {
	case Choice:
		for _, value := range t.Values {
			if value.Number != nil {
				numbers++
			}
		}
		return numbers, len(t.Values) - numbers
	case Value:
		if t.Number == nil {
			return 0, 1
		}
	}
	return 1, 0
}

func (b *binder) needNumbers(p phrase, t Term) Term {
	if numbers, _ := tally(t); numbers == 0 {
		b.note(p, "%q is never a number, so this comparison is always false", b.name(p))
	}
	return t
}

func (b *binder) term(p phrase) Term {
	if id, ok := b.subject(p); ok {
		return b.choice(b.mention(p, asClassification, id))
	}
	if value := ValueOf(b.name(p)); p.symbol == symQuoted || p.symbol != symBracket && value.Number != nil {
		return value
	}
	switch p.symbol {
	case symOpen:
		return b.term(p.operands[0])
	case symPlus, symMinus, symTimes, symDivide, symQuotient, symModulo:
		sides := []Term{Value{Number: new(big.Rat)}} // -x is 0 - x
		for _, operand := range p.operands {
			sides = append(sides, b.needNumbers(operand, b.term(operand)))
		}
		return Arithmetic{Operator(p.symbol), sides[len(sides)-2], sides[len(sides)-1]}
	case symWords, symBracket:
		b.classification(p)
	default:
		b.fail(p, "expected a classification or a number, but found the condition %s", b.name(p))
	}
	return nil
}

func (b *binder) choice(classification ID) Choice {
	choice := Choice{classification, map[ID]Value{}}
	for _, class := range b.names.Classes(classification) {
		choice.Values[class.ID] = ValueOf(class.Name)
	}
	return choice
}
