package analysis

import (
	"slices"

	"espalier/engine/measure"
	"espalier/tree"
	"espalier/tree/runs"
)

// tracesWith returns the whole traces of the tests that have one of the statuses.
func (s CheckedSuite) tracesWith(statuses ...tree.Status) []measure.Trace {
	var traces []measure.Trace
	for i := range s.Tests {
		if slices.Contains(statuses, s.Tests[i].Result.Status) {
			traces = append(traces, s.Traces[i])
		}
	}
	return traces
}

// failedState returns the state at which a sequence failed, counted from 1, or zero.
func failedState(test *runs.Test) int {
	if test.Result.Status != tree.Failed {
		return 0
	}
	return min(test.Result.FailedState, len(test.States))
}

// TraceAsRun returns the trace of the test at a place. That of a sequence ends with the state at which it failed.
func (s CheckedSuite) TraceAsRun(place int) measure.Trace {
	if state := failedState(&s.Tests[place]); state > 0 {
		return s.Traces[place].UpTo(state)
	}
	return s.Traces[place]
}

// executedTraces has one for each test that passed or failed, as far as it was run.
func (s CheckedSuite) executedTraces() []measure.Trace {
	var traces []measure.Trace
	for i := range s.Tests {
		if s.Tests[i].Result.Status.IsExecuted() {
			traces = append(traces, s.TraceAsRun(i))
		}
	}
	return traces
}

// passedTraces has the tests that passed, and of a sequence the states before the one that failed.
func (s CheckedSuite) passedTraces() []measure.Trace {
	traces := s.tracesWith(tree.Passed)
	for i := range s.Tests {
		if state := failedState(&s.Tests[i]); state > 1 {
			traces = append(traces, s.Traces[i].UpTo(state-1))
		}
	}
	return traces
}

// byResult returns traces in an order in which the first cover what has passed, some more what was executed,
// and all of them what is planned.
func (s CheckedSuite) byResult() (traces []measure.Trace, passed, executed int) {
	traces = s.passedTraces()
	passed = len(traces)
	planned := s.tracesWith(tree.NotRun, tree.Blocked, tree.Skipped)
	for i := range s.Tests {
		if s.Tests[i].Result.Status == tree.Failed {
			traces = append(traces, s.TraceAsRun(i))
		}
		if failedState(&s.Tests[i]) > 0 {
			planned = append(planned, s.Traces[i])
		}
	}
	return append(traces, planned...), passed, len(traces)
}
