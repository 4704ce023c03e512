package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"espalier/internal/usecase"
)

func (s *invocation) convertCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "convert",
		Short: "Write a model as a document or a picture, or a suite in another format",
		Example: `  espalier-cli convert model.pict -o model.espalier
  espalier-cli convert checkout.espalier --suite "Release 4" -o release4.xlsx
  espalier-cli convert checkout.espalier -o tree.png`,
		PreRunE: func(*cobra.Command, []string) error {
			if len(s.outputs) == 0 {
				return errors.New("convert needs a file to write; name it with -o")
			}
			return nil
		},
	}
	s.outputFlag(command.Flags())
	s.suiteFlags(command.Flags())
	s.termFlags(command.Flags())
	return s.command(command, "FILE", s.convert)
}

func (s *invocation) convert(ctx context.Context, path string) error {
	doc, err := s.openWithModel(path)
	if err != nil {
		return err
	}
	at, needsSuite := 0, slices.ContainsFunc(s.outputs, func(path string) bool {
		format, _ := usecase.FormatOf(path) // checked when the flag was set
		return format.NeedsSuite() || format != usecase.Document && len(doc.Suites) > 0
	})
	if needsSuite || s.suite != "" {
		if at, err = s.pickSuite(path, doc); err != nil {
			return err
		}
	}
	if !usecase.NeedsMeasuring(s.outputs) { // measuring checks the rules too
		if err := s.job().CheckRules(ctx, doc); err != nil {
			return err
		}
	}
	return s.export(ctx, usecase.Subject{Document: doc, Suite: at, Terms: s.terms}, "")
}
