// Package workflow holds what users do with a document: open, generate, reorder, merge, update and export.
// It only puts the steps of other packages in order.
// The window and the command line both call it, so they cannot disagree.
package workflow

import (
	"cmp"
	"context"
	"time"

	"espalier/engine/space"
	"espalier/internal/safefile"
	"espalier/tree"
)

// The defaults for settings that the user leaves out.
const (
	DefaultStrength = 2
	DefaultSeed     = 1
)

// Job has the limits and the callbacks of one piece of work. Its zero value is ready to use.
type Job struct {
	// Memory is the limit in bytes, or zero for the default.
	Memory uint64
	// Progress, if set, is called often, on the working goroutine.
	Progress func(Progress)
	// Note, if set, is told at once whatever the user should know besides the result.
	Note func(tree.Problem)
	// Interim, if set, is handed the best suite so far from time to time while [Job.Generate] searches.
	// Each is ordered and verified like the result. It is called on another goroutine.
	Interim func(Result)
	// Stop, once closed, ends a search with its best complete suite so far. Work that has
	// no such result yet ends with [context.Canceled].
	Stop <-chan struct{}

	// listsInvalidTests turns off the notes on invalid tests, as the result names them.
	listsInvalidTests bool
	// ignoresSetups generates and orders as if changes of set-up took no time.
	ignoresSetups bool
	// Originals are not written over if another program has changed them since they were read.
	Originals safefile.Originals
}

// untilStopped returns a context that also ends with j.Stop.
func (j Job) untilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	select {
	case <-j.Stop:
		cancel()
	default:
		go func() {
			select {
			case <-j.Stop:
				cancel()
			case <-ctx.Done():
			}
		}()
	}
	return ctx, cancel
}

// untilSoonAfterStop returns a context that outlasts j.Stop by a moment, which is enough
// to order all but huge suites.
func (j Job) untilSoonAfterStop(ctx context.Context) (context.Context, context.CancelFunc) {
	const moment = 700 * time.Millisecond
	stopped, release := j.untilStopped(ctx)
	ctx, cancel := context.WithCancel(ctx)
	context.AfterFunc(stopped, func() { time.AfterFunc(moment, cancel) })
	return ctx, func() {
		cancel()
		release()
	}
}

// Progress says how far a job has come.
type Progress struct {
	Stage string
	// Done is the share of this stage that is finished.
	Done float64
}

// stage announces a stage, and returns the function that reports on it.
func (j Job) stage(name string) func(done float64) {
	report := func(done float64) {
		if j.Progress != nil {
			j.Progress(Progress{name, done})
		}
	}
	report(0)
	return report
}

// quiet returns the job without its notes, for a step whose findings are told in another way.
func (j Job) quiet() Job {
	j.Note = nil
	return j
}

func (j Job) note(notes ...tree.Problem) {
	if j.Note == nil {
		return
	}
	for _, note := range notes {
		j.Note(note)
	}
}

func (j Job) notef(format string, args ...any) { j.note(tree.Position{}.Problemf(format, args...)) }

func (j Job) memory() uint64 { return cmp.Or(j.Memory, space.DefaultMemory) }

func (j Job) compile(ctx context.Context, doc *tree.Document) (*space.Space, error) {
	j.stage("Reading the rules")
	return space.Compile(ctx, doc, j.memory())
}
