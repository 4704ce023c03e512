package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"espalier/analysis/listing"
	"espalier/export"
	"espalier/internal/spelling"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/rule"
	"espalier/tree/runs"
	"espalier/tree/script"
	"espalier/workflow"
)

// viewFlags says which tests to write, and in what order.
type viewFlags struct {
	filter       listing.Filter
	sort         string
	isDescending bool
}

func (v *viewFlags) add(flags *pflag.FlagSet) {
	flags.Var(setter(v.addCondition), "filter", "write only the tests that meet a `CONDITION` in the rule language")
	statuses := choiceFlag{setter: v.addStatuses}
	for _, status := range tree.Statuses {
		statuses.values = append(statuses.values, strings.ReplaceAll(strings.ToLower(status.Title()), " ", "-"))
	}
	flags.Var(statuses, "status", "write only the tests with one of these statuses, as a `LIST` such as failed,blocked")
	flags.StringSliceVar(&v.filter.Requirements, "requirement", nil,
		"write only the tests for one of these requirement `TAGS`")
	flags.StringVar(&v.sort, "sort", "", "sort the tests by a `COLUMN`, such as a classification, ID or Status")
	flags.BoolVar(&v.isDescending, "descending", false, "reverse the order of --sort")
}

func (v *viewFlags) addCondition(text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the condition is empty")
	case v.filter.Condition != "":
		return errors.New("give one condition; join several with AND or OR")
	}
	v.filter.Condition = text
	return nil
}

func (v *viewFlags) addStatuses(list string) error {
	for word := range strings.SplitSeq(list, ",") {
		status, err := tree.ParseStatus(strings.ReplaceAll(word, "-", " "))
		if err != nil || strings.TrimSpace(word) == "" {
			return fmt.Errorf("%q is not a valid status; write not-run, passed, failed, blocked or skipped", word)
		}
		v.filter.Statuses = append(v.filter.Statuses, status)
	}
	return nil
}

func (v viewFlags) filters() bool { return !v.filter.IsZero() }

func (v viewFlags) isGiven() bool { return v.filters() || v.sort != "" }

// viewOf looks up what the flags name.
func (v viewFlags) viewOf(record *runs.Record) (listing.View, error) {
	view := listing.View{Filter: v.filter, Sort: listing.Sort{Descending: v.isDescending}}
	if problem, hasError := errors.AsType[*rule.Error](v.filter.Check(record.Index)); hasError {
		character := utf8.RuneCountInString(v.filter.Condition[:problem.Offset]) + 1
		return view, fmt.Errorf("in --filter, at character %d: %w", character, problem)
	}
	texts, _ := script.New(record.Document, record.Index) // an error in the steps does not affect the tags
	for _, tag := range v.filter.Requirements {
		if !slices.Contains(texts.Tags(), tag) {
			return view, &spelling.UnknownError{What: "requirement", Name: tag, Known: texts.Tags}
		}
	}
	if v.sort == "" {
		return view, nil
	}
	var err error
	view.Sort.By, err = listing.ColumnNamed(v.sort, record.Index, record.Suite)
	return view, err
}

// excerpt returns a subject with only the wanted tests, and a line that says which those are.
func (s *invocation) excerpt(
	ctx context.Context, subject export.Subject, wanted viewFlags,
) (export.Subject, string, error) {
	record := subject.Record()
	view, err := wanted.viewOf(record)
	if err != nil {
		return subject, "", err
	}
	rows, err := s.job().List(ctx, record, view, subject.Terms)
	if err != nil {
		return subject, "", err
	}
	subject.Document = workflow.Excerpt(subject.Document, subject.Suite, rows, view.Filter)
	summary := wording.Count(len(record.Tests), "test")
	if wanted.filters() {
		summary = fmt.Sprintf("%s of %s (%s)", wording.Number(rows.Len()), summary, view.Filter.Describe(record.Index))
	}
	if !view.Sort.IsZero() {
		summary += ", sorted by " + view.Sort.By.Title(record.Index, record.Suite)
	}
	return subject, summary, nil
}
