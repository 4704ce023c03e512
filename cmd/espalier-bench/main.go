// Command espalier-bench measures the engine, and prints the tables of docs/benchmarks.md.
// Every suite that it counts has passed the verification.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"time"

	"espalier/internal/spelling"
	"espalier/tree"
)

// bench is one run, with its flags.
type bench struct {
	ctx           context.Context
	folder        string
	cli, pict     string
	pictTimeLimit time.Duration
	timeLimit     time.Duration
	strengths     []int
	effort        tree.Effort
	only          *regexp.Regexp
}

// section is one table of the report.
type section struct {
	name string
	run  func(*bench) error
}

var sections = []section{
	{"early", (*bench).early},
	{"coverage", (*bench).coverage},
	{"papers", (*bench).papers},
	{"sizes2", func(b *bench) error { return b.sizes("real", 2) }},
	{"sizes3", func(b *bench) error { return b.sizes("real", 3) }},
	{"shapes2", func(b *bench) error { return b.sizes("shape", 2) }},
	{"shapes3", func(b *bench) error { return b.sizes("shape", 3) }},
	{"speed", (*bench).speed},
	{"competition", (*bench).competition},
	{"hard", (*bench).hard},
	{"orders", (*bench).orders},
	{"faults", (*bench).faults},
	{"random", (*bench).random},
	{"goals", (*bench).goals},
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b := &bench{ctx: ctx, strengths: []int{2, 3}, effort: tree.Normal, only: regexp.MustCompile("")}
	tables := flag.String("tables", strings.Join(names, ","), "the tables to print")
	flag.StringVar(&b.cli, "cli", "espalier-cli", "`path` of the command line program, for the speed table")
	flag.StringVar(&b.pict, "pict", "", "`path` of a PICT program to time (default: the times in covering.tsv)")
	flag.DurationVar(&b.pictTimeLimit, "pict-time-limit", 30*time.Second, "how long PICT may take for a model")
	flag.DurationVar(&b.timeLimit, "time-limit", 90*time.Second, "how long a model of competition or hard may take")
	flag.Func("strengths", "a `list` of strengths for competition and hard (default 2,3)", b.setStrengths)
	flag.Func("effort", "quick, normal or thorough (default normal)", func(text string) (err error) {
		b.effort, err = spelling.Choose("effort", text, tree.Efforts)
		return err
	})
	flag.Func("only", "use only the models whose names match this `pattern`", func(text string) (err error) {
		b.only, err = regexp.Compile(text)
		return err
	})
	flag.Func("profile", "write a CPU profile to this `file`", startProfile)
	defer pprof.StopCPUProfile()
	flag.Parse()
	if flag.NArg() != 1 {
		flag.PrintDefaults()
		return fmt.Errorf("usage: espalier-bench [flags] FOLDER; docs/benchmarks.md describes the folder")
	}
	b.folder = flag.Arg(0)
	for name := range strings.SplitSeq(*tables, ",") {
		name, err := spelling.Choose("table", name, names)
		if err != nil {
			return err
		}
		if err := sections[slices.Index(names, name)].run(b); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) setStrengths(list string) error {
	b.strengths = nil
	for text := range strings.SplitSeq(list, ",") {
		strength, err := strconv.Atoi(text)
		if err != nil {
			return err
		}
		b.strengths = append(b.strengths, strength)
	}
	return nil
}

func startProfile(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return pprof.StartCPUProfile(file)
}
