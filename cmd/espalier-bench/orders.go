package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"espalier/analysis"
	"espalier/tree"
	"espalier/workflow"
)

// seeds is how many runs of a random order make a mean.
const seeds = 20

func (b *bench) reorder(doc *tree.Document, how tree.Order, strength int, seed uint64) (timed, error) {
	return measure(func() (workflow.Result, error) {
		terms := analysis.Terms{Strength: strength}
		return workflow.Job{}.Reorder(b.ctx, doc, doc.LastSuite().Fingerprint, how, terms, seed)
	})
}

// givenSuite is a table of tests from another tool, whose name ends in its strength.
type givenSuite struct {
	name     string
	strength int
	doc      *tree.Document
}

func (b *bench) givenSuites() ([]givenSuite, error) {
	paths, err := filepath.Glob(filepath.Join(b.folder, "reorder", "*-t[1-6].tsv"))
	var suites []givenSuite
	for _, path := range paths {
		suite := givenSuite{name: strings.TrimSuffix(filepath.Base(path), ".tsv")}
		suite.strength = int(suite.name[len(suite.name)-1] - '0')
		suite.doc, err = b.open("reorder", filepath.Base(path))
		if err != nil {
			return nil, err
		}
		if b.only.MatchString(suite.name) {
			suites = append(suites, suite)
		}
	}
	return suites, err
}

// orders compares the APCC of IICBP with that of a plain implementation, and times it.
func (b *bench) orders() error {
	suites, err := b.givenSuites()
	if err != nil {
		return err
	}
	references, err := b.readFigures("reorder.tsv")
	if err != nil {
		return err
	}
	printHeader("IICBP", "Suite", "Tests", "APCC from strength 1 up", "Seconds")
	var widest float64
	for _, suite := range suites {
		apcc, slowest, err := b.meanAPCC(suite)
		if err != nil {
			return err
		}
		var cells []string
		for _, share := range apcc {
			cells = append(cells, percent(share))
		}
		for _, line := range slices.Concat(references...) {
			if at := line.count("strength") - 1; line["suite"] == suite.name+".tsv" {
				widest = max(widest, math.Abs(100*apcc[at]-line.number("apcc_iicbp")))
			}
		}
		printRow(suite.name, strconv.Itoa(len(suite.doc.Suites[0].Tests)), strings.Join(cells, ", "), slowest.String())
	}
	if err := b.orderGenerated("u_5x6", tree.Complete, 2); err != nil {
		return err
	}
	if err := b.orderGenerated("u_3x100", tree.Smallest, 3); err != nil {
		return err
	}
	fmt.Printf("\nThe means of %d seeds lie within %.2f points of the reference.\n", seeds, widest)
	return nil
}

func (b *bench) meanAPCC(suite givenSuite) (apcc []float64, slowest cost, err error) {
	apcc = make([]float64, suite.strength)
	for seed := range uint64(seeds) {
		ordered, err := b.reorder(suite.doc, tree.OrderIICBP, suite.strength, seed)
		if err != nil {
			return nil, cost{}, err
		}
		measured, err := workflow.Job{}.Inspect(b.ctx, ordered.Document, ordered.Document.Suites[0], analysis.Terms{})
		if err != nil {
			return nil, cost{}, err
		}
		shares, err := measured.APCC(b.ctx)
		if err != nil {
			return nil, cost{}, err
		}
		for i, share := range shares {
			apcc[i] += share / seeds
		}
		slowest = slowest.atLeast(ordered.took)
	}
	return apcc, slowest, nil
}

func (b *bench) orderGenerated(model string, method tree.Method, strength int) error {
	doc, err := b.open("covering", model+".pict")
	if err != nil {
		return err
	}
	settings := tree.Settings{Method: method, Strength: strength, Order: tree.OrderNone, Effort: tree.Quick}
	suite, err := b.generate(doc, settings)
	if err != nil {
		return err
	}
	suite, err = b.reorder(suite.Document, tree.OrderIICBP, strength, workflow.DefaultSeed)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%s, %s, strength %d", model, method, strength)
	printRow(name, strconv.Itoa(suite.Coverage.Tests()), "", suite.took.String())
	return nil
}
