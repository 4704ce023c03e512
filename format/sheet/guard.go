package sheet

import (
	"strings"

	"espalier/tree/rule"
)

// Guard puts an apostrophe before a CSV cell that a spreadsheet would run as a formula.
func Guard(cell string) string {
	if needsGuard(cell) {
		return "'" + cell
	}
	return cell
}

// Unguard undoes [Guard].
func Unguard(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && needsGuard(rest) {
		return rest
	}
	return cell
}

// needsGuard looks past apostrophes, so that a cell which only looks guarded survives too.
func needsGuard(cell string) bool {
	bare := strings.TrimLeft(cell, "' ")
	if bare == "" || !strings.ContainsAny(bare[:1], "=+-@\t\r") {
		return false
	}
	return bare[0] != '-' || rule.ValueOf(bare).Number == nil
}
