package main

import (
	"strings"

	"github.com/spf13/pflag"

	"espalier/format/table"
)

// tableFlags say how to read a spreadsheet.
type tableFlags struct {
	options    table.Options
	modelSheet string
}

// lastRow is higher than any row number in a file within the size limit.
const lastRow = 1 << 28

func (t *tableFlags) add(flags *pflag.FlagSet) {
	o := &t.options
	flags.StringVar(&o.Sheet, "sheet", "", "`name` of the sheet to read in a workbook (default: detected)")
	if flags.Lookup("model") != nil {
		flags.StringVar(&t.modelSheet, "model-sheet", "", "`name` of the sheet to read in the workbook of --model")
	}
	flags.Var(intUpTo(&o.HeaderRow, lastRow), "header-row",
		"a table's header is in row `N` (default: the first row that is not a title)")
	flags.Var(choice(&o.Shape, "shape", table.Shapes), "as",
		"a table has a test in each row, or only classes down each column")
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
	return table.Options{Sheet: t.modelSheet, Shape: table.Model, MergeSpellings: t.options.MergeSpellings}
}
