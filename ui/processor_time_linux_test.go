package ui

import (
	"time"

	"golang.org/x/sys/unix"
)

// processorTime is how long the calling thread has run. Other programs on the machine hardly affect it.
func processorTime() time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now); err != nil {
		panic(err)
	}
	return time.Duration(now.Nano())
}
