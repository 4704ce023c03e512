package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"espalier/format"
	"espalier/tree"
	"espalier/workflow"
)

// figures is one line of a file of reference figures, by header.
type figures map[string]string

// number is zero where there is no figure.
func (f figures) number(header string) float64 {
	number, _ := strconv.ParseFloat(f[header], 64)
	return number
}

func (f figures) count(header string) int { return int(f.number(header)) }

// readFigures returns the lines whose first cell is a chosen model, grouped by that cell.
func (b *bench) readFigures(name string) ([][]figures, error) {
	file, err := os.Open(b.path(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	records, err := reader.ReadAll()
	var groups [][]figures
	for i := 1; i < len(records); i++ {
		if !b.only.MatchString(records[i][0]) {
			continue
		}
		line := figures{}
		for k, header := range records[0] {
			line[header] = records[i][k]
		}
		if i == 1 || records[i][0] != records[i-1][0] {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], line)
	}
	return groups, err
}

func (b *bench) path(parts ...string) string { return filepath.Join(b.folder, filepath.Join(parts...)) }

func (b *bench) open(path ...string) (*tree.Document, error) {
	file, err := format.Open(b.path(path...), format.Options{})
	return file.Document, err
}

// timed is a result, and how long it took.
type timed struct {
	workflow.Result
	took cost
}

// cost is time on the clock, and processor time on all cores, which other programs disturb less.
type cost struct{ wall, cpu time.Duration }

func (c cost) String() string { return fmt.Sprintf("%.3f / %.3f", c.wall.Seconds(), c.cpu.Seconds()) }

func (c cost) atLeast(other cost) cost { return cost{max(c.wall, other.wall), max(c.cpu, other.cpu)} }

func measure(work func() (workflow.Result, error)) (timed, error) {
	began, cpu := time.Now(), cpuTime()
	result, err := work()
	return timed{result, cost{time.Since(began), cpuTime() - cpu}}, err
}

func (b *bench) generate(doc *tree.Document, settings tree.Settings) (timed, error) {
	settings.Seed = workflow.DefaultSeed
	if settings.Effort == "" {
		settings.Effort = b.effort
	}
	return measure(func() (workflow.Result, error) {
		return workflow.Job{}.Generate(b.ctx, doc, workflow.Request{Settings: settings})
	})
}

func printHeader(title string, headers ...string) {
	fmt.Printf("\n### %s\n\n", title)
	printRow(headers...)
	fmt.Println("|---" + strings.Repeat("|--:", len(headers)-1) + "|")
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func yesIf(holds bool) string {
	if holds {
		return "yes"
	}
	return ""
}

func percent(share float64) string { return fmt.Sprintf("%.2f", 100*share) }
