package generator

import (
	"sync"

	"espalier/tree"
)

// lanes is how many searches run side by side. It depends on the effort and never on the
// machine, so that the best of them is the same on any number of cores.
func (o Options) lanes() int {
	if o.Effort == tree.Thorough {
		return 4
	}
	return 2
}

// inLanes runs work for each lane at once. Only the first, which runs on the calling
// goroutine, reports progress.
func inLanes(lanes int, options Options, work func(lane int, options Options)) {
	var others sync.WaitGroup
	silent := options
	silent.Progress = nil
	for lane := 1; lane < lanes; lane++ {
		others.Go(func() { work(lane, silent) })
	}
	work(0, options)
	others.Wait()
}
