package junit

import (
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// Code names a test as it was when it was exported. It is part of the name of a scenario, and so comes back in
// reports. It has only small letters and digits, as some runners change or drop all other characters.
// It names no round, because one feature file serves many builds.
type Code struct {
	Test tree.TestID
	// Suite is the start of the suite's fingerprint.
	Suite  string
	Digest tree.Digest
}

const suiteLength = 4

var codeSyntax = lazyregexp.New(`t(\d{1,9})v([0-9a-f]{4})([0-9a-z]{6})([0-9a-z]{6})([0-9a-z]{6})(x?)`)

// NewCode returns the code of a test that has a digest.
func NewCode(suite tree.Fingerprint, test tree.TestID, digest tree.Digest) Code {
	return Code{test, startOf(suite), digest}
}

func startOf(suite tree.Fingerprint) string {
	digits := strings.TrimPrefix(string(suite), "S")
	return digits[:min(len(digits), suiteLength)]
}

// IsOf reports whether the code was exported from a suite.
func (c Code) IsOf(suite tree.Fingerprint) bool { return c.Suite != "" && c.Suite == startOf(suite) }

func (c Code) String() string {
	return strings.ToLower(c.Test.String()) + "v" + c.Suite + strings.ReplaceAll(c.Digest.String(), ".", "")
}

// FindCode returns the last code in a name, as users' text comes before it. Its test is zero if there is none.
func FindCode(name string) Code {
	all := codeSyntax.FindAllStringSubmatch(strings.ToLower(name), -1)
	if len(all) == 0 {
		return Code{}
	}
	parts := all[len(all)-1]
	test, err := tree.ParseTestID("T" + parts[1])
	if err != nil {
		return Code{}
	}
	digest := tree.Digest{Classes: parts[3], Steps: parts[4], Expected: parts[5], HasBadInput: parts[6] != ""}
	return Code{test, parts[2], digest}
}
