package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
)

func (s *invocation) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check",
		Short: "Check a model for errors and contradictions, and show what its rules exclude",
		Example: `  espalier-cli check checkout.espalier
  espalier-cli check model.pict --strength 3`,
	}
	s.termFlags(command.Flags())

	return s.command(command, "MODEL", func(ctx context.Context, path string) error {
		file, err := s.openModel(path)
		if err != nil {
			return err
		}
		facts, err := s.job().Check(ctx, file.Document, s.terms)
		if err != nil {
			return err
		}
		s.progress.clear()
		_, err = fmt.Printf("%s: OK · %s\n", path, facts)
		return err
	})
}
