package rule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
)

// side is one side of a comparison or of a calculation, before it is known whether names or numbers are meant.
type side struct {
	phrase
	// term has the numbers.
	term Term
	// classes and numbers are those of a classification, or one of each for a constant. A calculation has none.
	classes []Class
	numbers []Number
}

func constantSide(p phrase, name string) side {
	classes := []Class{{Name: name}}
	numbers := NumbersOf(classes)
	return side{p, Value{Text: Fold(name), Number: numbers[0].Value()}, classes, numbers}
}

func (b *binder) classificationSide(p phrase, id ID) side {
	classes := b.names.Classes(id)
	numbers := NumbersOf(classes)
	choice := Choice{id, map[ID]Value{}}
	for i, class := range classes {
		choice.Values[class.ID] = Value{Text: Fold(class.Name), Number: numbers[i].Value()}
	}
	return side{p, choice, classes, numbers}
}

func (s side) isClassification() bool {
	_, is := s.term.(Choice)
	return is
}

func (s side) isCalculation() bool {
	switch s.term.(type) {
	case Arithmetic, Count:
		return true
	}
	return false
}

// read returns the side's term with the values that read gives for its names.
func (s side) read(value func(name string) Value) Term {
	choice, isChoice := s.term.(Choice)
	if !isChoice {
		return value(s.classes[0].Name)
	}
	choice.Values = map[ID]Value{}
	for _, class := range s.classes {
		choice.Values[class.ID] = value(class.Name)
	}
	return choice
}

func textOf(name string) Value { return Value{Text: Fold(name)} }

func (s side) hasNumbers() bool {
	return s.isCalculation() || slices.ContainsFunc(s.numbers, func(n Number) bool { return n.Text != "" })
}

// isAllAmounts reports whether each class has a number, or is written as one.
func (s side) isAllAmounts() bool {
	for i, class := range s.classes {
		if s.numbers[i].Text == "" && !amountIn(class.Name).exists() {
			return false
		}
	}
	return true
}

// doubtfulAmounts lists the places of the classes that are written as a number, but have no certain one.
func (s side) doubtfulAmounts() (places []int) {
	for i, class := range s.classes {
		if s.numbers[i].Doubt != "" && amountIn(class.Name).exists() {
			places = append(places, i)
		}
	}
	return places
}

func (s side) unit() string {
	unit := ""
	for _, number := range s.numbers {
		unit = cmp.Or(unit, number.Unit)
	}
	return unit
}

var digit = lazyregexp.New(`\p{Nd}`)

// digitsLineUp reports whether the names with digits differ in nothing else, as dates such as 2027-01-31 do.
// The alphabet then orders them as their digits do.
func digitsLineUp(classes []Class) bool {
	shapes := map[string]bool{}
	for _, class := range classes {
		if hasDigits(class.Name) {
			shapes[digit.ReplaceAllString(Fold(class.Name), "0")] = true
		}
	}
	return len(shapes) <= 1
}

// classesByNumber lists classes by the [Value.Key] of their numbers. It is kept, as a set may have many members.
func (b *binder) classesByNumber(classification ID) map[string][]ID {
	if b.byNumber == nil {
		b.byNumber = map[ID]map[string][]ID{}
	}
	if b.byNumber[classification] == nil {
		classes := b.names.Classes(classification)
		found := map[string][]ID{}
		for i, number := range NumbersOf(classes) {
			key := ValueOf(number.Text).Key()
			found[key] = append(found[key], classes[i].ID)
		}
		b.byNumber[classification] = found
	}
	return b.byNumber[classification]
}

// NeedsNumbers reports whether a rule needs the numbers of a classification that has none.
func NeedsNumbers(source string, names Names, classification ID) bool {
	b := &binder{source: source, names: names}
	_, err := b.bind()
	return err == nil && slices.Contains(b.numberless, classification)
}

// lack records that a rule needs a number which is missing or uncertain.
func (b *binder) lack(at phrase, format string, args ...any) {
	if b.lacking == nil {
		b.lacking = errorAt(at.start, format, args...)
	}
}

func (b *binder) lackClass(s side, place int, otherwise string) {
	b.lack(s.phrase, "the class %q of %q has no certain number: %s%s",
		s.classes[place].Name, b.name(s.phrase), s.numbers[place].Doubt, otherwise)
}

// needNumbers returns the numbers of a side. The rule has an error unless they are certain. otherwise is a further fix.
func (b *binder) needNumbers(s side, otherwise string) Term {
	doubtful := slices.IndexFunc(s.numbers, func(n Number) bool { return n.Doubt != "" })
	switch {
	case s.isClassification() && doubtful >= 0:
		b.lackClass(s, doubtful, otherwise)
	case s.hasNumbers():
		b.notePoints(s)
	case s.isClassification():
		b.numberless = append(b.numberless, s.term.(Choice).Classification)
		b.lack(s.phrase, "no class of %q has a number; give its classes numbers, or name them in the rule",
			b.name(s.phrase))
	case len(s.doubtfulAmounts()) > 0:
		b.lack(s.phrase, "%v", amountIn(s.classes[0].Name).err)
	default:
		b.lack(s.phrase, "%q is not a number; write one", b.name(s.phrase))
	}
	return s.term
}

// notePoints points at a name such as 1.200, unless another one shows that the point starts the decimals.
func (b *binder) notePoints(s side) {
	showsPoint := func(n Number) bool { return strings.Contains(n.Text, ".") && !decimal.MayGroupDigits(n.Text) }
	if !s.isClassification() || slices.ContainsFunc(s.numbers, showsPoint) {
		return
	}
	for i, class := range s.classes {
		number := s.numbers[i].Text
		// Thousands are mostly round, while few people write a final zero of three decimals.
		if class.Number == "" && decimal.MayGroupDigits(number) && strings.HasSuffix(number, "0") {
			b.note(s.phrase, "the point in the class %q of %q is read as a decimal point; "+
				"if it means %s, write that, or give the class a number",
				class.Name, b.name(s.phrase), strings.Replace(number, ".", "", 1))
			return
		}
	}
}

// checkUnits makes sure that two sides count in the same unit, as nothing is converted.
func (b *binder) checkUnits(left, right side) {
	if !left.isClassification() {
		left, right = right, left
	}
	switch unit := right.unit(); {
	case unit == "" || unit == left.unit():
	case !right.isClassification():
		b.lack(right.phrase, "%q does not count in %q; write the number in its unit, or without one",
			b.name(left.phrase), unit)
	case left.unit() != "":
		b.note(left.phrase, "%q counts in %q and %q in %q, and units are not converted",
			b.name(left.phrase), left.unit(), b.name(right.phrase), unit)
	}
}

// asText writes a side so that it is compared as text.
func (b *binder) asText(s side) string {
	if !s.isClassification() {
		return b.source[s.start:s.end]
	}
	return fmt.Sprintf("%s(%s)", symText, b.source[s.start:s.end])
}
