package workflow

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"espalier/engine/measure"
	"espalier/engine/space"
	"espalier/generator"
	"espalier/tree"
)

const (
	// A search that ends within firstInterimAfter shows only its result.
	firstInterimAfter = 60 * time.Millisecond
	// The pause after an interim suite lets the user see it. It is longer after one that took
	// long to order and verify, so that the search keeps most of the processor.
	interimPause       = 400 * time.Millisecond
	interimPauseFactor = 10
)

// interims hands the best suites of a running search to [Job.Interim].
type interims struct {
	offered chan struct{}
	stop    context.CancelFunc
	running sync.WaitGroup
	shown   []space.Row

	mutex sync.Mutex
	best  []space.Row
	cost  float64
}

// showInterims starts to show the suites that are offered for a candidate.
func (j Job) showInterims(ctx context.Context, doc *tree.Document, request Request, c candidate) *interims {
	ctx, stop := context.WithCancel(ctx)
	in := &interims{offered: make(chan struct{}, 1), stop: stop, cost: math.Inf(1)}
	in.running.Go(func() {
		for pause := firstInterimAfter; in.waitForOffer(ctx, pause); {
			began := time.Now()
			rows, result, err := Job{Memory: j.Memory}.concludeInterim(ctx, doc, request, c, in.latest())
			if err == nil {
				in.shown = rows
				j.Interim(result)
			}
			pause = max(interimPause, interimPauseFactor*time.Since(began))
		}
	})
	return in
}

func (j Job) concludeInterim(
	ctx context.Context, doc *tree.Document, request Request, c candidate, rows []space.Row,
) ([]space.Row, Result, error) {
	options, _ := c.budget()
	rows, err := generator.FinishOffer(ctx, c.remaining(), rows, options)
	if err != nil {
		return nil, Result{}, err
	}
	c.traces = slices.Concat(c.traces, measure.OfRows(rows))
	result, err := j.orderCutAndVerify(ctx, doc, request, c)
	return rows, result, err
}

// offer keeps a copy of the rows if they are the best so far.
func (in *interims) offer(rows []space.Row, cost float64) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if cost >= in.cost {
		return
	}
	in.best, in.cost = make([]space.Row, len(rows)), cost
	for r, row := range rows {
		in.best[r] = slices.Clone(row)
	}
	select {
	case in.offered <- struct{}{}:
	default:
	}
}

// waitForOffer reports whether there is a new suite after a pause, and before the context ends.
func (in *interims) waitForOffer(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
	}
	select {
	case <-ctx.Done():
		return false
	case <-in.offered:
		return true
	}
}

func (in *interims) latest() []space.Row {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	select {
	case <-in.offered: // it stands for these rows
	default:
	}
	return in.best
}

// end returns the new rows of the last suite that was shown, or nil. None is shown afterwards.
func (in *interims) end() []space.Row {
	in.stop()
	in.running.Wait()
	return in.shown
}

// newRowsWithInterims is newRows for a job that shows suites while it searches. If the search is
// stopped before it has a suite of its own, the one that is shown stays.
func (j Job) newRowsWithInterims(
	ctx context.Context, doc *tree.Document, request Request, c candidate,
) ([]space.Row, error) {
	if j.Interim == nil {
		return j.newRows(ctx, c)
	}
	in := j.showInterims(ctx, doc, request, c)
	c.offer = in.offer
	rows, err := j.newRows(ctx, c)
	if shown := in.end(); err != nil && ctx.Err() != nil && shown != nil {
		return shown, nil
	}
	return rows, err
}
