package editor

import (
	"context"

	"espalier/analysis"
	"espalier/workflow"
)

// Review is where a round goes from here, and how it compares with those before it.
type Review struct {
	NextSteps []analysis.NextStep
	// Unplanned is what no test has.
	Unplanned analysis.Omissions
	Trend     analysis.Trend

	knownRounds workflow.KnownRounds
}

// SetReviewing says whether the review is in view. It is worked out only while it is.
func (e *Editor) SetReviewing(reviewing bool) {
	e.Insights.reviewing = reviewing
	e.review()
}

func (e *Editor) review() {
	in := &e.Insights
	inspection := in.Inspection
	if inspection == nil || !in.reviewing {
		in.reviewTask.stop()
		in.Review = Review{knownRounds: in.Review.knownRounds}
		return
	}
	if !in.isCurrent {
		return
	}
	job := workflow.Job{Memory: e.memory}
	known := in.Review.knownRounds
	runIn(e, &in.reviewTask, func(ctx context.Context) (r Review, err error) {
		r.Trend, r.knownRounds, err = job.Trend(ctx, inspection, known)
		if err != nil || !inspection.Progress.Counts.HasResults() {
			return r, err
		}
		if r.NextSteps, err = inspection.NextSteps(ctx); err != nil {
			return r, err
		}
		r.Unplanned, _, err = inspection.Omissions(ctx)
		return r, err
	}, func(review Review, _ error) { // what could not be worked out stays empty
		in.Review = review
		e.OnChange(CoverageChanged)
	})
}
