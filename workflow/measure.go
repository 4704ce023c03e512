package workflow

import (
	"context"

	"espalier/analysis"
	"espalier/prioritizer"
	"espalier/tree"
)

// Measurement is how good a suite is.
type Measurement struct {
	Coverage analysis.Coverage
	// Violations says, for each invalid test, why it is. Such a test covers nothing.
	Violations map[tree.TestID]string
	// APCC is for each strength from 1 up, on a scale from 0 to 1.
	APCC []float64
}

// Measure measures a suite. What terms leaves open comes from the suite's settings.
func (j Job) Measure(ctx context.Context, doc *tree.Document, suite tree.Suite, terms Terms) (Measurement, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	judged, err := j.judge(ctx, doc, suite, terms)
	if err != nil {
		return Measurement{}, err
	}
	m := Measurement{Violations: judged.faults}
	m.Coverage, err = j.coverage(ctx, judged.targets, judged.rows)
	if err != nil {
		return Measurement{}, err
	}
	m.APCC, err = prioritizer.APCC(ctx, judged.targets.Space, judged.targets.Strength, judged.rows)
	return m, err
}
