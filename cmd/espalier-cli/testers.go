package main

import (
	"context"
	"errors"
	"strings"
	"time"

	"espalier/export"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/workflow"
)

// checkTesters refuses outputs and flags that do not go with --testers, or that need it.
func (s *invocation) checkTesters(wanted viewFlags) error {
	if len(s.testers) > 0 && wanted.sort != "" {
		return errors.New("--testers puts the most important tests first; leave out --sort")
	}
	for _, path := range s.outputs {
		if len(s.testers) == 0 && strings.Contains(path, workflow.TesterMark) {
			return errors.New(workflow.TesterMark + " in the name of a file needs the testers; add --testers")
		}
		if err := workflow.CheckSharedPath(path); len(s.testers) > 0 && err != nil {
			return err
		}
	}
	return nil
}

// exportShares writes a file for each tester, who has so much time unless that is zero.
func (s *invocation) exportShares(
	ctx context.Context, subject export.Subject, each time.Duration, lines []string,
) error {
	subject, err := s.withOptions(subject)
	if err != nil {
		return err
	}
	shares, err := s.job().Divide(ctx, subject, s.testers, each)
	if err != nil {
		return err
	}
	if err := s.job().ExportShares(ctx, subject, shares, s.outputs...); err != nil {
		return err
	}
	given := 0
	for _, share := range shares {
		lines = append(lines, share.String())
		given += len(share.Tests)
	}
	if each > 0 {
		lines = append(lines, "That is "+wording.Count(given, "test")+" for "+tree.FormatDuration(each)+" each")
	}
	for _, path := range s.outputs {
		lines = append(lines, "Wrote "+strings.Join(workflow.SharedPaths(shares, path), ", "))
	}
	s.say(strings.Join(lines, "\n"))
	return nil
}
