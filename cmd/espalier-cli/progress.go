package main

import (
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"espalier/workflow"
)

const (
	// redrawEvery is also the delay before the first bar, so quick work shows none.
	redrawEvery = 200 * time.Millisecond
	// barWidth leaves room for the name of the stage in a terminal of 80 columns.
	barWidth = 30
)

// progressBar shows progress on standard error, if that is a terminal. It draws from a
// separate goroutine, so that a stage is shown even if it reports no progress.
type progressBar struct {
	latest atomic.Pointer[workflow.Progress]
	start  sync.Once

	mutex sync.Mutex
	bar   *progressbar.ProgressBar // while one is on the screen
}

func (p *progressBar) show(progress workflow.Progress) {
	p.latest.Store(&progress)
	p.start.Do(func() {
		if term.IsTerminal(int(os.Stderr.Fd())) {
			go func() {
				for range time.Tick(redrawEvery) {
					p.draw()
				}
			}()
		}
	})
}

func (p *progressBar) draw() {
	const steps = 100
	p.mutex.Lock()
	defer p.mutex.Unlock()
	progress := p.latest.Load()
	if progress == nil {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(steps,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(barWidth),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	p.bar.Describe(progress.Stage)
	_ = p.bar.Set(min(int(progress.Done*steps), steps-1)) // a full bar would stop drawing
}

// clear takes the bar off the screen until the next report.
func (p *progressBar) clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.latest.Store(nil)
	if p.bar != nil {
		_ = p.bar.Clear() // nothing depends on the terminal
		p.bar = nil
	}
}
