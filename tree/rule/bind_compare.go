package rule

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"espalier/internal/spelling"
)

// equality binds left = right. A plain word opposite a classification is first tried as one of its classes.
func (b *binder) equality(left, right phrase) Expr {
	left = ungrouped(left)
	right = ungrouped(right)
	if left.symbol == symText || right.symbol == symText {
		return b.compare(Equal, left, right)
	}
	subject, isSubject := b.subject(left)
	if !isSubject {
		subject, isSubject = b.subject(right)
		if !isSubject {
			b.refuseQuotedClassification(left)
			return b.compare(Equal, left, right)
		}
		if _, err := b.classOf(subject, left); err != nil && isName(left) {
			return b.compare(Equal, left, right)
		}
		left, right = right, left
	}
	class, err := b.classOf(subject, right)
	_, isOther := b.subject(right)
	switch {
	case err == nil && (!isOther || right.symbol != symBracket):
		return Chosen{b.mention(left, asClassification, subject), []ID{b.mention(right, asMember, class)}}
	case isOther || b.isCalculation(right):
		return b.compare(Equal, left, right)
	case right.symbol == symBracket:
		b.classification(right)
	}
	b.failToFind(right, err, Quote)
	return nil
}

// classOf finds a class by its name. A number that is no name finds the one class that has this number.
func (b *binder) classOf(classification ID, p phrase) (ID, error) {
	class, err := b.names.ClassOf(classification, b.name(p))
	wanted := ValueOf(b.name(p))
	if err == nil || wanted.Number == nil || p.symbol == symQuoted || p.symbol == symBracket {
		return class, err
	}
	found := b.classesByNumber(classification)[wanted.Key()]
	if len(found) != 1 {
		return 0, err
	}
	return found[0], nil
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
		if p.symbol == symCount {
			return true
		}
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

// compare binds a comparison other than that of a classification with one of its classes.
func (b *binder) compare(op Relation, leftPhrase, rightPhrase phrase) Expr {
	leftPhrase, leftIsText := withoutText(leftPhrase)
	rightPhrase, rightIsText := withoutText(rightPhrase)
	left := b.side(leftPhrase)
	right := b.side(rightPhrase)
	isText := leftIsText || rightIsText
	isCalculation := left.isCalculation() || right.isCalculation()
	switch {
	case b.err != nil:
		return nil
	case isText && isCalculation:
		b.fail(leftPhrase, "a text cannot be compared with a calculation; remove %s", symText)
		return nil
	case isCalculation:
		return b.compareNumbers(op, left, right, "")
	case isText:
		return compareTexts(op, left, right)
	case b.fromPICT && left.isString() && right.isString():
		b.keepAsTexts(op, left, right)
		return compareTexts(op, left, right)
	case op == Equal:
		return b.compareClasses(left, right)
	case isAlphabetical(left, right):
		b.noteQuotedNumber(left, right)
		b.noteQuotedNumber(right, left)
		return compareTexts(op, left, right)
	}
	otherwise := ""
	if left.isString() && right.isString() {
		otherwise = fmt.Sprintf("; to compare the names alphabetically, write %s and %s",
			b.asText(left), b.asText(right))
	}
	return b.compareNumbers(op, left, right, otherwise)
}

func withoutText(p phrase) (inner phrase, isText bool) {
	p = ungrouped(p)
	if p.symbol == symText {
		return p.operands[0], true
	}
	return p, false
}

func compareTexts(op Relation, left, right side) Compare {
	return Compare{Op: op, Left: left.read(textOf), Right: right.read(textOf), Alphabetical: op != Equal}
}

func (b *binder) compareNumbers(op Relation, left, right side, otherwise string) Compare {
	c := Compare{Op: op, Left: b.needNumbers(left, otherwise), Right: b.needNumbers(right, otherwise)}
	b.checkUnits(left, right)
	return c
}

// compareClasses binds [A] = [B]. Classes with numbers are equal by those, and others by their names.
// If numbers are in doubt or in different units, the names alone decide.
func (b *binder) compareClasses(left, right side) Compare {
	b.checkUnits(left, right)
	b.needNamesakes(left, right)
	b.needNamesakes(right, left)
	unitsDiffer := left.unit() != "" && right.unit() != "" && left.unit() != right.unit()
	if unitsDiffer || len(left.doubtfulAmounts())+len(right.doubtfulAmounts()) > 0 {
		return Compare{Op: Equal, Left: left.read(ValueOf), Right: right.read(ValueOf)}
	}
	return Compare{Op: Equal, Left: left.term, Right: right.term}
}

// needNamesakes fails for a class such as 1,200 that may equal a number of the other side under another name.
func (b *binder) needNamesakes(s, other side) {
	if !s.isClassification() || !other.hasNumbers() {
		return
	}
	names := map[string]bool{}
	for _, class := range other.classes {
		names[Fold(class.Name)] = true
	}
	for _, place := range s.doubtfulAmounts() {
		if !names[Fold(s.classes[place].Name)] {
			b.lackClass(s, place, "; to compare only the names, write "+b.asText(s))
		}
	}
}

// isAlphabetical reports whether < and <= order two sides by their names.
func isAlphabetical(left, right side) bool {
	if left.symbol == symQuoted || right.symbol == symQuoted {
		return !left.isAllAmounts() || !right.isAllAmounts()
	}
	return !left.hasNumbers() && !right.hasNumbers() && digitsLineUp(slices.Concat(left.classes, right.classes))
}

// noteQuotedNumber catches Items < "10", where Items has a class such as "none".
func (b *binder) noteQuotedNumber(quoted, other side) {
	if quoted.symbol == symQuoted && quoted.hasNumbers() && other.hasNumbers() {
		b.note(quoted.phrase, "this compares alphabetically, so 10 comes before 9; "+
			"to compare numbers, write %s without quotes", quoted.numbers[0].Text)
	}
}

// isString reports whether PICT takes a side as text: it is in quotes, or has a name that is no number.
func (s side) isString() bool {
	isWord := func(class Class) bool { return ValueOf(class.Name).Number == nil }
	return s.symbol == symQuoted || s.isClassification() && slices.ContainsFunc(s.classes, isWord)
}

// keepAsTexts rewrites a comparison of texts, if it could be taken for one of numbers when it is read again.
func (b *binder) keepAsTexts(op Relation, left, right side) {
	hasAmounts := func(s side) bool { return s.hasNumbers() || len(s.doubtfulAmounts()) > 0 }
	if !hasAmounts(left) && !hasAmounts(right) && (op == Equal || isAlphabetical(left, right)) {
		return
	}
	for _, s := range []side{left, right} {
		b.rewrites = append(b.rewrites, rewrite{s.span, b.asText(s)})
	}
}

func (b *binder) side(p phrase) side {
	if id, ok := b.subject(p); ok {
		return b.classificationSide(p, b.mention(p, asClassification, id))
	}
	if p.symbol == symQuoted || p.symbol != symBracket && amountIn(b.name(p)).exists() {
		return constantSide(p, b.name(p))
	}
	switch p.symbol {
	case symOpen:
		return b.side(p.operands[0])
	case symPlus, symMinus, symTimes, symDivide, symQuotient, symModulo:
		terms := []Term{Value{Number: new(big.Rat)}} // -x is 0 - x
		for _, operand := range p.operands {
			terms = append(terms, b.operand(operand))
		}
		return side{phrase: p, term: Arithmetic{Operator(p.symbol), terms[len(terms)-2], terms[len(terms)-1]}}
	case symCount:
		return side{phrase: p, term: Count{b.logic(And, p).Terms}}
	case symWords, symBracket:
		b.classification(p)
	default:
		b.fail(p, "expected a classification or a number, but found %s", b.describe(p))
	}
	return side{phrase: p}
}

func (b *binder) describe(p phrase) string {
	if p.symbol == symText {
		return "the text " + b.name(p)
	}
	return "the condition " + b.name(p)
}

// operand binds a part of a calculation.
func (b *binder) operand(p phrase) Term {
	s := b.side(p)
	if !s.isClassification() && s.unit() != "" {
		b.lack(p, "units are not converted; write the number %s without its unit", b.name(p))
	}
	return b.needNumbers(s, "")
}
