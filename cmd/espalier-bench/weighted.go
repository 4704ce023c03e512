package main

import (
	"fmt"
	"strconv"

	"espalier/tree"
)

// score compares numbers of tests with the best published ones.
type score struct {
	better, equal, worse int
	slowest              cost
}

// cell counts one comparison, and writes it with the published figure in brackets.
func (s *score) cell(tests int, line figures) string {
	switch target := line.count("target"); {
	case target == 0:
		return strconv.Itoa(tests)
	case tests > target:
		s.worse++
		return fmt.Sprintf("**%d** (%d)", tests, target)
	case tests == target:
		s.equal++
	default:
		s.better++
	}
	return fmt.Sprintf("%d (%s)", tests, line["target"])
}

// suiteSource returns the suite for a level. It is given the suite that it returned for the level before.
type suiteSource func(doc *tree.Document, percent float64, previous timed) (timed, error)

// levels prints a table with a row for each weighted model, and a column for each level of coverage.
func (b *bench) levels(title string, suiteFor suiteSource) error {
	models, err := b.readFigures("weighted.tsv")
	if err != nil || len(models) == 0 {
		return err
	}
	headers := []string{"Model"}
	for _, line := range models[0] {
		headers = append(headers, line["percent"]+"%")
	}
	printHeader(title, append(headers, "Seconds")...)
	var s score
	for _, lines := range models {
		doc, err := b.open("weighted", lines[0]["model"]+".espalier")
		if err != nil {
			return err
		}
		cells := []string{lines[0]["model"]}
		suite := timed{}
		slowest := cost{}
		for _, line := range lines {
			suite, err = suiteFor(doc, line.number("percent"), suite)
			if err != nil {
				return err
			}
			tests, _ := suite.Coverage.TestsToReach(line.number("percent") / 100)
			cells = append(cells, s.cell(tests, line))
			slowest = slowest.atLeast(suite.took)
		}
		printRow(append(cells, slowest.String())...)
		s.slowest = s.slowest.atLeast(slowest)
	}
	fmt.Printf("\n%d better, %d equal, %d worse; at most %s s for a suite.\n",
		s.better, s.equal, s.worse, s.slowest.String())
	return nil
}

func (b *bench) early() error {
	const title = "Early, one suite for each model"
	return b.levels(title, func(doc *tree.Document, _ float64, previous timed) (timed, error) {
		if previous.Document != nil {
			return previous, nil
		}
		return b.generate(doc, tree.Settings{Method: tree.Early})
	})
}

func (b *bench) coverage() error {
	const title = "Early, one suite for each level"
	return b.levels(title, func(doc *tree.Document, percent float64, _ timed) (timed, error) {
		return b.generate(doc, tree.Settings{Method: tree.Early, Coverage: percent})
	})
}

// papers compares PPC and PPS with the sizes in their paper.
func (b *bench) papers() error {
	models, err := b.readFigures("weighted.tsv")
	if err != nil {
		return err
	}
	printHeader("PPC and PPS", "Model", "PPC tests", "Seconds", "PPS tests", "Seconds")
	for _, lines := range models {
		whole := lines[len(lines)-1]
		doc, err := b.open("weighted", whole["model"]+".espalier")
		if err != nil {
			return err
		}
		cells := []string{whole["model"]}
		for _, method := range []tree.Method{tree.PPC, tree.PPS} {
			suite, err := b.generate(doc, tree.Settings{Method: method})
			if err != nil {
				return err
			}
			size := fmt.Sprintf("%d (%s)", suite.Coverage.Tests(), whole[string(method)])
			cells = append(cells, size, suite.took.String())
		}
		printRow(cells...)
	}
	return nil
}
