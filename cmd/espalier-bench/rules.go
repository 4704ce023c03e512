package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"espalier/tree"
)

// attempt is a suite that may have met the time limit, or been refused.
type attempt struct {
	timed
	// failure says why there is no suite.
	failure string
}

func (b *bench) attempt(doc *tree.Document, settings tree.Settings) (attempt, error) {
	limited := *b
	var cancel context.CancelFunc
	limited.ctx, cancel = context.WithTimeout(b.ctx, b.timeLimit)
	defer cancel()
	suite, err := limited.generate(doc, settings)
	switch {
	case err == nil:
		return attempt{timed: suite}, nil
	case limited.ctx.Err() != nil:
		return attempt{suite, "time limit"}, b.ctx.Err()
	case errors.As(err, new(tree.Problem)):
		return attempt{suite, "refused"}, nil
	}
	return attempt{}, err
}

func (a attempt) size() string {
	if a.failure != "" {
		return a.failure
	}
	return strconv.Itoa(a.Coverage.Tests())
}

// competition compares the suites of smallest with the best of the competition's tools.
func (b *bench) competition() error {
	models, err := b.readFigures("competition.tsv")
	if err != nil {
		return err
	}
	for _, strength := range b.strengths {
		printHeader(fmt.Sprintf("The competition, strength %d, %s effort", strength, b.effort),
			"Model", "Tests", "Best", "Minimal", "Unconfirmed", "Seconds")
		var tally standings
		for _, lines := range models {
			for _, line := range lines {
				if line.count("strength") != strength {
					continue
				}
				if err := b.compete(line, &tally); err != nil {
					return err
				}
			}
		}
		tally.print()
	}
	return nil
}

func (b *bench) compete(line figures, tally *standings) error {
	doc, err := b.open("competition", line["model"]+".txt")
	if err != nil {
		return err
	}
	suite, err := b.attempt(doc, tree.Settings{Method: tree.Smallest, Strength: line.count("strength")})
	if err != nil {
		return err
	}
	printRow(line["model"], suite.size(), line["best"], yesIf(suite.Minimal), strconv.Itoa(suite.Unconfirmed),
		suite.took.String())
	tally.add(line, suite)
	return nil
}

// standings sums up one strength of the competition.
type standings struct {
	smaller, equal, larger, failed, unconfirmed int
	slowest                                     string
	longest, total                              cost
}

func (s *standings) add(line figures, suite attempt) {
	s.total = cost{s.total.wall + suite.took.wall, s.total.cpu + suite.took.cpu}
	if suite.took.cpu > s.longest.cpu {
		s.slowest, s.longest = line["model"], suite.took
	}
	if suite.Unconfirmed > 0 {
		s.unconfirmed++
	}
	switch best := line.count("best"); {
	case suite.failure != "":
		s.failed++
	case best == 0:
	case suite.Coverage.Tests() < best:
		s.smaller++
	case suite.Coverage.Tests() == best:
		s.equal++
	default:
		s.larger++
	}
}

func (s *standings) print() {
	fmt.Printf("\nAgainst the best: %d smaller, %d equal, %d larger. Without a suite: %d. "+
		"With unconfirmed exclusions: %d.\nSeconds: %s in all, and %s for the slowest, %s.\n",
		s.smaller, s.equal, s.larger, s.failed, s.unconfirmed, s.total, s.longest, s.slowest)
}

// hard times each model of a folder with its rules and without them.
func (b *bench) hard() error {
	files, err := os.ReadDir(b.path("hard"))
	if err != nil {
		return err
	}
	printHeader(fmt.Sprintf("Hard models, %s effort", b.effort),
		"Model", "Strength", "Tests", "Unconfirmed", "Seconds", "Tests without rules", "Seconds without rules")
	for _, file := range files {
		if !b.only.MatchString(file.Name()) {
			continue
		}
		doc, err := b.open("hard", file.Name())
		if err != nil {
			return err
		}
		for _, strength := range b.strengths {
			if err := b.withAndWithoutRules(file.Name(), doc, strength); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) withAndWithoutRules(name string, doc *tree.Document, strength int) error {
	settings := tree.Settings{Strength: strength}
	with, err := b.attempt(doc, settings)
	if err != nil {
		return err
	}
	free := *doc
	free.Rules = nil
	without, err := b.attempt(&free, settings)
	printRow(name, strconv.Itoa(strength), with.size(), strconv.Itoa(with.Unconfirmed), with.took.String(),
		without.size(), without.took.String())
	return err
}
