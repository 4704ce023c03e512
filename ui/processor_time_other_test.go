//go:build !linux

package ui

import "time"

// processorTime is the time of the clock where that of a thread is not known.
func processorTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
