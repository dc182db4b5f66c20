package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go collects garbage whenever the heap has doubled, which is too often while it is small, and it has
// no setting for that: https://go.dev/issue/23044.
const (
	// Until it would pass smallHeapBytes, the heap may grow by mostGrowth percent between two collections.
	// That spares a check of a few skills any collection at all.
	smallHeapBytes          = 52 << 20
	usualGrowth, mostGrowth = 100, 400
	// softMemoryLimit makes collections more frequent on a large heap, such as 20,000 skills make.
	softMemoryLimit = 352 << 20
)

func tuneCollector() {
	debug.SetMemoryLimit(softMemoryLimit)
	allowGrowth(mostGrowth)
}

// allowGrowth holds until the next collection, and then sets the growth anew from what is left.
func allowGrowth(percent uint64) {
	debug.SetGCPercent(int(percent))
	runtime.AddCleanup(new(*int), func(sample []metrics.Sample) {
		metrics.Read(sample)
		live := max(sample[0].Value.Uint64(), 1)
		allowGrowth(min(max(100*smallHeapBytes/live, 100+usualGrowth)-100, mostGrowth))
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
