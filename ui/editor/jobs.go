package editor

import (
	"context"
	"errors"
	"sync"
	"time"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// progressInterval is how often a job's progress is passed on. More often would keep the window busy.
const progressInterval = 80 * time.Millisecond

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
	if e.job == nil {
		return
	}
	if e.job.Stopping {
		e.job.abort()
	}
	e.job.Stopping = true
	e.job.stop()
	e.OnChange(JobChanged)
}

// Outcome is how a job ended, if it did not fail.
type Outcome struct {
	// Summary is one line for the user, and Notes what else they should know.
	Summary string
	Notes   []tree.Problem
}

// work runs in the background. finish, which it returns, runs on the editor's goroutine and returns the summary.
type work func(ctx context.Context, job workflow.Job) (finish func() string, err error)

// noSummary finishes a job that has nothing to tell the user.
func noSummary() string { return "" }

// start runs a job, and tells done of its outcome unless it fails. done may be nil.
func (e *Editor) start(stage string, locksDocument bool, run work, done func(Outcome)) {
	if e.job != nil {
		e.OnError(errors.New("other work is still in progress; wait for it, or press Stop"))
		return
	}
	stopped := make(chan struct{})
	ctx, abort := context.WithCancel(context.Background())
	job := &Job{
		Progress:      workflow.Progress{Stage: stage},
		locksDocument: locksDocument,
		stop:          sync.OnceFunc(func() { close(stopped) }),
		abort:         abort,
	}
	e.job = job
	memory := e.memory
	e.OnChange(JobChanged)
	e.inBackground(func() func() {
		defer abort()
		var outcome Outcome
		finish, err := run(ctx, workflow.Job{
			Stop:     stopped,
			Memory:   memory,
			Note:     func(note tree.Problem) { outcome.Notes = append(outcome.Notes, note) },
			Progress: e.progressReporter(job),
		})
		return func() {
			e.job = nil
			e.OnChange(JobChanged)
			if err != nil {
				e.dropInterim()
			}
			e.end(finish, err, outcome, done)
		}
	})
}

// progressReporter passes on each new stage of a job at once, and other progress at intervals.
func (e *Editor) progressReporter(job *Job) func(workflow.Progress) {
	var reported time.Time
	var last workflow.Progress
	return func(progress workflow.Progress) {
		if progress.Stage == last.Stage && time.Since(reported) <= progressInterval {
			return
		}
		reported = time.Now()
		last = progress
		e.post(func() {
			job.Progress = progress
			e.OnChange(JobChanged)
		})
	}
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

// documentWork runs in the background, and makes a new document from the present state.
type documentWork func(context.Context, workflow.Job, edit.State) (workflow.Result, error)

// startReplacing starts a job whose result becomes the document.
func (e *Editor) startReplacing(label string, run documentWork, done func(Outcome)) {
	state := e.State()
	e.start("Starting", true, func(ctx context.Context, job workflow.Job) (func() string, error) {
		result, err := run(ctx, job, state)
		return func() string {
			if err := e.Do(edit.Replace(label, result.Document, result.Suite)); err != nil {
				e.dropInterim()
				e.OnError(err)
			}
			return result.Summary()
		}, err
	}, done)
}
