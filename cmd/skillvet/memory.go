package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go collects garbage whenever the heap has doubled, which is too often while it is small, and it has
// no setting for that: https://go.dev/issue/23044. A memory limit would not do for a large heap, since
// collections never stop once the live data reaches it.
const (
	// Until it would pass smallHeapBytes, the heap may grow by mostGrowth percent between two collections.
	// That spares a check of a few skills any collection at all.
	smallHeapBytes = 52 << 20
	// Past largeHeapBytes of live data, such as 20,000 skills make, it grows by leastGrowth percent.
	largeHeapBytes = 160 << 20

	leastGrowth, usualGrowth, mostGrowth = 50, 100, 400
)

func tuneCollector() { allowGrowth(mostGrowth) }

// allowGrowth holds until the next collection, and then sets the growth anew from what is left.
func allowGrowth(percent uint64) {
	debug.SetGCPercent(int(percent))
	runtime.AddCleanup(new(*int), func(sample []metrics.Sample) {
		metrics.Read(sample)
		allowGrowth(growthFor(max(sample[0].Value.Uint64(), 1)))
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}

func growthFor(liveBytes uint64) uint64 {
	if liveBytes > largeHeapBytes {
		return leastGrowth
	}
	return min(max(100*smallHeapBytes/liveBytes, 100+usualGrowth)-100, mostGrowth)
}
