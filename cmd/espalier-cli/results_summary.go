package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
)

// listedSuspects keeps the list short enough to read at once.
const listedSuspects = 10

// printProgress prints the progress of a suite, and the suspects of its failures.
func (s *invocation) printProgress(ctx context.Context, doc *tree.Document, at int) error {
	in, err := s.job().Inspect(ctx, doc, doc.Suites[at], s.terms)
	if err != nil {
		return err
	}
	found, err := in.Suspects(ctx)
	if err != nil {
		return err
	}
	followUps, err := in.FollowUps(ctx, doc, found)
	if err != nil {
		return err
	}
	lines := []string{in.Progress.Summary()}
	if outlook := in.Progress.Outlook(); outlook != "" {
		lines = append(lines, outlook)
	}
	if found.Count > 0 {
		lines = append(lines, "", found.Heading()+":")
	}
	for i, suspect := range found.Suspects[:min(len(found.Suspects), listedSuspects)] {
		lines = append(lines, fmt.Sprintf("%3d. %s (failed in %s)", i+1, suspect.Text, found.FailedIn(suspect)))
	}
	if len(found.Unexplained) > 0 {
		lines = append(lines, found.Note())
	}
	if len(followUps) > 0 {
		lines = append(lines, "To find the cause, --follow-up adds "+wording.Count(len(followUps), "test"))
	}
	s.progress.clear()
	_, err = fmt.Fprintln(os.Stdout, strings.Join(lines, "\n"))
	return err
}
