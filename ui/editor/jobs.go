package editor

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// progressEvery is how often a job's progress is passed on.
const progressEvery = 80 * time.Millisecond

// Job is work that the user asked for. There is one at a time.
type Job struct {
	Progress workflow.Progress
	// Stopping says that Stop was pressed.
	Stopping bool

	// locksDocument keeps the document as the job saw it, since the job's result replaces it.
	locksDocument bool
	stop, abort   func()
}

// Job returns the work in progress, or nil.
func (e *Editor) Job() *Job { return e.job }

// Stop ends the work in progress. A search goes on to verify the best complete suite that it has,
// unless Stop is called again.
func (e *Editor) Stop() {
	if e.job != nil {
		if e.job.Stopping {
			e.job.abort()
		}
		e.job.Stopping = true
		e.job.stop()
		e.OnChange(JobChanged)
	}
}

// Outcome is how a job ended, if it did not fail.
type Outcome struct {
	// Summary is one line for the user, and Notes what else they should know.
	Summary string
	Notes   []tree.Problem
}

// work runs in the background. finish, which it returns, runs on the editor's goroutine and sums up.
type work func(ctx context.Context, job workflow.Job) (finish func() string, err error)

// start runs a job, and tells done of its outcome unless it fails. done may be nil.
func (e *Editor) start(stage string, locksDocument bool, run work, done func(Outcome)) {
	if e.job != nil {
		e.OnError(errors.New("other work is still in progress; wait for it, or press Stop"))
		return
	}
	stopped := make(chan struct{})
	ctx, abort := context.WithCancel(context.Background())
	job := &Job{Progress: workflow.Progress{Stage: stage}, locksDocument: locksDocument, stop: sync.OnceFunc(func() { close(stopped) }), abort: abort}
	e.job = job
	memory := e.memory
	e.OnChange(JobChanged)
	e.inBackground(func() func() {
		defer abort()
		var outcome Outcome
		var reported time.Time
		var last workflow.Progress
		finish, err := run(ctx, workflow.Job{
			Stop: stopped, Memory: memory,
			Note: func(note tree.Problem) { outcome.Notes = append(outcome.Notes, note) },
			Progress: func(progress workflow.Progress) {
				if progress.Stage != last.Stage || time.Since(reported) > progressEvery {
					reported, last = time.Now(), progress
					e.post(func() {
						job.Progress = progress
						e.OnChange(JobChanged)
					})
				}
			},
		})
		return func() {
			e.job = nil
			e.OnChange(JobChanged)
			e.end(finish, err, outcome, done)
		}
	})
}

func (e *Editor) end(finish func() string, err error, outcome Outcome, done func(Outcome)) {
	if err != nil {
		e.OnError(err)
		return
	}
	outcome.Summary = finish()
	if done != nil {
		done(outcome)
	}
}

// replacing runs a use case whose result becomes the document.
func (e *Editor) replacing(label string, run func(context.Context, workflow.Job, edit.State) (workflow.Result, error), done func(Outcome)) {
	state := e.State()
	e.start("Starting", true, func(ctx context.Context, job workflow.Job) (func() string, error) {
		result, err := run(ctx, job, state)
		return func() string {
			if err := e.Do(edit.Replace(label, result.Document, result.Suite)); err != nil {
				e.OnError(err)
			}
			return result.Summary()
		}, err
	}, done)
}

// Generate adds a suite, at the strength and with the weights in force.
func (e *Editor) Generate(request workflow.Request, done func(Outcome)) {
	request.Settings.Strength = e.Terms().Strength
	request.Settings.Weights = e.Terms().Weights
	request.Name = strings.TrimSpace(request.Name)
	e.replacing("generate", func(ctx context.Context, job workflow.Job, s edit.State) (workflow.Result, error) {
		return job.Generate(ctx, s.Doc, request)
	}, done)
}

// Reorder puts the suite in view into another order.
func (e *Editor) Reorder(order tree.Order, done func(Outcome)) {
	terms := e.Terms()
	seed := uint64(workflow.DefaultSeed)
	if order == tree.OrderRandom {
		seed += uint64(e.history.Revision()) // or shuffling twice would be no different
	}
	e.replacing("reorder", func(ctx context.Context, job workflow.Job, s edit.State) (workflow.Result, error) {
		return job.Reorder(ctx, s.Doc, s.Suite, order, terms, seed)
	}, done)
}

// SelectRedundant selects the tests that the suite in view can do without.
func (e *Editor) SelectRedundant(done func(Outcome)) {
	state, terms := e.State(), e.Terms()
	e.start("Starting", true, func(ctx context.Context, job workflow.Job) (func() string, error) {
		job.Note = nil // nothing is dropped yet
		result, err := job.DropRedundant(ctx, state.Doc, state.Suite, terms)
		return func() string {
			var ids []tree.TestID
			for _, test := range slices.Backward(result.Dropped) {
				ids = append(ids, test.ID)
			}
			e.ShowSuite(state.Suite)
			e.SelectTests(ids...)
			if len(ids) == 0 {
				return "No test is redundant: each covers something that no other does."
			}
			return SelectedRedundant(len(ids))
		}, err
	}, done)
}

// SelectedRedundant tells the user what to do with so many redundant tests.
func SelectedRedundant(tests int) string {
	return "Selected " + wording.Count(tests, "redundant test") + ". The others cover the same; press Delete to remove these."
}

// FinishTests fills in the open choices of the selected tests.
func (e *Editor) FinishTests(done func(Outcome)) {
	terms := e.Terms()
	selected := e.State().Tests
	e.replacing("complete tests", func(ctx context.Context, job workflow.Job, s edit.State) (workflow.Result, error) {
		return job.Finish(ctx, s.Doc, s.Suite, selected, terms)
	}, func(outcome Outcome) {
		e.SelectTests(selected...)
		done(outcome)
	})
}
