package main

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"espalier/tree"
)

func (b *bench) coveringLines(strength int) ([]figures, error) {
	models, err := b.readFigures("covering.tsv")
	isOther := func(line figures) bool { return line.count("strength") != strength }
	return slices.DeleteFunc(slices.Concat(models...), isOther), err
}

// sizes compares the suites of smallest with the records.
func (b *bench) sizes(set string, strength int) error {
	lines, err := b.coveringLines(strength)
	if err != nil {
		return err
	}
	title := fmt.Sprintf("Smallest on the %s set, strength %d, %s effort", set, strength, b.effort)
	printHeader(title, "Model", "Tests", "Record", "PICT", "Minimal", "Seconds")
	sum, records := 0, 0
	for _, line := range lines {
		if line["set"] != set {
			continue
		}
		doc, err := b.open("covering", line["model"]+".pict")
		if err != nil {
			return err
		}
		suite, err := b.generate(doc, tree.Settings{Method: tree.Smallest, Strength: strength})
		if err != nil {
			return err
		}
		tests := suite.Coverage.Tests()
		printRow(line["model"], strconv.Itoa(tests), line["record"], line["pict"],
			yesIf(suite.Minimal), suite.took.String())
		if record := line.count("record"); record > 0 {
			sum += tests
			records += record
		}
	}
	fmt.Printf("\n%d tests in the models that have a record, and %d in the records.\n", sum, records)
	return nil
}

// process is a run of a program that prints a header and a line for each test. It has no tests
// if it did not finish.
type process struct {
	tests int
	took  cost
}

func (b *bench) runProcess(limit time.Duration, program string, arguments ...string) (process, error) {
	ctx, cancel := context.WithTimeout(b.ctx, limit)
	defer cancel()
	began := time.Now()
	command := exec.CommandContext(ctx, program, arguments...)
	output, err := command.Output()
	if command.ProcessState == nil {
		return process{}, err
	}
	took := cost{time.Since(began), command.ProcessState.UserTime() + command.ProcessState.SystemTime()}
	if ctx.Err() != nil {
		return process{took: took}, b.ctx.Err()
	}
	return process{bytes.Count(output, []byte("\n")) - 1, took}, err
}

func (p process) cells() []string {
	if p.tests == 0 {
		return []string{"-", "over " + p.took.String()}
	}
	return []string{strconv.Itoa(p.tests), p.took.String()}
}

// speed times whole processes at strength 3, on the models for which PICT is recorded as slow.
func (b *bench) speed() error {
	const slowFrom = 2 * time.Second
	lines, err := b.coveringLines(3)
	if err != nil {
		return err
	}
	printHeader("Speed at strength 3, quick effort",
		"Model", "Tests", "Seconds", "PICT tests", "PICT seconds", "Times as fast")
	var logs, finished float64
	var sum, pictSum int
	for _, line := range lines {
		recorded, err := time.ParseDuration(strings.TrimPrefix(line["pict_cpu_s"], ">") + "s")
		if err != nil || recorded <= slowFrom {
			continue
		}
		model := b.path("covering", line["model"]+".pict")
		ours, pict, err := b.timeBoth(model, process{line.count("pict"), cost{recorded, recorded}})
		if err != nil {
			return err
		}
		// PICT uses one core, so a busy machine counts only against us.
		ratio := pict.took.cpu.Seconds() / ours.took.wall.Seconds()
		times := fmt.Sprintf("over %.0f", ratio)
		doc, err := b.open("covering", line["model"]+".pict")
		if err != nil {
			return err
		}
		if pict.tests > 0 {
			times = fmt.Sprintf("%.0f", ratio)
		}
		if pict.tests > 0 && len(doc.Rules) == 0 {
			logs += math.Log(ratio)
			finished++
			sum += ours.tests
			pictSum += pict.tests
		}
		printRow(slices.Concat([]string{line["model"]}, ours.cells(), pict.cells(), []string{times})...)
	}
	if finished == 0 {
		return nil
	}
	fmt.Printf("\nWithout rules, where PICT finishes: %.0f times as fast as a geometric mean, "+
		"with %d tests against %d.\n",
		math.Exp(logs/finished), sum, pictSum)
	return nil
}

// timeBoth returns the median of a few runs of the command line, and one of PICT if there is one to run.
func (b *bench) timeBoth(model string, recorded process) (ours, pict process, err error) {
	const timedRuns = 5
	arguments := []string{"generate", model, "--strength=3", "--effort=quick", "--order=none"}
	runs := make([]process, timedRuns)
	for i := range runs {
		runs[i], err = b.runProcess(time.Minute, b.cli, arguments...)
		if err != nil {
			return ours, pict, err
		}
	}
	slices.SortFunc(runs, func(a, b process) int { return int(a.took.wall - b.took.wall) })
	pict = recorded
	if b.pict != "" {
		pict, err = b.runProcess(b.pictTimeLimit, b.pict, model, "/o:3")
	}
	return runs[len(runs)/2], pict, err
}
