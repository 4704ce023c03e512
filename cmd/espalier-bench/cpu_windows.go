package main

import (
	"syscall"
	"time"
)

func cpuTime() time.Duration {
	const tick = 100 * time.Nanosecond
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess() // neither call fails for the own process
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	high := time.Duration(kernel.HighDateTime + user.HighDateTime)
	low := time.Duration(kernel.LowDateTime) + time.Duration(user.LowDateTime)
	return tick * (high<<32 + low)
}
