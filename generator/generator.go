// Package generator makes tests. docs/methods.md defines its methods.
//
// Effort is counted in steps and weights are integers, so the same input and seed give the
// same tests on every machine. A generator whose context ends returns its best suite so far,
// and fails only if it has none yet.
//
// Each method has a file here that lists its phases, and goal.go has those that they share. The
// sub-packages do the work:
//
//   - arrays computes covering arrays by algebra.
//   - ipog builds a suite column by column.
//   - greedy builds a suite row by row, and tabu searches for each of its rows.
//   - shrink removes rows from a complete suite.
//   - anneal changes a suite so that it covers more weight sooner.
//   - search has the options and the tools that they share.
//
// The exact values of the tuning constants are empirical. A change to one changes the suites,
// so measure it with espalier-bench.
package generator

import (
	"espalier/engine/space"
	"espalier/generator/search"
)

// Options is what all generators accept.
type Options = search.Options

// CheckSize fails if a covering suite of at least so many tests would exceed the limits.
func CheckSize(s *space.Space, tests int) error { return search.CheckCoveringSize(s, tests) }
