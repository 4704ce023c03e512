package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"espalier/analysis"
	"espalier/format"
	"espalier/tree"
	"espalier/workflow"
)

// recipe describes a random tree. The shares are of its classes.
type recipe struct {
	name                         string
	classifications, mostClasses int
	refined, invalid             float64
	rules                        int
	strengths                    []int
}

var recipes = []recipe{
	{"small", 6, 4, 0.02, 0, 2, []int{2, 3}},
	{"mixed", 30, 8, 0, 0, 0, []int{2, 3}},
	{"refined", 10, 5, 0.2, 0, 5, []int{2, 3}},
	{"invalid", 15, 6, 0.05, 0.2, 5, []int{2, 3}},
	{"constrained", 40, 5, 0, 0, 250, []int{2, 3}},
	{"strong", 12, 4, 0, 0, 5, []int{4, 5, 6}},
}

// treeWriter writes a random tree.
type treeWriter struct {
	recipe
	*rand.Rand
	classes []int // by classification
}

func (r recipe) document() (*tree.Document, error) {
	g := treeWriter{recipe: r, Rand: rand.New(rand.NewPCG(1, 2))}
	lines := []string{"espalier: 1", "tree: " + g.branches(r.classifications, r.refined), "rules:"}
	for range r.rules {
		// Each rule forbids two or three classes together. The first classes always go together.
		var terms []string
		for i, c := range g.Perm(len(g.classes))[:2+g.IntN(2)] {
			lowest := max(1-i, 0)
			terms = append(terms, fmt.Sprintf("C%d <> v%d", c, lowest+g.IntN(g.classes[c]-lowest)))
		}
		lines = append(lines, "  - "+strings.Join(terms, " OR "))
	}
	file, err := format.Read(r.name, []byte(strings.Join(lines, "\n")), format.Options{})
	return file.Document, err
}

func (g *treeWriter) branches(count int, refined float64) string {
	var branches []string
	for range count {
		number := len(g.classes)
		size := 2 + g.IntN(g.mostClasses-1)
		g.classes = append(g.classes, size)
		var classes []string
		for v := range size {
			class := fmt.Sprintf("class: v%d, usage: %d", v, 1<<g.IntN(6))
			if g.Float64() < refined {
				class += ", tree: " + g.branches(1+g.IntN(3), refined/2)
			} else if v > 0 && g.Float64() < g.invalid {
				class += ", invalid: true"
			}
			classes = append(classes, "{"+class+"}")
		}
		branch := fmt.Sprintf("{classification: C%d, classes: [%s]}", number, strings.Join(classes, ", "))
		branches = append(branches, branch)
	}
	return "[" + strings.Join(branches, ", ") + "]"
}

// random shows the methods on trees that have no published figures.
func (b *bench) random() error {
	printHeader("Random trees: tests to reach 90% of the weight / all tests, and processor seconds",
		"Tree", "Strength", "Targets", "Lower bound", "Smallest, quick", "Smallest", "PPC", "Early")
	for _, r := range recipes {
		if !b.only.MatchString(r.name) {
			continue
		}
		for _, strength := range r.strengths {
			if err := b.compareMethods(r, strength); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) compareMethods(r recipe, strength int) error {
	doc, err := r.document()
	if err != nil {
		return err
	}
	facts, err := workflow.Job{}.Check(b.ctx, doc, analysis.Terms{Strength: strength})
	if err != nil {
		return err
	}
	cells := []string{
		r.name,
		strconv.Itoa(strength),
		strconv.Itoa(facts.Empty.Total.Count),
		strconv.Itoa(facts.LowerBound),
	}
	methods := []tree.Settings{
		{Method: tree.Smallest, Effort: tree.Quick},
		{Method: tree.Smallest},
		{Method: tree.PPC},
		{Method: tree.Early},
	}
	for _, settings := range methods {
		settings.Strength = strength
		suite, err := b.generate(doc, settings)
		if err != nil {
			return err
		}
		most, _ := suite.Coverage.TestsToReach(0.9)
		cells = append(cells, fmt.Sprintf("%d / %d in %.2f", most, suite.Coverage.Tests(), suite.took.cpu.Seconds()))
	}
	printRow(cells...)
	return nil
}
