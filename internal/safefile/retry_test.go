package safefile

import (
	"errors"
	"testing"
	"time"
)

func TestOnlyAFileInUseIsTriedAgain(t *testing.T) {
	for _, c := range []struct {
		failure         error
		failures, tries int
		isWritten       bool
	}{
		{errInUse, 0, 1, true},
		{errInUse, 3, 4, true},
		{errInUse, 100, 8, false},
		{errDiskFull, 1, 1, false},
	} {
		tries := 0
		err := whileInUse(func(time.Duration) {}, func() error {
			tries++
			if tries <= c.failures {
				return c.failure
			}
			return nil
		})
		if tries != c.tries || (err == nil) != c.isWritten || err != nil && !errors.Is(err, c.failure) {
			t.Errorf("%d times %q: %d tries, %v", c.failures, c.failure, tries, err)
		}
	}
}
