package main

import (
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"espalier/draw/chart"
	"espalier/export"
	"espalier/export/picture"
	"espalier/tree"
)

func (s *invocation) pictureFlags(flags *pflag.FlagSet) {
	flags.Var(choice(&s.options.Chart, "chart", chart.Names), "chart",
		"`name` of what .pdf, .png and .svg show: tree (default), tree-alone, "+
			"coverage, hours, progress, trend, comparison, strengths or pairs")
	flags.StringVar(&s.branch, "branch", "", "draw only the branch of the node with this `name` or path")
	flags.Var(choice(&s.options.Paper, "page", picture.Papers), "page",
		"spread a picture over pages of this `size`: a4 (default for .pdf), a4-portrait, letter or letter-portrait")
}

// checkPictureFlags refuses those that none of the output files would use.
func (s *invocation) checkPictureFlags() error {
	const needsPicture = " needs a picture to write; name a .pdf, .png or .svg file with -o"
	switch {
	case s.branch != "" && s.options.Chart.IsChart():
		return errors.New("--branch is for pictures of the tree; leave it out, or leave out --chart")
	case slices.ContainsFunc(s.formats, export.Format.IsPicture):
		return nil
	case s.options.Chart != "":
		return errors.New("--chart" + needsPicture)
	case s.branch != "":
		return errors.New("--branch" + needsPicture)
	case s.options.Paper != "":
		return errors.New("--page" + needsPicture)
	}
	return nil
}

func (s *invocation) workbookFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&s.options.HasPurposes, "purposes", false,
		"give .xlsx a column that says which combinations each test is there for")
}

func (s *invocation) checkWorkbookFlags() error {
	if s.options.HasPurposes && !slices.Contains(s.formats, export.Workbook) {
		return errors.New("--purposes needs a workbook to write; name an .xlsx file with -o")
	}
	return nil
}

// withOptions gives a subject the options of the flags. It fails if the document lacks the branch that they name.
func (s *invocation) withOptions(subject export.Subject) (export.Subject, error) {
	var err error
	subject.Options = s.options
	if s.branch != "" {
		subject.Branch, err = tree.NewIndex(subject.Document.Root).Branch(s.branch)
	}
	return subject, err
}
