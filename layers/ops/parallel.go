package ops

import (
	"sync"
	"sync/atomic"

	"github.com/cgt-go/cgt/internal/kernel"
)

const (
	// minShare is the least work that pays for waking a thread, counted in
	// elements of an elementwise loop.
	minShare = 1 << 15
	// multiplyAddsPerElement converts a matrix product's work to that unit.
	multiplyAddsPerElement = 16
	// chunkRows is the length of the runs of rows that a sum adds up on their
	// own. It is fixed, so that rounding does not depend on the thread count.
	chunkRows = 256
)

// split calls do on disjoint ranges that cover [0, n), on several threads where
// the total work is worth it. The result of do must not depend on the ranges.
func (p *Program) split(n, work int, do func(lo, hi int)) {
	threads := min(p.options.Threads, work/minShare, n)
	if threads <= 1 {
		do(0, n)
		return
	}
	var (
		done     sync.WaitGroup
		panicked atomic.Pointer[any]
	)
	share := func(t int) {
		defer func() {
			if r := recover(); r != nil {
				panicked.Store(&r)
			}
		}()
		do(n*t/threads, n*(t+1)/threads)
	}
	for t := 1; t < threads; t++ {
		done.Go(func() { share(t) })
	}
	share(0)
	done.Wait()
	if r := panicked.Load(); r != nil {
		panic(*r)
	}
}

// sumChunks sets dst to the sum of what part writes for each chunk of the rows.
func sumChunks[T Float](p *Program, dst []T, rows int, partials *[]T, part func(dst []T, lo, hi int)) {
	chunks, width := (rows+chunkRows-1)/chunkRows, len(dst)
	all := resize(partials, chunks*width)
	p.split(chunks, rows*width, func(first, end int) {
		for c := first; c < end; c++ {
			part(all[c*width:(c+1)*width], c*chunkRows, min((c+1)*chunkRows, rows))
		}
	})
	kernel.SumColumns(dst, all, nil)
}
