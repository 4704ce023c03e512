package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// watchSignals ends s.running at the first Ctrl+C, and s.alive at the second or at a SIGTERM.
func (s *invocation) watchSignals() {
	const patience = 800 * time.Millisecond
	alive, abort := context.WithCancel(context.Background())
	running, stop := context.WithCancel(alive)
	s.alive, s.running = alive, running
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		first := <-signals
		stop()
		if first == os.Interrupt {
			time.AfterFunc(patience, func() {
				if alive.Err() == nil {
					s.say("Finishing with what is there; press Ctrl+C again to give it up.")
				}
			})
			<-signals
		}
		abort()
		time.Sleep(patience) // for temporary files to be removed; output to a full pipe would never end
		s.say("Stopped.")
		os.Exit(exitInterrupted)
	}()
}
