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

// IsIdle reports whether nothing is being computed in the background.
func (e *Editor) IsIdle() bool { return e.pending == 0 }

// taskSlot runs one task at a time. A new task replaces the one before, whose result is dropped.
type taskSlot struct {
	cancel context.CancelFunc
	ended  <-chan struct{}
}

func (slot *taskSlot) stop() {
	if slot.cancel != nil {
		slot.cancel()
	}
}

// largeDocumentPause lets a run of quick edits end before slow work starts on the last of them.
const largeDocumentPause = 120 * time.Millisecond

// runIn replaces the task in a slot. It calls done on the editor's goroutine, unless the task was stopped.
func runIn[T any](e *Editor, slot *taskSlot, work func(context.Context) (T, error), done func(T, error)) {
	slot.stop()
	ctx, cancel := context.WithCancel(context.Background())
	previous := slot.ended
	ended := make(chan struct{})
	slot.cancel = cancel
	slot.ended = ended
	var pause time.Duration
	if e.isLarge() {
		pause = largeDocumentPause
	}
	e.inBackground(func() func() {
		defer close(ended)
		if previous != nil {
			<-previous // or quick edits of a large document would run many tasks at once, and need much memory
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
