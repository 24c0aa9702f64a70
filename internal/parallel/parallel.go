// Package parallel runs the iterations of a loop side by side.
package parallel

import (
	"cmp"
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
	var next atomic.Int64
	var workers sync.WaitGroup
	failures := make([]error, n)
	for range min(Threads(threads), n) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if failures[i] = ctx.Err(); failures[i] == nil {
					failures[i] = do(i)
				}
				if failures[i] != nil {
					next.Store(int64(n))
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(failures...)
}
