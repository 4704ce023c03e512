package main

import (
	"errors"
	"strings"

	"espalier/analysis"
	"espalier/format/native"
	"espalier/tree"
	"espalier/workflow"
)

// gateError says that a command has worked, and that the answer to --gate or --check is no.
type gateError struct{ error }

// checkHasCriteria refuses --gate for a round that nothing can be said of.
func (r *resultsRun) checkHasCriteria(round *tree.Document) error {
	switch {
	case !r.isGate || !round.Criteria.IsEmpty():
		return nil
	case r.doc.Criteria.IsEmpty():
		return r.file.Problemf("--gate needs criteria, and the document has none; " +
			"add a line such as 'criteria: {passed_coverage: 90%%, failed: 0, requirements: all}'")
	default:
		return r.file.Problemf("--gate needs criteria, and the document had none when %q was finished",
			r.doc.Round(r.shown).Title())
	}
}

// gate is nil unless --gate is given, and the criteria are not met.
func (r *resultsRun) gate() error {
	if !r.isGate || r.verdict.IsMet() {
		return nil
	}
	var names []string
	for _, criterion := range r.verdict.Unmet() {
		names = append(names, criterion.Key)
	}
	return gateError{r.file.Problemf("these criteria are not met: %s", strings.Join(names, ", "))}
}

// verdictText is empty without criteria.
func verdictText(verdict analysis.Verdict) string {
	if len(verdict) == 0 {
		return ""
	}
	lines := []string{verdict.Headline() + ":"}
	for _, criterion := range verdict {
		state := "  not met  "
		if criterion.IsMet {
			state = "  met      "
		}
		lines = append(lines, state+criterion.String())
	}
	return strings.Join(lines, "\n")
}

// behindIfMissing is for 'update --check': tests that name what the tree no longer has are behind it.
func behindIfMissing(err error) error {
	if errors.As(err, new(*native.MissingError)) {
		return gateError{err}
	}
	return err
}

// checkUpToDate is the answer to 'update --check'.
func (s *invocation) checkUpToDate(path string, update workflow.Update) error {
	if update.ChangesTests() {
		return gateError{tree.Position{File: path}.Problemf(
			"the suite is behind its tree; run the command without --check to update it")}
	}
	s.say("The suite is up to date")
	return nil
}
