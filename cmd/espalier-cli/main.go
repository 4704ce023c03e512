// Command espalier-cli generates, orders and measures test suites from classification trees.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"espalier"
)

// The exit statuses.
const (
	exitDone        = 0
	exitBadInput    = 1
	exitBadUsage    = 2
	exitGateClosed  = 3
	exitInterrupted = 130
)

func main() {
	// Go would first collect garbage at 4 MB, which takes a tenth of a short run. This block raises that
	// mark. It is never written to, so it takes no real memory.
	const firstCollection = 32 << 20
	headroom := make([]byte, firstCollection/2)
	status := run()
	runtime.KeepAlive(headroom)
	os.Exit(status)
}

// run runs the command that the process was started with, and returns its exit status.
func run() int {
	s := &invocation{}
	s.watchSignals()
	command, err := s.rootCommand().ExecuteContextC(s.untilStop)
	s.progress.clear()
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled) && s.untilStop.Err() != nil:
		fmt.Fprintln(os.Stderr, "Stopped; no file was changed.")
		return exitInterrupted
	case !s.started:
		fmt.Fprintf(os.Stderr, "%v\nRun '%s --help' for usage and examples.\n", err, command.CommandPath())
		return exitBadUsage
	case errors.As(err, new(gateError)):
		fmt.Fprintln(os.Stderr, err)
		return exitGateClosed
	default:
		fmt.Fprintln(os.Stderr, withAdvice(err))
		return exitBadInput
	}
}

func (s *invocation) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "espalier-cli",
		Short: "Generate, order and measure test suites from classification trees",
		Long: `Espalier generates test suites that cover the most important combinations first.

A MODEL is an .espalier document, a CTE XL or TESTONA tree, an ACTS or PICT model,
a mind map (FreeMind or Freeplane), an outline, lists in YAML or JSON,
or a spreadsheet. A SUITE is any such file that holds tests, or a table of tests
(xlsx, CSV or TSV). The format is detected from the content. The exit status is 0 for
success, 1 for bad input or an exceeded limit, 2 for wrong usage, and 3 if
'results --gate' or 'update --check' says no.`,
		Example: `  espalier-cli generate checkout.espalier -o checkout.xlsx
  espalier-cli prioritize old-tests.csv -o reordered.csv
  espalier-cli measure old-tests.csv --model checkout.espalier`,
		Version:       espalier.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	tableReaders := []*cobra.Command{
		s.generateCommand(), s.prioritizeCommand(), s.measureCommand(),
		s.compareCommand(), s.checkCommand(), s.convertCommand(),
	}
	for _, command := range tableReaders {
		s.tables.add(command.Flags())
		root.AddCommand(command)
	}
	root.AddCommand(s.resultsCommand(), s.updateCommand(), s.weighCommand())
	s.addCompletion(root)
	return root
}

// runFunc does the work of a command on the file that the user named.
type runFunc func(ctx context.Context, path string) error

// command sets up a command that takes one file. Errors that come before run are usage errors.
func (s *invocation) command(command *cobra.Command, argument string, run runFunc) *cobra.Command {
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
	flags.StringVar(&s.encoding, "encoding", "",
		"`name` of the input's encoding, such as windows-1252 (default UTF-8 or UTF-16)")
	flags.Var(parsed(&s.memory, parseMemory), "memory",
		"refuse work that would need more than this `size` (default 2GiB)")
	return command
}
