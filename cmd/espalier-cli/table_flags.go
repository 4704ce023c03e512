package main

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"espalier/format/table"
)

// tableFlags say how to read a spreadsheet.
type tableFlags struct {
	options    table.Options
	modelSheet string
	modelShape table.Shape
}

// lastRow is higher than any row number in a file within the size limit.
const lastRow = 1 << 28

func (t *tableFlags) add(flags *pflag.FlagSet) {
	o := &t.options
	flags.StringVar(&o.Sheet, "sheet", "", "`name` of the sheet to read in a workbook (default: its only table)")
	if flags.Lookup("model") != nil {
		flags.StringVar(&t.modelSheet, "model-sheet", "", "`name` of the sheet to read in the workbook of --model")
		flags.Var(choice(&t.modelShape, "layout", table.Shapes), "model-as", "the layout of the table of --model")
	}
	flags.Var(setter(t.setHeaderRow), "header-row",
		"a table's header is in row `N`, or it has none (default: the first row that is not a title)")
	flags.Var(choice(&o.Shape, "layout", table.Shapes), "as",
		"a table's `layout`: tests, tests-in-columns, marks, model, model-in-rows or class-list (default: detected)")
	flags.StringSliceVar(&o.Columns, "columns", nil,
		"`headers` of all the columns that hold classes; with a model also HEADER=CLASSIFICATION")
	flags.StringSliceVar(&o.Extra, "extra", nil, "`headers` of columns that are kept, but hold no classes")
	flags.Var(t.rows(false), "skip-rows", "`numbers` of rows to leave out")
	flags.Var(t.rows(true), "keep-rows",
		"`numbers` of rows to read although they look like totals, units or notes")
	flags.BoolVar(&o.MergeSpellings, "merge-spellings", false, "read cells such as Visa and VISA as one class")
	flags.BoolVar(&o.SkipUnknown, "skip-unknown", false,
		"choose no class where a cell names one that is not in the model")
}

func (t *tableFlags) setHeaderRow(text string) error {
	if strings.EqualFold(text, "none") {
		t.options.HeaderRow = table.NoHeader
		return nil
	}
	return intUpTo(&t.options.HeaderRow, lastRow)(text)
}

func (t *tableFlags) rows(areRead bool) setter {
	return func(list string) error {
		if t.options.Rows == nil {
			t.options.Rows = map[int]bool{}
		}
		for number := range strings.SplitSeq(list, ",") {
			row := 0
			if err := intUpTo(&row, lastRow)(strings.TrimSpace(number)); err != nil {
				return err
			}
			t.options.Rows[row] = areRead
		}
		return nil
	}
}

// ofModel returns the options for the file of --model. The other flags are for the command's own file.
func (t *tableFlags) ofModel() table.Options {
	return table.Options{
		Sheet:          t.modelSheet,
		Shape:          t.modelShape,
		ClassesOnly:    true,
		MergeSpellings: t.options.MergeSpellings,
	}
}

// modelError is an error in the file of --model, which has flags of its own.
type modelError struct{ error }

func (e modelError) Unwrap() error { return e.error }

// tableAdvice adds to the advice for a problem what only the whole error tells.
func tableAdvice(err error, advice string) string {
	if ambiguous, ok := errors.AsType[table.AmbiguousError](err); ok {
		var flags []string
		for _, alternative := range ambiguous.Alternatives {
			flags = append(flags, "--as "+string(alternative.Shape))
		}
		advice = "choose with " + strings.Join(flags, " or ")
	}
	if _, ok := errors.AsType[modelError](err); ok {
		return strings.NewReplacer("--as ", "--model-as ", "--sheet ", "--model-sheet ").Replace(advice)
	}
	return advice
}
