package editor

import (
	"context"

	"espalier/workflow"
)

// Judge judges the suite in view, and hands that to show.
func (e *Editor) Judge(show func(*workflow.Judgement)) {
	state := e.State()
	terms := e.Terms()
	e.start("Judging", true, func(ctx context.Context, job workflow.Job) (func() string, error) {
		judgement, err := job.Judge(ctx, state.Doc, state.Suite, terms)
		return func() string {
			e.ShowSuite(state.Suite)
			show(judgement)
			return ""
		}, err
	}, nil)
}
