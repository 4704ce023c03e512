package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// gracePeriod is long enough for most work to stop and remove its temporary files,
// and short enough that Ctrl+C takes effect within a second.
const gracePeriod = 800 * time.Millisecond

// watchSignals ends s.untilStop at the first Ctrl+C, and s.untilAbort at the second or at a SIGTERM.
func (s *invocation) watchSignals() {
	untilAbort, abort := context.WithCancel(context.Background())
	untilStop, stop := context.WithCancel(untilAbort)
	s.untilAbort = untilAbort
	s.untilStop = untilStop
	signals := make(chan os.Signal, 2) // one to stop, and one to abort
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		first := <-signals
		stop()
		if first == os.Interrupt {
			time.AfterFunc(gracePeriod, func() {
				if untilAbort.Err() == nil {
					s.say("Finishing with the result so far; press Ctrl+C again to discard it.")
				}
			})
			<-signals
		}
		abort()
		time.Sleep(gracePeriod) // then exit by force, because output to a full pipe would never end
		s.say("Stopped.")
		os.Exit(exitInterrupted)
	}()
}
