package pict

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree/rule"
)

// What reading and writing a model must agree on.
const (
	// Extension ends the name of a model file.
	Extension = ".pict"
	// DefaultOrder is the strength of PICT and of Espalier, unless the user asks for another.
	DefaultOrder = 2
	// ResultPrefix starts the name of a result parameter. PICT does not combine such a parameter, but
	// fills in the one value that the constraints leave, and drops the tests for which they leave none.
	ResultPrefix = "$"
	// PlainResult names the result parameter whose values stand alone as expected results.
	// The values of any other follow its name.
	PlainResult = "Result"
)

var (
	ordered     = lazyregexp.New(`^([^@]*?)[\s\pZ]*@[\s\pZ]*(\d+)$`)
	weighted    = lazyregexp.New(`^(.*[^\s\pZ])[\s\pZ]*\(\s*(\d+(?:\.\d*)?)\s*\)$`)
	reference   = lazyregexp.New(`^<(.+)>$`)
	lastBracket = lazyregexp.New(`\(([^(]*)\)$`)
	// weightBeforeComma is for lists with full-width commas.
	weightBeforeComma = lazyregexp.New(`\(\d+\)\s*[` + wideCommas + `]`)
	// otherLine finds the lines that PICT would take for something other than a parameter.
	otherLine    = lazyregexp.New(`(?i)^([#$]|//|(IF.*|\(.*)?\[.*\]|IF.*IS(NEGATIVE|POSITIVE))`)
	numberSyntax = lazyregexp.New(`(?i)^[+-]?(?:(inf|infinity|nan|nan\(\w*\))|` +
		`(0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+))(p[+-]?\d+)?|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)$`)
)

// NeedsWeight reports whether a value without a weight would be read as a reference, or its own end as a weight
// or a comment.
func NeedsWeight(value string) bool {
	if mark, _ := findComment(" " + value); mark >= startOfComment || reference.MatchString(value) {
		return true
	}
	found := lastBracket.FindStringSubmatch(value)
	if found == nil {
		return false
	}
	_, isNumber := Number(strings.TrimSpace(found[1]))
	return isNumber || weighted.MatchString(value)
}

// LooksLikeList reports whether the only value of a parameter needs the weight 1, or Espalier would split it.
func LooksLikeList(value string) bool { return strings.ContainsAny(value, wideCommas) }

// Declares reports whether both PICT and Espalier read a line as the parameter with this name.
func Declares(line, name string) bool {
	if otherLine.MatchString(line) || startsConstraint(line) || isSubModel(line) || isBareConstraint(line, len(name)) {
		return false
	}
	_, afterAt, _ := strings.Cut(name, "@")
	_, looksOrdered := Number(strings.TrimSpace(afterAt))
	return !looksOrdered && !ordered.MatchString(name)
}

// Number reads a value as PICT does, which is as C does.
// Infinities count as NaN, since neither equals itself there.
func Number(value string) (float64, bool) {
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

// AreNumbers reports whether PICT takes a parameter with these values as numeric.
func AreNumbers(values []string) bool {
	return !slices.ContainsFunc(values, func(value string) bool {
		_, isNumber := Number(value)
		return !isNumber
	})
}

// TextKey is the same for names that PICT or Espalier takes as equal but for letter case.
func TextKey(name string) string { return strings.ToUpper(rule.Fold(name)) }

// ComparisonKey returns a function that gives the same key to values that constraints cannot tell apart.
func ComparisonKey(values []string) func(string) string {
	if !AreNumbers(values) {
		return TextKey
	}
	return func(value string) string {
		n, _ := Number(value)
		return strconv.FormatFloat(n+0, 'g', -1, 64) // adding zero takes the sign off -0
	}
}
