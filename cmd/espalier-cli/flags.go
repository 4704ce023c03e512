package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"espalier/export"
	"espalier/internal/spelling"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/workflow"
)

// setter is a flag that checks its text as it is set. Its usage says what its default is.
type setter func(text string) error

func (s setter) Set(text string) error { return s(text) }
func (setter) String() string          { return "" }
func (setter) Type() string            { return "value" }

func parsed[T any](target *T, parse func(string) (T, error)) setter {
	return func(text string) (err error) {
		*target, err = parse(text)
		return err
	}
}

// optionalText leaves its target nil unless the flag is given.
func optionalText(target **string) setter {
	return parsed(target, func(text string) (*string, error) { return &text, nil })
}

func choice[T ~string](target *T, what string, choices []T) choiceFlag {
	choose := func(text string) (T, error) { return spelling.Choose(what, text, choices) }
	offered := choiceFlag{setter: parsed(target, choose)}
	for _, value := range choices {
		offered.values = append(offered.values, string(value))
	}
	return offered
}

func intUpTo(target *int, most int) setter {
	return parsed(target, func(text string) (int, error) {
		if n, err := strconv.Atoi(text); err == nil && n >= 1 && n <= most {
			return n, nil
		}
		return 0, fmt.Errorf("give a whole number from 1 to %s", wording.Number(most))
	})
}

func parseMemory(text string) (uint64, error) {
	if bytes, err := humanize.ParseBytes(text); err == nil && bytes > 0 {
		return bytes, nil
	}
	return 0, fmt.Errorf("give a size such as 500MB or 8GiB, not %q", text)
}

// orderChoice is --order, where the order of PPS is called "weight".
func orderChoice(target *tree.Order) choiceFlag {
	const byWeight = "weight"
	named := choice(target, "order", []tree.Order{tree.OrderIICBP, byWeight, tree.OrderNone})
	return choiceFlag{func(text string) error {
		err := named.Set(text)
		if *target == byWeight {
			*target = tree.OrderPPS
		}
		return err
	}, named.values}
}

func (s *invocation) termFlags(flags *pflag.FlagSet) {
	strengths := choiceFlag{setter: intUpTo(&s.terms.Strength, tree.MaxStrength)}
	for strength := 1; strength <= tree.MaxStrength; strength++ {
		strengths.values = append(strengths.values, strconv.Itoa(strength))
	}
	flags.Var(strengths, "strength",
		"cover combinations of `N` classes, from 1 to 6 (default 2, or the suite's strength)")
	flags.Var(parsed(&s.terms.Cover, parseCover), "cover",
		"cover this `EXPRESSION` instead of a strength, such as \"pairwise(A, B, C) * D + E\"")
	flags.Var(choice(&s.terms.Sequences, "targets", tree.AllSequenceTargets), "sequences",
		"make sequences of states that cover these `targets`: classes, transitions or transition-pairs")
	flags.Var(intUpTo(&s.terms.MaxStates, tree.MaxStates), "max-states", "a sequence has at most `N` states")
	flags.Var(setter(s.setWhere), "where", "only tests that meet this `CONDITION` are valid for the suite")
	flags.Var(choice(&s.terms.Weights, "weights", tree.WeightModels), "weights",
		"what makes a combination important (default: what the model has)")
}

func parseCover(text string) (string, error) {
	if text = strings.TrimSpace(text); text != "" {
		return text, nil
	}
	return "", errors.New("give an expression, or use --strength to cover the whole tree")
}

func (s *invocation) setWhere(text string) error {
	if s.terms.Where != "" {
		return errors.New("give it once, and join the conditions with AND")
	}
	s.terms.Where = strings.TrimSpace(text)
	s.terms.IsEverywhere = s.terms.Where == ""
	return nil
}

func (s *invocation) suiteFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.model, "model", "",
		"the `MODEL` that a table belongs to (default: made from the table's columns and cells)")
	flags.StringVar(&s.suite, "suite", "", "`name` of the suite in a document (default: the last)")
}

func (s *invocation) seedFlag(flags *pflag.FlagSet) {
	flags.Uint64Var(&s.seed, "seed", workflow.DefaultSeed, "`N` decides ties; the same seed gives the same suite")
}

func (s *invocation) dryRunFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&s.isDryRun, "dry-run", false, "show what would happen, and change no file")
}

func (s *invocation) outputFlag(flags *pflag.FlagSet) {
	flags.VarP(setter(func(path string) error {
		format, err := export.FormatOf(path)
		s.outputs = append(s.outputs, path)
		s.formats = append(s.formats, format)
		return err
	}), "output", "o", "write a `FILE` ending in "+export.Endings()+"; may be repeated")
	s.pictureFlags(flags)
	s.workbookFlags(flags)
	flags.Var(choice(&s.options.Comparing, "comparison", export.Comparings), "comparison",
		"compare the methods in .html and .xlsx (default auto: only if that is quick)")
}

// checkOptions refuses options that contradict each other, or that none of the output files would use.
func (s *invocation) checkOptions() error {
	if s.terms.Cover != "" && s.terms.Strength != 0 {
		return errors.New("--cover takes the place of --strength; give only one, " +
			"or add a term such as pairwise(*) to the expression")
	}
	if s.terms.Sequences != "" && (s.terms.Cover != "" || s.terms.Strength != 0) {
		return errors.New("--sequences takes the place of --strength and --cover; give only one")
	}
	if err := s.checkPictureFlags(); err != nil {
		return err
	}
	if err := s.checkWorkbookFlags(); err != nil {
		return err
	}
	showsComparison := slices.ContainsFunc(s.formats, export.Format.ShowsComparison)
	if s.options.Comparing == export.CompareAlways && !showsComparison {
		return errors.New("--comparison needs a report or a workbook to write; name an .html or .xlsx file with -o")
	}
	return nil
}
