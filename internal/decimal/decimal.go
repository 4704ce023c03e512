// Package decimal reads numbers as people write them, with a decimal point or a decimal comma.
package decimal

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A comma before exactly three digits may be a decimal comma or a thousands separator.
var ambiguousComma = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)

// ErrAmbiguous is in the error for a number whose comma may group digits or start the decimals.
var ErrAmbiguous = errors.New("ambiguous")

// WithPoint returns text with each decimal comma as a point.
func WithPoint(text string) string { return strings.ReplaceAll(text, ",", ".") }

// Normalize is [WithPoint], but fails for a number such as 1,200, which has two readings.
func Normalize(number string) (string, error) {
	if !ambiguousComma.MatchString(number) {
		return WithPoint(number), nil
	}
	grouped := strings.ReplaceAll(number, ",", "")
	return "", fmt.Errorf("%s is %w; write %s or %s", number, ErrAmbiguous, grouped, WithPoint(number))
}

// Parse reads a number in which a comma starts the decimals. Words such as "inf" are not numbers.
func Parse(text string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(WithPoint(strings.TrimSpace(text)), 64)
	return number, err == nil && strings.ContainsAny(text, "0123456789")
}
