package unit

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each opens the units in parallel and returns what visit makes of each, in their order. A
// result should not hold on to the unit or its text, or a large collection fills the memory.
func Each[T any](locations []*Location, visit func(*Unit) T) []T {
	var done atomic.Int64
	return Parallel(locations, func(location *Location) T {
		result := visit(Open(location))
		if progress := location.Tree.Progress; progress != nil {
			progress(int(done.Add(1)), len(locations))
		}
		return result
	})
}

// Parallel maps items on every core, keeping their order.
func Parallel[In, Out any](items []In, visit func(In) Out) []Out {
	results := make([]Out, len(items))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
				results[i] = visit(items[i])
			}
		})
	}
	workers.Wait()
	return results
}
