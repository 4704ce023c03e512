package editor

import "context"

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

func runIn[T any](e *Editor, l *lane, work func(context.Context) (T, error), done func(T, error)) {
	l.stop()
	ctx, cancel := context.WithCancel(context.Background())
	previous, ended := l.ended, make(chan struct{})
	l.cancel, l.ended = cancel, ended
	e.inBackground(func() func() {
		defer close(ended)
		if previous != nil {
			<-previous // or quick edits of a large document would pile up its memory
		}
		if ctx.Err() != nil {
			return func() {}
		}
		result, err := work(ctx)
		return func() {
			if ctx.Err() == nil {
				done(result, err)
			}
		}
	})
}
