package rule

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"golang.org/x/text/currency"

	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
)

// Number is what a class counts as where a rule calculates with it, or compares its size.
type Number struct {
	// Text is a decimal number with a point. It is empty if the class has none.
	Text string
	// Unit is the unit that was taken off the name.
	Unit string
	// Doubt is set for a class that has digits but no certain number. It names the cause and the fix.
	Doubt string
}

// Value is nil if there is no number.
func (n Number) Value() *big.Rat { return ValueOf(n.Text).Number }

// NumbersOf returns the number of each class of one classification: the one that it was given,
// its name, or its name less a unit that all the numeric names share.
func NumbersOf(classes []Class) []Number {
	amounts := make([]amount, len(classes))
	for i, class := range classes {
		amounts[i] = amountIn(class.Name)
	}
	siblings := siblingsOf(classes, amounts)
	numbers := make([]Number, len(classes))
	for i, class := range classes {
		switch {
		case class.Number != "":
			numbers[i].Text = class.Number
		case amounts[i].exists():
			numbers[i] = siblings.numberOf(amounts[i])
		case hasDigits(class.Name):
			numbers[i].Doubt = "give the class a number, or write its name as one"
		}
	}
	return numbers
}

// ParseNumber reads the number that a user gives to a class, and returns it as [Number.Text].
func ParseNumber(text string) (string, error) {
	number, err := decimal.Normalize(strings.TrimSpace(text))
	if err != nil {
		return "", fmt.Errorf("the number %w", err)
	}
	if ValueOf(number).Number == nil {
		return "", fmt.Errorf("the number of a class must be one such as 10 or 2.5, without a unit, not %q", text)
	}
	return number, nil
}

// NumberOutlives reports whether a class's number still holds under a new name.
// Other digits or another unit show that it does not.
func NumberOutlives(class Class, newName string) bool {
	return !hasDigits(newName) || class.Number != "" &&
		slices.Equal(digitRuns.FindAllString(class.Name, -1), digitRuns.FindAllString(newName, -1)) &&
		amountIn(class.Name).unit == amountIn(newName).unit
}

var (
	digitRuns = lazyregexp.New(`[-−]?\p{Nd}+`)
	// A unit is a currency before the number, or one word after it.
	amountSyntax = lazyregexp.New(`^([+-]?)([A-Z]{0,2}\p{Sc}|[A-Z]{3}\b)?\pZ*` +
		`([+-]?(?:\d(?:[\d.,'’\pZ]*\d)?|\.\d+))\pZ*([\pL\p{Sc}%‰°℃℉"'″′][\pL\pM\p{Sc}°/²³·]*\.?)?$`)
)

func hasDigits(name string) bool { return digitRuns.MatchString(name) }

// amount is a name that consists of a number, and perhaps a unit.
type amount struct {
	// written is the number as the name has it, and number what that means. err says why it means none.
	written, number, unit string
	err                   error
}

func (a amount) exists() bool { return a.written != "" }

// amountIn returns the zero amount for any other name.
func amountIn(name string) amount {
	if numberSyntax.MatchString(name) {
		return amount{written: name, number: name}
	}
	parts := amountSyntax.FindStringSubmatch(strings.Replace(name, "−", "-", 1))
	if parts == nil {
		return amount{}
	}
	sign, before, digits, after := parts[1], parts[2], parts[3], parts[4]
	if before != "" && (after != "" || !isCurrency(before)) {
		return amount{}
	}
	a := amount{written: sign + digits, unit: singular(before + after)}
	a.number, a.err = decimal.Normalize(a.written)
	if a.err == nil && !numberSyntax.MatchString(a.number) {
		return amount{}
	}
	return a
}

var currencySign = lazyregexp.New(`\p{Sc}`)

func isCurrency(text string) bool {
	_, err := currency.ParseISO(text)
	return err == nil || currencySign.MatchString(text)
}

// singular makes "days" the same unit as "day". It leaves short ones, since "ms" is not "m".
func singular(unit string) string {
	if len(unit) < len("days") || strings.Contains(unit, "/") {
		return unit
	}
	return strings.TrimSuffix(unit, "s")
}

// siblings is what the numeric names of a classification say about each other.
type siblings struct {
	// examples has a name for each of the first two units, of which "none" is one.
	examples, units []string
	// withComma is a name that shows a decimal comma, or points between thousands.
	withComma string
}

func siblingsOf(classes []Class, amounts []amount) siblings {
	var s siblings
	for i, a := range amounts {
		// A class that was given another number than its name shows has been converted to the unit of the rest.
		given := classes[i].Number
		isConverted := given != "" && a.err == nil && ValueOf(given).Key() != ValueOf(a.number).Key()
		if !a.exists() || isConverted {
			continue
		}
		if len(s.units) < 2 && !slices.Contains(s.units, a.unit) {
			s.units = append(s.units, a.unit)
			s.examples = append(s.examples, classes[i].Name)
		}
		if decimal.ShowsDecimalComma(a.written) {
			s.withComma = classes[i].Name
		}
	}
	return s
}

func (s siblings) numberOf(a amount) Number {
	const orGive = ", or give the class a number"
	switch {
	case a.err != nil:
		return Number{Doubt: a.err.Error() + orGive}
	case s.withComma != "" && decimal.MayGroupDigits(a.written):
		return Number{Doubt: fmt.Sprintf("beside %q, its point may stand between thousands; "+
			"write all the names with a decimal point"+orGive, s.withComma)}
	case a.unit != "" && len(s.units) > 1:
		return Number{Doubt: fmt.Sprintf("%q and %q differ in their unit; "+
			"write all the names with the same unit"+orGive, s.examples[0], s.examples[1])}
	}
	return Number{Text: a.number, Unit: a.unit}
}
