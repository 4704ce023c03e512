package editor

import (
	"context"
	"time"
)

// inBackground runs work on a goroutine of its own, and then what that returns on the editor's.
func (e *Editor) inBackground(work func() (then func())) {
	e.pending++
	go func() {
		then := work()
		e.post(func() {
			e.pending--
			then()
		})
	}()
}

// IsIdle reports whether nothing is being worked out in the background.
func (e *Editor) IsIdle() bool { return e.pending == 0 }

// lane runs one task at a time. A new task replaces the one before, whose result is dropped.
type lane struct {
	cancel context.CancelFunc
	ended  <-chan struct{}
}

func (l *lane) stop() {
	if l.cancel != nil {
		l.cancel()
	}
}

// largeDocumentPause lets a run of quick edits end before slow work starts on the last of them.
const largeDocumentPause = 120 * time.Millisecond

func runIn[T any](e *Editor, l *lane, work func(context.Context) (T, error), done func(T, error)) {
	l.stop()
	ctx, cancel := context.WithCancel(context.Background())
	previous := l.ended
	ended := make(chan struct{})
	l.cancel, l.ended = cancel, ended
	var pause time.Duration
	if e.isLarge() {
		pause = largeDocumentPause
	}
	e.inBackground(func() func() {
		defer close(ended)
		if previous != nil {
			<-previous // or quick edits of a large document would pile up its memory
		}
		select {
		case <-ctx.Done():
			return func() {}
		case <-time.After(pause):
		}
		result, err := work(ctx)
		return func() {
			if ctx.Err() == nil {
				done(result, err)
			}
		}
	})
}
