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

// handEdits is what the user says of names that were changed in a document's tree, but not in its tests.
type handEdits struct {
	// areExpected is set by the commands that carry tests over to a changed tree.
	areExpected      bool
	renamed, removed []string
	// used has the flags that have settled a name.
	used map[string]bool
	// hasAssumed says that a name counts as removed although no flag said so.
	hasAssumed bool
}

func (e *handEdits) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&e.renamed, "renamed", nil, "a class or classification that tests use has another name, as `OLD=NEW`; may be repeated")
	flags.StringArrayVar(&e.removed, "removed", nil, "`name` of a class or classification that tests use, and that is gone; may be repeated")
}

// open reads a file, again and again until all such names are settled.
func (e *handEdits) open(ctx context.Context, path string, options format.Options) (format.File, error) {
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
		case !e.areExpected:
			return file, fmt.Errorf("%w\n%s: if you renamed or removed that in the tree, 'espalier-cli update' carries the tests over", err, path)
		}
		var questions []error
		for _, missing := range stale.Missing {
			now, isKnown := e.fateOf(missing)
			if _, isRepeat := options.Renames[missing.Name]; isRepeat {
				return file, missing.Problem // the new name is unknown too
			} else if old := missing.Name.Last(); !isKnown {
				questions = append(questions, missing.Position.Problemf("the tree no longer has %s; add --renamed %q if that is its new name, or --removed %q",
					missing.Label(), old+"="+missing.Candidates[0], old))
			}
			options.Renames[missing.Name] = now
		}
		if len(questions) > 0 {
			return file, errors.Join(questions...)
		}
	}
}

// checkUsed refuses a flag that fits nothing. It may be a misspelt rename of what would now count as removed.
func (e *handEdits) checkUsed(path string) error {
	for _, flag := range slices.Concat(e.renamed, e.removed) {
		if e.hasAssumed && !e.used[flag] {
			return tree.Position{File: path}.Problemf("%q fits no name that the tests have and the tree lacks; check its spelling, or leave it out", flag)
		}
	}
	return nil
}

// fateOf returns the new name of something that is missing, which is empty if it was removed.
// The flags name it by itself, or as Classification/Class.
func (e *handEdits) fateOf(missing native.Missing) (now string, isKnown bool) {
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
