// Package parallel runs the iterations of a loop side by side.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads returns n, or the number of cores where n is 0.
func Threads(n int) int {
	if n > 0 {
		return n
	}
	return runtime.GOMAXPROCS(0)
}

// For calls do(i) for each i below n, starting them in order on at most the
// given number of threads. After an error it starts no more, and returns the
// error of the lowest i, which does not depend on the threads.
func For(ctx context.Context, n, threads int, do func(i int) error) error {
	var (
		next    atomic.Int64
		mu      sync.Mutex
		first   = n
		failure error
		workers sync.WaitGroup
	)
	for range min(Threads(threads), n) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				err := ctx.Err()
				if err == nil {
					err = do(i)
				}
				if err != nil {
					next.Store(int64(n))
					mu.Lock()
					if i < first {
						first, failure = i, err
					}
					mu.Unlock()
				}
			}
		})
	}
	workers.Wait()
	return failure
}
