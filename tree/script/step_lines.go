package script

import (
	"slices"

	"espalier/tree"
)

// StepLines returns the steps that the template gives a test, without their numbers. It is nil without a template.
func (s *Script) StepLines(test tree.Test) []string {
	return slices.DeleteFunc(s.lines(s.steps, test), isBlank)
}
