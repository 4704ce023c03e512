package pict

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"espalier/tree/rule"
)

var numberSyntax = regexp.MustCompile(`(?i)^[+-]?(?:(inf|infinity|nan|nan\(\w*\))|(0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+))(p[+-]?\d+)?|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)$`)

// number reads a value as PICT does, which is as C does. Infinities count as NaN, since neither equals itself there.
func number(value string) (float64, bool) {
	parts := numberSyntax.FindStringSubmatch(value)
	switch {
	case parts == nil:
		return 0, false
	case parts[1] != "":
		return math.NaN(), true
	case parts[2] != "" && parts[3] == "":
		value += "p0"
	}
	const smallestNormal = 0x1p-1022
	n, err := strconv.ParseFloat(value, 64)
	isZero := strings.Trim(parts[2]+parts[4], "0.xX") == ""
	return n, err == nil && (isZero || math.Abs(n) >= smallestNormal)
}

// areNumbers reports whether PICT takes a parameter with these values as numeric.
func areNumbers(values []string) bool {
	return !slices.ContainsFunc(values, func(value string) bool {
		_, isNumber := number(value)
		return !isNumber
	})
}

// textKey is the same for names that PICT or Espalier takes as equal but for letter case.
func textKey(name string) string { return strings.ToUpper(rule.Fold(name)) }

// comparisonKey returns a function that is the same for those of a parameter's values that constraints cannot tell apart.
func comparisonKey(values []string) func(string) string {
	if !areNumbers(values) {
		return textKey
	}
	return func(value string) string {
		n, _ := number(value)
		return strconv.FormatFloat(n+0, 'g', -1, 64) // adding zero takes the sign off -0
	}
}
