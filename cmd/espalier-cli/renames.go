package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
	// document is the first file that was opened. The renames are for that one.
	document string
	// used has the removed names that have matched a missing one.
	used map[string]bool
	// hasAssumed says that a name counts as removed although no flag said so.
	hasAssumed bool
}

func (e *renameFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&e.renamed, "renamed", nil,
		"a class or classification has a new name and keeps its runs, as `OLD=NEW`; may be repeated")
	flags.StringArrayVar(&e.removed, "removed", nil,
		"`name` of a removed class or classification that tests still use; may be repeated")
}

// open reads a file, and reads it again until every missing name is known as renamed or removed.
func (e *renameFlags) open(ctx context.Context, path string, options format.Options) (format.File, error) {
	options.Renames = native.Renames{}
	if e.used == nil {
		e.used = map[string]bool{}
		e.document = path
	}
	if e.areAllowed && path == e.document {
		for _, statement := range e.renamed {
			options.Renames.State(statement)
		}
	}
	for {
		file, err := workflow.Job{}.Open(ctx, path, options)
		stale, isStale := errors.AsType[*native.MissingError](err)
		switch {
		case err == nil && file.Kind != format.Document && len(options.Renames) > 0:
			const text = "--renamed works only on an Espalier document; leave it out"
			return file, tree.Position{File: path}.Problemf(text)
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

// resolve adds the missing names to renames as removed. Its error asks about those that may have a new name.
func (e *renameFlags) resolve(all []native.Missing, renames native.Renames) error {
	var questions []error
	for _, missing := range all {
		if _, isRepeat := renames[missing.Name]; isRepeat {
			return missing.Problem
		}
		if !e.isRemoved(missing) {
			old := missing.Name.Last()
			questions = append(questions, missing.Position.Problemf(
				"the tree no longer has %s; add --renamed %q if that is its new name, or --removed %q",
				missing.Label(), old+"="+missing.Candidates[0], old))
		}
		renames[missing.Name] = ""
	}
	return errors.Join(questions...)
}

// checkUsed refuses a removed name that matches nothing, if another name counts as removed without a flag.
func (e *renameFlags) checkUsed(path string) error {
	for _, name := range e.removed {
		if e.hasAssumed && !e.used[name] {
			return tree.Position{File: path}.Problemf(
				"%q does not match any name that is missing from the tree; check its spelling, or leave it out", name)
		}
	}
	return nil
}

// isRemoved goes by the flags, which name something by itself or as Classification/Class.
// Without a flag, it is removed if the tree has nothing new in its place.
func (e *renameFlags) isRemoved(missing native.Missing) bool {
	for _, name := range []string{missing.Name.Classification + "/" + missing.Name.Class, missing.Name.Last()} {
		if slices.Contains(e.removed, name) {
			e.used[name] = true
			return true
		}
	}
	e.hasAssumed = true
	return len(missing.Candidates) == 0
}
