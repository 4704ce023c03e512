// Package decimal reads numbers as people write them, with a decimal point or a decimal comma.
package decimal

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"espalier/internal/lazyregexp"
)

var (
	// A comma before exactly three digits may be a decimal comma or a thousands separator.
	ambiguousComma = lazyregexp.New(`^[+-]?[1-9]\d{0,2},\d{3}$`)
	// groupings has each way to group digits, with the decimal mark that goes with it.
	groupings = []*lazyregexp.Regexp{
		lazyregexp.New(`^([+-]?[1-9]\d{0,2}(?:,\d{3})+)(\.\d+)?$`),
		lazyregexp.New(`^([+-]?[1-9]\d{0,2}(?:\.\d{3}){2,})(,\d+)?$`),
		lazyregexp.New(`^([+-]?[1-9]\d{0,2}\.\d{3})(,\d+)$`),
		lazyregexp.New(`^([+-]?[1-9]\d{0,2}(?:[\pZ'’]\d{3})+)([.,]\d+)?$`),
	}
	groupMarks       = lazyregexp.New(`[^\d+-]`)
	pointBeforeThree = lazyregexp.New(`^[+-]?[1-9]\d{0,2}\.\d{3}$`)
	commaForPoint    = lazyregexp.New(`,(\d\d?|\d{4,})$|^[+-]?0,|\..*[.,]`)
	pointForPoint    = lazyregexp.New(`\.(\d\d?|\d{4,}) ?%?$|^[+-]?0\.|,.*[.,]`)
)

// ErrAmbiguous is in the error for a number whose comma may group digits or start the decimals.
var ErrAmbiguous = errors.New("ambiguous")

// WithPoint returns text with each decimal comma as a point.
func WithPoint(text string) string { return strings.ReplaceAll(text, ",", ".") }

// Normalize writes a number with a decimal point, and without the marks that group its digits.
// It fails for a number such as 1,200, which has two readings.
func Normalize(number string) (string, error) {
	if ambiguousComma.MatchString(number) {
		grouped := strings.ReplaceAll(number, ",", "")
		return "", fmt.Errorf("%s is %w; write %s or %s", number, ErrAmbiguous, grouped, WithPoint(number))
	}
	for _, grouping := range groupings {
		if parts := grouping.FindStringSubmatch(number); parts != nil {
			return groupMarks.ReplaceAllString(parts[1], "") + WithPoint(parts[2]), nil
		}
	}
	return WithPoint(number), nil
}

// MayGroupDigits reports whether the point of a number is one that some countries put between thousands.
func MayGroupDigits(number string) bool { return pointBeforeThree.MatchString(number) }

// ShowsDecimalComma reports whether a number is surely written as in those countries.
func ShowsDecimalComma(number string) bool { return commaForPoint.MatchString(number) }

// ShowsDecimalPoint reports whether a number is surely written as in the other countries.
func ShowsDecimalPoint(number string) bool { return pointForPoint.MatchString(number) }

// Mark is what a single comma or point before three digits stands for.
type Mark int

// The meanings.
const (
	Unknown Mark = iota
	Thousands
	Decimals
)

// Settle writes a number such as 1,200 or 1.200 so that it has one reading. Other text stays as it is.
func (m Mark) Settle(number string) (string, error) {
	switch {
	case !ambiguousComma.MatchString(number) && !MayGroupDigits(number):
		return number, nil
	case m == Thousands:
		return groupMarks.ReplaceAllString(number, ""), nil
	case m == Decimals:
		return WithPoint(number), nil
	default:
		return "", fmt.Errorf("%s is %w, as its mark may separate thousands or decimals", number, ErrAmbiguous)
	}
}

// Parse reads a number in which a comma starts the decimals. Words such as "inf" are not numbers.
func Parse(text string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(WithPoint(strings.TrimSpace(text)), 64)
	return number, err == nil && strings.ContainsAny(text, "0123456789")
}
