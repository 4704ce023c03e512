package main

import (
	"math/rand/v2"
	"slices"

	"espalier/engine/space"
	"espalier/tree"
)

// faultsBySize is the mix of Huang et al.: how many faults need 1, 2, 3 and 4 classes together.
var faultsBySize = []int{30, 40, 20, 5}

func randomFaults(s *space.Space, random *rand.Rand) [][]space.Value {
	var faults [][]space.Value
	for size, count := range faultsBySize {
		for range count {
			var fault []space.Value
			for _, c := range random.Perm(s.Width())[:min(size+1, s.Width())] {
				leaves := s.Leaves(space.Column(c))
				fault = append(fault, leaves[random.IntN(len(leaves))])
			}
			faults = append(faults, fault)
		}
	}
	return faults
}

// faults repeats the simulation of Huang et al. It runs each suite whole, and then only as
// many of its tests as the suite of the lowest strength for the same system has.
func (b *bench) faults() error {
	suites, err := b.givenSuites()
	if err != nil {
		return err
	}
	printHeader("NAPFD of random faults", "Suite",
		"Original", "Random", "ICBP", "IICBP",
		"Original, cut", "Random, cut", "ICBP, cut", "IICBP, cut")
	cut := 0
	for i, suite := range suites {
		if i == 0 || suite.strength <= suites[i-1].strength {
			cut = len(suite.doc.Suites[0].Tests)
		}
		var whole, part []string
		for _, how := range []tree.Order{tree.OrderNone, tree.OrderRandom, tree.OrderICBP, tree.OrderIICBP} {
			ofWhole, ofPart, err := b.meanNAPFD(suite, how, cut)
			if err != nil {
				return err
			}
			whole = append(whole, percent(ofWhole))
			part = append(part, percent(ofPart))
		}
		printRow(slices.Concat([]string{suite.name}, whole, part)...)
	}
	return nil
}

func (b *bench) meanNAPFD(suite givenSuite, how tree.Order, cut int) (whole, part float64, err error) {
	const runs = 100
	s, err := space.Compile(b.ctx, suite.doc, space.DefaultMemory)
	if err != nil {
		return 0, 0, err
	}
	for seed := range uint64(runs) {
		ordered, err := b.reorder(suite.doc, how, suite.strength, seed)
		if err != nil {
			return 0, 0, err
		}
		var rows []space.Row
		for _, test := range ordered.Document.Suites[0].Tests {
			rows = append(rows, s.RowOf(test))
		}
		faults := randomFaults(s, rand.New(rand.NewPCG(seed, 1)))
		whole += napfd(s, rows, len(rows), faults) / runs
		part += napfd(s, rows, min(cut, len(rows)), faults) / runs
	}
	return whole, part, nil
}

// napfd returns the normalised average percentage of faults that the first rows detect, from 0 to 1.
// A row finds a fault when it holds all of that fault's leaves. Faults that the whole suite misses do not count.
func napfd(s *space.Space, rows []space.Row, executed int, faults [][]space.Value) float64 {
	var m, found, places float64
	for _, fault := range faults {
		first := slices.IndexFunc(rows, func(row space.Row) bool { return s.Holds(row, fault) })
		if first < 0 {
			continue
		}
		m++
		if first < executed {
			found++
			places += float64(first + 1)
		}
	}
	n := float64(executed)
	p := found / m
	return p - places/(n*m) + p/(2*n)
}
