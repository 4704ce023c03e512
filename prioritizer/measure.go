package prioritizer

import (
	"context"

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
