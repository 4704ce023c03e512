package table_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"espalier/format"
	"espalier/format/table"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func TestProblemsHaveARemedyAndNameNoFlag(t *testing.T) {
	withModel := format.Options{Model: treetest.Parse(t, "OS: win, mac")}
	for _, c := range []struct {
		data    string
		options format.Options
		want    tree.Remedy
	}{
		{"A,B\n\xe4,1", format.Options{}, tree.ChooseEncoding},
		{"A,B\nx,1", format.Options{Table: table.Options{Sheet: "S"}}, tree.ChooseNoSheet},
		{"win,10\nmac,20\nwin,20\nmac,10", format.Options{}, tree.ConfirmHeader},
		{"A,B\nx,1\ny,2\nz,", format.Options{}, tree.ReadAsTests},
		{"A,B\nx,1\ny,2", format.Options{}, tree.ReadAsModel},
		{"ID,Comment\n1,a", format.Options{Table: table.Options{Shape: table.Model}}, tree.ChooseClassColumns},
		{"A,B\nx,1\nA,B\nx,2", format.Options{}, tree.KeepRow},
		{"A,B\nx,1\nx,2\nSum,7", format.Options{}, tree.DecideRow},
		{"A,B\nVisa,1\nVISA,1", format.Options{}, tree.MergeSpellings},
		{"Payment,Brand\nCard,Visa\nCash,\nCard,Amex", format.Options{}, tree.GiveModel},
		{"ID,OS\n1,solaris", withModel, tree.SkipUnknownClasses},
	} {
		file, err := format.Read("t", []byte(c.data), c.options)
		problems := file.Notes
		if problem, ok := errors.AsType[tree.Problem](err); ok {
			problems = append(problems, problem)
		}
		at := slices.IndexFunc(problems, func(p tree.Problem) bool { return p.Remedy == c.want })
		if at < 0 || strings.Contains(problems[at].Message, "--") {
			t.Errorf("%q: got %v, want remedy %d", c.data, problems, c.want)
		}
	}
}
