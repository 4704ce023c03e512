package search

import (
	"sync"

	"espalier/tree"
)

// Workers is how many searches run side by side. It depends on the effort and never on the
// machine, so that the best of them is the same on any number of cores.
func (o Options) Workers() int {
	if o.Effort == tree.Thorough {
		return 4
	}
	return 2
}

// InParallel calls work with each index below count, all at once. Only the first call, which runs
// on the calling goroutine, reports progress.
func InParallel(count int, options Options, work func(index int, options Options)) {
	var others sync.WaitGroup
	silent := options
	silent.Progress = nil
	for index := 1; index < count; index++ {
		others.Go(func() { work(index, silent) })
	}
	work(0, options)
	others.Wait()
}
