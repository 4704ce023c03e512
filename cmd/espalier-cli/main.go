// Command espalier-cli generates, orders and measures test suites from classification trees.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"espalier"
)

// The exit statuses.
const (
	exitDone        = 0
	exitBadInput    = 1
	exitBadUsage    = 2
	exitInterrupted = 130
)

func main() { os.Exit(run()) }

// run runs the command that the process was started with, and returns its exit status.
func run() int {
	s := &invocation{}
	s.watchSignals()
	command, err := s.rootCommand().ExecuteContextC(s.running)
	s.progress.clear()
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled) && s.running.Err() != nil:
		fmt.Fprintln(os.Stderr, "Stopped; no file was changed.")
		return exitInterrupted
	case !s.started:
		fmt.Fprintf(os.Stderr, "%v\nRun '%s --help' for usage and examples.\n", err, command.CommandPath())
		return exitBadUsage
	default:
		fmt.Fprintln(os.Stderr, err)
		return exitBadInput
	}
}

func (s *invocation) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "espalier-cli",
		Short: "Generate, order and measure test suites from classification trees",
		Long: `Espalier generates test suites that cover the most important combinations first.

A MODEL is an .espalier document, a CTE XL or TESTONA tree, an ACTS or PICT model,
or a spreadsheet. A SUITE is any of those that holds tests, or a table of tests
(xlsx, CSV or TSV). Formats are told apart by content. The exit status is 0 when
done, 1 for bad input or a limit passed, and 2 for bad usage.`,
		Example: `  espalier-cli generate checkout.espalier -o checkout.xlsx
  espalier-cli prioritize old-tests.csv -o reordered.csv
  espalier-cli measure old-tests.csv --model checkout.espalier`,
		Version: espalier.Version, SilenceErrors: true, SilenceUsage: true,
	}
	cobra.EnableCommandSorting = false
	for _, command := range []*cobra.Command{s.generateCommand(), s.prioritizeCommand(), s.measureCommand(), s.compareCommand(), s.checkCommand(), s.convertCommand()} {
		s.tables.add(command.Flags())
		root.AddCommand(command)
	}
	root.AddCommand(s.resultsCommand(), s.updateCommand())
	s.addCompletion(root)
	return root
}

// command completes a command that takes one file. Errors before run are errors of usage.
func (s *invocation) command(command *cobra.Command, argument string, run func(ctx context.Context, path string) error) *cobra.Command {
	command.Use += " " + argument
	command.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one %s file, but got %d", command.Name(), argument, len(args))
		}
		return nil
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := s.checkOptions(); err != nil {
			return err
		}
		s.started = true
		return run(command.Context(), args[0])
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&s.encoding, "encoding", "", "`name` of the input's encoding, such as windows-1252 (default UTF-8 or UTF-16)")
	flags.Var(parsed(&s.memory, parseMemory), "memory", "refuse work that would need more than this `size` (default 2GiB)")
	return command
}
