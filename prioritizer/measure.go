package prioritizer

import (
	"context"
	"slices"

	"espalier/engine/cover"
	"espalier/engine/space"
)

// APCC returns the average percentage of combinatorial coverage of rows, from 0 to 1,
// at each strength from 1 to the given one.
func APCC(ctx context.Context, s *space.Space, strength int, rows []space.Row) ([]float64, error) {
	var apcc []float64
	for t := 1; t <= min(strength, s.Width()); t++ {
		targets, err := s.PlainTargets(ctx, t)
		if err != nil {
			return nil, err
		}
		curve, err := cover.NewCurve(ctx, targets, rows)
		if err != nil {
			return nil, err
		}
		apcc = append(apcc, curve.APCC())
	}
	return apcc, nil
}

// NAPFD returns the normalised average percentage of faults detected, from 0 to 1.
// A row finds a fault when it holds all of that fault's leaves.
func NAPFD(s *space.Space, rows []space.Row, faults [][]space.Value) float64 {
	var found, places float64
	for _, fault := range faults {
		finds := func(row space.Row) bool {
			return !slices.ContainsFunc(fault, func(leaf space.Value) bool { return row[s.ColumnOf(leaf)] != leaf })
		}
		if first := slices.IndexFunc(rows, finds); first >= 0 {
			found++
			places += float64(first + 1)
		}
	}
	n := float64(len(rows))
	m := float64(len(faults))
	return found/m - places/(n*m) + found/m/(2*n)
}
