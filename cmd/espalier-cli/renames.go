package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"espalier/format"
	"espalier/format/native"
	"espalier/tree"
	"espalier/workflow"
)

// renameFlags holds what the user says about names that were changed in a document's tree, but not in its tests.
type renameFlags struct {
	// areAllowed is set by the commands that carry tests over to a changed tree.
	areAllowed       bool
	renamed, removed []string
	// used has the flags that have matched a name.
	used map[string]bool
	// hasAssumed says that a name counts as removed although no flag said so.
	hasAssumed bool
}

func (e *renameFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&e.renamed, "renamed", nil,
		"a class or classification that tests use has a new name, as `OLD=NEW`; may be repeated")
	flags.StringArrayVar(&e.removed, "removed", nil,
		"`name` of a removed class or classification that tests still use; may be repeated")
}

// open reads a file, and reads it again until every missing name is known as renamed or removed.
func (e *renameFlags) open(ctx context.Context, path string, options format.Options) (format.File, error) {
	options.Renames = native.Renames{}
	if e.used == nil {
		e.used = map[string]bool{}
	}
	for {
		file, err := workflow.Job{}.Open(ctx, path, options)
		stale, isStale := errors.AsType[*native.MissingError](err)
		switch {
		case err == nil:
			return file, e.checkUsed(path)
		case !isStale:
			return file, err
		case !e.areAllowed:
			const advice = "if you renamed or removed that in the tree, run 'espalier-cli update' to update the tests"
			return file, fmt.Errorf("%w\n%s: %s", err, path, advice)
		}
		if err := e.resolve(stale.Missing, options.Renames); err != nil {
			return file, err
		}
	}
}

// resolve adds the missing names to renames. Its error asks about those that the flags leave unclear.
func (e *renameFlags) resolve(all []native.Missing, renames native.Renames) error {
	var questions []error
	for _, missing := range all {
		now, isKnown := e.newName(missing)
		if _, isRepeat := renames[missing.Name]; isRepeat {
			return missing.Problem // the new name is unknown too
		}
		if !isKnown {
			old := missing.Name.Last()
			questions = append(questions, missing.Position.Problemf(
				"the tree no longer has %s; add --renamed %q if that is its new name, or --removed %q",
				missing.Label(), old+"="+missing.Candidates[0], old))
		}
		renames[missing.Name] = now
	}
	return errors.Join(questions...)
}

// checkUsed refuses a flag that matches nothing. It may be a misspelt rename of what would now count as removed.
func (e *renameFlags) checkUsed(path string) error {
	for _, flag := range slices.Concat(e.renamed, e.removed) {
		if e.hasAssumed && !e.used[flag] {
			return tree.Position{File: path}.Problemf(
				"%q does not match any name that is missing from the tree; check its spelling, or leave it out", flag)
		}
	}
	return nil
}

// newName returns the new name of something that is missing, which is empty if it was removed.
// The flags name it by itself, or as Classification/Class.
func (e *renameFlags) newName(missing native.Missing) (now string, isKnown bool) {
	for _, old := range []string{missing.Name.Classification + "/" + missing.Name.Class, missing.Name.Last()} {
		for _, flag := range e.renamed {
			if now, isIt := strings.CutPrefix(flag, old+"="); isIt {
				e.used[flag] = true
				return now, true
			}
		}
		if slices.Contains(e.removed, old) {
			e.used[old] = true
			return "", true
		}
	}
	e.hasAssumed = true
	return "", len(missing.Candidates) == 0
}
