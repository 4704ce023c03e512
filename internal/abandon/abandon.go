// Package abandon lets Stop end the wait for work that cannot itself be stopped, such as a library's.
package abandon

import "context"

// OnCancel returns the result of work, or ctx's error as soon as ctx ends. The work then runs to
// its end unobserved, so it must touch nothing that others use.
func OnCancel[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, nothing T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return nothing, ctx.Err()
	}
}
